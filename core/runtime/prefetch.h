// Asks for memory ahead of its use, so that several cache misses overlap.
#pragma once

namespace nerve::runtime {

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

} // namespace nerve::runtime
