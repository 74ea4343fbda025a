#include "core/lab/test_plan.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace nerve::lab {
namespace {

using expr::Type;

// In the order of CompiledExpectation::Form.
constexpr std::pair<const char*, std::string Expectation::*> forms[] = {{"always", &Expectation::always},
                                                                        {"never", &Expectation::never},
                                                                        {"eventually", &Expectation::eventually},
                                                                        {"at_end", &Expectation::atEnd}};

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
    Planner(Overview overview, Place place, const char* measuresKey, Diagnostics& diagnostics)
        : m_plan{std::move(overview)}, m_place(std::move(place)), m_measuresKey(measuresKey),
          m_diagnostics(diagnostics) {}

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
        const std::string field = m_measuresKey + "." + measure.name;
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
    std::string m_measuresKey;
    Diagnostics& m_diagnostics;
};

Checked<TestPlan> plan(const Project& project, const runtime::Program& program, const sim::Stage& stage,
                       const ScenarioTest& test, const Place& place, const char* measuresKey) {
    std::optional<Overview> overview = layOutOverview(project, program, stage, namesIn(test));
    if (!overview)
        return Checked<TestPlan>::failure(
            place, fmt::format("the test reads more than {} values of each agent; lower the capacity of the props",
                               expr::maxStride));
    Checked<TestPlan> result;
    result.value = Planner(std::move(*overview), place, measuresKey, result.diagnostics).run(test, stage.actors.size());
    if (result.diagnostics.hasErrors())
        result.value.reset();
    return result;
}

} // namespace

Checked<TestPlan> planTest(const Project& project, const runtime::Program& program, const sim::Stage& stage,
                           const ScenarioTest& test) {
    return plan(project, program, stage, test, Place{"scenario", stage.scenario}.in("test", test.name), "measures");
}

Checked<TestPlan> planMetrics(const Project& project, const runtime::Program& program, const sim::Stage& stage,
                              const std::vector<Measure>& metrics) {
    return plan(project, program, stage, {.measures = metrics}, {"scenario", stage.scenario}, "metrics");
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

} // namespace nerve::lab
