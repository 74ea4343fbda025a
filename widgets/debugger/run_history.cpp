#include "widgets/debugger/run_history.h"

#include <algorithm>

namespace nerve::ui {
namespace {

auto firstHitAfter(const std::vector<debug::Hit>& hits, int tick) {
    return std::partition_point(hits.begin(), hits.end(), [&](const debug::Hit& hit) { return hit.tick <= tick; });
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
    std::move(report.log.begin(), report.log.end(), std::back_inserter(m_log));
    std::move(report.hits.begin(), report.hits.end(), std::back_inserter(m_hits));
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
