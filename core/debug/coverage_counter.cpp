#include "core/debug/coverage_counter.h"

namespace nerve::debug {

void CoverageCounter::begin(Probe& probe) {
    m_probe = &probe;
    if (std::exchange(m_serial, probe.serial()) != probe.serial())
        m_sites.clear();
}

std::vector<CoverageCounter::Counted>& CoverageCounter::sitesOf(const BrainMap& map) {
    std::vector<Counted>& sites = m_sites[&map];
    for (int site = static_cast<int>(sites.size()); site < map.size(); ++site)
        sites.push_back({&m_coverage[{map[site].graph, map[site].node->id}]});
    return sites;
}

void CoverageCounter::hear(const NerveTraceEvent& event) {
    if (event.kind == NERVE_TRACE_ASKED)
        return;
    const BrainMap& map = m_probe->mapOf(static_cast<int>(event.entity));
    std::vector<Counted>& sites = sitesOf(map);
    const Clock::time_point now = Clock::now();
    const Clock::time_point last = std::exchange(m_last, now);
    if (event.site == NERVE_NO_SITE)
        return;
    Counted& site = sites[map.shown(event.site)];
    NodeCounts& counts = *site.counts;
    const auto addTimeSince = [&](Clock::time_point start) {
        counts.nanoseconds += std::chrono::duration_cast<std::chrono::nanoseconds>(now - start).count();
    };
    const bool isState = map[map.shown(event.site)].role == Role::state;
    if (event.kind == NERVE_TRACE_ENTERED) {
        counts.runs += event.phase == NERVE_START ? 1 : 0;
        if (!isState)
            site.entered = now;
    } else if (event.kind == NERVE_TRACE_TICKED) {
        ++counts.ticks;
        // A guard that fails and a transition have no entry, and a state has one only at its start.
        counts.runs += site.entered || isState ? 0 : 1;
        counts.successes += event.result == NERVE_SUCCESS ? 1 : 0;
        counts.failures += event.result == NERVE_FAILURE ? 1 : 0;
        addTimeSince(std::exchange(site.entered, std::nullopt).value_or(last));
    } else if (event.kind == NERVE_TRACE_ABORTED) {
        ++counts.aborts;
    } else if (event.kind == NERVE_TRACE_APPRAISED) {
        ++counts.ticks;
        ++counts.runs;
        addTimeSince(last);
        m_appraised = &counts;
    } else if (event.kind == NERVE_TRACE_SCORED && event.vetoed && m_appraised) {
        ++m_appraised->failures;
    }
}

} // namespace nerve::debug
