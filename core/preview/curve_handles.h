// The points by which a curve is dragged.
#pragma once

#include "core/preview/curve_form.h"

namespace nerve::preview {

// In the unit square.
std::vector<CurvePoint> handlesOf(const CurveForm& form);
// With that handle at `to`, as far as the shape allows, and numbers of at most three decimals.
CurveForm withHandleAt(CurveForm form, std::size_t handle, CurvePoint to);

// These two are for the shape `points`, which keeps at least two.
CurveForm withPointAt(CurveForm form, CurvePoint at);
CurveForm withoutPoint(CurveForm form, std::size_t handle);
// Straight lines through five points of the curve.
CurveForm asPoints(const CurveForm& form);

} // namespace nerve::preview
