// Response curves: an input in, a value from 0 to 1 out.
#pragma once

#include "core/expr/bytecode.h"

#include <cmath>
#include <span>

namespace nerve::runtime {

// In the order of the descriptor's options.
enum class Shape : std::uint8_t { linear, polynomial, logistic, logit, bell, sine, step, points };

struct CurvePoint {
    double x;
    double y;
};

struct Curve {
    expr::Expression input;
    double low = 0;
    double high = 1;
    double slope = 1;
    double exponent = 1;
    double xShift = 0;
    double yShift = 0;
};

// NaN stays NaN.
inline double clampToUnit(double x) {
    return x < 0 ? 0 : x > 1 ? 1 : x;
}

// Before it is clamped. `x` lies from 0 to 1.
double bend(Shape shape, const Curve& curve, double x, std::span<const CurvePoint> points);

// NaN for an absent input or setting.
inline double respond(Shape shape, const Curve& curve, double input, std::span<const CurvePoint> points = {}) {
    const double x = clampToUnit(input == curve.high ? 1 : (input - curve.low) / (curve.high - curve.low));
    const double from = x - curve.xShift;
    if (shape == Shape::linear)
        return clampToUnit(curve.slope * from + curve.yShift);
    if (shape == Shape::polynomial && curve.exponent == 2)
        return clampToUnit(curve.slope * (from * from) + curve.yShift);
    return std::isnan(x) ? x : clampToUnit(bend(shape, curve, x, points));
}

} // namespace nerve::runtime
