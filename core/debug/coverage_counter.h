// Counts the coverage off a trace.
#pragma once

#include "core/debug/coverage.h"
#include "core/debug/probe.h"

#include <chrono>

namespace nerve::debug {

class CoverageCounter {
public:
    void begin(Probe& probe);
    void hear(const NerveTraceEvent& event);
    const Coverage& coverage() const { return m_coverage; }

private:
    using Clock = std::chrono::steady_clock;

    struct Counted {
        NodeCounts* counts = nullptr;
        std::optional<Clock::time_point> entered;
    };

    std::vector<Counted>& sitesOf(const BrainMap& map);

    Probe* m_probe = nullptr;
    std::uint64_t m_serial = 0;
    std::map<const BrainMap*, std::vector<Counted>> m_sites;
    Clock::time_point m_last;
    NodeCounts* m_appraised = nullptr; // the last consideration
    Coverage m_coverage;
};

} // namespace nerve::debug
