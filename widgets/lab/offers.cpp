#include "widgets/lab/offers.h"

#include "core/base/text.h"
#include "core/batch/batch.h"
#include "core/presets/presets.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/record_edits.h"
#include "widgets/theme/plain_text.h"

#include <cmath>

namespace nerve::ui {
namespace {

std::vector<Placement> agentsOf(Workspace& workspace) {
    const Scenario* scenario = findNamed(workspace.project().scenarios, workspace.playhead().setup().scenario);
    return scenario ? scenario->agents : std::vector<Placement>();
}

std::vector<const Parameter*> parametersOf(Workspace& workspace) {
    return parametersInOrder(workspace.document().resolved().parameters);
}

struct Span {
    double from = 0;
    double to = 0;
    double step = 1;
};

// About ten round steps from half to twice the value. A declared range is mostly far wider than what makes sense.
Span spanAround(const Parameter& parameter) {
    const double value = parameter.value.asNumber();
    const double size = value == 0 ? 1 : std::abs(value);
    const double least = parameter.min.value_or(-HUGE_VAL);
    const double most = std::max(least, parameter.max.value_or(HUGE_VAL));
    const double from = std::clamp(value - size / 2, least, most);
    const double to = std::clamp(value + size, least, most);
    if (to <= from)
        return {from, from};
    double step = std::pow(10, std::floor(std::log10((to - from) / 6)));
    step *= (to - from) / step > 30 ? 5 : (to - from) / step > 12 ? 2 : 1;
    if (size >= 2 && value == std::round(value))
        step = std::max(step, 1.0);
    return {std::ceil(from / step - 1e-9) * step + 0.0, std::floor(to / step + 1e-9) * step, step};
}

} // namespace

QStringList sweptNames(Workspace& workspace) {
    QStringList names;
    for (const Parameter* parameter : parametersOf(workspace))
        if (!parameter->value.isArray())
            names << toQt(parameter->name);
    for (const Placement& agent : agentsOf(workspace))
        names << toQt(agent.name + ".count");
    return names;
}

QString usualValues(Workspace& workspace, const QString& name) {
    if (name.endsWith(".count"))
        return "1:6:1";
    const Project& resolved = workspace.document().resolved();
    const Parameter* parameter = findNamed(resolved.parameters, name.toStdString());
    if (!parameter)
        return {};
    if (parameter->type == "bool")
        return "false, true";
    if (const Enumeration* choices = findNamed(resolved.vocabulary.enumerations, parameter->type))
        return toQt(join(choices->members, ", "));
    if (!parameter->value.isNumber())
        return toQt(settingText(parameter->value));
    const Span span = spanAround(*parameter);
    return QString("%1:%2:%3").arg(span.from).arg(span.to).arg(span.step);
}

LinesField::Offers offerChanges(Workspace& workspace) {
    const Project& project = workspace.project();
    LinesField::Offers offers;
    for (const Parameter* parameter : parametersOf(workspace))
        offers.append({LinesField::tr("Parameter"), toQt(parameter->name + " = " + settingText(parameter->value)),
                       toQt(parameter->help)});
    for (const Placement& agent : agentsOf(workspace)) {
        offers.append(
            {LinesField::tr("Number of an agent"), toQt(agent.name + ".count = " + std::to_string(agent.count))});
        offers.append({LinesField::tr("Kind of an agent"), toQt(agent.name + ".kind = " + agent.kind)});
    }
    for (const Assessment& assessment : project.assessments) {
        const Project* own = findNamed(presets(), assessment.preset);
        if (!own || own->assessments.empty())
            continue;
        // Those that stand for the same assessment.
        for (const Project& preset : presets())
            if (!preset.assessments.empty() && preset.assessments.back().name == own->assessments.back().name &&
                &preset != own)
                offers.append({LinesField::tr("Preset"), toQt("preset " + assessment.name + " = " + preset.name),
                               toQt(preset.help)});
    }
    if (const Graph* graph = workspace.graph())
        for (const Node& node : graph->nodes)
            offers.append({LinesField::tr("Node of %1, switched off").arg(toQt(graph->name)),
                           toQt("off " + graph->name + '/' + node.id), toQt(node.label)});
    return offers;
}

LinesField::Offers offerParameters(Workspace& workspace) {
    LinesField::Offers offers;
    for (const Parameter* parameter : parametersOf(workspace))
        if (parameter->value.isNumber() || parameter->value.isBool())
            offers.append({{}, toQt(parameter->name), toQt(parameter->help)});
    return offers;
}

LinesField::Offers offerKnobs(Workspace& workspace) {
    LinesField::Offers offers;
    for (const Parameter* parameter : parametersOf(workspace)) {
        if (!parameter->value.isNumber())
            continue;
        const Span span = spanAround(*parameter);
        offers.append(
            {{}, toQt(parameter->name) + QString(" = %1:%2").arg(span.from).arg(span.to), toQt(parameter->help)});
    }
    for (const Placement& agent : agentsOf(workspace))
        offers.append({LinesField::tr("Number of an agent"), toQt(agent.name + ".count = 1:6")});
    return offers;
}

LinesField::Offers offerGoals(Workspace& workspace) {
    const batch::Arm arm{std::make_shared<const Project>(workspace.project()), {workspace.playhead().setup().scenario}};
    const Checked<batch::Batch> prepared = batch::Batch::prepare({.arms = {arm}});
    LinesField::Offers offers;
    if (prepared)
        for (const batch::Metric& metric : prepared->outline()->metrics)
            offers.append(
                {{}, toQt(metric.name) + (metric.unit == batch::Unit::number ? " = 50" : " = 70%"), toQt(metric.help)});
    return offers;
}

} // namespace nerve::ui
