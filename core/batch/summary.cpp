#include "core/batch/summary.h"

#include <algorithm>
#include <cmath>

namespace nerve::batch {

std::size_t Outline::usualMetric() const {
    // Survival is mostly all or nothing.
    const auto deaths =
        std::ranges::find_if(metrics, [](const Metric& each) { return each.name.ends_with(".deaths"); });
    return deaths == metrics.end() ? 0 : deaths - metrics.begin();
}

Summary::Summary(std::shared_ptr<const Outline> outline)
    : m_outline(std::move(outline)), m_ran(m_outline->nodes.size()) {
    const std::size_t metrics = m_outline->metrics.size();
    for (const Outline::Arm& arm : m_outline->arms)
        m_arms.push_back({std::vector<Tally>(metrics), std::vector<Tally>(arm.reference < 0 ? 0 : metrics)});
}

void Summary::add(const RunResult& result) {
    const std::size_t index = outline().armOf(result.index);
    const std::uint64_t seed = outline().seedOf(result.index);
    OfArm& arm = m_arms[index];
    const int reference = outline().arms[index].reference;
    // A shard may lack the other run of the pair.
    const OfArm* other = reference >= 0 && m_arms[reference].lastSeed == seed ? &m_arms[reference] : nullptr;
    ++m_runs;
    m_hash.add(seed);
    m_hash.add(result.hash);
    for (std::size_t metric = 0; const std::optional<double>& value : result.values) {
        m_hash.addNumber(value.value_or(HUGE_VAL));
        if (value)
            arm.values[metric].add(*value, seed);
        if (const std::optional<double> before = other ? other->last[metric] : std::nullopt; value && before)
            arm.differences[metric].add(*value - *before, seed);
        ++metric;
    }
    arm.lastSeed = seed;
    arm.last = result.values;
    addFindings(result, index, seed);
}

void Summary::addFindings(const RunResult& result, std::size_t arm, std::uint64_t seed) {
    for (const Finding& finding : result.findings)
        ++m_patterns.try_emplace({finding.fault, finding.kind, finding.node}, Pattern{finding, arm, seed})
              .first->second.runs;
    for (std::size_t node = 0; node < result.ran.size(); ++node)
        m_ran[node] = m_ran[node] || result.ran[node];
    for (const RunResult::Sighting& sighting : result.passedOver) {
        const auto [entry, isNew] = m_passedOver.try_emplace(sighting.node);
        ++entry->second.runs;
        if (const Outline::Node& node = outline().nodes[sighting.node]; isNew)
            entry->second = {{node.isChoice ? Fault::neverWins : Fault::neverRuns,
                              {},
                              node.path,
                              sighting.agent,
                              sighting.tick,
                              node.title + (node.isChoice ? " never wins" : " never runs")},
                             arm,
                             seed,
                             1};
    }
}

Estimate Summary::estimate(std::size_t arm, std::size_t metric) const {
    return tally(arm, metric).estimate(outline().metrics[metric].unit);
}

Estimate Summary::difference(std::size_t arm, std::size_t metric) const {
    return differences(arm, metric).estimateOfDifference(outline().metrics[metric].unit);
}

std::vector<Outlier> Summary::furthestApart(std::size_t arm, std::size_t metric) const {
    const Tally& all = differences(arm, metric);
    std::vector<Outlier> found;
    std::ranges::copy_if(all.highest(), std::back_inserter(found), [](const Outlier& each) { return each.value > 0; });
    std::ranges::copy_if(all.lowest(), std::back_inserter(found), [](const Outlier& each) { return each.value < 0; });
    std::ranges::sort(found, {}, [](const Outlier& each) { return std::pair(-std::abs(each.value), each.seed); });
    found.resize(std::min(found.size(), Tally::outliersKept));
    return found;
}

std::vector<std::size_t> Summary::ranking(std::size_t metric) const {
    std::vector<std::pair<double, std::size_t>> sizes;
    for (std::size_t arm = 0; arm < m_arms.size(); ++arm)
        if (outline().arms[arm].reference >= 0)
            sizes.emplace_back(-std::abs(difference(arm, metric).mean), arm);
    std::ranges::sort(sizes);
    std::vector<std::size_t> arms;
    arms.reserve(sizes.size());
    for (const auto& each : sizes)
        arms.push_back(each.second);
    return arms;
}

std::vector<Pattern> Summary::patterns() const {
    std::vector<Pattern> all;
    all.reserve(m_patterns.size());
    for (const auto& entry : m_patterns)
        all.push_back(entry.second);
    for (const auto& entry : m_passedOver)
        if (!m_ran[entry.first])
            all.push_back(entry.second);
    std::ranges::stable_sort(all, {}, [](const Pattern& each) { return std::pair(each.first.fault, ~each.runs); });
    return all;
}

} // namespace nerve::batch
