// Reads the decisions of one tick off its trace.
#pragma once

#include "core/debug/decision.h"
#include "core/debug/probe.h"

namespace nerve::debug {

class DecisionTracker {
public:
    // Before each tick.
    void begin(Probe& probe);
    void hear(const NerveTraceEvent& event);
    // After it.
    void end();

    // When turns go by speed, one may have none in a tick; of several, the last counts.
    bool hadTurn(int entity) const { return entity < std::ssize(m_turns) && m_turns[entity].isTaken; }
    // Cheaper than the decision, and equal for equal ones under one program.
    std::uint64_t fingerprint(int entity) const;
    Decision decision(int entity) const;
    std::vector<int> sites(int entity) const;

private:
    struct Doing {
        int site = 0;
        int count = 0;
        std::array<NerveValue, 3> about{}; // the entities and members among its arguments
    };

    struct Turn {
        bool isTaken = false;
        std::vector<Doing> doings;
    };

    void noteResult(int site, NerveResult result);

    Probe* m_probe = nullptr;
    std::vector<Turn> m_turns;
    // Of the turn that is being heard:
    int m_entity = -1;
    const BrainMap* m_map = nullptr;
    std::vector<Doing> m_completed;
    Doing m_called{-1};
    std::vector<std::uint64_t> m_runsBelow; // by site, the last turn in which a child of it ran
    std::uint64_t m_turn = 0;
};

} // namespace nerve::debug
