#include "core/runtime/utility/curve.h"

#include "core/expr/math.h"

#include <algorithm>

namespace nerve::runtime {
namespace {

// How close an argument comes to a place where its formula has no value.
constexpr double nearly = 1e-12;

double through(std::span<const CurvePoint> points, double x) {
    const auto after = std::find_if(points.begin(), points.end(), [&](const CurvePoint& point) { return point.x > x; });
    if (after == points.begin() || after == points.end())
        return points.empty() ? x : after == points.begin() ? points.front().y : points.back().y;
    const CurvePoint& before = *(after - 1);
    return before.y + (after->y - before.y) * (x - before.x) / (after->x - before.x);
}

double power(double base, double exponent) {
    if (exponent != std::floor(exponent))
        base = std::max(base, 0.0);
    return math::pow(base == 0 && exponent < 0 ? nearly : base, exponent);
}

} // namespace

double bend(Shape shape, const Curve& curve, double x, std::span<const CurvePoint> points) {
    const double m = curve.slope;
    const double k = curve.exponent;
    const double b = curve.yShift;
    const double from = x - curve.xShift;
    switch (shape) {
    case Shape::linear:
        return m * from + b;
    case Shape::polynomial:
        return m * power(from, k) + b;
    case Shape::logistic:
        return m / (1 + math::exp(-10 * k * (from - 0.5))) + b;
    case Shape::logit: {
        const double inside = std::clamp(from, nearly, 1 - nearly);
        return m * math::log(inside / (1 - inside)) / 5 + 0.5 + b;
    }
    case Shape::bell:
        return m * math::exp(-30 * k * (from - 0.5) * (from - 0.5)) + b;
    case Shape::sine:
        return 0.5 * m * math::sin(2 * math::pi * from) + 0.5 + b;
    case Shape::step:
        return (from >= 0.5 ? m : 0) + b;
    case Shape::points:
        return m * through(points, from) + b;
    }
    return x;
}

} // namespace nerve::runtime
