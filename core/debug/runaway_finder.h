// Finds the loops that use up an agent's rounds of a tick, and a director that spawns past all room. The runtime and
// the sandbox cut both short without a word.
#pragma once

#include "core/debug/breakpoint.h"
#include "core/debug/probe.h"

#include <limits>
#include <set>

namespace nerve::debug {

// In place of the index of a breakpoint, for a hit that nobody asked for.
inline constexpr int runawayHit = std::numeric_limits<int>::max();

class RunawayFinder {
public:
    struct Memory {
        std::set<std::string> reported; // "graph/id"; a node is reported once in a run
        int refusedSpawns = 0;
    };

    // Around each tick. In between it must hear every agent's trace, if it listens.
    void begin(const Probe& probe);
    bool listens() const { return m_hasLoops; }
    void hear(const NerveTraceEvent& event);
    std::vector<Hit> end();

    Memory memory;

private:
    void report(int entity, const std::string& graph, const std::string& node, const std::string& words,
                std::string advice);
    void checkSpawns();

    const Probe* m_probe = nullptr;
    std::uint64_t m_serial = 0;
    bool m_hasLoops = false;
    std::vector<std::uint32_t> m_rounds; // by site, of the loops that are being ticked
    // These three are of the graph that is being ticked.
    std::uint32_t m_allRounds = 0;
    std::uint32_t m_mostRounds = 0;
    std::uint32_t m_busiestLoop = 0;
    std::vector<Hit> m_hits;
};

} // namespace nerve::debug
