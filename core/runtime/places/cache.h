// An agent's recent answers to the queries that may be cached.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

// False unless there is an answer to the same arguments that is young enough. `answer` may overlap `arguments`.
bool recall(const Thought& thought, std::uint32_t query, const expr::Cell* arguments, expr::Cell* answer);
// It takes the place of the oldest if there is no room.
void remember(Thought& thought, std::uint32_t query, const expr::Cell* arguments, const expr::Cell* answer);

} // namespace nerve::runtime
