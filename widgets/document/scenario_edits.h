// The commands that make scenarios, shape their maps, and place and change what stands on them.
// Each is safe on any draft: where its scenario or thing is missing, or nothing would change, it has no steps.
#pragma once

#include "widgets/document/command.h"

namespace nerve::ui {

struct ScenarioEdit {
    Command command;
    Place made;      // what to select afterwards, if anything
    QString refusal; // why it cannot be done
};

// The stem with the first number that makes it none of `taken`.
std::string nextName(std::string stem, const std::vector<std::string>& taken);
// Of its agents, items and squads, which share one space.
std::vector<std::string> entityNames(const Scenario& scenario);
// Of all that are of the place's part, such as the traps. None for the parts that go by numbers.
std::vector<std::string> namesOfParts(const Project& project, const Place& place);

// A small walled room.
ScenarioEdit addScenario(const Project& project);
ScenarioEdit duplicateScenario(const Project& project, const std::string& scenario);
ScenarioEdit deleteScenario(const Project& project, const std::string& scenario);

enum class Ground : char { floor = '.', shadow = ':', wall = '#', water = '~' };

// A map with even rows and none but known tiles. It is empty for one that is larger than a map may be.
struct Terrain {
    std::vector<std::string> rows;

    explicit Terrain(const Scenario& scenario);
    int width() const { return rows.empty() ? 0 : static_cast<int>(rows.front().size()); }
    int height() const { return static_cast<int>(rows.size()); }
    bool contains(Tile tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < width() && tile.y < height(); }
    Ground at(Tile tile) const { return static_cast<Ground>(rows[tile.y][tile.x]); }
    Tile nearest(Tile tile) const;
};

// Without diagonal steps, so that nobody slips through a wall.
std::vector<Tile> tilesOfLine(Tile from, Tile to);
std::vector<Tile> tilesOfRectangle(Tile corner, Tile opposite, bool filled);

// Walls and water spare the tiles on which an agent, an item or a trap stands.
ScenarioEdit paintTiles(const Project& project, const std::string& scenario, const std::vector<Tile>& tiles,
                        Ground ground);
// Leaves bare floor, without traps and hazards. What is left of a hazard becomes as many rectangles as it takes.
ScenarioEdit eraseTiles(const Project& project, const std::string& scenario, const std::vector<Tile>& tiles);
// The top left corner stays, and a wall along the right or the lower edge moves with that edge.
ScenarioEdit resizeMap(const Project& project, const std::string& scenario, int width, int height);

inline constexpr const char* timedEventPart = "timeline entry";

// An agent, an item, a trap, a timed sound at a place or a hazard.
struct MapThing {
    Place place; // as in {"scenario", "yard", "agent", "guard1"}; a timed event goes by its number
    Tile at;
    Tile size{1, 1};
};

// In that order.
std::vector<MapThing> thingsOf(const Scenario& scenario);
// The agent or item at that place, or null.
const Placement* findPlacement(const Project& project, const Place& place);

// The kinds that can be placed as agents, or as items. `resolved` is Document::resolved(), here and below.
std::vector<std::string> placeableKinds(const Project& resolved, bool asItems);
// It is named after its kind. A kind that the project lacks is added, an agent's with a brain and a tree; so is a
// team, as an enemy of all others.
ScenarioEdit placeAgent(const Project& project, const std::string& scenario, const std::string& kind,
                        const std::string& team, Tile at, double facing = 0);
// One of the kind `intruder`, as far from the first agent as can be. A project without that kind gets one that roams,
// and attacks whom it sees.
ScenarioEdit placeOpponent(const Project& project, const std::string& scenario);
ScenarioEdit placeItem(const Project& project, const std::string& scenario, const std::string& kind, Tile at);
ScenarioEdit placeTrap(const Project& project, const std::string& scenario, Tile at);
ScenarioEdit placeHazard(const Project& project, const std::string& scenario, Tile corner, Tile opposite);

ScenarioEdit moveThing(const Project& project, const Place& thing, Tile to);
ScenarioEdit turnThing(const Project& project, const Place& thing, double degrees);
ScenarioEdit stretchHazard(const Project& project, const Place& hazard, Tile lowerRight);
// The copy goes to the nearest free tile.
ScenarioEdit duplicateThing(const Project& project, const Place& thing);
// Also a squad, a test or a recorded input.
ScenarioEdit deleteThing(const Project& project, const Place& thing);

// A fact that is a vector, or a vector in a row of a table, such as a stop of a route.
struct FactPoint {
    std::string fact;
    int row = -1;
    std::string field;
    bool isStop = false; // in the table's first vector
    double x = 0;
    double y = 0;
};

// The attributes that can hold points.
std::vector<std::string> pointFacts(const Project& project);
// Its own, and those that its kind gives it.
std::vector<FactPoint> pointsOf(const Project& project, const Project& resolved, const Placement& placed);
// Sets a vector, or adds a row to a table. An attribute that the project lacks is declared as a table of stops.
ScenarioEdit addPoint(const Project& project, const Project& resolved, const Place& thing, const std::string& fact,
                      Tile at);
// Without a tile, it removes the point, and a stop with its whole row.
ScenarioEdit movePoint(const Project& project, const Project& resolved, const Place& thing, const FactPoint& point,
                       std::optional<Tile> to);

// The tree whose root would get the nodes that walk to each stop, and where those are.
struct Patrol {
    std::string graph;
    std::string fact;
    std::string field;
};

// For an agent who has a route that none of its graphs reads.
std::optional<Patrol> missingPatrol(const Project& project, const Project& resolved, const Placement& agent);
ScenarioEdit addPatrol(const Project& project, const Patrol& patrol);

// Where an agent's cone has its range, half angle or dwell from.
struct ConeValue {
    enum class Source { number, parameter, fact, formula };
    enum class Giver { declaration, kind, scenario, agent };

    Source source = Source::number;
    std::string text; // the expression, which for a parameter or a fact is its name
    std::optional<double> value;
    Giver giver = Giver::declaration;
    std::string owner; // the name of the giver, or of the brain
};

struct ConeValues {
    ConeValue range;
    ConeValue halfAngle;
    ConeValue dwell;
};

std::vector<ConeValues> conesOf(const Project& project, const Project& resolved, const Place& agent);
// Changes the value where it is given; with `alone`, a parameter or a fact for this agent only.
ScenarioEdit setCone(const Project& project, const Project& resolved, const Place& agent, std::size_t cone,
                     bool isAngle, double value, bool alone = false);

} // namespace nerve::ui
