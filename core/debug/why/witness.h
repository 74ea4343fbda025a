// Follows one agent through a tick, and notes what each node gave and what it read at that moment.
#pragma once

#include "core/debug/decision_tracker.h"
#include "core/debug/why/terms.h"

namespace nerve::debug {

// The values of a node's settings.
struct Evidence {
    std::vector<int> reasons;
    std::string gist;
};

struct ScoredOption {
    struct Consideration {
        int site = 0;
        Appraisal appraisal;
        Evidence evidence;
    };

    int choice = 0;
    int row = -1;
    std::string name; // "Shoot (crossbow)"
    double utility = 0;
    double priority = 0;
    bool vetoed = false;
    bool chosen = false;
    std::vector<Consideration> considerations; // up to the first veto
    Evidence evidence;                         // of the choice's own weight and cost
};

struct Visit {
    bool isReached = false; // it, or something below it
    bool wasRunning = false;
    bool wasAborted = false;
    bool guardFailed = false;
    bool isUnbound = false; // an action that has neither a callback nor a stand-in

    std::optional<NodeResult> result;
    Evidence guard;
    Evidence settings;
    std::string failure;               // of an action: the reason that it gave
    std::vector<ScoredOption> options; // of a node that chooses
};

class Witness {
public:
    // The run must be just before the tick.
    Witness(sim::Run& run, Probe& probe, int agent, Explanation& out);
    void hear(const NerveTraceEvent& event);
    // After the tick. False if the agent had no turn; of several, the rest is about the last.
    bool end();

    const std::vector<Visit>& visits() const { return m_visits; }
    const DecisionTracker& decisions() const { return m_decisions; }
    Terms& terms() { return *m_terms; }

private:
    void beginTurn();
    void note(const NerveTraceEvent& event);
    void noteScore(int site, const NerveTraceEvent& event);
    void reach(int site);
    std::vector<Terms::Binding> rowsAt(int site) const;
    Evidence read(int site, bool onlyGuard);

    sim::Run& m_run;
    Probe& m_probe;
    int m_agent;
    Explanation& m_out;
    DecisionTracker m_decisions;
    PreviousValues m_remembered;
    std::optional<Terms> m_terms;
    const BrainMap* m_map = nullptr;
    std::vector<Visit> m_visits; // by site
    std::vector<int> m_readings; // the same: how often its settings were read
    std::vector<bool> m_isEntered;
    std::vector<ScoredOption::Consideration> m_appraised;
    bool m_isReading = false;
};

} // namespace nerve::debug
