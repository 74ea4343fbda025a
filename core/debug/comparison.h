// Where two runs part ways.
#pragma once

#include "core/debug/history.h"

namespace nerve::debug {

struct Divergence {
    int tick = 0;
    std::string agent;
    Decision first; // without a key if the agent does not think in that run
    Decision second;
};

// At the first tick that both have run and at which an agent decides differently; of several, `preferred` or else the
// first. Agents go by their names. Both histories must have decisions.
std::optional<Divergence> firstDivergence(const RunInfo& firstInfo, const History& first, const RunInfo& secondInfo,
                                          const History& second, const std::string& preferred = {});

} // namespace nerve::debug
