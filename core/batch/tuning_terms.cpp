// The part of tuning that reads goals and ranges, and writes the result into a project.
#include "core/base/text.h"
#include "core/batch/tuning.h"
#include "core/presets/presets.h"
#include "core/sim/prepared.h"
#include "core/sim/variation.h"

#include <cmath>

namespace nerve::batch {
namespace {

std::optional<double> numberOrPercentage(std::string_view text) {
    text = trim(text);
    const bool isPercentage = text.ends_with('%');
    const std::optional<double> number = parseNumber(trim(text.substr(0, text.size() - (isPercentage ? 1 : 0))));
    return number && isPercentage ? *number / 100 : number;
}

// Gives who had a value of their own.
std::vector<std::string> dropOwnValues(Project& project, Scenario* scenario, const std::string& name) {
    std::vector<std::string> owners;
    const auto drop = [&](Json& values, const std::string& owner) {
        if (!values.find(name))
            return;
        values.erase(name);
        values = values.size() == 0 ? Json() : values;
        owners.push_back(owner);
    };
    for (Kind& kind : project.kinds)
        drop(kind.parameters, "kind " + quote(kind.name));
    if (!scenario)
        return owners;
    drop(scenario->parameters, "scenario " + quote(scenario->name));
    for (auto* list : {&scenario->agents, &scenario->items}) {
        for (Placement& placement : *list) {
            drop(placement.parameters, quote(placement.name));
            if (std::erase_if(placement.ranges, [&](const Spread& spread) { return spread.name == name; }) > 0)
                owners.push_back("the range of " + quote(placement.name));
        }
    }
    for (Squad& squad : scenario->squads)
        drop(squad.parameters, quote(squad.name));
    if (scenario->director)
        drop(scenario->director->parameters, "the director");
    for (TimedEvent& entry : scenario->timeline)
        drop(entry.parameters, "the timeline at tick " + std::to_string(entry.tick));
    return owners;
}

} // namespace

Checked<Goal> parseGoal(std::string_view text) {
    const std::size_t sign = text.find_first_of("<>=");
    const std::size_t start = text.find_first_not_of("<>=", sign);
    const std::size_t tilde = text.find('~');
    Goal goal{std::string(trim(text.substr(0, sign)))};
    const std::string_view form = start == std::string_view::npos ? "" : text.substr(sign, start - sign);
    const bool isKnown = form == "=" || form == "==" || form == "<" || form == "<=" || form == ">" || form == ">=";
    const std::optional<double> value = isKnown ? numberOrPercentage(text.substr(start, tilde - start)) : std::nullopt;
    if (tilde != std::string_view::npos)
        goal.tolerance = numberOrPercentage(text.substr(tilde + 1)).value_or(-1);
    if (!value || goal.metric.empty() || (goal.tolerance && (*goal.tolerance < 0 || form[0] != '=')))
        return Checked<Goal>::failure({}, quote(text) + " is no goal; write it as in 'party.survives = 70%', "
                                                        "'party.flees < 20%' or 'ticks = 50 ~ 10'");
    goal.form = form[0] == '<' ? Goal::atMost : form[0] == '>' ? Goal::atLeast : Goal::near;
    goal.value = *value;
    return {std::move(goal)};
}

Checked<Knob> parseKnob(std::string_view text, const Project& project) {
    const auto refuse = [&](const std::string& why) { return Checked<Knob>::failure({}, why); };
    const std::size_t equals = text.find('=');
    Knob knob{std::string(trim(text.substr(0, equals)))};
    knob.isWhole = knob.name.ends_with(".count") || knob.name.ends_with(".scatter");
    const std::vector<Parameter> parameters = applyPresets(project)->parameters;
    const Parameter* parameter = findNamed(parameters, knob.name);
    if (parameter && parameter->type != "number")
        return refuse(quote(knob.name) + " is no number, so it cannot be tuned; sweep or compare its values");
    knob.least = parameter ? parameter->min.value_or(NAN) : NAN;
    knob.most = parameter ? parameter->max.value_or(NAN) : NAN;
    if (equals != std::string_view::npos) {
        const std::string_view range = text.substr(equals + 1);
        const std::size_t colon = range.find(':');
        knob.least = parseNumber(trim(range.substr(0, colon))).value_or(NAN);
        knob.most = colon == std::string_view::npos ? NAN : parseNumber(trim(range.substr(colon + 1))).value_or(NAN);
    } else if (!parameter && knob.name.find('.') == std::string::npos) {
        return refuse(noSuch("parameter", knob.name, namesOf(parameters)));
    }
    if (!(knob.least < knob.most) ||
        (knob.isWhole && (knob.least != std::floor(knob.least) || knob.most != std::floor(knob.most))))
        return refuse(quote(knob.name) + " needs a range that ends above its start, as in " + knob.name + "=1:5");
    if (parameter && (knob.least < parameter->min.value_or(-HUGE_VAL) || knob.most > parameter->max.value_or(HUGE_VAL)))
        return refuse("the range of " + quote(knob.name) + " goes beyond the parameter's own min or max");
    return {std::move(knob)};
}

Checked<Project> applyValues(Project project, const std::string& scenario, const std::vector<sim::Override>& values) {
    const Project whole = *applyPresets(project);
    Scenario* own = scenario.empty() ? nullptr : findNamed(project.scenarios, scenario);
    Checked<Project> result;
    if (!scenario.empty() && !own)
        return Checked<Project>::failure({}, noSuch("scenario", scenario, namesOf(project.scenarios)));
    for (const sim::Override& value : own ? sim::overridePlacements(*own, whole, values, result.diagnostics) : values) {
        const Parameter* declared = findNamed(whole.parameters, value.name);
        if (!declared)
            return Checked<Project>::failure({}, noSuch("parameter", value.name, namesOf(whole.parameters)));
        // One of a preset's gets an entry that has only its value.
        Parameter* parameter = findNamed(project.parameters, value.name);
        if (!parameter)
            parameter = &project.parameters.emplace_back(Parameter{value.name, declared->type});
        parameter->value = parseJson(value.value).value.value_or(value.value);
        if (const std::vector<std::string> owners = dropOwnValues(project, own, value.name); !owners.empty())
            result.diagnostics.warning({"parameter", value.name}, "it was tuned for everyone, so the own value of " +
                                                                      join(owners, ", ") + " is removed");
    }
    if (!result.diagnostics.hasErrors())
        result.value = std::move(project);
    return result;
}

} // namespace nerve::batch
