#include "core/sim/stage.h"

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/compile/names.h"
#include "core/sim/contract.h"
#include "core/sim/variation.h"

#include <fmt/format.h>

namespace nerve::sim {
namespace {

grid::Grid readMap(const Scenario& scenario, bool tileDistance, const Place& place, Diagnostics& diagnostics) {
    const std::vector<std::string>& rows = scenario.map;
    const std::size_t width = rows.empty() ? 0 : rows[0].size();
    if (width == 0 || width > maxMapSide || rows.size() > maxMapSide) {
        diagnostics.error(
            place, fmt::format("a map needs from 1 to {} rows and columns of '.', ':', '#' and '~'", maxMapSide));
        return {0, 0, tileDistance};
    }
    grid::Grid map(static_cast<int>(width), static_cast<int>(rows.size()), tileDistance);
    for (int y = 0; y < map.height(); ++y) {
        const std::string& row = rows[y];
        if (const std::size_t stray = row.find_first_not_of(".:#~"); stray != std::string::npos)
            diagnostics.error(
                place,
                fmt::format("the tile [{}, {}] is not '.' (floor), ':' (shadow), '#' (wall) or '~' (water)", stray, y));
        else if (row.size() != width)
            diagnostics.error(
                place, fmt::format("the row at y = {} has {} tiles, but the first has {}", y, row.size(), width));
        else
            for (int x = 0; x < map.width(); ++x)
                if (row[x] == '#')
                    map.setWall({x, y});
                else if (row[x] == '~')
                    map.setGap({x, y});
    }
    return map;
}

std::vector<bool> readShadows(const Scenario& scenario, const grid::Grid& map) {
    std::vector<bool> shadows(map.size());
    for (int y = 0; y < map.height(); ++y)
        for (int x = 0; x < std::min<std::ptrdiff_t>(map.width(), std::ssize(scenario.map[y])); ++x)
            shadows[map.indexOf({x, y})] = scenario.map[y][x] == ':';
    return shadows;
}

class StageBuilder {
public:
    StageBuilder(const Project& project, const runtime::Schema& schema, const Scenario& scenario,
                 Diagnostics& diagnostics)
        : m_project(project), m_schema(schema), m_scenario(scenario),
          m_diagnostics(diagnostics), m_place{"scenario", scenario.name},
          m_reader(schema, diagnostics, entityNames(scenario)), m_names(compile::Names::anyText, diagnostics) {}

    Stage run() {
        const std::string& distance = m_scenario.distance;
        if (!distance.empty() && distance != "tile" && distance != "straight")
            m_diagnostics.error(m_place.at("distance"), noSuch("distance", distance, {"straight", "tile"}));
        if (m_scenario.end.ticks < 1 || m_scenario.end.ticks > maxTicks)
            m_diagnostics.error(m_place.at("end.ticks"), fmt::format("a run lasts from 1 to {} ticks", maxTicks));
        if (m_scenario.end.clear.value_or(0) < 0)
            m_diagnostics.error(m_place.at("end.clear"), "a distance cannot be negative");
        if (m_scenario.turns != "together" && m_scenario.turns != "by_speed")
            m_diagnostics.error(m_place.at("turns"),
                                noSuch("way to take turns", m_scenario.turns, {"together", "by_speed"}));
        requireNotNegative(m_scenario.muffling, m_place.at("muffling"));
        requireNotNegative(m_scenario.latency, m_place.at("latency"));
        m_stage = {.scenario = m_scenario.name,
                   .grid = readMap(m_scenario, distance.empty() ? m_schema.tileDistance : distance == "tile",
                                   m_place.at("map"), m_diagnostics),
                   .bySpeed = m_scenario.turns == "by_speed",
                   .muffling = m_scenario.muffling,
                   .latency = m_scenario.latency,
                   .traps = m_scenario.traps,
                   .hazards = m_scenario.hazards,
                   .end = m_scenario.end,
                   .teams = m_schema.scope.enumerations[runtime::teamEnumeration].members,
                   .relations = m_schema.relations};
        m_stage.shadows = readShadows(m_scenario, m_stage.grid);
        m_reader.parameters(m_scenario.parameters, m_project, m_place, m_stage.parameters);
        for (const Placement& agent : m_scenario.agents)
            add(agent, false);
        for (const Placement& item : m_scenario.items)
            add(item, true);
        for (const Squad& squad : m_scenario.squads)
            addSquad(squad);
        if (m_scenario.director)
            addDirector(*m_scenario.director);
        addVariation(m_scenario, m_schema, m_stage, m_diagnostics);
        addInputs();
        for (const Trap& trap : m_scenario.traps)
            checkTile(trap.at, m_place.in("trap", trap.name));
        for (const Hazard& hazard : m_scenario.hazards)
            checkHazard(hazard, m_place.in("hazard", hazard.name));
        for (const TimedEvent& entry : m_scenario.timeline)
            addCue(entry, m_place.in("timeline entry", std::to_string(m_stage.timeline.size() + 1)));
        for (const auto& [list, size] : {std::pair("traps", m_stage.traps.size()),
                                         {"hazards", m_stage.hazards.size()},
                                         {"timeline", m_stage.timeline.size()}})
            if (size > compile::maxDeclarations)
                m_diagnostics.error(m_place.at(list),
                                    fmt::format("the limit of {} for each list is passed", compile::maxDeclarations));
        return std::move(m_stage);
    }

private:
    static std::vector<std::string> entityNames(const Scenario& scenario) {
        std::vector<std::string> names = namesOf(scenario.agents);
        for (const Placement& item : scenario.items)
            names.push_back(item.name);
        for (const Squad& squad : scenario.squads)
            names.push_back(squad.name);
        return names;
    }

    void checkTile(Tile tile, const Place& place, bool needsFloor = true) {
        const grid::Grid& map = m_stage.grid;
        if (map.size() > 0 && !map.contains({tile.x, tile.y}))
            m_diagnostics.error(place.at("at"),
                                fmt::format("[{}, {}] is off the map, which goes from [0, 0] to [{}, {}]", tile.x,
                                            tile.y, map.width() - 1, map.height() - 1));
        else if (needsFloor && map.size() > 0 && !map.isFloor({tile.x, tile.y}))
            m_diagnostics.error(place.at("at"), fmt::format("[{}, {}] is {}", tile.x, tile.y,
                                                            map.isWall({tile.x, tile.y}) ? "a wall" : "water"));
    }

    void requireNotNegative(double number, const Place& place) {
        if (number < 0)
            m_diagnostics.error(place, "this cannot be negative");
    }

    void checkTick(int tick, const Place& place) {
        requireNotNegative(tick, place);
        const auto reachesIt = [&](const ScenarioTest& test) { return test.ticks > tick; };
        if (tick > 0 && tick >= m_scenario.end.ticks &&
            std::none_of(m_scenario.tests.begin(), m_scenario.tests.end(), reachesIt))
            m_diagnostics.warning(place,
                                  fmt::format("the last tick is {}, so this never happens", m_scenario.end.ticks - 1));
    }

    void checkHazard(const Hazard& hazard, const Place& place) {
        const grid::Grid& map = m_stage.grid;
        if (hazard.size.x < 1 || hazard.size.y < 1)
            m_diagnostics.error(place.at("size"), "a hazard is at least [1, 1]");
        else if (map.size() > 0 &&
                 (!map.contains({hazard.at.x, hazard.at.y}) || hazard.size.x > map.width() - hazard.at.x ||
                  hazard.size.y > map.height() - hazard.at.y))
            m_diagnostics.error(place.at("at"),
                                fmt::format("the hazard reaches off the map, which goes from [0, 0] to [{}, {}]",
                                            map.width() - 1, map.height() - 1));
        else if ((m_hazardTiles += std::int64_t{hazard.size.x} * hazard.size.y) > std::int64_t{maxMapSide} * maxMapSide)
            m_diagnostics.error(m_place.at("hazards"), "together the hazards have more tiles than the largest map");
        requireNotNegative(hazard.damage, place.at("damage"));
        if (hazard.until && *hazard.until < hazard.from)
            m_diagnostics.error(place.at("until"), "the hazard ends before it begins");
    }

    int findTeam(const std::string& name, const Place& place) {
        const std::vector<std::string>& teams = m_stage.teams;
        if (const auto team = std::find(teams.begin(), teams.end(), name); team != teams.end())
            return static_cast<int>(team - teams.begin());
        if (!name.empty())
            m_diagnostics.error(place.at("team"), noSuch("team", name, teams));
        return -1;
    }

    void addCue(const TimedEvent& entry, const Place& place) {
        Cue cue{.tick = entry.tick,
                .every = entry.every,
                .entity = indexOfNamed(m_stage.actors, entry.agent),
                .team = findTeam(entry.team, place),
                .sound = entry.sound,
                .remove = entry.remove};
        checkTick(entry.tick, place.at("tick"));
        requireNotNegative(entry.every, place.at("every"));
        requireNotNegative(entry.sound, place.at("sound"));
        if (cue.entity < 0 && !entry.agent.empty())
            m_diagnostics.error(place.at("agent"), noSuch("agent or item", entry.agent, namesOf(m_stage.actors)));
        if (!entry.agent.empty() && !entry.team.empty())
            m_diagnostics.error(place.at("team"), "name an agent or a team, not both");
        if (cue.entity >= 0 && entry.every == 0 && entry.tick < m_stage.actors[cue.entity].enters)
            m_diagnostics.warning(place.at("tick"),
                                  quote(entry.agent) + " has not entered by then, so nothing happens");
        for (const char* fact : {"position", "facing"})
            if (entry.facts.find(fact))
                m_diagnostics.error(place.at(std::string("facts.") + fact),
                                    "the timeline cannot move or turn anything");
        if (entry.at)
            placeSound(entry, place, cue);
        else if (entry.sound > 0 && cue.entity >= 0 && m_stage.actors[cue.entity].isSquad)
            m_diagnostics.error(place.at("sound"), R"(a squad has no place; give the sound one with "at")");
        readFacts(entry.facts, place, cue.facts);
        m_reader.parameters(entry.parameters, m_project, place, cue.facts);
        if (!entry.event.empty())
            readEvent(entry, place, cue);
        else if (!entry.arguments.isNull())
            m_diagnostics.error(place.at("arguments"), "arguments need an event");
        else if (entry.facts.isNull() && entry.parameters.isNull() && entry.sound == 0 && !entry.remove)
            m_diagnostics.warning(place, "this does nothing; give it facts, parameters, an event, a sound or remove");
        m_stage.timeline.push_back(std::move(cue));
    }

    void placeSound(const TimedEvent& entry, const Place& place, Cue& cue) {
        cue.at = {entry.at->x, entry.at->y};
        cue.stimulus = fmt::format("{} at ({}, {})", entry.event.empty() ? "sound" : entry.event, cue.at->x, cue.at->y);
        checkTile(*entry.at, place, false);
        if (entry.sound == 0)
            m_diagnostics.error(place.at("at"), R"(this is the place of a sound, which needs a radius: "sound": 12)");
        if (!entry.agent.empty() || !entry.team.empty() || !entry.facts.isNull() || !entry.parameters.isNull() ||
            entry.remove)
            m_diagnostics.error(place.at("at"), "a sound at a place is nobody's, so this entry can have no agent, "
                                                "team, facts, parameters or remove");
    }

    void readFacts(const Json& facts, const Place& place, std::vector<compile::Fact>& out) {
        m_reader.facts(facts, place, out);
        checkFacts(m_schema, out, place, m_diagnostics);
        if (facts.find("light") && understandsAttribute(m_schema, "light"))
            m_diagnostics.warning(place.at("facts.light"), "the sandbox sets this from the map, where ':' is shadow");
        // Any entity will do to share claims, but no team brain would lead such a squad.
        const std::string& squad = facts["squad"].asText();
        if (!m_scenario.squads.empty() && (findNamed(m_scenario.agents, squad) || findNamed(m_scenario.items, squad)))
            m_diagnostics.warning(place.at("facts.squad"), noSuch("squad", squad, namesOf(m_scenario.squads)));
    }

    void readEvent(const TimedEvent& entry, const Place& place, Cue& cue) {
        const auto found =
            std::find_if(m_schema.events.begin(), m_schema.events.end(),
                         [&](const runtime::EventPlace& event) { return event.signature.name == entry.event; });
        if (found == m_schema.events.end())
            return m_diagnostics.error(place.at("event"),
                                       noSuch("event", entry.event, namesOf(m_project.vocabulary.events)));
        cue.event = static_cast<int>(found - m_schema.events.begin());
        const std::vector<expr::Argument>& parameters = found->signature.parameters;
        if (!entry.arguments.isNull() && !entry.arguments.isObject())
            m_diagnostics.error(place.at("arguments"), "this needs an object of names and values");
        for (const std::string& name : entry.arguments.keys())
            if (!findNamed(parameters, name))
                m_diagnostics.error(place.at("arguments." + name), noSuch("parameter", name, namesOf(parameters)));
        for (const expr::Argument& parameter : parameters) {
            const Place here = place.at("arguments." + parameter.name);
            const Json* given = entry.arguments.find(parameter.name);
            if (!given && !parameter.initial)
                m_diagnostics.error(here, quote(entry.event) + " needs " + quote(parameter.name));
            cue.arguments.push_back(given ? m_reader.constant(*given, parameter.type, here)
                                          : parameter.initial.value_or(compile::absentConstant));
        }
    }

    bool hasBrainThat(bool Brain::*is, int kind) const {
        const Brain* brain = kind < 0 ? nullptr : findNamed(m_project.brains, m_project.kinds[kind].brain);
        return brain && brain->*is;
    }

    void addSquad(const Squad& squad) {
        const Place place = m_place.in("squad", squad.name);
        if (!m_names.declare(squad.name, place))
            return;
        Actor actor{.name = squad.name,
                    .kind = indexOfNamed(m_project.kinds, squad.kind),
                    .team = findTeam(squad.team, place),
                    .isSquad = true};
        if (actor.kind < 0)
            m_diagnostics.error(place.at("kind"), noSuch("kind", squad.kind, namesOf(m_project.kinds)));
        else if (!hasBrainThat(&Brain::isTeam, actor.kind))
            m_diagnostics.error(place.at("kind"), R"(a squad's kind needs a brain with "team": true)");
        if (squad.team.empty() && !m_stage.teams.empty())
            m_diagnostics.warning(place.at("team"), "this squad has no team, so everyone is neutral to it");
        m_reader.parameters(squad.parameters, m_project, place, actor.facts);
        m_stage.actors.push_back(std::move(actor));
    }

    void addDirector(const Direction& direction) {
        const Place place = m_place.in("director", direction.kind);
        Actor actor{"director", indexOfNamed(m_project.kinds, direction.kind), findTeam(direction.team, place)};
        if (findNamed(m_stage.actors, actor.name))
            m_diagnostics.error(place,
                                "an agent, item or squad is called 'director', which is the name of the director");
        if (actor.kind < 0)
            m_diagnostics.error(place.at("kind"), noSuch("kind", direction.kind, namesOf(m_project.kinds)));
        else if (!hasBrainThat(&Brain::isDirector, actor.kind))
            m_diagnostics.error(place.at("kind"), R"(this kind needs a brain with "director": true)");
        m_reader.parameters(direction.parameters, m_project, place, actor.facts);
        m_stage.director = static_cast<int>(m_stage.actors.size());
        m_stage.actors.push_back(std::move(actor));
    }

    void addInputs() {
        for (const Input& input : m_scenario.inputs) {
            m_stage.inputs.push_back(input);
            if (const std::string fault = faultOf(input, m_stage); !fault.empty())
                m_diagnostics.error(m_place.in("input", std::to_string(m_stage.inputs.size())), fault);
        }
        std::stable_sort(m_stage.inputs.begin(), m_stage.inputs.end(),
                         [](const Input& a, const Input& b) { return a.tick < b.tick; });
    }

    void add(const Placement& placement, bool isItem) {
        const Place place = m_place.in(isItem ? "item" : "agent", placement.name);
        if (!m_names.declare(placement.name, place))
            return;
        Actor actor{placement.name,
                    indexOfNamed(m_project.kinds, placement.kind),
                    findTeam(placement.team, place),
                    isItem,
                    {placement.at.x, placement.at.y},
                    placement.facing,
                    placement.enters};
        if (actor.kind < 0)
            m_diagnostics.error(place.at("kind"), noSuch("kind", placement.kind, namesOf(m_project.kinds)));
        const bool thinks = actor.kind >= 0 && !m_project.kinds[actor.kind].brain.empty();
        if (hasBrainThat(&Brain::isDirector, actor.kind))
            m_diagnostics.error(place.at("kind"),
                                R"(a director has no body; name its kind under the scenario's "director")");
        else if (hasBrainThat(&Brain::isTeam, actor.kind))
            m_diagnostics.error(place.at("kind"), R"(a team brain has no body; list it under the scenario's "squads")");
        else if (isItem && thinks)
            m_diagnostics.error(place.at("kind"), "this kind has a brain, so it belongs among the agents");
        if (placement.team.empty() && thinks && !m_stage.teams.empty())
            m_diagnostics.warning(place.at("team"), "this agent has no team, so everyone is neutral to it");
        checkTile(placement.at, place);
        checkTick(placement.enters, place.at("enters"));
        if (!isItem && placement.enters == 0)
            if (const auto taken = m_taken.emplace(std::pair(placement.at.x, placement.at.y), placement.name);
                !taken.second)
                m_diagnostics.error(place.at("at"), quote(taken.first->second) + " already stands on this tile");
        for (const auto& [fact, key] : {std::pair("position", "at"), {"facing", "facing"}, {"team", "team"}})
            if (placement.facts.find(fact))
                m_diagnostics.error(place.at(std::string("facts.") + fact),
                                    fmt::format("in a scenario, give this as \"{}\" beside the name", key));
        readFacts(placement.facts, place, actor.facts);
        m_reader.parameters(placement.parameters, m_project, place, actor.facts);
        m_stage.actors.push_back(std::move(actor));
    }

    const Project& m_project;
    const runtime::Schema& m_schema;
    const Scenario& m_scenario;
    Diagnostics& m_diagnostics;
    Place m_place;
    compile::FactReader m_reader;
    compile::Names m_names;
    Stage m_stage;
    std::int64_t m_hazardTiles = 0;
    std::map<std::pair<int, int>, std::string> m_taken;
};

} // namespace

std::string faultOf(const Input& input, const Stage& stage) {
    const std::vector<std::string> commands(std::begin(commandNames), std::end(commandNames));
    // What is spawned has a number in its name, and is not known before the run.
    const auto isUnknown = [&](const std::string& name) {
        return !findNamed(stage.actors, name) && name.find(" #") == std::string::npos;
    };
    const bool needsTile = input.command == "walk" || input.command == "go" || input.command == "face";
    if (input.tick < 0)
        return "a tick cannot be negative";
    if (std::find(commands.begin(), commands.end(), input.command) == commands.end())
        return noSuch("command", input.command, commands);
    if (isUnknown(input.agent) || (input.command == "use" && isUnknown(input.target)))
        return noSuch("agent or item", isUnknown(input.agent) ? input.agent : input.target, namesOf(stage.actors));
    if (const Actor* actor = findNamed(stage.actors, input.agent);
        actor && (actor->isItem || actor->isSquad || actor - stage.actors.data() == stage.director))
        return quote(input.agent) + " is " +
               (actor->isItem    ? "an item"
                : actor->isSquad ? "a squad"
                                 : "the director") +
               ", and only an agent can be played";
    if (needsTile && !input.at)
        return quote(input.command) + " needs 'at'";
    if (input.command == "walk" && (std::abs(input.at->x) > 1 || std::abs(input.at->y) > 1))
        return "the direction of a walk is one step, as in [1, 0] or [-1, 1]";
    if (needsTile && input.command != "walk" && !stage.grid.contains({input.at->x, input.at->y}))
        return "the tile is off the map";
    return {};
}

Stage buildStage(const Project& project, const runtime::Schema& schema, const Scenario& scenario,
                 Diagnostics& diagnostics) {
    return StageBuilder(project, schema, scenario, diagnostics).run();
}

} // namespace nerve::sim
