// Response curves: an input in, a value from 0 to 1 out.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

namespace nerve::runtime {

// In the order of the descriptor's options.
enum class Shape : std::uint8_t { linear, polynomial, logistic, logit, bell, sine, step, points };

struct CurvePoint {
    double x;
    double y;
};

struct Curve {
    double low = 0;
    double high = 1;
    double slope = 1;
    double exponent = 1;
    double xShift = 0;
    double yShift = 0;
};

// NaN stays NaN. Inputs are hard to predict, so it works on the bits, which needs no branch.
inline double clampToUnit(double x) {
    constexpr auto one = std::bit_cast<std::int64_t>(1.0);
    const auto bits = std::bit_cast<std::int64_t>(x);
    const std::int64_t above = bits & ~(bits >> 63);
    const std::int64_t excess = above - one;
    return std::isnan(x) ? x : std::bit_cast<double>(one + (excess & (excess >> 63)));
}

// Before it is clamped. `x` lies from 0 to 1.
double bend(Shape shape, const Curve& curve, double x, std::span<const CurvePoint> points);

inline double normalise(const Curve& curve, double input) {
    return clampToUnit(input == curve.high ? 1 : (input - curve.low) / (curve.high - curve.low));
}

// These give NaN for an absent input or setting.
inline double respondLinearly(const Curve& curve, double input) {
    return clampToUnit(curve.slope * (normalise(curve, input) - curve.xShift) + curve.yShift);
}

inline double respondSquarely(const Curve& curve, double input) {
    const double from = normalise(curve, input) - curve.xShift;
    return clampToUnit(curve.slope * (from * from) + curve.yShift);
}

inline double respond(Shape shape, const Curve& curve, double input, std::span<const CurvePoint> points = {}) {
    const double x = normalise(curve, input);
    return std::isnan(x) ? x : clampToUnit(bend(shape, curve, x, points));
}

} // namespace nerve::runtime
