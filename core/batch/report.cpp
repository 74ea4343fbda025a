#include "core/batch/report.h"

#include "core/base/text.h"
#include "core/batch/results_format.h"
#include "core/exchange/sheet.h"
#include "core/lab/command_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace nerve::batch {
namespace {

Json toJson(const Estimate& estimate) {
    const auto known = [&](double value) { return estimate.count > 0 ? Json(value) : Json(); };
    return Json()
        .set("mean", known(estimate.mean))
        .set("low", known(estimate.low))
        .set("high", known(estimate.high))
        .set("count", static_cast<double>(estimate.count));
}

Json seedOf(std::uint64_t seed) {
    return Json::number(static_cast<double>(seed), std::to_string(seed));
}

Json toJson(const std::vector<Outlier>& outliers) {
    Json list = Json::array();
    for (const Outlier& each : outliers)
        list.push(Json().set("seed", seedOf(each.seed)).set("value", each.value));
    return list;
}

Json armOf(const Summary& summary, std::size_t arm) {
    const Outline& outline = summary.outline();
    Json values = Json::object();
    for (const sim::Override& given : outline.arms[arm].setup.overrides)
        values.set(given.name, parseJson(given.value).value.value_or(given.value));
    Json metrics = Json::object();
    Json differences = Json::object();
    for (std::size_t metric = 0; metric < outline.metrics.size(); ++metric) {
        const Tally& tally = summary.tally(arm, metric);
        metrics.set(outline.metrics[metric].name, toJson(summary.estimate(arm, metric))
                                                      .set("lowest", toJson(tally.lowest()))
                                                      .set("highest", toJson(tally.highest())));
        if (outline.arms[arm].reference >= 0)
            differences.set(outline.metrics[metric].name,
                            toJson(summary.difference(arm, metric))
                                .set("furthest_apart", toJson(summary.furthestApart(arm, metric))));
    }
    Json json = Json().set("label", outline.arms[arm].label).set("set", values).set("metrics", metrics);
    return differences.size() == 0 ? json
                                   : json.set("reference", outline.arms[arm].reference).set("differences", differences);
}

std::string cellsOf(const Estimate& estimate) {
    const auto cell = [&](double value) {
        return estimate.count > 0 && std::isfinite(value) ? formatNumber(value) : "";
    };
    return fmt::format("{},{},{}", cell(estimate.mean), cell(estimate.low), cell(estimate.high));
}

// How all arms differ from the project.
std::vector<std::string> sharedChangesOf(const Outline& outline) {
    using sim::RunSetup;
    RunSetup shared = outline.arms.front().setup;
    for (const Outline::Arm& arm : outline.arms) {
        const auto keepShared = [&](auto list) {
            std::erase_if(shared.*list,
                          [&](const auto& change) { return std::ranges::count(arm.setup.*list, change) == 0; });
        };
        keepShared(&RunSetup::overrides);
        keepShared(&RunSetup::presets);
        keepShared(&RunSetup::off);
    }
    std::vector<std::string> changes = lab::changesInWords(shared, "{} as {}", "{} off");
    if (shared.ticks)
        changes.push_back(fmt::format("at most {} ticks", *shared.ticks));
    return changes;
}

} // namespace

std::string titleOf(const Outline& outline) {
    const std::vector<std::string> changes = sharedChangesOf(outline);
    return fmt::format("{}, {}: {} {} from {}{}", outline.project.empty() ? "the project" : outline.project,
                       outline.scenario.empty() ? "in a host" : outline.scenario, outline.runs,
                       outline.runs == 1 ? "seed" : "seeds", outline.firstSeed,
                       changes.empty() ? "" : ", with " + join(changes, ", "));
}

std::string optionsOf(const Outline& outline, std::size_t arm, std::uint64_t seed) {
    const sim::RunSetup& setup = outline.arms[arm].setup;
    using lab::shellOption;
    std::string text = setup.scenario.empty() ? "" : shellOption("scenario", setup.scenario);
    text += fmt::format(" --seed {}", seed);
    if (setup.ticks)
        text += fmt::format(" --ticks {}", *setup.ticks);
    return (text + lab::shellOptionsOf(setup)).substr(1);
}

Json toJson(const Summary& summary) {
    const Outline& outline = summary.outline();
    Json arms = Json::array();
    for (std::size_t arm = 0; arm < outline.arms.size(); ++arm)
        arms.push(armOf(summary, arm));
    Json findings = Json::array();
    for (const Pattern& pattern : summary.patterns())
        findings.push(Json()
                          .set("fault", faultWords[static_cast<std::size_t>(pattern.first.fault)])
                          .set("text", pattern.first.text)
                          .set("kind", pattern.first.kind)
                          .set("node", pattern.first.node)
                          .set("runs", static_cast<double>(pattern.runs))
                          .set("arm", static_cast<int>(pattern.arm))
                          .set("seed", seedOf(pattern.seed))
                          .set("tick", pattern.first.tick)
                          .set("agent", pattern.first.agent));
    return Json()
        .set("project", outline.project)
        .set("scenario", outline.scenario.empty() ? Json() : Json(outline.scenario))
        .set("runs", static_cast<double>(summary.runs()))
        .set("hash", hexOf(summary.hash()))
        .set("first_seed", seedOf(outline.firstSeed))
        .set("seeds", outline.runs)
        .set("arms", arms)
        .set("findings", findings);
}

std::string writeCsv(const Summary& summary) {
    const Outline& outline = summary.outline();
    const bool isPaired = outline.design == Design::comparison || outline.design == Design::ranking;
    const bool isRanking = outline.design == Design::ranking;
    std::string csv;
    for (const Axis& axis : outline.axes)
        csv += csvText(axis.name) + ',';
    csv += fmt::format("{}metric,runs,mean,low,high{}\n", isRanking ? "value," : "",
                       isPaired ? ",difference,difference_low,difference_high" : "");
    const auto cell = [](const std::string& text) { return (parseNumber(text) ? text : csvText(text)) + ','; };
    for (std::size_t arm = 0; arm < outline.arms.size(); ++arm) {
        std::string place = isRanking && !outline.arms[arm].setup.overrides.empty()
                                ? cell(outline.arms[arm].setup.overrides.back().value)
                                : "";
        std::size_t rest = isRanking ? arm / 2 : arm;
        for (auto axis = outline.axes.rbegin(); axis != outline.axes.rend(); rest /= axis++->values.size())
            place.insert(0, cell(axis->values[rest % axis->values.size()]));
        for (std::size_t metric = 0; metric < outline.metrics.size(); ++metric) {
            const Estimate estimate = summary.estimate(arm, metric);
            csv += fmt::format("{}{},{},{}", place, csvText(outline.metrics[metric].name), estimate.count,
                               cellsOf(estimate));
            if (isPaired)
                csv += ',' + cellsOf(outline.arms[arm].reference < 0 ? Estimate() : summary.difference(arm, metric));
            csv += '\n';
        }
    }
    return csv;
}

} // namespace nerve::batch
