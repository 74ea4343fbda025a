// An agent's recent answers to the queries that may be cached.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

// Null if the query has none.
inline const QueryCache* cacheOf(const Brain& brain, std::uint32_t query) {
    return brain.caches.empty() || brain.caches[query].table.capacity == 0 ? nullptr : &brain.caches[query];
}

// False unless there is an answer to the same arguments that is young enough. `answer` may overlap `arguments`.
bool recall(const Thought& thought, std::uint32_t query, const expr::Cell* arguments, expr::Cell* answer);
// It takes the place of the oldest if there is no room.
void remember(Thought& thought, std::uint32_t query, const expr::Cell* arguments, const expr::Cell* answer);

} // namespace nerve::runtime
