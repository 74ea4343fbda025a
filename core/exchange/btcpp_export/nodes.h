// Translates a graph's nodes.
#pragma once

#include "core/exchange/btcpp_export/trees.h"

namespace nerve::btcpp_export {

// Its root. It may throw TooDeep.
Element translateGraph(Forest& forest, Tree& tree, const Graph& graph);

} // namespace nerve::btcpp_export
