// The commands of scenario_edits.h that add something ready-made: an opponent, and the nodes that walk a route.
#include "core/expr/syntax.h"
#include "widgets/document/declaration_edits.h"
#include "widgets/document/graph_draft.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/sandbox_edits.h"
#include "widgets/document/scenario_steps.h"

#include <algorithm>

namespace nerve::ui {
namespace {

using Text = ScenarioText;

constexpr const char* opponent = "intruder";
constexpr const char* opponents = "intruders";

Command declaring(const Project& project, std::initializer_list<std::pair<const char*, const char*>> wanted) {
    Command command{{}, {Change::Kind::graphs}};
    for (const auto& each : wanted)
        command = followedBy(project, std::move(command),
                             [&](const Project& now) { return declareFromSandbox(now, each.first, each.second); });
    return command;
}

// The sandbox takes arguments by position, whatever the project calls them.
Node actionNode(const Project& project, const std::string& name, const QString& label,
                const std::vector<std::string>& arguments) {
    Node node{name, "action", label.toStdString()};
    node.settings.set("action", name);
    const std::vector<Field>& parameters = findNamed(project.vocabulary.actions, name)->parameters;
    Json given;
    for (std::size_t i = 0; i < std::min(arguments.size(), parameters.size()); ++i)
        given.set(parameters[i].name, arguments[i]);
    if (!given.isNull())
        node.settings.set("arguments", given);
    return node;
}

Command addOpponentKind(const Project& project) {
    const std::string weapon = weaponNames(project).empty() ? "none" : weaponNames(project).front();
    Node attack = actionNode(project, "attack", Text::tr("Attack"),
                             {"least(hostiles, distance)", expr::isIdentifier(weapon) ? weapon : quote(weapon)});
    attack.settings.set("guard", "any(hostiles)");
    const Node roam = actionNode(project, "wander", Text::tr("Roam"), {"8"});
    const auto unused = [](const auto& list) {
        return findNamed(list, opponent) ? freshName(opponent, namesOf(list)) : std::string(opponent);
    };
    const Graph tree{
        unused(project.graphs), "root", {{"root", "reactive_selector", "", {attack.id, roam.id}}, attack, roam}};
    Brain brain{.name = unused(project.brains), .senses = firstSenses(), .graphs = {tree.name}};
    brain.senses.cones = {{"10"}};
    Kind kind{opponent, brain.name};
    if (weapon != "none")
        kind.facts.set("weapons", Json().push(weaponRow(project, weapon)));
    Command command;
    command.insert(std::mem_fn(&Project::graphs), project.graphs.size(), tree);
    command.insert(std::mem_fn(&Project::brains), project.brains.size(), brain);
    command.insert(std::mem_fn(&Project::kinds), project.kinds.size(), kind);
    return command;
}

// Of the tiles that the first agent could walk to, the one with the longest walk.
std::optional<Tile> furthestFreeTile(const Scenario& scenario) {
    const Terrain terrain(scenario);
    Terrain unseen = terrain;
    std::vector<Tile> reached;
    const auto visit = [&](Tile tile) {
        if (!unseen.contains(tile) || unseen.at(tile) == Ground::wall || unseen.at(tile) == Ground::water)
            return;
        unseen.rows[tile.y][tile.x] = static_cast<char>(Ground::wall);
        reached.push_back(tile);
    };
    if (!scenario.agents.empty())
        visit(scenario.agents.front().at);
    for (int i = 0; reached.empty() && i < terrain.width() * terrain.height(); ++i)
        visit({i % terrain.width(), i / terrain.width()});
    std::size_t next = 0;
    while (next < reached.size()) {
        const Tile from = reached[next++];
        for (const Tile way : {Tile{1, 0}, {0, 1}, {-1, 0}, {0, -1}})
            visit({from.x + way.x, from.y + way.y});
    }
    for (auto tile = reached.rbegin(); tile != reached.rend(); ++tile)
        if (whyNotAt(scenario, terrain, {{.part = "agent"}, *tile}).isEmpty())
            return *tile;
    return std::nullopt;
}

bool mentions(const Json& value, const std::string& name) {
    return value.asText().find(name) != std::string::npos ||
           std::any_of(value.items().begin(), value.items().end(),
                       [&](const Json& item) { return mentions(item, name); });
}

} // namespace

ScenarioEdit placeOpponent(const Project& project, const std::string& scenario) {
    const Scenario* found = findNamed(project.scenarios, scenario);
    const std::optional<Tile> at = found ? furthestFreeTile(*found) : std::nullopt;
    if (!at)
        return {.refusal = Text::tr("There is no free tile for it.")};
    Command whole{{}, {Change::Kind::graphs}};
    if (!findNamed(project.kinds, opponent))
        whole = followedBy(project,
                           declaring(project, {{"attribute", "health"},
                                               {"attribute", "speed"},
                                               {"attribute", "weapons"},
                                               {"action", "attack"},
                                               {"action", "wander"}}),
                           addOpponentKind);
    ScenarioEdit edit;
    edit.command = followedBy(project, std::move(whole), [&](const Project& now) {
        ScenarioEdit placed =
            placeAgent(now, scenario, opponent, opponents, *at, 2 * at->x < Terrain(*found).width() ? 0 : 180);
        edit.made = placed.made;
        return std::move(placed.command);
    });
    edit.command.text = Text::tr("add an opponent");
    return edit;
}

std::optional<Patrol> missingPatrol(const Project& project, const Project& resolved, const Placement& agent) {
    const std::vector<FactPoint> points = pointsOf(project, resolved, agent);
    const auto stop = std::find_if(points.begin(), points.end(), [](const FactPoint& point) { return point.isStop; });
    const Kind* kind = findNamed(resolved.kinds, agent.kind);
    const Brain* brain = kind ? findNamed(project.brains, kind->brain) : nullptr;
    if (stop == points.end() || !brain)
        return std::nullopt;
    std::optional<Patrol> patrol;
    for (const std::string& name : graphsOf(project, *brain)) {
        const Graph& graph = *findNamed(project.graphs, name);
        if (std::any_of(graph.nodes.begin(), graph.nodes.end(),
                        [&](const Node& node) { return mentions(node.settings, stop->fact); }))
            return std::nullopt;
        if (const Node* root = graph.find(graph.root);
            !patrol && root && whyNotChild(graph, *root, "for_each").isEmpty())
            patrol = Patrol{name, stop->fact, stop->field};
    }
    return patrol;
}

ScenarioEdit addPatrol(const Project& project, const Patrol& patrol) {
    ScenarioEdit edit;
    const Graph* graph = findNamed(project.graphs, patrol.graph);
    if (!graph || !graph->find(graph->root))
        return edit;
    edit.command = followedBy(project, declaring(project, {{"action", "move_to"}}), [&](const Project& now) {
        GraphDraft draft(now, patrol.graph);
        Node walk = actionNode(now, "move_to", Text::tr("Walk to the stop"), {"stop." + patrol.field});
        walk.id = draft.freshId("walk");
        Node round{draft.freshId("patrol"), "for_each", Text::tr("Patrol").toStdString(), {walk.id}};
        round.settings.set("each", "stop in " + patrol.fact);
        draft.graph.nodes.insert(draft.graph.nodes.end(), {round, walk});
        draft.adopt(draft.graph.root, round.id);
        edit.made = {"graph", patrol.graph, "node", round.id};
        return draft.finish({});
    });
    edit.command.text = Text::tr("add a patrol");
    return edit;
}

} // namespace nerve::ui
