#include "core/batch/tables.h"

#include "core/base/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace nerve::batch {
namespace {

std::string describeSeed(const Outlier& run, Unit unit, bool isDifference) {
    const std::string value = unit != Unit::rate ? describe(run.value, unit, isDifference)
                              : isDifference     ? (run.value > 0 ? "only B" : "only A")
                                                 : (run.value > 0 ? "yes" : "no");
    return fmt::format("{} ({})", run.seed, value);
}

// A star marks one whose interval leaves out 0.
std::string describeDifference(const Summary& summary, std::size_t arm, std::size_t metric) {
    const Estimate difference = summary.difference(arm, metric);
    return describe(difference, summary.outline().metrics[metric].unit, true) +
           (difference.count > 0 && difference.excludes(0) ? " *" : "");
}

Table plainTable(const Summary& summary, const std::vector<std::size_t>& metrics) {
    Table table{{}, {{"metric", "mean (95% interval)", "lowest at seed", "highest at seed"}}};
    for (const std::size_t i : metrics) {
        const Metric& metric = summary.outline().metrics[i];
        const Tally& tally = summary.tally(0, i);
        std::vector<std::string>& row =
            table.rows.emplace_back(std::vector{metric.name, describe(summary.estimate(0, i), metric.unit)});
        const bool varies = !tally.lowest().empty() && tally.lowest()[0].value < tally.highest()[0].value;
        for (const std::vector<Outlier>* runs : {&tally.lowest(), &tally.highest()})
            row.push_back(varies ? describeSeed(runs->front(), metric.unit, false) : "");
    }
    return table;
}

Table sweepTable(const Summary& summary, const std::vector<std::size_t>& metrics) {
    const Outline& outline = summary.outline();
    Table table{{}, {namesOf(outline.axes)}};
    for (const std::size_t metric : metrics)
        table.rows[0].push_back(outline.metrics[metric].name);
    const std::size_t inner = outline.axes.size() > 1 ? outline.axes[1].values.size() : 1;
    for (std::size_t arm = 0; arm < outline.arms.size(); ++arm) {
        std::vector<std::string>& row = table.rows.emplace_back(1, outline.axes[0].values[arm / inner]);
        if (outline.axes.size() > 1)
            row.push_back(outline.axes[1].values[arm % inner]);
        for (const std::size_t metric : metrics)
            row.push_back(describe(summary.estimate(arm, metric), outline.metrics[metric].unit));
    }
    return table;
}

std::vector<std::string> pairRow(const Summary& summary, std::string heading, std::size_t arm, std::size_t metric) {
    constexpr std::size_t seedsShown = 3;
    const Unit unit = summary.outline().metrics[metric].unit;
    const auto meanOf = [&](std::size_t side) {
        const Estimate estimate = summary.estimate(side, metric);
        return estimate.count == 0 ? "no value" : describe(estimate.mean, unit);
    };
    std::vector<std::string> seeds;
    for (const Outlier& run : summary.furthestApart(arm, metric))
        if (seeds.size() < seedsShown)
            seeds.push_back(describeSeed(run, unit, true));
    return {std::move(heading), meanOf(arm - 1), meanOf(arm), describeDifference(summary, arm, metric),
            join(seeds, ", ")};
}

} // namespace

std::string describeStep(const Outline& outline, std::size_t arm) {
    const std::string& name = outline.axes[0].values[arm / 2];
    const auto valueIn = [&](std::size_t side) {
        const sim::Override* given = findNamed(outline.arms[side].setup.overrides, name);
        return given ? given->value : std::string();
    };
    return fmt::format("{} from {} to {}", name, valueIn(arm - 1), valueIn(arm));
}

std::vector<Table> tablesOf(const Summary& summary, const std::vector<std::size_t>& metrics) {
    const Outline& outline = summary.outline();
    if (outline.design == Design::plain || outline.design == Design::sweep)
        return {outline.design == Design::plain ? plainTable(summary, metrics) : sweepTable(summary, metrics)};
    const auto headed = [](std::string title, std::string first) {
        return Table{std::move(title),
                     {{std::move(first), "A", "B", "B - A (95% interval)", "furthest apart at seeds"}}};
    };
    std::vector<Table> tables;
    if (outline.design == Design::comparison && outline.axes.size() == 1) {
        tables.push_back(headed({}, "metric"));
        for (const std::size_t metric : metrics)
            tables[0].rows.push_back(pairRow(summary, outline.metrics[metric].name, 1, metric));
        return tables;
    }
    for (const std::size_t metric : metrics) {
        const bool isRanking = outline.design == Design::ranking;
        Table& table =
            tables.emplace_back(headed(outline.metrics[metric].name, isRanking ? "from A to B" : outline.axes[0].name));
        std::vector<std::size_t> arms = summary.ranking(metric);
        if (!isRanking)
            std::ranges::sort(arms);
        for (const std::size_t arm : arms)
            table.rows.push_back(pairRow(
                summary, isRanking ? describeStep(outline, arm) : outline.axes[0].values[arm / 2], arm, metric));
    }
    return tables;
}

Table findingsOf(const Summary& summary) {
    const Outline& outline = summary.outline();
    Table table{"Findings"};
    for (const Pattern& pattern : summary.patterns()) {
        const Finding& first = pattern.first;
        const std::string& label = outline.arms[pattern.arm].label;
        if (table.rows.empty())
            table.rows.push_back({"what", "node", "runs", "first seen"});
        table.rows.push_back({first.text, first.node, std::to_string(pattern.runs),
                              fmt::format("{}{}seed {}, tick {}, {}", label, label.empty() ? "" : ", ", pattern.seed,
                                          first.tick, first.agent)});
    }
    return table;
}

} // namespace nerve::batch
