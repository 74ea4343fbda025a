// The automatic layout: branches stacked as closely as their outlines allow, in columns or in rows.
#pragma once

#include "widgets/graph/graph_layout.h"

#include <functional>

namespace nerve::ui {

// Gives the boxes and inputs their places, as if the user had placed none. `fitHeight` is called for each box once its
// width is final.
void arrangeAutomatically(GraphGeometry& geometry, const std::function<void(NodeBox&)>& fitHeight);

} // namespace nerve::ui
