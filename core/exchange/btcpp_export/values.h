// How Nerve's types and constants are spelt in ports and scripts.
#pragma once

#include "core/base/json.h"
#include "core/runtime/program.h"

namespace nerve::btcpp_export {

// The text that a port's converter reads. None for an absent value.
using Literal = std::optional<std::string>;

// Vectors and sets can only be passed on.
bool scriptsCanUse(expr::Type type);

// Empty for a type that is not known, which leaves a port untyped.
std::string cppTypeOf(expr::Type type);

// With a point or an exponent: a key that starts as an integer refuses fractions ever after.
std::string realText(double number);

Literal literalOf(const expr::Cell* value, expr::Type type, const expr::Scope& scope);
// Of a default in the project.
Literal literalOf(const Json& value, expr::Type type, const runtime::Schema& schema);

// What a key holds in place of an absent value, as scripts throw at one that is not set. For a number that is a NaN,
// which has no literal.
Literal absentLiteralOf(expr::Type type);

// None for text with an apostrophe, which scripts cannot quote, and for an absent value that scripts cannot use.
std::optional<std::string> scriptOf(const Literal& literal, expr::Type type);

} // namespace nerve::btcpp_export
