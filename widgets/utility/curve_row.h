// The curve editor as a row of the inspector.
#pragma once

#include "core/base/diagnostic.h"

namespace nerve::ui {

class Page;

// `node` is a node of a graph, or a named consideration. Adds nothing for one that has no curve.
void addCurveRow(Page& page, const Place& node);

} // namespace nerve::ui
