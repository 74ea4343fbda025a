#include "core/exchange/btcpp_export/placeholders.h"

#include "core/base/text.h"
#include "core/nodes/descriptor.h"

#include <fmt/format.h>

#include <algorithm>

namespace nerve::btcpp_export {
namespace {

std::string textOf(const Json& setting) {
    if (!setting.isObject())
        return setting.isArray() ? writeJsonLine(setting) : std::string(trim(settingText(setting)));
    std::vector<std::string> parts;
    for (const std::string& key : setting.keys())
        parts.push_back(key + " = " + settingText(setting[key]));
    return join(parts, "; ");
}

class Lines {
public:
    void add(const std::string& name, const std::string& value) {
        if (!value.empty())
            m_text += fmt::format("\n{} = {}", name, value);
    }
    void add(const char* sort, const std::vector<Formula>& formulas) {
        for (const Formula& formula : formulas)
            add(fmt::format("{} {}", sort, formula.name), formula.value);
    }
    const std::string& text() const { return m_text; }

private:
    std::string m_text;
};

Lines linesOf(const Senses& senses) {
    Lines lines;
    for (const Cone& cone : senses.cones) {
        lines.add("cone: range", cone.range);
        lines.add("half_angle", cone.halfAngle);
        lines.add("dwell", cone.dwell);
    }
    lines.add("hearing", senses.hearing);
    lines.add("forget_orphaned", senses.forgetOrphaned);
    lines.add("forget_assumed", senses.forgetAssumed);
    lines.add("acknowledge", senses.acknowledge);
    lines.add("forget", senses.forget);
    return lines;
}

Lines linesOf(const Assessment& assessment) {
    Lines lines;
    lines.add("over", assessment.over);
    lines.add("places", assessment.places);
    lines.add("input", assessment.inputs);
    lines.add("filter", assessment.filters);
    lines.add("column", assessment.columns);
    lines.add("summary", assessment.summaries);
    return lines;
}

// What a setting only names.
std::string definitionOf(const Project& project, SettingKind kind, const std::string& name) {
    if (const Assessment* places = kind == SettingKind::places ? findNamed(project.assessments, name) : nullptr)
        return "The assessment " + name + ":" + linesOf(*places).text();
    const auto named = std::find_if(project.considerations.begin(), project.considerations.end(),
                                    [&](const Node& each) { return each.id == name; });
    if (kind != SettingKind::consideration || named == project.considerations.end())
        return {};
    return fmt::format("The consideration {} is a {}: {}", name, named->type, textOf(named->settings));
}

} // namespace

Element placeholderFor(Shared& shared, const Node& node, std::vector<Element> children) {
    const NodeDescriptor& type = *findDescriptor(node.type);
    Element element = parentOf({}, std::move(children));
    element.traits.runs = true;
    std::vector<Element> ports;
    NamePool ids = NamePool::forPorts();
    const auto addPort = [&](std::string_view name, std::string_view help, std::string value) {
        const Port port{{}, ids.take(name), {expr::Type::enumeration}};
        ports.push_back(portElement("in", port, std::string(help)));
        element.add(port.id, std::move(value));
    };
    if (type.role == Role::state)
        addPort("id", "What transitions call it.", node.id);
    for (const Setting& setting : type.settings) {
        // A guard is exported around the node.
        if (setting.common && type.role == Role::behaviour)
            continue;
        const std::string value = textOf(node.settings[setting.name]);
        addPort(setting.name, setting.help, value);
        element.describe(definitionOf(shared.project, setting.kind, value));
    }

    // The library holds a node to its category's number of children.
    const bool takesOne = type.ports.size() == 1 && type.ports[0].most == 1 && element.children.size() == 1;
    const bool isLeaf = element.children.empty();
    element.tag = shared.model.declare(isLeaf     ? "Action"
                                       : takesOne ? "Decorator"
                                                  : "Control",
                                       "Nerve_" + node.type + (isLeaf && !type.ports.empty() ? "_leaf" : ""),
                                       "A placeholder. " + std::string(type.help), std::move(ports));
    return element;
}

std::vector<Element> placeholdersFor(Shared& shared, const Brain& brain) {
    std::vector<Element> steps;
    const auto add = [&](const Place& place, const char* what, const std::string& wish, const Lines& lines) {
        const std::string description =
            fmt::format("A placeholder for {}, which should bring them up to date and succeed at once.", what);
        steps.push_back({shared.model.declare("Action", wish, description + lines.text(), {})});
        shared.diagnostics.warning(
            place, fmt::format("BehaviorTree.CPP has no {}; the placeholder {} stands here", what, steps.back().tag));
    };
    const Place place{"brain", brain.name};
    if (!shared.project.teamValues.empty()) {
        Lines lines;
        for (const TeamValue& value : shared.project.teamValues)
            lines.add(value.name, fmt::format("{} of {}", value.summary, value.of));
        add({"team value", shared.project.teamValues[0].name}, "team values", "Nerve_team_values", lines);
    }
    if (brain.isDirector || brain.isTeam) {
        Lines lines;
        for (const Insight& insight : brain.insights)
            lines.add(insight.name, insight.value.empty() ? insight.name : insight.value);
        add(place, brain.isDirector ? "views of the world for directors" : "views of the members for team brains",
            "Survey_" + brain.name, lines);
    }
    if (const Lines lines = linesOf(brain.senses); !lines.text().empty())
        add(place.at("senses"), "senses", "Sense_" + brain.name, lines);
    for (const std::string& name : brain.assessments)
        if (const Assessment* assessment = findNamed(shared.project.assessments, name);
            assessment && assessment->places.empty())
            add({"assessment", name}, "assessments", "Assess_" + name, linesOf(*assessment));
    return steps;
}

} // namespace nerve::btcpp_export
