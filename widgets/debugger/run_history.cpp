#include "widgets/debugger/run_history.h"

#include <algorithm>

namespace nerve::ui {
namespace {

auto firstHitAfter(const std::vector<debug::Hit>& hits, int tick) {
    return std::partition_point(hits.begin(), hits.end(), [&](const debug::Hit& hit) { return hit.tick <= tick; });
}

std::size_t countUntil(const std::vector<int>& ticks, int tick) {
    return std::upper_bound(ticks.begin(), ticks.end(), tick) - ticks.begin();
}

} // namespace

void RunHistory::append(debug::TickReport report) {
    m_lastTick = report.tick;
    for (const debug::Sample& sample : report.samples) {
        Curve& curve = m_curves[{sample.agent, sample.series}][sample.subjectName];
        curve.subject = sample.subject;
        curve.ticks.push_back(sample.tick);
        curve.values.push_back(sample.value);
    }
    for (const debug::LogEntry& entry : report.log) {
        const sim::Event& event = entry.event;
        m_eventTicks[{event.kind, event.thing, -1}].push_back(event.tick);
        if (event.actor >= 0)
            m_eventTicks[{event.kind, event.thing, event.actor}].push_back(event.tick);
    }
    std::move(report.log.begin(), report.log.end(), std::back_inserter(m_log));
    std::move(report.hits.begin(), report.hits.end(), std::back_inserter(m_hits));
}

void RunHistory::cutAfter(int tick) {
    m_lastTick = std::min(m_lastTick, tick);
    for (auto& series : m_curves) {
        for (auto& row : series.second) {
            row.second.ticks.resize(countUntil(row.second.ticks, tick));
            row.second.values.resize(row.second.ticks.size());
        }
        std::erase_if(series.second, [](const auto& row) { return row.second.ticks.empty(); });
    }
    for (auto& entry : m_eventTicks)
        entry.second.resize(countUntil(entry.second, tick));
    std::erase_if(m_log, [tick](const debug::LogEntry& entry) { return entry.event.tick > tick; });
    m_hits.erase(firstHitAfter(m_hits, tick), m_hits.end());
}

std::span<const int> RunHistory::ticksOf(sim::EventKind kind, const std::string& thing, int until, int actor) const {
    const auto found = m_eventTicks.find({kind, thing, actor});
    if (found == m_eventTicks.end())
        return {};
    return std::span(found->second).first(countUntil(found->second, until));
}

std::vector<debug::Hit> RunHistory::hitsAt(int tick) const {
    return {firstHitAfter(m_hits, tick - 1), firstHitAfter(m_hits, tick)};
}

std::optional<int> RunHistory::nextHitAfter(int tick) const {
    const auto hit = firstHitAfter(m_hits, tick);
    return hit == m_hits.end() ? std::nullopt : std::optional(hit->tick);
}

const RunHistory::Curves& RunHistory::curves(int agent, const std::string& series) const {
    static const Curves none;
    const auto found = m_curves.find({agent, series});
    return found == m_curves.end() ? none : found->second;
}

const Curve* RunHistory::summary(int agent, const std::string& series) const {
    const Curves& all = curves(agent, series);
    const auto found = all.find({});
    return found == all.end() ? nullptr : &found->second;
}

} // namespace nerve::ui
