// What the run up to the playhead says of a graph's rules, locks, claims, searches, slots and slow aborts.
#pragma once

#include "widgets/graph/node_face.h"

namespace nerve::ui {

class Workspace;

// The faces must already show the agent's path.
void addStatus(std::vector<NodeFace>& faces, const Graph& graph, const GraphGeometry& geometry, Workspace& workspace);

} // namespace nerve::ui
