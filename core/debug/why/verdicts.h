// Says of any node of a brain what became of it in a witnessed tick, and what kept it from running.
#pragma once

#include "core/debug/why/witness.h"

namespace nerve::debug {

class Verdicts {
public:
    Verdicts(const BrainMap& map, const std::vector<Visit>& visits) : m_map(map), m_visits(visits) {}

    // A clause without a capital or a full stop.
    std::string of(int site) const;
    // The nodes whose evidence that rests on.
    std::vector<int> causesOf(int site) const;
    // Of one that was reached and failed.
    std::string failureOf(int site) const;
    // Of a node that has ticked a child: only that child and its result.
    std::string failureInBrief(int site) const;
    // The transition by which a state was left at this tick; else -1.
    int exitFrom(int state) const;
    // Of one whose parent was reached, and that was not.
    std::string obstacleTo(int site) const;
    std::string of(const ScoredOption& option) const;

    // It runs or has succeeded.
    bool holds(int site) const;

private:
    // The child that ran, or else the last that was reached; -1 for none.
    int lastChildOf(int site) const;
    int outermostUnreached(int site) const;
    std::string ownRefusal(int site) const;
    std::string obstacleInRow(int site, int parent) const;
    std::string obstacleToChoice(int site, int parent) const;
    std::string obstacleToState(int site, int machine) const;
    std::vector<int> transitionsTo(int state, int machine) const;
    std::string ofConsideration(int site) const;

    const BrainMap& m_map;
    const std::vector<Visit>& m_visits;
};

// "+0.8", "×0.7, priority 1", "veto"
std::string describe(const Appraisal& appraisal, bool vetoes);

} // namespace nerve::debug
