// The commands of scenario_edits.h that reach beyond a scenario: to kinds, teams, attributes, parameters and senses.
#include "core/expr/syntax.h"
#include "core/sim/contract.h"
#include "widgets/document/declaration_edits.h"
#include "widgets/document/record_edits.h"
#include "widgets/document/sandbox_edits.h"
#include "widgets/document/scenario_steps.h"

#include <algorithm>

namespace nerve::ui {
namespace {

using Text = ScenarioText;
using Source = ConeValue::Source;
using Giver = ConeValue::Giver;

constexpr int routeCapacity = 16;

bool isNameTaken(const Project& project, const std::string& name) {
    return findNamed(project.vocabulary.attributes, name) || findNamed(project.parameters, name) ||
           findNamed(project.variables, name) || findNamed(project.assessments, name);
}

// The brain of that name, or else one that no kind has yet, or else a new one. Gives its name.
std::string provideBrain(const Project& project, const std::string& name, Command& command) {
    const auto hasBody = [](const Brain& brain) { return !brain.isDirector && !brain.isTeam; };
    if (const Brain* named = findNamed(project.brains, name); named && hasBody(*named))
        return name;
    for (const Brain& brain : project.brains)
        if (hasBody(brain) && std::none_of(project.kinds.begin(), project.kinds.end(),
                                           [&](const Kind& kind) { return kind.brain == brain.name; }))
            return brain.name;
    const std::string own = findNamed(project.brains, name) ? nextName(name, namesOf(project.brains)) : name;
    const bool adoptsGraph = project.brains.empty() && !project.graphs.empty() && !findNamed(project.graphs, own);
    const std::string graph = adoptsGraph ? project.graphs.front().name : own;
    if (!findNamed(project.graphs, graph)) {
        const Node root{"root", "reactive_selector", "", {"idle"}};
        const Node idle{"idle", "succeed", Text::tr("Idle").toStdString()};
        command.insert(std::mem_fn(&Project::graphs), project.graphs.size(), Graph{graph, "root", {root, idle}});
    }
    command.insert(std::mem_fn(&Project::brains), project.brains.size(),
                   Brain{.name = own, .senses = firstSenses(), .graphs = {graph}});
    return own;
}

void provideKind(const Project& project, const std::string& name, bool thinks, Command& command) {
    if (findNamed(project.kinds, name))
        return;
    command.change = {Change::Kind::graphs};
    command.insert(std::mem_fn(&Project::kinds), project.kinds.size(),
                   Kind{name, thinks ? provideBrain(project, name, command) : std::string()});
    if (!thinks || !project.vocabulary.attributes.empty())
        return;
    // Without these it could neither move nor be hurt.
    Project grown = project;
    for (const char* attribute : {"health", "max_health", "speed"}) {
        for (const auto& step : declareFromSandbox(grown, "attribute", attribute).steps) {
            command.steps.push_back(step);
            step(grown);
        }
    }
}

ScenarioEdit place(const Project& project, const std::string& scenario, Placement placed, bool isItem) {
    if (!findNamed(project.kinds, placed.kind) && !expr::isIdentifier(placed.kind))
        return {.refusal = Text::tr("Name its kind above the map, with letters, digits and '_'.")};
    const QString text = Text::tr("place %1").arg(toQt(placed.kind));
    ScenarioEdit result = changeScenario(project, scenario, text, [&](Scenario& changed, ScenarioEdit& edit) {
        placed.name = nextName(placed.kind, entityNames(changed));
        edit.made = {"scenario", scenario, isItem ? "item" : "agent", placed.name};
        edit.refusal = whyNotAt(changed, Terrain(changed), {edit.made, placed.at});
        (isItem ? changed.items : changed.agents).push_back(placed);
    });
    if (result.command.steps.empty())
        return result;
    if (!placed.team.empty() && !findNamed(project.teams, placed.team)) {
        result.command.insert(std::mem_fn(&Project::teams), project.teams.size(),
                              Team{placed.team, namesOf(project.teams)});
        result.command.change = {Change::Kind::declaration};
    }
    provideKind(project, placed.kind, !isItem, result.command);
    return result;
}

ScenarioEdit changePlacement(const Project& project, const Place& thing, const QString& text,
                             const std::function<void(Placement&)>& change) {
    return changeScenario(project, thing.item, text, [&](Scenario& changed, ScenarioEdit&) {
        if (Placement* placed = findNamed(thing.part == "agent" ? changed.agents : changed.items, thing.partId))
            change(*placed);
    });
}

const Field* stopField(const Attribute& attribute) {
    const auto found = std::find_if(attribute.fields.begin(), attribute.fields.end(),
                                    [](const Field& field) { return field.type == "vector"; });
    return attribute.type == "table" && found != attribute.fields.end() ? &*found : nullptr;
}

const Json& inheritedFact(const Project& resolved, const Placement& placed, const Attribute& attribute) {
    const Kind* kind = findNamed(resolved.kinds, placed.kind);
    const Json* given = kind ? kind->facts.find(attribute.name) : nullptr;
    return given ? *given : attribute.initial;
}

const Json& factOf(const Project& resolved, const Placement& placed, const Attribute& attribute) {
    const Json* own = placed.facts.find(attribute.name);
    return own ? *own : inheritedFact(resolved, placed, attribute);
}

bool isPoint(const Json& value) {
    return value.isArray() && value.size() >= 2 && value.items()[0].isNumber() && value.items()[1].isNumber();
}

// A height stays.
Json pointAt(Tile tile, const Json& old = {}) {
    Json point = Json().push(tile.x).push(tile.y);
    if (isPoint(old) && old.size() > 2)
        point.push(old.items()[2]);
    return point;
}

struct ConeReader {
    const Project& project;
    const Project& resolved;
    const Scenario& scenario;
    const Placement& agent;
    const Brain& brain;

    ConeValue read(const std::string& expression, double ifEmpty) const {
        const std::string text(trim(expression));
        if (const std::optional<double> number = text.empty() ? ifEmpty : parseNumber(text))
            return {Source::number, text, number, Giver::declaration, brain.name};
        if (const Parameter* parameter = findNamed(resolved.parameters, text))
            return trace(Source::parameter, text, parameter->value);
        if (const Attribute* attribute = findNamed(project.vocabulary.attributes, text))
            return trace(Source::fact, text, attribute->initial);
        return {Source::formula, text, std::nullopt, Giver::declaration, brain.name};
    }

    ConeValue trace(Source source, const std::string& name, const Json& declared) const {
        const auto given = [&](const Json& value, Giver giver, const std::string& owner) {
            return ConeValue{source, name, value.isNumber() ? std::optional(value.asNumber()) : std::nullopt, giver,
                             owner};
        };
        const bool isFact = source == Source::fact;
        if (const Json* own = (isFact ? agent.facts : agent.parameters).find(name))
            return given(*own, Giver::agent, agent.name);
        if (const Json* shared = isFact ? nullptr : scenario.parameters.find(name))
            return given(*shared, Giver::scenario, scenario.name);
        // Kinds may extend each other in a circle.
        const Kind* kind = findNamed(project.kinds, agent.kind);
        for (std::size_t depth = 0; kind && depth < project.kinds.size(); ++depth) {
            if (const Json* inherited = (isFact ? kind->facts : kind->parameters).find(name))
                return given(*inherited, Giver::kind, kind->name);
            kind = findNamed(project.kinds, kind->extends);
        }
        return given(declared, Giver::declaration, {});
    }
};

Command storeCone(const Project& project, const Project& resolved, const Place& agent, const ConeValue& now,
                  double value) {
    const bool isFact = now.source == Source::fact;
    const auto set = [&](auto& record) { (isFact ? record.facts : record.parameters).set(now.text, value); };
    switch (now.giver) {
    case Giver::agent:
        return changePlacement(project, agent, {}, set).command;
    case Giver::scenario:
        return editRecord(project, scenarioSection, now.owner, {},
                          [&](Scenario& scenario) { scenario.parameters.set(now.text, value); });
    case Giver::kind:
        return editRecord(project, kindSection, now.owner, {}, set);
    case Giver::declaration:
        break;
    }
    if (!isFact)
        return setParameter(project, *findNamed(resolved.parameters, now.text), value);
    Command command{{}, {Change::Kind::declaration}};
    const int index = indexOfNamed(project.vocabulary.attributes, now.text);
    command.replace([index](Project& p) -> Json& { return p.vocabulary.attributes[index].initial; }, Json(value));
    return command;
}

} // namespace

std::vector<std::string> placeableKinds(const Project& resolved, bool asItems) {
    std::vector<std::string> thinking;
    std::vector<std::string> mindless;
    for (const Kind& kind : resolved.kinds)
        if (sim::hasBody(resolved, kind))
            (kind.brain.empty() ? mindless : thinking).push_back(kind.name);
    if (asItems)
        return mindless;
    thinking.insert(thinking.end(), mindless.begin(), mindless.end());
    return thinking;
}

ScenarioEdit placeAgent(const Project& project, const std::string& scenario, const std::string& kind,
                        const std::string& team, Tile at, double facing) {
    return place(project, scenario, {.kind = kind, .team = team, .at = at, .facing = withinOneTurn(facing)}, false);
}

ScenarioEdit placeItem(const Project& project, const std::string& scenario, const std::string& kind, Tile at) {
    return place(project, scenario, {.kind = kind, .at = at}, true);
}

std::vector<std::string> pointFacts(const Project& project) {
    std::vector<std::string> names;
    for (const bool tables : {true, false})
        for (const Attribute& attribute : project.vocabulary.attributes)
            if (tables ? stopField(attribute) != nullptr : attribute.type == "vector")
                names.push_back(attribute.name);
    return names;
}

std::vector<FactPoint> pointsOf(const Project& project, const Project& resolved, const Placement& placed) {
    std::vector<FactPoint> points;
    const auto add = [&](FactPoint point, const Json& value) {
        if (!isPoint(value))
            return;
        point.x = value.items()[0].asNumber();
        point.y = value.items()[1].asNumber();
        points.push_back(std::move(point));
    };
    for (const Attribute& attribute : project.vocabulary.attributes) {
        const Field* stop = stopField(attribute);
        if (attribute.type != "vector" && !stop)
            continue;
        const Json& fact = factOf(resolved, placed, attribute);
        if (!stop)
            add({attribute.name}, fact);
        for (int row = 0; stop && fact.isArray() && row < std::ssize(fact.items()); ++row)
            for (const Field& field : attribute.fields)
                if (field.type == "vector")
                    add({attribute.name, row, field.name, &field == stop}, fact.items()[row][field.name]);
    }
    return points;
}

ScenarioEdit addPoint(const Project& project, const Project& resolved, const Place& thing, const std::string& fact,
                      Tile at) {
    const Placement* placed = findPlacement(project, thing);
    if (!placed)
        return {.refusal = Text::tr("Click the agent whose route it is first.")};
    const Attribute fresh{.name = fact,
                          .type = "table",
                          .isPrivate = true,
                          .capacity = routeCapacity,
                          .fields = {{"at", "vector"}},
                          .help = Text::tr("The stops of a round.").toStdString()};
    const Attribute* declared = findNamed(project.vocabulary.attributes, fact);
    const Attribute& attribute = declared ? *declared : fresh;
    const Field* stop = stopField(attribute);
    if (declared ? !stop && attribute.type != "vector" : !expr::isIdentifier(fact) || isNameTaken(project, fact))
        return {.refusal = Text::tr("'%1' cannot hold a route. Enter another name above the map.").arg(toQt(fact))};
    const Scenario& scenario = *findNamed(project.scenarios, thing.item);
    // A vector may be a place to look at, but a stop is walked to.
    if (QString why = whyNotAt(scenario, Terrain(scenario), {{.part = stop ? "item" : ""}, at}); !why.isEmpty())
        return {.refusal = std::move(why)};
    const Json& old = factOf(resolved, *placed, attribute);
    Json value = !stop ? pointAt(at, old) : old.isArray() ? old : Json::array();
    if (stop && std::ssize(value.items()) >= attribute.capacity)
        return {.refusal = Text::tr("%1 is full. Raise its capacity of %2 in the vocabulary.")
                               .arg(toQt(fact), QString::number(attribute.capacity))};
    if (stop)
        value.push(Json().set(stop->name, pointAt(at)));
    ScenarioEdit edit = changePlacement(project, thing, Text::tr("edit %1 of %2").arg(toQt(fact), toQt(thing.partId)),
                                        [&](Placement& changed) { changed.facts.set(fact, value); });
    if (!declared) {
        edit.command.insert([](Project& p) -> std::vector<Attribute>& { return p.vocabulary.attributes; },
                            project.vocabulary.attributes.size(), fresh);
        edit.command.change = {Change::Kind::declaration};
    }
    return edit;
}

ScenarioEdit movePoint(const Project& project, const Project& resolved, const Place& thing, const FactPoint& point,
                       std::optional<Tile> to) {
    const Placement* placed = findPlacement(project, thing);
    const Attribute* attribute = findNamed(project.vocabulary.attributes, point.fact);
    if (!placed || !attribute)
        return {};
    const Scenario& scenario = *findNamed(project.scenarios, thing.item);
    if (to)
        if (QString why = whyNotAt(scenario, Terrain(scenario), {{.part = point.isStop ? "item" : ""}, *to});
            !why.isEmpty())
            return {.refusal = std::move(why)};
    const Json& old = factOf(resolved, *placed, *attribute);
    Json value = old;
    if (point.row < 0) {
        value = to ? pointAt(*to, old) : Json();
    } else if (!value.isArray() || point.row >= std::ssize(value.items())) {
        return {};
    } else if (!to && point.isStop) {
        value.items().erase(value.items().begin() + point.row);
    } else if (Json& row = value.items()[point.row]; to) {
        row.set(point.field, pointAt(*to, row[point.field]));
    } else {
        row.erase(point.field);
    }
    if (value == old)
        return {};
    if (value == Json::array() && inheritedFact(resolved, *placed, *attribute).size() == 0)
        value = {};
    if (value.isNull() && !placed->facts.find(point.fact))
        return {.refusal = Text::tr("It has this point from its kind.")};
    return changePlacement(project, thing, Text::tr("edit %1 of %2").arg(toQt(point.fact), toQt(thing.partId)),
                           [&](Placement& changed) { setOrErase(changed.facts, point.fact, value); });
}

std::vector<ConeValues> conesOf(const Project& project, const Project& resolved, const Place& agent) {
    const Placement* placed = agent.part == "agent" ? findPlacement(project, agent) : nullptr;
    const Kind* kind = placed ? findNamed(resolved.kinds, placed->kind) : nullptr;
    const Brain* brain = kind ? findNamed(project.brains, kind->brain) : nullptr;
    if (!brain)
        return {};
    const ConeReader reader{project, resolved, *findNamed(project.scenarios, agent.item), *placed, *brain};
    std::vector<ConeValues> cones;
    cones.reserve(brain->senses.cones.size());
    for (const Cone& cone : brain->senses.cones)
        cones.push_back({reader.read(cone.range, 0), reader.read(cone.halfAngle, 180), reader.read(cone.dwell, 0)});
    return cones;
}

ScenarioEdit setCone(const Project& project, const Project& resolved, const Place& agent, std::size_t cone,
                     bool isAngle, double value, bool alone) {
    const std::vector<ConeValues> cones = conesOf(project, resolved, agent);
    if (cone >= cones.size())
        return {};
    ConeValue now = isAngle ? cones[cone].halfAngle : cones[cone].range;
    if (now.source == Source::formula)
        return {.refusal = Text::tr("This is given by the formula %1. Change it on the page of brain %2.")
                               .arg(toQt(quote(now.text)), toQt(now.owner))};
    if (now.source == Source::number && alone)
        return {.refusal = Text::tr("This is a number in brain %1. To vary it by agent, put a parameter in its place.")
                               .arg(toQt(now.owner))};
    value = std::clamp(value, 0.0, isAngle ? 180 : 1e6);
    if (now.value == value)
        return {};
    if (alone)
        now.giver = Giver::agent;
    Command command = now.source != Source::number
                          ? storeCone(project, resolved, agent, now, value)
                          : editRecord(project, brainSection, now.owner, {}, [&](Brain& brain) {
                                Cone& changed = brain.senses.cones[cone];
                                (isAngle ? changed.halfAngle : changed.range) = formatNumber(value);
                            });
    command.text = Text::tr("change a cone of %1").arg(toQt(agent.partId));
    command.mergeKey.clear();
    return {std::move(command)};
}

} // namespace nerve::ui
