#include "widgets/utility/curve_shape.h"

#include "core/preview/curve_form.h"

namespace nerve::ui {

std::vector<QPointF> curveOutline(const Node& node) {
    std::vector<QPointF> outline;
    if (const std::optional<preview::CurveForm> form = preview::curveOf(node))
        for (const preview::CurvePoint& point : preview::outlineOf(*form))
            outline.emplace_back(point.x, point.y);
    return outline;
}

} // namespace nerve::ui
