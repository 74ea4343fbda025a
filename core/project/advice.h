// Warns of settings that are valid but cannot do what their author meant.
#pragma once

#include "core/project/graph_shape.h"

namespace nerve {

void advise(const Graph& graph, const GraphShape& shape, Diagnostics& diagnostics);

} // namespace nerve
