#include "widgets/utility/curve_row.h"

namespace nerve::ui {

void addCurveRow(Page&, const Place&) {}

} // namespace nerve::ui
