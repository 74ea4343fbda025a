// The steps of mergeProjects(), in their order.
#pragma once

#include "core/teamwork/merge.h"

namespace nerve::teamwork {

// Where both sides gave one id to different new nodes or remarks, theirs get other ids, wherever they are mentioned.
void separateIds(const Project& base, const Project& ours, Project& theirs, Merged& out);

// Field by field, knowing nothing of how nodes hang together.
Json mergeValues(const Json& base, const Json& ours, const Json& theirs, Merged& out);

// Mends what the two sides' moves and deletions make only together: a missing child, two parents, a cycle.
void mendWiring(const Graph& base, const Graph& ours, const Graph& theirs, Graph& merged, Merged& out);

} // namespace nerve::teamwork
