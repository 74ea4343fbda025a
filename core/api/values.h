// Converts between the API's values and the runtime's cells.
#pragma once

#include "core/runtime/program.h"

#include <nerve.h>

#include <new>

namespace nerve::api {

// A fact's handle has its place in the low bits, and a hash of its name in the others. So one that was found in another
// program is good only if it still means the same.
inline constexpr std::uint32_t factPlaceMask = (1U << 20U) - 1;

NerveType typeOf(expr::Type type);
NerveValue toValue(expr::Type type, const expr::Cell* cells);
// Fills as many cells as the type is wide; with absent ones if it fails. A table takes a number.
NerveStatus toCells(const expr::Scope& scope, expr::Type type, const NerveValue& value, expr::Cell* cells);

using Arguments = std::array<NerveValue, runtime::maxArguments>;

// Gives their number.
inline std::size_t unpack(const expr::Signature& signature, const expr::Cell* cells, NerveValue* values) {
    std::size_t count = 0;
    for (const expr::Argument& parameter : signature.parameters) {
        // In place: a copy would have to wait for the narrower stores that have just made the value.
        new (values + count++) NerveValue(api::toValue(parameter.type, cells));
        cells += parameter.type.width();
    }
    return count;
}

using PackedArguments = std::array<expr::Cell, runtime::maxArguments * 3>;
// Those that are left out at the end take their defaults.
NerveStatus pack(const expr::Scope& scope, const expr::Signature& signature, const NerveValue* arguments,
                 std::size_t count, expr::Cell* next);
NerveStatus packEvent(const runtime::Schema& schema, NerveEvent event, const NerveValue* arguments, std::size_t count,
                      PackedArguments& cells);

} // namespace nerve::api
