// What the ticks that have run so far reported, arranged for plots and lists.
#pragma once

#include "core/debug/recording.h"

#include <map>
#include <span>

namespace nerve::ui {

struct Curve {
    int subject = -1;
    std::vector<int> ticks; // ascending, and without those at which the value does not exist
    std::vector<double> values;
};

class RunHistory {
public:
    using Curves = std::map<std::string, Curve>;

    void append(debug::TickReport report);
    // Forgets the later ticks.
    void cutAfter(int tick);

    // -1 before the first tick.
    int lastTick() const { return m_lastTick; }
    const std::vector<debug::LogEntry>& log() const { return m_log; }
    const std::vector<debug::Hit>& hits() const { return m_hits; }
    std::vector<debug::Hit> hitsAt(int tick) const;
    std::optional<int> nextHitAfter(int tick) const;

    // By the name of their subject, which is empty for a summary or a parameter.
    const Curves& curves(int agent, const std::string& series) const;
    // Null if the agent never had it.
    const Curve* summary(int agent, const std::string& series) const;

    // Those about one rule, job or flag, as in sim::Event::thing, up to and including a tick; by one actor, or by any.
    std::span<const int> ticksOf(sim::EventKind kind, const std::string& thing, int until, int actor = -1) const;

private:
    int m_lastTick = -1;
    std::map<std::pair<int, std::string>, Curves> m_curves;
    std::map<std::tuple<sim::EventKind, std::string, int>, std::vector<int>> m_eventTicks;
    std::vector<debug::LogEntry> m_log;
    std::vector<debug::Hit> m_hits;
};

} // namespace nerve::ui
