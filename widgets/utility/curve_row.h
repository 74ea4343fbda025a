// The curve editor as a row of the inspector.
#pragma once

#include "core/base/diagnostic.h"

namespace nerve::ui {

class Page;

// `place` is a node of a graph, or a named consideration. A node that bears on a reasoner also gets a link to the
// preview.
void addCurveRow(Page& page, const Place& place);

} // namespace nerve::ui
