#include "core/lab/test_plan.h"

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/compile/names.h"
#include "core/sim/prepared.h"

#include <fmt/format.h>

namespace nerve::lab {
namespace {

using expr::Type;

// In the order of CompiledExpectation::Form.
constexpr std::pair<const char*, std::string Expectation::*> forms[] = {{"always", &Expectation::always},
                                                                        {"never", &Expectation::never},
                                                                        {"eventually", &Expectation::eventually},
                                                                        {"at_end", &Expectation::atEnd}};

Place placeOf(const std::string& scenario, const ScenarioTest& test) {
    return Place{"scenario", scenario}.in("test", test.name);
}

expr::NamesUsed namesIn(const ScenarioTest& test) {
    expr::NamesUsed all;
    const auto add = [&](const std::string& text) {
        expr::NamesUsed names = expr::namesUsed(text);
        all.owners.merge(names.owners);
        all.members.merge(names.members);
    };
    for (const Measure& measure : test.measures)
        add(measure.of);
    for (const Expectation& expectation : test.expect) {
        add(expectation.after);
        for (const auto& form : forms)
            add(expectation.*form.second);
    }
    return all;
}

class Planner {
public:
    Planner(Overview overview, Place place, Diagnostics& diagnostics)
        : m_plan{std::move(overview)}, m_place(std::move(place)), m_diagnostics(diagnostics) {}

    TestPlan run(const ScenarioTest& test, std::size_t actors) {
        for (const Measure& measure : test.measures)
            addMeasure(measure, static_cast<std::uint32_t>(actors + m_plan.measures.size()));
        for (const Expectation& expectation : test.expect)
            addExpectation(expectation, fmt::format("expect[{}]", m_plan.expectations.size() + 1));
        return std::move(m_plan);
    }

private:
    expr::Compiled compile(const std::string& text, Type type, const std::string& field) {
        expr::Compiled compiled = expr::compile(text, type, m_plan.overview.scope, {}, m_plan.code);
        if (compiled.error)
            m_diagnostics.error(expr::locate(m_place.at(field), text, compiled.error->span), compiled.error->message);
        return compiled;
    }

    void addMeasure(const Measure& measure, std::uint32_t cell) {
        const std::string field = "measures." + measure.name;
        const std::vector<std::string> takes{"last", "first", "count", "longest", "changes",
                                             "sum",  "mean",  "min",   "max"};
        const auto found = std::find(takes.begin(), takes.end(), measure.take);
        if (found == takes.end())
            m_diagnostics.error(m_place.at(field + ".take"), quote(measure.take) + " is none of: " + join(takes, ", "));
        const auto take = static_cast<CompiledMeasure::Take>(found == takes.end() ? 0 : found - takes.begin());
        const bool needsTruth =
            take == CompiledMeasure::first || take == CompiledMeasure::count || take == CompiledMeasure::longest;
        const expr::Compiled of = compile(measure.of, needsTruth ? Type{Type::boolean} : Type{}, field + ".of");
        if (!of.error && take != CompiledMeasure::changes && of.type.kind != Type::boolean &&
            of.type.kind != Type::number)
            m_diagnostics.error(m_place.at(field + ".of"), "this is " + m_plan.overview.scope.describe(of.type) +
                                                               ", but a number or a bool is needed");
        m_plan.measures.push_back({take, of.expression, of.type});
        if (!expr::isIdentifier(measure.name))
            m_diagnostics.error(m_place.at(field),
                                "a measure's name has the letters a to z, digits and '_', and is no keyword");
        else if (!m_plan.overview.scope.names
                      .emplace(measure.name, expr::Symbol{{Type::number}, address(expr::Space::team, cell)})
                      .second)
            m_diagnostics.error(m_place.at(field), "the name " + quote(measure.name) + " is taken");
    }

    void addExpectation(const Expectation& expectation, const std::string& field) {
        CompiledExpectation& out = m_plan.expectations.emplace_back(CompiledExpectation{.within = expectation.within});
        int given = 0;
        for (int form = 0; const auto& [key, member] : forms) {
            if (const std::string& text = expectation.*member; !trim(text).empty()) {
                out.form = static_cast<CompiledExpectation::Form>(form);
                out.test = compile(text, {Type::boolean}, field + "." + key).expression;
                out.text = fmt::format("{}{}: {}", out.form == CompiledExpectation::atEnd ? "at the end" : key,
                                       expectation.within ? fmt::format(" within {} ticks", *expectation.within) : "",
                                       trim(text));
                ++given;
            }
            ++form;
        }
        if (given != 1)
            m_diagnostics.error(m_place.at(field),
                                "an expectation has exactly one of always, never, eventually and at_end");
        if (expectation.within && (*expectation.within < 0 || out.form == CompiledExpectation::atEnd))
            m_diagnostics.error(m_place.at(field + ".within"),
                                "this is a number of ticks, from 0, for always, never or eventually");
        if (!trim(expectation.after).empty()) {
            out.after = compile(expectation.after, {Type::boolean}, field + ".after").expression;
            out.text = fmt::format("after {}, {}", trim(expectation.after), out.text);
        }
    }

    TestPlan m_plan;
    Place m_place;
    Diagnostics& m_diagnostics;
};

// Whatever is wrong is reported as the test's, under this field.
void checkSetup(const Project& project, const sim::RunSetup& setup, const Json& parameters, const sim::Stage& stage,
                const Project& whole, const runtime::Schema& schema, const Place& place, Diagnostics& diagnostics) {
    Diagnostics found;
    std::vector<compile::Fact> facts;
    if (setup.presets.empty() && setup.off.empty()) {
        compile::FactReader(schema, found, namesOf(stage.actors))
            .parameters(parameters, whole, {"test", "test"}, facts);
    } else {
        const Checked<Project> varied = sim::varyProject(project, setup);
        found.add(varied.diagnostics);
        const runtime::Schema other = compile::compileSchema(*varied, found);
        compile::FactReader(other, found, namesOf(stage.actors))
            .parameters(parameters, *varied, {"test", "test"}, facts);
    }
    for (const Diagnostic& problem : found.list()) {
        const std::string& section = problem.place.section;
        const Place here = place.at(place.field + (section == "test"  ? problem.place.field
                                                   : section == "off" ? "off"
                                                                      : "presets"));
        if (problem.severity == Severity::error)
            diagnostics.error(here, problem.message);
        else if (section == "test")
            diagnostics.warning(here, problem.message);
    }
}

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
    if (!(test.passRate > 0 && test.passRate <= 1))
        diagnostics.error(place.at("pass_rate"),
                          "this is a share above 0 and up to 1, such as 0.9 for nine seeds in ten");
    if (test.ticks && (*test.ticks < 1 || *test.ticks > sim::maxTicks))
        diagnostics.error(place.at("ticks"), fmt::format("a run lasts from 1 to {} ticks", sim::maxTicks));
    if (test.expect.empty() && test.compare.empty())
        diagnostics.error(place.at("expect"), "a test needs something to expect or to compare");
}

} // namespace

Checked<TestPlan> planTest(const Project& project, const runtime::Program& program, const sim::Stage& stage,
                           const ScenarioTest& test) {
    const Place place = placeOf(stage.scenario, test);
    std::optional<Overview> overview = layOutOverview(project, program, stage, namesIn(test));
    if (!overview)
        return Checked<TestPlan>::failure(
            place, fmt::format("the test reads more than {} values of each agent; lower the capacity of the props",
                               expr::maxStride));
    Checked<TestPlan> result;
    result.value = Planner(std::move(*overview), place, result.diagnostics).run(test, stage.actors.size());
    if (result.diagnostics.hasErrors())
        result.value.reset();
    return result;
}

std::vector<Variant> variantsOf(const ScenarioTest& test) {
    std::vector<Variant> variants{{asWritten}};
    variants.insert(variants.end(), test.variants.begin(), test.variants.end());
    return variants;
}

sim::RunSetup setupOf(const Scenario& scenario, const ScenarioTest& test, const Variant& variant) {
    sim::RunSetup setup{.scenario = scenario.name, .ticks = test.ticks, .off = variant.off};
    const auto add = [](std::vector<sim::Override>& list, const Json& object) {
        for (std::size_t i = 0; i < object.keys().size(); ++i) {
            std::erase_if(list, [&](const sim::Override& old) { return old.name == object.keys()[i]; });
            list.push_back({object.keys()[i], object.items()[i].isNull() ? "none" : settingText(object.items()[i])});
        }
    };
    add(setup.overrides, test.parameters);
    add(setup.overrides, variant.parameters);
    add(setup.presets, variant.presets);
    return setup;
}

void checkTests(const Project& project, const Project& whole, const runtime::Program& program, const sim::Stage& stage,
                const Scenario& scenario, Diagnostics& diagnostics) {
    compile::Names tests(compile::Names::anyText, diagnostics);
    for (const ScenarioTest& test : scenario.tests) {
        const Place place = placeOf(scenario.name, test);
        if (!tests.declare(test.name, place))
            continue;
        checkNumbers(test, place, diagnostics);
        diagnostics.add(planTest(whole, program, stage, test).diagnostics);
        checkSetup(project, {}, test.parameters, stage, whole, program.schema, place, diagnostics);
        std::set<std::string> names{asWritten};
        for (const Variant& variant : test.variants) {
            const Place here = place.at("variants." + variant.name + ".");
            if (variant.name.empty() || !names.insert(variant.name).second)
                diagnostics.error(here.at(here.field + "name"),
                                  "each variant needs a name of its own, other than " + quote(asWritten));
            if (variant.should != "pass" && variant.should != "fail" && variant.should != "run")
                diagnostics.error(here.at(here.field + "should"),
                                  quote(variant.should) + " is none of: pass, fail, run");
            if (variant.should == "fail" && test.expect.empty())
                diagnostics.error(here.at(here.field + "should"), "the test expects nothing, so this cannot fail");
            if (!variant.presets.isNull() && !variant.presets.isObject())
                diagnostics.error(here.at(here.field + "presets"),
                                  R"(this needs an object, as in {"threat": "legacy"})");
            checkSetup(project, setupOf(scenario, test, variant), variant.parameters, stage, whole, program.schema,
                       here, diagnostics);
        }
        checkComparisons(test, place, diagnostics);
    }
}

} // namespace nerve::lab
