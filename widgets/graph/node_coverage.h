// Puts the run's coverage on the cards of a graph.
#pragma once

#include "core/debug/coverage.h"
#include "widgets/graph/node_face.h"

namespace nerve::ui {

void showCoverage(std::vector<NodeFace>& faces, const Graph& graph, const GraphGeometry& geometry,
                  const debug::Coverage& coverage);

} // namespace nerve::ui
