// What the ticks of a run reported, arranged for plots, lists and the timeline, within a bounded memory.
#pragma once

#include "core/debug/watching.h"

#include <map>
#include <span>
#include <unordered_map>

namespace nerve::debug {

struct Curve {
    int subject = -1;
    std::vector<int> ticks; // ascending, and without those at which the value does not exist
    std::vector<double> values;
};

// One agent's part of the timeline. Each list is by tick.
struct Lane {
    // It lasts until the next.
    struct Bar {
        int tick = 0;
        int decision = 0; // see History::decision()
    };

    struct Mark {
        int tick = 0;
        sim::EventKind kind = sim::EventKind::hit;
    };

    std::vector<Bar> bars;
    std::vector<int> emergencies; // beginnings and ends in turn
    std::vector<Mark> marks;      // when it was hurt and when it died; for a director or a squad, its effects

    // Null before the first.
    const Bar* barAt(int tick) const;
};

struct WatchedValue {
    int tick = 0; // it holds from then on
    std::string text;
};

// Past the first, only every second tick's samples are kept, then every fourth, and so on. Past any other, the older
// half of those is forgotten.
struct HistoryLimits {
    std::size_t samples = 4'000'000;
    std::size_t events = 100'000;
    std::size_t hits = 100'000;
    std::size_t barsAndMarks = 4'000'000;
    std::size_t watchedValues = 500'000;
};

class History {
public:
    using Curves = std::map<std::string, Curve>;

    explicit History(HistoryLimits limits = {}) : m_limits(limits) {}

    void append(TickReport report);
    // Forgets the later ticks.
    void cutAfter(int tick);

    // -1 before the first tick.
    int lastTick() const { return m_lastTick; }
    const std::vector<LogEntry>& log() const { return m_log; }
    // The ticks before this one have lost their events or hits.
    int firstTickInFull() const { return m_firstTickInFull; }
    // Those about one rule or flag, as in sim::Event::thing, up to and including a tick; by one actor, or by any.
    std::span<const int> ticksOf(sim::EventKind kind, const std::string& thing, int until, int actor = -1) const;

    // With those that are only logged, which the next three pass over.
    const std::vector<Hit>& hits() const { return m_hits; }
    std::vector<Hit> hitsAt(int tick) const;
    std::optional<int> nextHitAfter(int tick) const;
    std::optional<int> lastHitBefore(int tick) const;

    // Samples are kept for the ticks that are multiples of this.
    int stride() const { return m_stride; }
    // By the name of their subject, which is empty for a summary or a parameter.
    const Curves& curves(int agent, const std::string& series) const;
    // Null if the agent never had it.
    const Curve* summary(int agent, const std::string& series) const;

    const Lane& lane(int agent) const;
    // The ticks before this one have lost their bars and marks.
    int firstTickOfLanes() const { return m_lanesFrom; }
    const Decision& decision(const Lane::Bar& bar) const { return *m_decisions[bar.decision]; }
    // One without a key where nothing is known.
    const Decision& decisionAt(int agent, int tick) const;
    std::optional<int> nextDecisionAfter(int agent, int tick) const;
    std::optional<int> lastDecisionBefore(int agent, int tick) const;

    std::span<const WatchedValue> watched(int agent, int watch) const;

private:
    Lane& laneOf(int agent);
    void addToLanes(const TickReport& report);
    void keepWithinLimits();
    void count();

    HistoryLimits m_limits;
    int m_lastTick = -1;
    int m_firstTickInFull = 0;
    int m_stride = 1;
    std::map<std::pair<int, std::string>, Curves> m_curves;
    std::map<std::tuple<sim::EventKind, std::string, int>, std::vector<int>> m_eventTicks;
    std::vector<LogEntry> m_log;
    std::vector<Hit> m_hits;
    std::vector<Lane> m_lanes;
    std::vector<std::shared_ptr<const Decision>> m_decisions;
    std::unordered_map<std::string, int> m_decisionsByKey;
    std::map<std::pair<int, int>, std::vector<WatchedValue>> m_watched;
    std::size_t m_samples = 0;
    std::size_t m_barsAndMarks = 0;
    std::size_t m_watchedValues = 0;
    int m_lanesFrom = 0;
    int m_watchedFrom = 0;
};

} // namespace nerve::debug
