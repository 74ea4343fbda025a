// A consideration in the form that a choice is scored from.
#pragma once

#include "core/expr/bytecode.h"
#include "core/runtime/node.h"
#include "core/runtime/utility/curve.h"

#include <array>

namespace nerve::runtime {

// The commonest kinds, when all their settings but the input are constants, are worked out in the scoring loop itself.
// They give exactly what the node's own `appraise` gives.
struct Appraiser {
    enum Form : std::uint8_t { full, call, input, range, linear, square, curve };

    Form form = call;
    Part part = Part::multiplier;
    Shape shape = Shape::linear;
    expr::Expression source;
    Curve numbers;                  // of a range, only its ends
    std::array<double, 2> levels{}; // of a range: outside, inside
};

} // namespace nerve::runtime
