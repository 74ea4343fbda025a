// The names that every agent and every prop has.
#pragma once

#include "core/expr/scope.h"

namespace nerve::compile {

// Besides the attributes position, facing, team and alive, and the tables of props.
const expr::Symbols& builtInNames();
const expr::Symbols& builtInPropFields();

inline constexpr const char* propTableNames[] = {"props", "friends", "hostiles", "neutrals"};

} // namespace nerve::compile
