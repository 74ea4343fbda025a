// Elementary functions built from + - * / and sqrt alone, which IEEE 754 defines to the bit. The system's own differ
// between platforms in the last place, and that would be enough to change a run.
#pragma once

namespace nerve::math {

inline constexpr double pi = 3.141592653589793;

// Each gives NaN outside its domain.
double exp(double x);
double log(double x);
double pow(double base, double exponent);
// The remainder with the sign of the divisor, so that `time % 4` and angles wrap as people expect.
double wrap(double x, double divisor);
double sin(double radians); // for up to a billion radians
double cos(double radians);
double atan2(double y, double x);

// 1 + 1/2 + ... + 1/x, with straight lines between whole numbers; x itself below 1.
double harmonic(double x);

// Exact at multiples of 90 degrees.
double sinDegrees(double degrees);
double cosDegrees(double degrees);

} // namespace nerve::math
