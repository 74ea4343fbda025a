#include "core/lab/test_runner.h"

#include "core/base/text.h"
#include "core/lab/brain/brain_tests.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

namespace nerve::lab {
namespace {

using Report = std::function<void(const Verdict&)>;
using Trials = std::vector<Trial>;

bool admits(const std::string& wanted, const std::string& name) {
    return wanted.empty() || wanted == name;
}

void judge(Verdict& verdict, const ScenarioTest& test, const Variant& variant, const Trials& trials) {
    verdict.seeds = static_cast<int>(trials.size());
    for (const Trial& trial : trials) {
        verdict.held += trial.breach ? 0 : 1;
        if (trial.breach && !verdict.breach) {
            verdict.breach = trial.breach;
            verdict.setup.seed = trial.breach->seed;
        }
    }
    const int needed = std::max(1, static_cast<int>(std::ceil(test.passRate * verdict.seeds - sim::tolerance)));
    verdict.shouldFail = variant.should == "fail";
    verdict.passed = (verdict.held >= needed) != verdict.shouldFail;
    verdict.summary =
        fmt::format("held on {} of {} seed{}", verdict.held, verdict.seeds, verdict.seeds == 1 ? "" : "s");
    if (verdict.shouldFail)
        verdict.summary += verdict.passed ? ", so it fails as it should" : ", but it should fail";
    else if (verdict.held < verdict.seeds)
        verdict.summary += fmt::format(", and needs {}", needed);
}

void compare(Verdict& verdict, const Comparison& comparison, std::size_t measure, const Trials& higher,
             const Trials& lower) {
    verdict.name = fmt::format("{}: {} above {}", comparison.measure, comparison.higher, comparison.lower);
    verdict.isComparison = true;
    verdict.seeds = static_cast<int>(higher.size());
    double high = 0;
    double low = 0;
    for (std::size_t i = 0; i < higher.size(); ++i) {
        const std::optional<double>& a = higher[i].measures[measure];
        const std::optional<double>& b = lower[i].measures[measure];
        if (!a || !b) {
            verdict.summary = fmt::format(
                "it is absent at the end of seed {} of {}; give it a fallback in another measure, as in {} ?? 0",
                higher[i].seed, quote(a ? comparison.lower : comparison.higher), comparison.measure);
            return;
        }
        high += *a;
        low += *b;
        verdict.held += *a > *b ? 1 : 0;
    }
    high /= verdict.seeds;
    low /= verdict.seeds;
    verdict.passed = high > low && high - low >= comparison.by - sim::tolerance;
    verdict.summary = fmt::format("mean {:.4g} against {:.4g}, higher on {} of {} seed{}", high, low, verdict.held,
                                  verdict.seeds, verdict.seeds == 1 ? "" : "s");
    if (!verdict.passed && comparison.by > 0)
        verdict.summary += fmt::format(", and must be higher by {}", formatNumber(comparison.by));
}

Checked<Trials> runVariant(const Project& project, const ScenarioTest& test, const sim::RunSetup& setup,
                           const TestFilter& filter) {
    const Checked<std::shared_ptr<const sim::Prepared>> prepared = sim::prepare(project, setup);
    if (!prepared)
        return {std::nullopt, prepared.diagnostics};
    const sim::Prepared& ready = **prepared;
    const Checked<TestPlan> plan = planTest(ready.project, ready.compiled, ready.stage, test);
    if (!plan)
        return {std::nullopt, plan.diagnostics};
    const Watches watches(plan->overview, *ready.program);
    Trials trials;
    for (std::uint64_t seed = test.firstSeed; std::ssize(trials) < (filter.seed ? 1 : test.seeds); ++seed) {
        if (filter.goesOn && !filter.goesOn())
            return Checked<Trials>::failure({}, "it was stopped");
        trials.push_back(runTrial(*prepared, *plan, watches, filter.seed.value_or(seed), !test.compare.empty()));
    }
    return {std::move(trials)};
}

void runTest(const Project& project, const Scenario& scenario, const ScenarioTest& test, const TestFilter& filter,
             const Report& report, Diagnostics& diagnostics) {
    std::map<std::string, Trials> results;
    for (const Variant& variant : variantsOf(test)) {
        if (!admits(filter.variant, variant.name))
            continue;
        const auto began = std::chrono::steady_clock::now();
        Verdict verdict{.scenario = scenario.name,
                        .test = test.name,
                        .name = variant.name,
                        .setup = setupOf(scenario, test, variant)};
        Checked<Trials> trials = runVariant(project, test, verdict.setup, filter);
        for (const Diagnostic& problem : trials.diagnostics.list())
            if (problem.severity == Severity::error)
                diagnostics.error(Place{"scenario", scenario.name}.in("test", test.name).at("variants." + variant.name),
                                  nerve::describe(problem.place) + ": " + problem.message);
        if (!trials)
            return;
        judge(verdict, test, variant, *trials);
        verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
        if (variant.should != "run" && !test.expect.empty())
            report(verdict);
        results[variant.name] = std::move(*trials);
    }
    if (!filter.variant.empty() || filter.seed)
        return;
    for (const Comparison& comparison : test.compare) {
        Verdict verdict{.scenario = scenario.name, .test = test.name};
        compare(verdict, comparison, indexOfNamed(test.measures, comparison.measure), results.at(comparison.higher),
                results.at(comparison.lower));
        report(verdict);
    }
}

// Elsewhere an unknown field is only a warning. Here it is most likely a misspelling that would let a test pass.
void refuseUnknownFields(const Scenario& scenario, Diagnostics& diagnostics) {
    const auto refuse = [&](const auto& record) {
        for (std::size_t i = 0; i < record.unknown.size(); ++i)
            diagnostics.error({.line = record.unknown.items()[i].line, .column = record.unknown.items()[i].column},
                              "tests are not run while a scenario has the unknown field " +
                                  quote(record.unknown.keys()[i]));
    };
    const auto refuseAll = [&](const auto&... lists) { (std::for_each(lists.begin(), lists.end(), refuse), ...); };
    refuse(scenario);
    refuse(scenario.end);
    refuseAll(scenario.agents, scenario.items, scenario.traps, scenario.hazards, scenario.timeline, scenario.inputs,
              scenario.squads, scenario.tests);
    if (scenario.director)
        refuse(*scenario.director);
    for (const ScenarioTest& test : scenario.tests)
        refuseAll(test.measures, test.expect, test.variants, test.compare);
}

} // namespace

Diagnostics runTests(const Project& project, const TestFilter& filter, const Report& report) {
    Diagnostics diagnostics;
    for (const Scenario& scenario : project.scenarios)
        refuseUnknownFields(scenario, diagnostics);
    if (diagnostics.hasErrors())
        return diagnostics;
    bool judged = false;
    const Report note = [&](const Verdict& verdict) {
        judged = true;
        report(verdict);
    };
    std::vector<std::string> tests;
    std::vector<std::string> variants;
    if (filter.scenario.empty()) {
        tests = namesOf(project.tests);
        if (filter.test.empty() ? !tests.empty() : findNamed(project.tests, filter.test) != nullptr)
            variants.emplace_back(asWritten);
        if (admits(filter.variant, asWritten))
            diagnostics.add(runBrainTests(project, filter, note));
    }
    for (const Scenario& scenario : project.scenarios) {
        for (const ScenarioTest& test : scenario.tests) {
            if (!admits(filter.scenario, scenario.name))
                continue;
            tests.push_back(test.name);
            if (!admits(filter.test, test.name))
                continue;
            for (const Variant& variant : variantsOf(test))
                variants.push_back(variant.name);
            runTest(project, scenario, test, filter, note, diagnostics);
        }
    }
    const auto require = [&](const char* what, const std::string& wanted, const std::vector<std::string>& known) {
        if (!diagnostics.hasErrors() && !wanted.empty() && std::find(known.begin(), known.end(), wanted) == known.end())
            diagnostics.error({}, noSuch(what, wanted, known));
    };
    require("scenario", filter.scenario, namesOf(project.scenarios));
    require("test", filter.test, tests);
    require("variant", filter.variant, variants);
    if (!judged && !diagnostics.hasErrors() && (!filter.scenario.empty() || !tests.empty()))
        diagnostics.error({}, "this leaves nothing to judge" +
                                  std::string(tests.empty() ? "" : "; a comparison needs all seeds and variants"));
    return diagnostics;
}

} // namespace nerve::lab
