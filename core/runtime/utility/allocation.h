// Picks the set of choices that makes the most of a budget.
#pragma once

#include <cstdint>
#include <span>

namespace nerve::runtime {

// The search is exact, so in the worst case it doubles with each choice.
inline constexpr std::size_t maxAllocatedChoices = 24;

struct Bid {
    double utility; // above 0
    double cost;    // 0 or more
};

// Bit i is bid i.
std::uint32_t allocate(std::span<const Bid> bids, double budget);

} // namespace nerve::runtime
