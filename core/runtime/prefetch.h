// Asks for memory ahead of its use, so that several cache misses overlap. In a large world an agent's block has left
// the cache since its last tick.
#pragma once

#include "core/runtime/agent.h"

namespace nerve::runtime {

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    // GCC takes a function that only prefetches for one without effect, and drops its calls.
    __asm__ volatile("");
#endif
}

inline void prefetchCells(const Agent& agent, std::uint32_t first, std::uint32_t end) {
    constexpr std::uint32_t cellsALine = 8;
    constexpr std::uint32_t mostCells = 2048;
    for (std::uint32_t cell = first, last = std::min(end, first + mostCells); cell < last; cell += cellsALine)
        prefetch(agent.cells + cell);
}

// Its facts, summaries and the memory of its nodes.
inline void prefetchAllButProps(const Agent& agent) {
    const TablePlace& props = agent.brain->props;
    prefetchCells(agent, 0, props.row(0));
    prefetch(agent.cells + props.cell);
    prefetchCells(agent, props.row(props.capacity + 1), agent.brain->cellCount);
    prefetch(agent.states);
}

inline void prefetchProps(const Agent& agent) {
    const TablePlace& props = agent.brain->props;
    prefetchCells(agent, props.row(0), props.row(static_cast<std::uint32_t>(agent.cells[props.cell].bits)));
}

} // namespace nerve::runtime
