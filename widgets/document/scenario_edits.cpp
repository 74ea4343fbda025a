// The commands of scenario_edits.h for whole scenarios, and for the things on their maps.
#include "widgets/document/scenario_edits.h"

#include "widgets/document/declaration_edits.h"
#include "widgets/document/record_edits.h"
#include "widgets/document/scenario_steps.h"

#include <algorithm>
#include <cmath>

namespace nerve::ui {
namespace {

using Text = ScenarioText;

constexpr double firstTrapDamage = 25;
constexpr double firstHazardDamage = 5;

bool fits(Tile at, Tile size, int width, int height) {
    return at.x >= 0 && at.y >= 0 && size.x <= width - at.x && size.y <= height - at.y;
}

// Calls `visit(list)` for the list of that part, if there is one.
template <class AnyScenario, class Visit>
void withList(AnyScenario& scenario, const std::string& wanted, const Visit& visit) {
    const auto look = [&](const char* part, auto& list) {
        if (wanted == part)
            visit(list);
    };
    look("agent", scenario.agents);
    look("item", scenario.items);
    look("trap", scenario.traps);
    look("hazard", scenario.hazards);
    look(timedEventPart, scenario.timeline);
    look("input", scenario.inputs);
    look("squad", scenario.squads);
    look("test", scenario.tests);
}

// Calls `visit(list, index)` for the entry at that place, if there is one.
template <class Visit>
void withEntry(Scenario& scenario, const Place& place, const Visit& visit) {
    withList(scenario, place.part, [&](auto& list) {
        if (const int index = indexOfPart(list, place.partId); index >= 0)
            visit(list, index);
    });
}

std::optional<MapThing> findThing(const Scenario& scenario, const Place& place) {
    for (MapThing& thing : thingsOf(scenario))
        if (thing.place.part == place.part && thing.place.partId == place.partId)
            return std::move(thing);
    return std::nullopt;
}

void putAt(Scenario& scenario, const Place& place, Tile tile) {
    withEntry(scenario, place, [&](auto& list, int index) {
        if constexpr (requires { list[index].at; })
            list[index].at = tile;
    });
}

ScenarioEdit appendScenario(const Project& project, Scenario scenario) {
    ScenarioEdit edit{{Text::tr("add %1").arg(toQt(scenario.name)), {Change::Kind::scenario, scenario.name}},
                      {"scenario", scenario.name}};
    edit.command.insert(std::mem_fn(&Project::scenarios), project.scenarios.size(), std::move(scenario));
    return edit;
}

} // namespace

ScenarioEdit changeScenario(const Project& project, const std::string& name, const QString& text,
                            const std::function<void(Scenario&, ScenarioEdit&)>& change) {
    ScenarioEdit edit;
    Command command =
        editRecord(project, scenarioSection, name, {}, [&](Scenario& scenario) { change(scenario, edit); });
    if (!edit.refusal.isEmpty())
        return {.refusal = edit.refusal};
    edit.command = {text, command.change, {}, std::move(command.steps)};
    return edit;
}

QString whyNotAt(const Scenario& scenario, const Terrain& terrain, const MapThing& thing) {
    if (!terrain.contains(thing.at) || !fits(thing.at, thing.size, terrain.width(), terrain.height()))
        return Text::tr("That is off the map.");
    if (needsFloor(thing.place) && !isWalkable(terrain.at(thing.at)))
        return terrain.at(thing.at) == Ground::wall ? Text::tr("That is a wall.") : Text::tr("That is water.");
    const Placement* self = findNamed(scenario.agents, thing.place.partId);
    if (thing.place.part == "agent" && (!self || self->enters == 0))
        for (const Placement& other : scenario.agents)
            if (&other != self && other.at == thing.at && other.enters == 0)
                return Text::tr("%1 stands there.").arg(toQt(other.name));
    return {};
}

std::string nextName(std::string stem, const std::vector<std::string>& taken) {
    stem.erase(stem.find_last_not_of("0123456789") + 1);
    return freshName(stem, taken);
}

std::vector<std::string> entityNames(const Scenario& scenario) {
    std::vector<std::string> names = namesOf(scenario.agents);
    for (const auto& more : {namesOf(scenario.items), namesOf(scenario.squads)})
        names.insert(names.end(), more.begin(), more.end());
    return names;
}

std::vector<std::string> namesOfParts(const Project& project, const Place& place) {
    std::vector<std::string> names;
    if (const Scenario* scenario = findNamed(project.scenarios, place.item))
        withList(*scenario, place.part, [&](const auto& list) {
            if constexpr (requires { list.front().name; })
                names = namesOf(list);
        });
    return names;
}

ScenarioEdit addScenario(const Project& project) {
    constexpr int width = 20;
    constexpr int height = 12;
    Scenario room{.name = nextName("room", namesOf(project.scenarios))};
    room.map.assign(height, '#' + std::string(width - 2, '.') + '#');
    room.map.front() = room.map.back() = std::string(width, '#');
    return appendScenario(project, std::move(room));
}

ScenarioEdit duplicateScenario(const Project& project, const std::string& scenario) {
    const Scenario* original = findNamed(project.scenarios, scenario);
    if (!original)
        return {};
    Scenario copy = *original;
    copy.name = nextName(scenario, namesOf(project.scenarios));
    return appendScenario(project, std::move(copy));
}

ScenarioEdit deleteScenario(const Project& project, const std::string& scenario) {
    const int index = indexOfNamed(project.scenarios, scenario);
    if (index < 0)
        return {};
    ScenarioEdit edit{{Text::tr("delete %1").arg(toQt(scenario)), {Change::Kind::scenario, scenario}}, {"scenario"}};
    edit.command.remove(std::mem_fn(&Project::scenarios), index);
    return edit;
}

std::vector<MapThing> thingsOf(const Scenario& scenario) {
    const Place place{"scenario", scenario.name};
    std::vector<MapThing> things;
    const auto add = [&](const char* part, const auto& list) {
        for (const auto& each : list)
            things.push_back({place.in(part, each.name), each.at});
    };
    add("agent", scenario.agents);
    add("item", scenario.items);
    add("trap", scenario.traps);
    for (std::size_t i = 0; i < scenario.timeline.size(); ++i)
        if (const std::optional<Tile>& at = scenario.timeline[i].at)
            things.push_back({place.in(timedEventPart, std::to_string(i + 1)), *at});
    for (const Hazard& hazard : scenario.hazards)
        things.push_back({place.in("hazard", hazard.name), hazard.at, hazard.size});
    return things;
}

const Placement* findPlacement(const Project& project, const Place& place) {
    const Scenario* scenario = place.section == "scenario" ? findNamed(project.scenarios, place.item) : nullptr;
    if (!scenario || (place.part != "agent" && place.part != "item"))
        return nullptr;
    return findNamed(place.part == "agent" ? scenario->agents : scenario->items, place.partId);
}

ScenarioEdit placeTrap(const Project& project, const std::string& scenario, Tile at) {
    return changeScenario(project, scenario, Text::tr("place a trap"), [&](Scenario& changed, ScenarioEdit& edit) {
        edit.made = {"scenario", scenario, "trap", nextName("trap", namesOf(changed.traps))};
        edit.refusal = whyNotAt(changed, Terrain(changed), {edit.made, at});
        changed.traps.push_back({edit.made.partId, at, firstTrapDamage});
    });
}

ScenarioEdit placeHazard(const Project& project, const std::string& scenario, Tile corner, Tile opposite) {
    return changeScenario(project, scenario, Text::tr("place a hazard"), [&](Scenario& changed, ScenarioEdit& edit) {
        const Terrain terrain(changed);
        const Tile at = terrain.nearest({std::min(corner.x, opposite.x), std::min(corner.y, opposite.y)});
        const Tile end = terrain.nearest({std::max(corner.x, opposite.x), std::max(corner.y, opposite.y)});
        edit.made = {"scenario", scenario, "hazard", nextName("hazard", namesOf(changed.hazards))};
        edit.refusal = whyNotAt(changed, terrain, {edit.made, at});
        changed.hazards.push_back({edit.made.partId, at, {end.x - at.x + 1, end.y - at.y + 1}, firstHazardDamage});
    });
}

ScenarioEdit moveThing(const Project& project, const Place& thing, Tile to) {
    const QString text = Text::tr("move %1").arg(toQt(thing.partId));
    return changeScenario(project, thing.item, text, [&](Scenario& changed, ScenarioEdit& edit) {
        const std::optional<MapThing> found = findThing(changed, thing);
        if (!found || found->at == to)
            return;
        edit.refusal = whyNotAt(changed, Terrain(changed), {thing, to, found->size});
        putAt(changed, thing, to);
    });
}

ScenarioEdit turnThing(const Project& project, const Place& thing, double degrees) {
    const QString text = Text::tr("turn %1").arg(toQt(thing.partId));
    return changeScenario(project, thing.item, text, [&](Scenario& changed, ScenarioEdit&) {
        withEntry(changed, thing, [&](auto& list, int index) {
            if constexpr (requires { list[index].facing; })
                list[index].facing = withinOneTurn(degrees);
        });
    });
}

ScenarioEdit stretchHazard(const Project& project, const Place& hazard, Tile lowerRight) {
    const QString text = Text::tr("resize %1").arg(toQt(hazard.partId));
    return changeScenario(project, hazard.item, text, [&](Scenario& changed, ScenarioEdit&) {
        const Terrain terrain(changed);
        const Tile end = terrain.nearest(lowerRight);
        if (Hazard* found = findNamed(changed.hazards, hazard.partId); found && terrain.contains(found->at))
            found->size = {std::max(1, end.x - found->at.x + 1), std::max(1, end.y - found->at.y + 1)};
    });
}

ScenarioEdit duplicateThing(const Project& project, const Place& thing) {
    const QString text = Text::tr("duplicate %1").arg(toQt(thing.partId));
    return changeScenario(project, thing.item, text, [&](Scenario& changed, ScenarioEdit& edit) {
        const std::optional<MapThing> original = findThing(changed, thing);
        TileSet taken;
        for (const MapThing& other : thingsOf(changed))
            taken.insert({other.at.y, other.at.x});
        withEntry(changed, thing, [&](auto& list, int index) {
            auto copy = list[index];
            edit.made = {"scenario", thing.item, thing.part, std::to_string(list.size() + 1)};
            if constexpr (requires { copy.name; }) {
                const bool isEntity = thing.part == "agent" || thing.part == "item" || thing.part == "squad";
                edit.made.partId = copy.name = nextName(copy.name, isEntity ? entityNames(changed) : namesOf(list));
            }
            list.push_back(std::move(copy));
        });
        if (!original)
            return;
        const Terrain terrain(changed);
        const Tile from = terrain.nearest(original->at);
        std::optional<Tile> best;
        const auto distance = [&](Tile tile) { return std::hypot(tile.x - from.x - 0.1, tile.y - from.y); };
        for (int y = 0; y < terrain.height(); ++y)
            for (int x = 0; x < terrain.width(); ++x)
                if ((!best || distance({x, y}) < distance(*best)) && !taken.contains({y, x}) &&
                    isWalkable(terrain.at({x, y})) && fits({x, y}, original->size, terrain.width(), terrain.height()))
                    best = Tile{x, y};
        if (best)
            putAt(changed, edit.made, *best);
        else
            edit.refusal = Text::tr("There is no free tile for a copy.");
    });
}

ScenarioEdit deleteThing(const Project& project, const Place& thing) {
    const QString text = Text::tr("delete %1 %2").arg(toQt(thing.part), toQt(thing.partId));
    return changeScenario(project, thing.item, text, [&](Scenario& changed, ScenarioEdit& edit) {
        withEntry(changed, thing, [&](auto& list, int index) {
            list.erase(list.begin() + index);
            edit.made = {"scenario", thing.item};
        });
    });
}

} // namespace nerve::ui
