#include "core/expr/math.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace nerve::math {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

// Constants split so that a whole multiple of the leading parts is exact.
constexpr double ln2High = 0x1.62e42feep-1;
constexpr double ln2Low = 0x1.a39ef35793c76p-33;
constexpr double halfPiHigh = 0x1.921fb4p0;
constexpr double halfPiMiddle = 0x1.4442dp-24;
constexpr double halfPiLow = 0x1.8469898cc517p-48;

// The Taylor series of sin(x) / x (first = 2) or cos(x) (first = 1), for |x| <= pi / 4.
double waveSeries(double x, int first) {
    double sum = 1;
    for (int n = first + 16; n >= first; n -= 2)
        sum = 1 - sum * (x * x) * (1.0 / (n * (n + 1)));
    return sum;
}

// sin(quarterTurns * pi / 2 + rest)
double sinOfQuadrant(double quarterTurns, double rest) {
    const auto quadrant = static_cast<std::int64_t>(quarterTurns) & 3;
    const double size = quadrant % 2 == 0 ? rest * waveSeries(rest, 2) : waveSeries(rest, 1);
    return quadrant >= 2 ? 0 - size : size;
}

double shiftedSin(double x, double quarterTurns) {
    if (!(std::abs(x) <= 1e9))
        return nan;
    const double k = std::floor(x * (2 / pi) + 0.5);
    return sinOfQuadrant(k + quarterTurns, ((x - k * halfPiHigh) - k * halfPiMiddle) - k * halfPiLow);
}

double shiftedSinDegrees(double degrees, double quarterTurns) {
    if (!std::isfinite(degrees))
        return nan;
    degrees = std::fmod(degrees, 360);
    const double k = std::floor(degrees / 90 + 0.5);
    return sinOfQuadrant(k + quarterTurns, (degrees - k * 90) * (pi / 180));
}

// For 0 <= x <= 1.
double atanOfFraction(double x) {
    const bool shifted = x > 0.4142;
    if (shifted)
        x = (x - 1) / (x + 1);
    double sum = 0;
    for (int n = 43; n >= 1; n -= 2)
        sum = 1.0 / n - sum * (x * x);
    return (shifted ? pi / 4 : 0) + x * sum;
}

double wholePower(double base, unsigned exponent) {
    double result = 1;
    for (; exponent > 0; exponent /= 2, base *= base)
        if (exponent % 2 == 1)
            result *= base;
    return result;
}

} // namespace

double exp(double x) {
    if (!(std::abs(x) < 750))
        return std::isnan(x) ? nan : x > 0 ? infinity : 0;
    // Adding and taking away this number rounds to a whole one.
    constexpr double rounder = 0x1.8p52;
    const double k = (x * 1.4426950408889634 + rounder) - rounder;
    const double r = (x - k * ln2High) - k * ln2Low;
    // The Taylor series, in pairs of terms that do not wait for each other.
    const double r2 = r * r;
    const double r4 = r2 * r2;
    const double low = (1.0 / 2 + r * (1.0 / 6)) + r2 * (1.0 / 24 + r * (1.0 / 120));
    const double middle = (1.0 / 720 + r * (1.0 / 5040)) + r2 * (1.0 / 40320 + r * (1.0 / 362880));
    const double high = (1.0 / 3628800 + r * (1.0 / 39916800)) + r2 * (1.0 / 479001600 + r * (1.0 / 6227020800));
    const double sum = 1 + (r + r2 * (low + r4 * (middle + r4 * high)));
    if (std::abs(k) > 1000)
        return std::ldexp(sum, static_cast<int>(k));
    return sum * std::bit_cast<double>(static_cast<std::uint64_t>(static_cast<int>(k) + 1023) << 52U);
}

double log(double x) {
    if (!(x > 0) || x == infinity)
        return nan;
    int exponent = 0;
    double mantissa = std::frexp(x, &exponent);
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        --exponent;
    }
    const double s = (mantissa - 1) / (mantissa + 1);
    double tail = 0;
    for (int n = 23; n >= 3; n -= 2)
        tail = (tail + 1.0 / n) * (s * s);
    return exponent * ln2High + (2 * s + (2 * s * tail + exponent * ln2Low));
}

double pow(double base, double exponent) {
    if (std::isnan(base) || std::isnan(exponent))
        return nan;
    const bool whole = exponent == std::floor(exponent);
    if (whole && std::abs(exponent) <= 1024) {
        const double power = wholePower(base, static_cast<unsigned>(std::abs(exponent)));
        return exponent < 0 ? 1 / power : power;
    }
    if (exponent == 0.5)
        return std::sqrt(base);
    if (base == 0)
        return exponent > 0 ? 0 : nan;
    if (base < 0)
        return !whole ? nan : pow(-base, exponent) * (std::fmod(exponent, 2) == 0 ? 1 : -1);
    return exp(exponent * log(base));
}

double wrap(double x, double divisor) {
    const double rest = std::fmod(x, divisor);
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

double sin(double radians) {
    return shiftedSin(radians, 0);
}

double cos(double radians) {
    return shiftedSin(radians, 1);
}

double harmonic(double x) {
    if (!(x > 1))
        return x;
    const double n = std::floor(x);
    double sum = 0;
    if (n <= 64) {
        for (int k = static_cast<int>(n); k > 0; --k)
            sum += 1.0 / k;
    } else {
        // The next term of this series is below the last digit.
        constexpr double eulerGamma = 0.5772156649015329;
        const double r = 1 / (n * n);
        sum = log(n) + eulerGamma + 1 / (2 * n) - r * (1.0 / 12 - r * (1.0 / 120 - r / 252));
    }
    return sum + (x - n) / (n + 1);
}

double sinDegrees(double degrees) {
    return shiftedSinDegrees(degrees, 0);
}

double cosDegrees(double degrees) {
    return shiftedSinDegrees(degrees, 1);
}

double atan2(double y, double x) {
    if (x == 0 && y == 0)
        return 0;
    const double across = std::abs(x);
    const double up = std::abs(y);
    double angle = up <= across ? atanOfFraction(up / across) : pi / 2 - atanOfFraction(across / up);
    if (x < 0)
        angle = pi - angle;
    return y < 0 ? -angle : angle;
}

} // namespace nerve::math
