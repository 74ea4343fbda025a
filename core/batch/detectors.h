// Looks for bad behaviour in one run. docs/lab.md says what counts as each.
#pragma once

#include "core/batch/team_metrics.h"
#include "core/debug/breakpoint.h"
#include "core/debug/decision_tracker.h"
#include "core/sim/simulation.h"

namespace nerve::batch {

class Detectors {
public:
    Detectors(sim::Simulation& simulation, debug::Probe& probe, const debug::DecisionTracker& decisions)
        : m_simulation(simulation), m_probe(probe), m_decisions(decisions) {}

    // After each tick: first this, and then the next for each agent who thinks.
    void readEvents(const std::vector<debug::Hit>& runaways);
    void follow(int entity, const Moment& moment);

    std::vector<Finding> takeFindings() { return std::move(m_findings); }

private:
    struct Agent {
        std::array<std::uint64_t, 2> lastDecisions{}; // the latest first
        std::vector<int> reversals;                   // the ticks at which it went back to the one before
        std::string abandoned;                        // that decision, once it matters
        sim::Spot spot;
        int stuckFor = 0;
        int hitAt = -1;
        int idleHits = 0;
        int fledAt = -1;
        int escapeAt = -1; // the last tick at which it was hit, did not flee, and could have
        std::string escapeNode;
    };

    void checkDithering(int entity, Agent& agent, const Moment& moment);
    void checkStuck(int entity, Agent& agent);
    void checkHit(int entity, Agent& agent);
    bool canFlee(int entity);
    std::string nodeOf(int entity) const;
    void report(Fault fault, int entity, int tick, std::string node, const std::string& words);
    int now() const { return m_simulation.state().tick; }

    sim::Simulation& m_simulation;
    debug::Probe& m_probe;
    const debug::DecisionTracker& m_decisions;
    std::vector<Agent> m_agents;
    std::map<int, bool> m_fleeingKinds;
    std::vector<Finding> m_findings;
};

} // namespace nerve::batch
