// Reads a gate off the first instructions of a test.
#include "core/runtime/tree/guard.h"

#include <cmath>
#include <limits>

namespace nerve::runtime {

using expr::Op;
using expr::Space;

void gateBy(Brain& brain, Node& node, expr::Expression test) {
    expr::Code& code = brain.code;
    const auto constant = [&](double value) {
        code.constants.push_back({std::bit_cast<std::uint64_t>(value)});
        return address(Space::constants, static_cast<std::uint32_t>(code.constants.size() - 1));
    };
    const auto isConstant = [](expr::Address at) { return expr::spaceOf(at) == Space::constants; };
    const auto valueAt = [&](expr::Address at) { return code.constants[expr::indexOf(at)].number(); };

    expr::Instruction first{.op = Op::isTrue, .a = test.result};
    if (test.entry != 0) {
        // The test must begin by setting its result to false, and leave it so if its first comparison fails.
        const expr::Instruction& clear = code.instructions[test.entry];
        if (clear.op != Op::move || clear.to != test.result || !isConstant(clear.a) || valueAt(clear.a) != 0)
            return;
        first = code.instructions[test.entry + 1];
        if (first.op != Op::isTrue && first.op != Op::less && first.op != Op::lessOrEqual)
            return;
        if (first.sense || code.instructions[first.to].op != Op::stop)
            return;
    }
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (first.op == Op::isTrue)
        first = {.a = constant(0), .b = first.a};
    else if (first.op == Op::lessOrEqual && isConstant(first.b))
        first.b = constant(std::nextafter(valueAt(first.b), infinity));
    else if (first.op == Op::lessOrEqual && isConstant(first.a))
        first.a = constant(std::nextafter(valueAt(first.a), -infinity));
    else if (first.op == Op::lessOrEqual)
        return;
    node.gated = expr::spaceOf(first.a) != Space::scratch && expr::spaceOf(first.b) != Space::scratch;
    node.gateLow = first.a;
    node.gateHigh = first.b;
}

} // namespace nerve::runtime
