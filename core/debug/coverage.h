// How often each node ran, over all agents and all its uses.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace nerve::debug {

struct NodeCounts {
    std::int64_t ticks = 0; // for a consideration, how often it was appraised
    std::int64_t runs = 0;  // the ticks at which it was not running already
    std::int64_t successes = 0;
    std::int64_t failures = 0; // for a consideration, its vetoes
    std::int64_t aborts = 0;
    std::int64_t nanoseconds = 0; // with all below it, and with the cost of tracing
};

// By graph and id. It has every node of the brains that have thought.
using Coverage = std::map<std::pair<std::string, std::string>, NodeCounts>;

} // namespace nerve::debug
