#include "core/debug/history.h"

#include <algorithm>
#include <functional>

namespace nerve::debug {
namespace {

int tickOf(int tick) {
    return tick;
}

int tickOf(const LogEntry& entry) {
    return entry.event.tick;
}

int tickOf(const auto& item) {
    return item.tick;
}

auto firstAfter(auto& list, int tick) {
    return std::partition_point(list.begin(), list.end(), [&](const auto& item) { return tickOf(item) <= tick; });
}

void dropAfter(auto& list, int tick) {
    list.erase(firstAfter(list, tick), list.end());
}

// With `keepsLast`, the last of the earlier stays, as it still holds.
void dropBefore(auto& list, int tick, bool keepsLast = false) {
    const auto end = firstAfter(list, tick - 1);
    list.erase(list.begin(), keepsLast && end != list.begin() ? end - 1 : end);
    list.shrink_to_fit();
}

void thin(Curve& curve, int stride) {
    Curve kept{curve.subject};
    for (std::size_t i = 0; i < curve.ticks.size(); ++i) {
        if (curve.ticks[i] % stride == 0) {
            kept.ticks.push_back(curve.ticks[i]);
            kept.values.push_back(curve.values[i]);
        }
    }
    curve = std::move(kept);
}

// Whose lane shows the event; -1 for nobody's.
int markedBy(const sim::Event& event) {
    using enum sim::EventKind;
    const auto isOf = [&](auto... kinds) { return ((event.kind == kinds) || ...); };
    if (isOf(hit, burn, trap, hazard, death))
        return event.target;
    // Without a target, a spawn has found no room.
    return isOf(unlock, lock) || (isOf(spawn, place, despawn, post) && event.target >= 0) ? event.actor : -1;
}

} // namespace

const Lane::Bar* Lane::barAt(int tick) const {
    const auto later = firstAfter(bars, tick);
    return later == bars.begin() ? nullptr : &later[-1];
}

void History::append(TickReport report) {
    m_lastTick = report.tick;
    if (report.tick % m_stride == 0) {
        const Sample* last = nullptr;
        Curves* curves = nullptr;
        for (const Sample& sample : report.samples) {
            if (!last || last->agent != sample.agent || last->series != sample.series)
                curves = &m_curves[{sample.agent, sample.series}];
            last = &sample;
            Curve& curve = (*curves)[sample.subjectName];
            curve.subject = sample.subject;
            curve.ticks.push_back(sample.tick);
            curve.values.push_back(sample.value);
        }
        m_samples += report.samples.size();
    }
    for (const LogEntry& entry : report.log) {
        const sim::Event& event = entry.event;
        if (event.kind != sim::EventKind::rule && event.kind != sim::EventKind::unlock)
            continue;
        m_eventTicks[{event.kind, event.thing, -1}].push_back(event.tick);
        if (event.actor >= 0)
            m_eventTicks[{event.kind, event.thing, event.actor}].push_back(event.tick);
    }
    addToLanes(report);
    for (WatchChange& change : report.changes)
        m_watched[{change.agent, change.watch}].push_back({report.tick, std::move(change.text)});
    m_watchedValues += report.changes.size();
    std::ranges::move(report.log, std::back_inserter(m_log));
    std::ranges::move(report.hits, std::back_inserter(m_hits));
    keepWithinLimits();
}

Lane& History::laneOf(int agent) {
    m_lanes.resize(std::max<std::size_t>(m_lanes.size(), agent + 1));
    return m_lanes[agent];
}

void History::addToLanes(const TickReport& report) {
    for (const auto& [agent, decision] : report.decisions) {
        // After a rewrite, a node may have another title.
        const auto [known, isNew] =
            m_decisionsByKey.try_emplace(decision->key + decision->text(), static_cast<int>(m_decisions.size()));
        if (isNew)
            m_decisions.push_back(decision);
        laneOf(agent).bars.push_back({report.tick, known->second});
        ++m_barsAndMarks;
    }
    for (const int agent : report.emergencies)
        laneOf(agent).emergencies.push_back(report.tick);
    for (const LogEntry& entry : report.log) {
        const int agent = markedBy(entry.event);
        if (agent < 0)
            continue;
        std::vector<Lane::Mark>& marks = laneOf(agent).marks;
        if (marks.empty() || marks.back().tick != report.tick || marks.back().kind != entry.event.kind) {
            marks.push_back({report.tick, entry.event.kind});
            ++m_barsAndMarks;
        }
    }
}

void History::keepWithinLimits() {
    const auto forgetOlderHalf = [&](auto& list, std::size_t limit) {
        if (list.size() <= limit)
            return;
        m_firstTickInFull = std::max(m_firstTickInFull, tickOf(list[list.size() / 2]));
        dropBefore(list, tickOf(list[list.size() / 2]));
    };
    forgetOlderHalf(m_log, m_limits.events);
    forgetOlderHalf(m_hits, m_limits.hits);
    if (m_samples <= m_limits.samples && m_barsAndMarks <= m_limits.barsAndMarks &&
        m_watchedValues <= m_limits.watchedValues)
        return;
    if (m_samples > m_limits.samples && m_stride <= m_lastTick) {
        m_stride *= 2;
        for (auto& series : m_curves) {
            for (auto& row : series.second)
                thin(row.second, m_stride);
            std::erase_if(series.second, [](const auto& row) { return row.second.ticks.empty(); });
        }
    }
    if (m_barsAndMarks > m_limits.barsAndMarks) {
        m_lanesFrom += (m_lastTick - m_lanesFrom) / 2;
        for (Lane& lane : m_lanes) {
            dropBefore(lane.bars, m_lanesFrom, true);
            dropBefore(lane.marks, m_lanesFrom);
        }
    }
    if (m_watchedValues > m_limits.watchedValues) {
        m_watchedFrom += (m_lastTick - m_watchedFrom) / 2;
        for (auto& entry : m_watched)
            dropBefore(entry.second, m_watchedFrom, true);
    }
    count();
}

void History::count() {
    m_samples = m_barsAndMarks = m_watchedValues = 0;
    for (const auto& series : m_curves)
        for (const auto& row : series.second)
            m_samples += row.second.ticks.size();
    for (const Lane& lane : m_lanes)
        m_barsAndMarks += lane.bars.size() + lane.marks.size();
    for (const auto& entry : m_watched)
        m_watchedValues += entry.second.size();
}

void History::cutAfter(int tick) {
    if (tick >= m_lastTick)
        return;
    if (tick < 0) {
        *this = History(m_limits);
        return;
    }
    m_lastTick = tick;
    for (int* from : {&m_firstTickInFull, &m_lanesFrom, &m_watchedFrom})
        *from = std::min(*from, tick + 1);
    for (auto& series : m_curves) {
        for (auto& row : series.second) {
            dropAfter(row.second.ticks, tick);
            row.second.values.resize(row.second.ticks.size());
        }
        std::erase_if(series.second, [](const auto& row) { return row.second.ticks.empty(); });
    }
    for (auto& entry : m_eventTicks)
        dropAfter(entry.second, tick);
    dropAfter(m_log, tick);
    dropAfter(m_hits, tick);
    for (Lane& lane : m_lanes) {
        dropAfter(lane.bars, tick);
        dropAfter(lane.emergencies, tick);
        dropAfter(lane.marks, tick);
    }
    for (auto& entry : m_watched)
        dropAfter(entry.second, tick);

    count();
}

std::span<const int> History::ticksOf(sim::EventKind kind, const std::string& thing, int until, int actor) const {
    const auto found = m_eventTicks.find({kind, thing, actor});
    if (found == m_eventTicks.end())
        return {};
    return {found->second.begin(), firstAfter(found->second, until)};
}

std::vector<Hit> History::hitsAt(int tick) const {
    std::vector<Hit> found;
    std::copy_if(firstAfter(m_hits, tick - 1), firstAfter(m_hits, tick), std::back_inserter(found),
                 std::mem_fn(&Hit::stops));
    return found;
}

std::optional<int> History::nextHitAfter(int tick) const {
    const auto hit = std::find_if(firstAfter(m_hits, tick), m_hits.end(), std::mem_fn(&Hit::stops));
    return hit == m_hits.end() ? std::nullopt : std::optional(hit->tick);
}

std::optional<int> History::lastHitBefore(int tick) const {
    const auto hit =
        std::find_if(std::reverse_iterator(firstAfter(m_hits, tick - 1)), m_hits.rend(), std::mem_fn(&Hit::stops));
    return hit == m_hits.rend() ? std::nullopt : std::optional(hit->tick);
}

const History::Curves& History::curves(int agent, const std::string& series) const {
    static const Curves none;
    const auto found = m_curves.find({agent, series});
    return found == m_curves.end() ? none : found->second;
}

const Curve* History::summary(int agent, const std::string& series) const {
    const Curves& all = curves(agent, series);
    const auto found = all.find({});
    return found == all.end() ? nullptr : &found->second;
}

const Lane& History::lane(int agent) const {
    static const Lane none;
    return agent >= 0 && agent < std::ssize(m_lanes) ? m_lanes[agent] : none;
}

const Decision& History::decisionAt(int agent, int tick) const {
    static const Decision none;
    const Lane::Bar* bar = lane(agent).barAt(tick);
    return bar ? decision(*bar) : none;
}

std::optional<int> History::nextDecisionAfter(int agent, int tick) const {
    const auto bar = firstAfter(lane(agent).bars, tick);
    return bar == lane(agent).bars.end() ? std::nullopt : std::optional(bar->tick);
}

std::optional<int> History::lastDecisionBefore(int agent, int tick) const {
    const Lane::Bar* bar = lane(agent).barAt(tick - 1);
    return bar ? std::optional(bar->tick) : std::nullopt;
}

std::span<const WatchedValue> History::watched(int agent, int watch) const {
    const auto found = m_watched.find({agent, watch});
    return found == m_watched.end() ? std::span<const WatchedValue>() : found->second;
}

} // namespace nerve::debug
