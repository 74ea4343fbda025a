// Leaves out the branches that are switched off.
#pragma once

#include "core/project/project.h"

namespace nerve {

// None if no node is switched off. A node that cannot do without what is left out goes too, as does a transition to a
// state that went. A root that goes leaves a graph that fails, and a branch of an `if` one that succeeds.
std::optional<Project> withoutDisabledNodes(const Project& project);

} // namespace nerve
