#include "core/sim/stage.h"

#include "core/base/text.h"
#include "core/compile/names.h"
#include "core/sim/contract.h"

#include <fmt/format.h>

namespace nerve::sim {
namespace {

grid::Grid readMap(const Scenario& scenario, bool tileDistance, const Place& place, Diagnostics& diagnostics) {
    const std::vector<std::string>& rows = scenario.map;
    const std::size_t width = rows.empty() ? 0 : rows[0].size();
    if (width == 0 || width > maxMapSide || rows.size() > maxMapSide) {
        diagnostics.error(place, fmt::format("a map needs from 1 to {} rows and columns of '.' and '#'", maxMapSide));
        return {0, 0, tileDistance};
    }
    grid::Grid map(static_cast<int>(width), static_cast<int>(rows.size()), tileDistance);
    for (int y = 0; y < map.height(); ++y) {
        const std::string& row = rows[y];
        if (const std::size_t stray = row.find_first_not_of(".#"); stray != std::string::npos)
            diagnostics.error(place, fmt::format("the tile [{}, {}] is neither '.' (floor) nor '#' (wall)", stray, y));
        else if (row.size() != width)
            diagnostics.error(
                place, fmt::format("the row at y = {} has {} tiles, but the first has {}", y, row.size(), width));
        else
            for (int x = 0; x < map.width(); ++x)
                if (row[x] == '#')
                    map.setWall({x, y});
    }
    return map;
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
        m_stage = {m_scenario.name,
                   readMap(m_scenario, distance.empty() ? m_schema.tileDistance : distance == "tile", m_place.at("map"),
                           m_diagnostics),
                   {},
                   m_scenario.traps,
                   m_schema.scope.enumerations[runtime::teamEnumeration].members,
                   m_schema.enmity,
                   m_scenario.end};
        for (const Action& action : m_project.vocabulary.actions)
            if (action.standIn)
                m_stage.standIns.push_back(action.name);
        m_reader.parameters(m_scenario.parameters, m_project, m_place, m_shared);
        for (const Placement& agent : m_scenario.agents)
            add(agent, false);
        for (const Placement& item : m_scenario.items)
            add(item, true);
        for (const Trap& trap : m_scenario.traps)
            checkTile(trap.at, m_place.in("trap", trap.name));
        return std::move(m_stage);
    }

private:
    static std::vector<std::string> entityNames(const Scenario& scenario) {
        std::vector<std::string> names = namesOf(scenario.agents);
        for (const Placement& item : scenario.items)
            names.push_back(item.name);
        return names;
    }

    void checkTile(Tile tile, const Place& place) {
        const grid::Grid& map = m_stage.grid;
        if (map.size() > 0 && !map.contains({tile.x, tile.y}))
            m_diagnostics.error(place.at("at"),
                                fmt::format("[{}, {}] is off the map, which goes from [0, 0] to [{}, {}]", tile.x,
                                            tile.y, map.width() - 1, map.height() - 1));
        else if (map.size() > 0 && map.isWall({tile.x, tile.y}))
            m_diagnostics.error(place.at("at"), fmt::format("[{}, {}] is a wall", tile.x, tile.y));
    }

    void add(const Placement& placement, bool isItem) {
        const Place place = m_place.in(isItem ? "item" : "agent", placement.name);
        if (!m_names.declare(placement.name, place))
            return;
        Actor actor{placement.name,   placement.kind, {}, -1, isItem, {placement.at.x, placement.at.y},
                    placement.facing, m_shared};
        if (const Kind* kind = findNamed(m_project.kinds, placement.kind))
            actor.brain = kind->brain;
        else
            m_diagnostics.error(place.at("kind"), noSuch("kind", placement.kind, namesOf(m_project.kinds)));
        if (isItem && !actor.brain.empty())
            m_diagnostics.error(place.at("kind"), "this kind has a brain, so it belongs among the agents");

        const std::vector<std::string>& teams = m_stage.teams;
        if (const auto team = std::find(teams.begin(), teams.end(), placement.team); team != teams.end())
            actor.team = static_cast<int>(team - teams.begin());
        else if (!placement.team.empty())
            m_diagnostics.error(place.at("team"), noSuch("team", placement.team, teams));

        if (placement.team.empty() && !actor.brain.empty() && !teams.empty())
            m_diagnostics.warning(place.at("team"), "this agent has no team, so everyone is neutral to it");

        checkTile(placement.at, place);
        if (!isItem)
            if (const auto taken = m_taken.emplace(std::pair(placement.at.x, placement.at.y), placement.name);
                !taken.second)
                m_diagnostics.error(place.at("at"), quote(taken.first->second) + " already stands on this tile");
        for (const auto& [fact, key] : {std::pair("position", "at"), {"facing", "facing"}, {"team", "team"}})
            if (placement.facts.find(fact))
                m_diagnostics.error(place.at(std::string("facts.") + fact),
                                    fmt::format("in a scenario, give this as \"{}\" beside the name", key));
        m_reader.facts(placement.facts, place, actor.facts);
        checkFacts(m_schema, actor.facts, place, m_diagnostics);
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
    std::vector<compile::Fact> m_shared;
    std::map<std::pair<int, int>, std::string> m_taken;
};

} // namespace

Stage buildStage(const Project& project, const runtime::Schema& schema, const Scenario& scenario,
                 Diagnostics& diagnostics) {
    return StageBuilder(project, schema, scenario, diagnostics).run();
}

void applySetup(Stage& stage, const Project& project, const runtime::Schema& schema, const RunSetup& setup,
                Diagnostics& diagnostics) {
    Json values;
    for (const Override& given : setup.overrides)
        values.set(given.name, given.value);
    std::vector<compile::Fact> facts;
    compile::FactReader(schema, diagnostics, namesOf(stage.actors)).parameters(values, project, {"--set"}, facts);
    for (Actor& actor : stage.actors)
        actor.facts.insert(actor.facts.end(), facts.begin(), facts.end());
    stage.end.ticks = setup.ticks.value_or(stage.end.ticks);
}

} // namespace nerve::sim
