#include "core/batch/plan.h"

#include "core/base/text.h"
#include "core/sim/prepared.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace nerve::batch {
namespace {

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(std::min(end + 1, text.size()))) {
        end = text.find(separator);
        parts.emplace_back(trim(text.substr(0, end)));
    }
    return parts;
}

// So that 0.1 + 0.2 is 0.3.
std::string tidy(double value, int digits = 12) {
    return formatNumber(parseNumber(fmt::format("{:.{}g}", value, digits)).value_or(value) + 0.0);
}

Arm with(Arm arm, const std::string& name, const std::string& value) {
    setOverride(arm.setup, name, value);
    arm.label += fmt::format("{}{} = {}", arm.label.empty() ? "" : ", ", name, value);
    return arm;
}

// The axis would silently take the place of that value.
std::string clashOf(const Arm& arm, const std::vector<Axis>& axes) {
    for (const Axis& axis : axes)
        if (findNamed(arm.setup.overrides, axis.name))
            return quote(axis.name) + " is swept, so it cannot be given a value too";
    return {};
}

const Scenario* scenarioOf(const Arm& arm) {
    const std::vector<Scenario>& scenarios = arm.project->scenarios;
    return arm.setup.scenario.empty() && !scenarios.empty() ? &scenarios.front()
                                                            : findNamed(scenarios, arm.setup.scenario);
}

bool someHaveTheirOwn(const Arm& arm, const std::string& parameter) {
    const auto hasOwn = [&](const auto& each) { return each.parameters.find(parameter) != nullptr; };
    const Scenario* scenario = scenarioOf(arm);
    return !findNamed(arm.setup.overrides, parameter) && (std::ranges::any_of(arm.project->kinds, hasOwn) ||
                                                          (scenario && std::ranges::any_of(scenario->agents, hasOwn)));
}

// Half of itself to either side. Its range is no guide, as most only keep out nonsense.
std::optional<std::pair<std::string, std::string>> lowAndHigh(const Parameter& parameter, const Arm& arm) {
    if (parameter.type == "bool")
        return std::pair("false", "true");
    const Scenario* scenario = scenarioOf(arm);
    const Json* own = scenario ? scenario->parameters.find(parameter.name) : nullptr;
    const sim::Override* given = findNamed(arm.setup.overrides, parameter.name);
    const std::optional<double> value = parseNumber(given ? given->value : settingText(own ? *own : parameter.value));
    if (parameter.type != "number" || !value)
        return std::nullopt;
    const double step = *value == 0 ? 1 : std::abs(*value) / 2;
    const double least = std::min(*value, parameter.min.value_or(*value >= 0 ? 0 : -HUGE_VAL));
    const double most = std::max(*value, parameter.max.value_or(HUGE_VAL));
    return std::pair(tidy(std::max(*value - step, least), 4), tidy(std::min(*value + step, most), 4));
}

} // namespace

void setOverride(sim::RunSetup& setup, const std::string& name, std::string value) {
    std::erase_if(setup.overrides, [&](const sim::Override& old) { return old.name == name; });
    setup.overrides.push_back({name, std::move(value)});
}

Checked<Axis> parseAxis(std::string_view text) {
    const auto refuse = [&](const std::string& why) { return Checked<Axis>::failure({}, quote(text) + ": " + why); };
    const std::size_t equals = text.find('=');
    Axis axis{std::string(trim(text.substr(0, equals)))};
    if (equals == std::string_view::npos || axis.name.empty())
        return refuse("a sweep is NAME=FROM:TO:STEP, or NAME=A,B,C");
    const std::vector<std::string> parts = split(text.substr(equals + 1), ':');
    if (parts.size() == 1) {
        axis.values = split(parts[0], ',');
        for (const std::string& value : axis.values)
            if (value.empty() || axis.values.size() > maxArms || std::ranges::count(axis.values, value) > 1)
                return refuse(fmt::format("list up to {} values, each once, with commas between them", maxArms));
        return {std::move(axis)};
    }
    const std::optional<double> from = parseNumber(parts[0]);
    const std::optional<double> to = parseNumber(parts[1]);
    const std::optional<double> step = parts.size() == 2 ? 1 : parseNumber(parts[2]);
    if (!from || !to || !step || parts.size() > 3)
        return refuse("FROM:TO:STEP are three numbers, with a decimal point");
    if (parts.size() == 2 && (*from != std::floor(*from) || *to != std::floor(*to)))
        return refuse("give a step too, as in FROM:TO:STEP");
    if (*step <= 0 || *to < *from)
        return refuse("the step must be above 0, and the range must not end before it begins");
    const double steps = std::floor((*to - *from) / *step + 1e-9);
    if (!(steps < maxArms))
        return refuse(fmt::format("a sweep has at most {} points; take a larger step", maxArms));
    for (int i = 0; i <= static_cast<int>(steps); ++i) {
        const double value = *from + i * *step;
        axis.values.push_back(tidy(std::abs(value) < *step * 1e-9 ? 0 : value));
    }
    return {std::move(axis)};
}

Checked<Measure> parseMetric(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || equals == 0 || text.substr(equals).starts_with("=="))
        return Checked<Measure>::failure({}, quote(text) + " is not NAME=EXPRESSION or NAME=TAKE:EXPRESSION");
    Measure metric{std::string(trim(text.substr(0, equals)))};
    std::string_view rest = trim(text.substr(equals + 1));
    if (const std::size_t word = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
        word != std::string_view::npos && word > 0 && rest[word] == ':') {
        metric.take = rest.substr(0, word);
        rest.remove_prefix(word + 1);
    }
    metric.of = trim(rest);
    return {std::move(metric)};
}

Checked<Plan> planSweep(const Arm& base, std::vector<Axis> axes) {
    if (axes.size() > 2)
        return Checked<Plan>::failure({}, "a sweep is over one or two parameters");
    if (axes.size() == 2 && axes[0].name == axes[1].name)
        return Checked<Plan>::failure({}, quote(axes[0].name) + " is swept twice");
    if (const std::string clash = clashOf(base, axes); !clash.empty())
        return Checked<Plan>::failure({}, clash);
    Plan plan{axes.empty() ? Design::plain : Design::sweep, {base}, std::move(axes)};
    for (const Axis& axis : plan.axes) {
        if (const std::size_t points = plan.arms.size() * axis.values.size(); points == 0 || points > maxArms)
            return Checked<Plan>::failure({}, fmt::format("a sweep has from 1 to {} points, not {}", maxArms, points));
        for (const Arm& arm : std::exchange(plan.arms, {}))
            for (const std::string& value : axis.values)
                plan.arms.push_back(with(arm, axis.name, value));
    }
    return {std::move(plan)};
}

Checked<Plan> planComparison(const Arm& a, const Arm& b, std::vector<Axis> axes) {
    if (axes.size() > 1 || (!axes.empty() && 2 * axes[0].values.size() > maxArms))
        return Checked<Plan>::failure(
            {}, fmt::format("a comparison is swept over one parameter, at up to {} points", maxArms / 2));
    for (const Arm* side : {&a, &b})
        if (const std::string clash = clashOf(*side, axes); !clash.empty())
            return Checked<Plan>::failure({}, clash);
    Plan plan{Design::comparison, {}, axes};
    for (const std::string& value : axes.empty() ? std::vector<std::string>(1) : axes[0].values) {
        for (const Arm* side : {&a, &b}) {
            Arm arm{side->project, side->setup, side == &a ? "A" : "B",
                    side == &a ? -1 : static_cast<int>(plan.arms.size()) - 1};
            plan.arms.push_back(axes.empty() ? arm : with(arm, axes[0].name, value));
        }
    }
    const auto nameOf = [](const char* side, const Arm& arm) {
        return arm.label.empty() ? side : side + (": " + arm.label);
    };
    plan.axes.push_back({"side", {nameOf("A", a), nameOf("B", b)}});
    return {std::move(plan)};
}

Checked<Plan> planRanking(const Arm& base, std::vector<std::string> parameters) {
    const Checked<Project> whole = sim::varyProject(*base.project, base.setup);
    if (whole.diagnostics.hasErrors())
        return {std::nullopt, whole.diagnostics};
    const bool takesAll = parameters.empty();
    if (takesAll)
        parameters = namesOf(whole->parameters);
    Plan plan{Design::ranking, {}, {{"parameter"}}};
    std::vector<std::string> levelled;
    for (const std::string& name : parameters) {
        const Parameter* parameter = findNamed(whole->parameters, name);
        if (!parameter)
            return Checked<Plan>::failure({}, noSuch("parameter", name, namesOf(whole->parameters)));
        const auto values = lowAndHigh(*parameter, base);
        if (!values && !takesAll)
            return Checked<Plan>::failure({}, quote(name) + " is no plain number and no bool, so it cannot be ranked");
        if (!values)
            continue;
        plan.axes[0].values.push_back(name);
        if (someHaveTheirOwn(base, name))
            levelled.push_back(quote(name));
        plan.arms.push_back(with(base, name, values->first));
        plan.arms.push_back(with(base, name, values->second));
        plan.arms.back().reference = static_cast<int>(plan.arms.size()) - 2;
    }
    if (plan.arms.empty() || plan.arms.size() > maxArms)
        return Checked<Plan>::failure(
            {}, fmt::format("a ranking needs from 1 to {} parameters that are numbers or bools", maxArms / 2));
    Checked<Plan> planned{std::move(plan)};
    if (!levelled.empty())
        planned.diagnostics.warning(
            {}, "some kinds or agents have their own " + join(levelled, ", ") +
                    "; a ranking gives everyone one value, so neither end is the project as it stands");
    return planned;
}

} // namespace nerve::batch
