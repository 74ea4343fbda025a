// Runs a replay tick by tick, and reports what is being watched.
#pragma once

#include "core/debug/coverage_counter.h"
#include "core/debug/decision_tracker.h"
#include "core/debug/hit_finder.h"
#include "core/debug/replay.h"
#include "core/debug/runaway_finder.h"
#include "core/debug/series.h"

namespace nerve::debug {

class Observer {
public:
    // All that it carries from one tick to the next, apart from the coverage.
    struct Memory {
        struct Agent {
            std::shared_ptr<const Decision> decision;
            std::uint64_t fingerprint = 0;
            bool isInEmergency = false;
            std::vector<std::optional<NerveValue>> watched;
        };

        int tick = 0; // the next
        std::vector<Agent> agents;
        HitFinder::Memory hits;
        RunawayFinder::Memory runaways;
    };

    explicit Observer(const Watching& watching);

    const Watching& watching() const { return m_watching; }
    int tick() const { return m_memory.tick; }
    TickReport observe(Replay& replay);
    Memory memory() const;
    void recall(Memory memory);
    const Coverage& coverage() const { return m_coverage.coverage(); }

    void hear(const NerveTraceEvent& event);

private:
    bool isRead(const RunInfo& info, int entity) const;
    Turnout followAgent(Probe& probe, int entity, TickReport& report);
    void readWatches(Probe& probe, int entity, TickReport& report);

    Watching m_watching;
    bool m_tracksDecisions;
    bool m_tracksEmergencies;
    Memory m_memory;
    std::uint64_t m_serial = 0; // of the probe that the fingerprints are from
    std::vector<std::shared_ptr<const Decision>> m_replaced;
    DecisionTracker m_decisions;
    HitFinder m_hits;
    RunawayFinder m_runaways;
    Sampler m_sampler;
    CoverageCounter m_coverage;
};

} // namespace nerve::debug
