#include "core/lab/test_check.h"

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/compile/names.h"
#include "core/lab/test_plan.h"
#include "core/sim/prepared.h"

#include <fmt/format.h>

namespace nerve::lab {
namespace {

void checkComparisons(const ScenarioTest& test, const Place& place, Diagnostics& diagnostics) {
    const std::vector<Variant> variants = variantsOf(test);
    for (std::size_t i = 0; i < test.compare.size(); ++i) {
        const Comparison& comparison = test.compare[i];
        const Place here = place.at(fmt::format("compare[{}]", i + 1));
        if (!findNamed(test.measures, comparison.measure))
            diagnostics.error(here, noSuch("measure", comparison.measure, namesOf(test.measures)));
        for (const std::string& name : {comparison.higher, comparison.lower})
            if (!findNamed(variants, name))
                diagnostics.error(here, noSuch("variant", name, namesOf(variants)) + "; the test as written is " +
                                            quote(asWritten));
        if (comparison.higher == comparison.lower)
            diagnostics.error(here, "a variant cannot be compared with itself");
        if (comparison.by < 0)
            diagnostics.error(here, "'by' cannot be negative");
    }
}

void checkNumbers(const ScenarioTest& test, const Place& place, Diagnostics& diagnostics) {
    if (test.seeds < 1 || test.seeds > maxSeeds)
        diagnostics.error(place.at("seeds"), fmt::format("a test runs on 1 to {} seeds", maxSeeds));
    if (test.firstSeed < 0)
        diagnostics.error(place.at("first_seed"), "a seed cannot be negative");
    if (!(test.passRate > 0 && test.passRate <= 1))
        diagnostics.error(place.at("pass_rate"),
                          "this is a share above 0 and up to 1, such as 0.9 for nine seeds in ten");
    if (test.ticks && (*test.ticks < 1 || *test.ticks > sim::maxTicks))
        diagnostics.error(place.at("ticks"), fmt::format("a run lasts from 1 to {} ticks", sim::maxTicks));
    if (test.expect.empty() && test.compare.empty())
        diagnostics.error(place.at("expect"), "a test needs something to expect or to compare");
}

// Reading what a named agent does not have would give absent, with which `never` holds whatever happens.
void checkOwners(const expr::Syntax& syntax, const std::string& text, const Project& project,
                 const runtime::Program& program, const sim::Stage& stage, const Place& place,
                 Diagnostics& diagnostics) {
    using Form = expr::Syntax::Form;
    for (const expr::Syntax& operand : syntax.operands)
        checkOwners(operand, text, project, program, stage, place, diagnostics);
    const expr::Syntax* group = syntax.form == Form::member ? &syntax.operands[0] : nullptr;
    const sim::Actor* actor = group && group->form == Form::member && group->operands[0].form == Form::name
                                  ? findNamed(stage.actors, group->operands[0].text)
                                  : nullptr;
    if (!actor || actor->kind < 0)
        return;
    const runtime::Brain& brain = program.brains[program.kinds[actor->kind].brain];
    const auto isTheNode = [&](const runtime::NodeSource& source) { return source.id == syntax.text; };
    if (group->text == "running" && std::none_of(brain.sources.begin(), brain.sources.end(), isTheNode))
        diagnostics.error(expr::locate(place, text, syntax.token),
                          quote(actor->name) + " has no node " + quote(syntax.text));
    if (findNamed(project.assessments, group->text) && !findNamed(brain.assessments, group->text))
        diagnostics.error(expr::locate(place, text, group->token),
                          quote(actor->name) + " has no assessment " + quote(group->text));
}

// Only the first, as the others mostly follow from it.
void reportAs(const Diagnostics& found, const Place& place, Diagnostics& diagnostics) {
    for (const Diagnostic& problem : found.list()) {
        const bool isElsewhere = !problem.place.item.empty();
        if (problem.severity == Severity::error)
            return diagnostics.error(place, (isElsewhere ? describe(problem.place) + ": " : "") + problem.message);
    }
}

bool isForOne(const std::string& name) {
    return name.find('.') != std::string::npos;
}

// A value for one agent, such as "zombie.count", may change who is there. None if there is no such value.
Checked<std::shared_ptr<const sim::Prepared>> recastBy(const Json& parameters, const Project& project,
                                                       const sim::RunSetup& setup) {
    if (std::ranges::none_of(parameters.keys(), isForOne))
        return {};
    return sim::prepare(project, setup);
}

// This runs at each edit, so all nodes are copied only if a misspelling needs them.
Diagnostics checkOff(const Project& project, const std::vector<std::string>& off) {
    Project named;
    for (const Graph& graph : project.graphs) {
        named.graphs.push_back({graph.name});
        for (const Node& node : graph.nodes)
            if (std::any_of(off.begin(), off.end(), [&](const std::string& name) { return name.ends_with(node.id); }))
                named.graphs.back().nodes.push_back(node);
    }
    if (!sim::varyProject(std::move(named), {.off = off}).diagnostics.hasErrors())
        return {};
    return sim::varyProject({.graphs = project.graphs}, {.off = off}).diagnostics;
}

} // namespace

void TestChecker::check(const Scenario& scenario, const sim::Stage& usual) {
    if (!scenario.metrics.empty())
        m_diagnostics.add(planMetrics(m_whole, m_program, usual, scenario.metrics).diagnostics);
    compile::Names tests(compile::Names::anyText, m_diagnostics);
    for (const ScenarioTest& test : scenario.tests) {
        const Place place = Place{"scenario", scenario.name}.in("test", test.name);
        if (!tests.declare(test.name, place))
            continue;
        checkNumbers(test, place, m_diagnostics);
        const auto recast = recastBy(test.parameters, m_project, setupOf(scenario, test, {}));
        reportAs(recast.diagnostics, place.at("parameters"), m_diagnostics);
        const sim::Stage& stage = recast ? (*recast)->stage : usual;
        const Checked<TestPlan> plan = planTest(m_whole, m_program, stage, test);
        m_diagnostics.add(plan.diagnostics);
        const auto checkText = [&](const std::string& text, const std::string& field) {
            if (plan)
                checkOwners(expr::parse(text).syntax, text, m_whole, m_program, stage, place.at(field), m_diagnostics);
        };
        for (const Measure& measure : test.measures)
            checkText(measure.of, "measures." + measure.name + ".of");
        for (int number = 1; const Expectation& each : test.expect) {
            for (const std::string* text : {&each.after, &each.always, &each.never, &each.eventually, &each.atEnd})
                checkText(*text, fmt::format("expect[{}]", number));
            ++number;
        }
        checkParameters(test.parameters, m_whole, m_program, stage, place);
        std::set<std::string> names{asWritten};
        for (const Variant& variant : test.variants) {
            const Place here = place.at("variants." + variant.name + ".");
            if (variant.name.empty() || !names.insert(variant.name).second)
                m_diagnostics.error(here.at(here.field + "name"),
                                    "each variant needs a name of its own, other than " + quote(asWritten));
            checkVariant(scenario, stage, test, variant, here);
        }
        checkComparisons(test, place, m_diagnostics);
    }
}

void TestChecker::checkVariant(const Scenario& scenario, const sim::Stage& stage, const ScenarioTest& test,
                               const Variant& variant, const Place& place) {
    const auto at = [&](const char* key) { return place.at(place.field + key); };
    if (variant.should != "pass" && variant.should != "fail" && variant.should != "run")
        m_diagnostics.error(at("should"), quote(variant.should) + " is none of: pass, fail, run");
    if (variant.should == "fail" && test.expect.empty())
        m_diagnostics.error(at("should"), "the test expects nothing, so this cannot fail");
    if (!variant.off.empty())
        reportAs(checkOff(m_project, variant.off), at("off"), m_diagnostics);
    reportAs(recastBy(variant.parameters, m_project, setupOf(scenario, test, variant)).diagnostics, at("parameters"),
             m_diagnostics);
    if (variant.presets.isNull())
        return checkParameters(variant.parameters, m_whole, m_program, stage, place);
    if (!variant.presets.isObject())
        return m_diagnostics.error(at("presets"), R"(this needs an object, as in {"threat": "legacy"})");
    const Varied& varied = withPresets(variant.presets, {.presets = setupOf(scenario, test, variant).presets});
    reportAs(varied.program.diagnostics, at("presets"), m_diagnostics);
    if (!varied.program || m_diagnostics.hasErrors())
        return;
    checkParameters(variant.parameters, varied.whole, *varied.program, stage, place);
    reportAs(planTest(varied.whole, *varied.program, stage, test).diagnostics, at("presets"), m_diagnostics);
}

void TestChecker::checkParameters(const Json& parameters, const Project& whole, const runtime::Program& program,
                                  const sim::Stage& stage, const Place& place) {
    Diagnostics found;
    std::vector<compile::Fact> facts;
    Json forAll = parameters;
    for (const std::string& name : parameters.keys())
        if (isForOne(name))
            forAll.erase(name);
    compile::FactReader(program.schema, found, namesOf(stage.actors)).parameters(forAll, whole, place, facts);
    for (const Diagnostic& problem : found.list()) {
        const Place here = problem.place.at(place.field + problem.place.field);
        if (problem.severity == Severity::error)
            m_diagnostics.error(here, problem.message);
        else
            m_diagnostics.warning(here, problem.message);
    }
}

const TestChecker::Varied& TestChecker::withPresets(const Json& presets, const sim::RunSetup& setup) {
    const auto entry = m_varied.try_emplace(writeJsonLine(presets));
    Varied& varied = entry.first->second;
    if (entry.second) {
        Checked<Project> whole = sim::varyProject(m_project, setup);
        varied.program = whole.diagnostics.hasErrors() ? Checked<runtime::Program>{std::nullopt, whole.diagnostics}
                                                       : compile::compileProject(*whole);
        varied.whole = std::move(*whole);
    }
    return varied;
}

} // namespace nerve::lab
