// A curve node's outline, for whoever draws it.
#pragma once

#include <QPointF>

#include <vector>

namespace nerve {
struct Node;
}

namespace nerve::ui {

// In the unit square, with y up. Empty if the node has no curve. A slope or the like that is an expression counts as
// its default.
std::vector<QPointF> curveOutline(const Node& node);

} // namespace nerve::ui
