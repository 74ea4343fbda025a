// Ticks a project's first brain that has a body, without a world, with scripted results for its actions and queries.
#pragma once

#include "core/project/project.h"

#include <cstdint>

namespace nerve::sim {

inline constexpr int maxDryTicks = 1000000;

// The results of an action's or a query's first, second, ... call. They cycle, and nothing rewinds them.
struct LeafScript {
    std::string name;
    std::string results; // S, F and R; for a slow query R is "not yet"
    Place place;
};

struct DryTick {
    std::string status;              // success, failure, running or skipped
    std::vector<std::string> ticked; // the actions and queries that were called, in order
    std::vector<std::string> halted; // the actions and slow queries that were aborted, in order
};

// Reads a JSON object such as {"open": "RRS"}, or one that has such an object as its "leaves".
Checked<std::vector<LeafScript>> loadLeaves(const std::string& path);

// What has no script is left to its stand-in. The first tick is at time 0, and each is `step` after the last.
Checked<std::vector<DryTick>> dryRun(Project project, const std::vector<LeafScript>& leaves, int ticks,
                                     std::int64_t step = 1);

} // namespace nerve::sim
