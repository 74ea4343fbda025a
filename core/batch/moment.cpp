#include "core/batch/moment.h"

#include "core/base/text.h"
#include "core/expr/syntax.h"
#include "core/lab/check.h"
#include "core/lab/trial.h"
#include "core/sim/prepared.h"

#include <fmt/format.h>

#include <limits>

namespace nerve::batch {
namespace {

using Clauses = std::vector<std::string>;
using Prepared = std::shared_ptr<const sim::Prepared>;

Checked<ScenarioTest> refuse(std::string why) {
    return Checked<ScenarioTest>::failure({}, std::move(why));
}

// Asked of a test's own scope, so that the test cannot see the moment otherwise. None if that cannot read them.
Clauses thoseThatHold(const Clauses& clauses, const Prepared& prepared, const KeptMoment& moment) {
    // It is certain at the tick, which ends the trial there.
    ScenarioTest probe{.expect = {{.eventually = fmt::format("tick == {}", moment.tick)}}};
    for (const std::string& clause : clauses)
        probe.measures.push_back({fmt::format("moment_clause_{}", probe.measures.size()), "first",
                                  fmt::format("tick == {} and {}", moment.tick, clause)});
    const Checked<lab::TestPlan> plan = lab::planTest(prepared->project, prepared->compiled, prepared->stage, probe);
    if (!plan)
        return {};
    const lab::Watches watches(plan->overview, *prepared->program);
    const lab::Trial trial = lab::runTrial(prepared, *plan, watches, moment.setup.seed, false);
    Clauses held;
    for (std::size_t i = 0; i < clauses.size(); ++i)
        if (trial.measures[i])
            held.push_back(clauses[i]);
    return held;
}

Clauses describeMoment(const Prepared& prepared, const KeptMoment& moment) {
    const std::string& who = moment.agent;
    const auto holding = [&](const Clauses& clauses) { return thoseThatHold(clauses, prepared, moment); };
    if (Clauses gone = holding({"not " + who + ".present", "not " + who + ".alive"}); !gone.empty())
        return {gone.front()};
    Clauses actions;
    for (const Action& action : prepared->project.vocabulary.actions)
        actions.push_back(who + ".doing." + action.name);
    Clauses clauses = holding(actions);
    const auto addIfItHolds = [&](const std::string& clause) {
        if (!holding({clause}).empty())
            clauses.push_back(clause);
    };
    if (!clauses.empty() && expr::isIdentifier(moment.target))
        addIfItHolds(who + ".target == " + moment.target);
    if (expr::isIdentifier(moment.node))
        addIfItHolds(who + ".running." + moment.node);
    if (clauses.empty())
        addIfItHolds(actions.empty() ? who + ".present" : "not (" + join(actions, " or ") + ")");
    return clauses;
}

Json valueOf(const sim::Override& given) {
    Checked<Json> parsed = parseJson(given.value);
    return parsed && !parsed->isText() && !parsed->isNull() ? std::move(*parsed) : Json(given.value);
}

std::string newName(const Scenario& scenario, const KeptMoment& moment) {
    const std::string stem = fmt::format("{} at tick {} of seed {}", moment.agent, moment.tick, moment.setup.seed);
    std::string name = stem;
    for (int number = 2; findNamed(scenario.tests, name); ++number)
        name = fmt::format("{} ({})", stem, number);
    return name;
}

// Empty if the project would have no error in the test.
std::string whyNotHeld(Project project, Scenario scenario, const ScenarioTest& test) {
    scenario.tests = {test};
    project.scenarios = {std::move(scenario)};
    project.origins.reset();
    const Diagnostics problems = checkProject(project);
    for (const Diagnostic& problem : problems.list())
        if (problem.severity == Severity::error && problem.place.part == "test" && problem.place.partId == test.name)
            return problem.message;
    return {};
}

} // namespace

Checked<ScenarioTest> testOfMoment(const Project& project, const KeptMoment& moment) {
    const sim::RunSetup& setup = moment.setup;
    if (!setup.presets.empty() || !setup.off.empty())
        return refuse("the run has another preset or a node switched off, which only a test's variants can have");
    if (setup.seed > static_cast<std::uint64_t>(std::numeric_limits<int>::max()))
        return refuse("the seed is too large for a test");
    const Checked<Prepared> prepared = sim::prepare(project, setup);
    if (!prepared)
        return {std::nullopt, prepared.diagnostics};
    if (!findNamed((*prepared)->stage.actors, moment.agent))
        return refuse(quote(moment.agent) + " was spawned, and a test can name only those whom the scenario places");
    const Clauses clauses = expr::isIdentifier(moment.agent) ? describeMoment(*prepared, moment) : Clauses();
    if (clauses.empty())
        return refuse(fmt::format("a test cannot read {} at tick {}; its name must be one that expressions can use",
                                  quote(moment.agent), moment.tick));

    const Scenario& scenario = **sim::findScenario(project, setup.scenario);
    ScenarioTest test{
        .name = newName(scenario, moment),
        .ticks = setup.ticks,
        .expect = {{.always = join(clauses, " and "), .within = 0, .after = fmt::format("tick == {}", moment.tick)}},
        .firstSeed = static_cast<int>(setup.seed)};
    for (const sim::Override& given : setup.overrides)
        test.parameters.set(given.name, valueOf(given));
    if (const std::string why = whyNotHeld(project, scenario, test); !why.empty())
        return refuse("a test cannot hold this run's seed and overrides: " + why);
    return {std::move(test)};
}

} // namespace nerve::batch
