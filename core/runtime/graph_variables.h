// The variables of a brain's graphs, as a debugger names them from outside.
#pragma once

#include "core/runtime/program.h"

namespace nerve::runtime {

// Without those that hide a name of the project. A name is barred if more than one use of a graph has it.
expr::Symbols graphVariablesOf(const Brain& brain);

} // namespace nerve::runtime
