// A stream of random numbers whose whole state is one word (SplitMix64).
#pragma once

#include "core/base/hash.h"

namespace nerve {

struct Random {
    std::uint64_t state = 0;

    // Streams of one seed are unrelated, so what one agent draws never shifts another's luck.
    static Random stream(std::uint64_t seed, std::uint64_t number) {
        return {scramble(scramble(seed + goldenRatio) ^ number)};
    }

    std::uint64_t next() { return scramble(state += goldenRatio); }
    // From 0 up to but not including 1.
    double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
};

} // namespace nerve
