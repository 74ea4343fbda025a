#include "app/cli/lab_source.h"
#include "app/cli/output.h"
#include "app/cli/progress.h"
#include "app/cli/project_changes.h"
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/batch/tuning.h"
#include "core/includes/join.h"
#include "core/project/project_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace nerve::cli {
namespace {

using batch::Attempt;
using batch::Tuning;

Json toJson(const Attempt& attempt, const batch::TuningPlan& plan) {
    Json values = Json::object();
    for (const sim::Override& value : attempt.values)
        values.set(value.name, parseNumber(value.value).value_or(0));
    Json metrics = Json::object();
    for (std::size_t i = 0; const batch::Estimate& each : attempt.estimates)
        metrics.set(plan.goals[i++].metric, each.count == 0 ? Json()
                                                            : Json()
                                                                  .set("mean", each.mean)
                                                                  .set("low", each.low)
                                                                  .set("high", each.high)
                                                                  .set("count", static_cast<double>(each.count)));
    return Json()
        .set("values", values)
        .set("first_seed", static_cast<double>(attempt.firstSeed))
        .set("metrics", metrics);
}

void print(const Options& options, const Tuning& tuning, const batch::TuningPlan& plan, bool wasApplied) {
    if (options.json) {
        constexpr const char* verdicts[] = {"stopped", "already_met", "met", "unconfirmed", "out_of_reach"};
        Json attempts = Json::array();
        for (const Attempt& attempt : tuning.attempts)
            attempts.push(toJson(attempt, plan));
        return printJson(Json()
                             .set("verdict", verdicts[tuning.verdict])
                             .set("text", describe(tuning, plan))
                             .set("best", tuning.confirmation ? toJson(*tuning.confirmation, plan) : Json())
                             .set("applied", wasApplied)
                             .set("runs", static_cast<double>(tuning.runs))
                             .set("attempts", attempts));
    }
    std::vector<std::vector<std::string>> rows{namesOf(plan.knobs)};
    for (std::size_t i = 0; i < plan.goals.size(); ++i)
        rows[0].push_back(describe(plan.goals[i], tuning.metrics[i].unit));
    for (const Attempt& attempt : tuning.attempts) {
        std::vector<std::string>& row = rows.emplace_back(plan.knobs.size(), "as it is");
        std::ranges::transform(attempt.values, row.begin(), &sim::Override::value);
        for (std::size_t i = 0; i < plan.goals.size(); ++i)
            row.push_back(describe(attempt.estimates[i], tuning.metrics[i].unit));
    }
    printTable(rows, Alignment::left);
    std::cout << '\n' << printable(describe(tuning, plan)) << '\n';
    if (tuning.verdict == Tuning::met)
        std::cout << (wasApplied ? "The project has these values now.\n"
                                 : "--apply writes these values into the project.\n");
}

// The file is read again, as the search may have taken hours.
bool apply(const Options& options, const std::string& scenario, const std::vector<sim::Override>& values) {
    const auto change = [&](const Project& whole) { return batch::applyValues(whole, scenario, values); };
    const Checked<std::vector<SourceFile>> changed = editWholeProject(options.input, change);
    return report(changed.diagnostics, options.input) && std::ranges::all_of(*changed, [](const SourceFile& file) {
               return report(writeProjectText(file.path, writeProject(file.project)));
           });
}

} // namespace

int tune(const Options& options) {
    const std::optional<batch::Arm> base = loadArm(options.input, options.setup);
    if (!base)
        return invalidInput;
    const LabOptions& lab = options.lab;
    batch::TuningPlan plan{.base = withOptions({.arms = {*base}}, options),
                           .attempts = lab.attempts,
                           .confirmingRuns = lab.confirmingRuns};
    Diagnostics problems;
    const auto take = [&](auto& list, const auto& parsed) {
        problems.add(parsed.diagnostics);
        if (parsed)
            list.push_back(*parsed);
    };
    for (const std::string& text : lab.goals)
        take(plan.goals, batch::parseGoal(text));
    for (const std::string& text : lab.knobs)
        take(plan.knobs, batch::parseKnob(text, *base->project));
    if (!report(problems))
        return wrongUsage;
    const Checked<Tuning> tuning = [&] {
        Progress progress;
        return batch::tune(plan, lab.jobs, [&](const Tuning& now) { return progress.show(now.runs, now.mostRuns); });
    }();
    if (!report(tuning.diagnostics, options.input))
        return invalidInput;
    const std::vector<Scenario>& scenarios = base->project->scenarios;
    const std::string scenario = lab.host || scenarios.empty()    ? ""
                                 : options.setup.scenario.empty() ? scenarios.front().name
                                                                  : options.setup.scenario;
    const bool applies = lab.applies && tuning->verdict == Tuning::met && tuning->confirmation;
    const bool wasApplied = applies && apply(options, scenario, tuning->confirmation->values);
    const sim::RunSetup& given = options.setup;
    if (wasApplied && (!given.overrides.empty() || !given.presets.empty() || !given.off.empty() || given.ticks))
        std::cerr << "warning: what --set, --preset, --off and --ticks say is not written, and without it the project "
                     "may miss the goal\n";
    print(options, *tuning, plan, wasApplied);
    return Progress::isInterrupted() ? interrupted : applies && !wasApplied ? invalidInput : fine;
}

} // namespace nerve::cli
