// A scenario, checked and made ready to run: what no tick changes.
#pragma once

#include "core/compile/facts.h"
#include "core/runtime/grid/grid.h"
#include "core/sim/run_setup.h"

namespace nerve::sim {

inline constexpr int maxMapSide = 2048;
inline constexpr int maxTicks = 10000000;
// Agents and items of one run, with all that were spawned.
inline constexpr std::size_t maxEntities = 16384;
// The stimulus of a timeline's entry has this id plus the entry's index, which no body can have.
inline constexpr int firstStimulus = 1 << 24;
inline constexpr double lightInShadow = 0.2;

constexpr bool isStimulus(int entity) {
    return entity >= firstStimulus;
}

// An agent, an item, a squad or the director, as it enters.
struct Actor {
    // The copies of one placement.
    struct Group {
        std::string name;
        int least = 1;
        int most = 1;
        int ordinal = 0;
    };

    struct Draw {
        std::uint32_t slot = 0;
        std::string name;
        double from = 0;
        double to = 0;
    };

    std::string name;
    int kind = 0;
    int team = -1;
    bool isItem = false;
    grid::Spot spot;
    double facing = 0;
    int enters = 0;
    std::vector<compile::Fact> facts; // over its kind's and the scenario's, parameters included
    bool isSquad = false;
    Group group;
    int scatter = 0;
    std::vector<Draw> draws;
};

// An entry of the timeline.
struct Cue {
    int tick = 0;
    int every = 0;
    int entity = -1;
    int team = -1;
    std::vector<compile::Fact> facts;
    int event = -1;
    std::vector<compile::Constant> arguments;
    double sound = 0;
    bool remove = false;
    std::optional<grid::Spot> at; // of a sound without a source
    std::string stimulus;         // what that is called

    bool isDueAt(int now) const { return now == tick || (every > 0 && now > tick && (now - tick) % every == 0); }
};

struct Stage {
    std::string scenario;
    grid::Grid grid{0, 0, false};
    std::vector<bool> shadows; // as the grid's tiles
    bool bySpeed = false;
    double muffling = 0;
    int latency = 0;
    std::vector<Actor> actors; // agents, items, squads, the director, and then copies
    bool varies = false;       // see drawActors()
    int director = -1;
    std::vector<Input> inputs; // by tick
    std::vector<Trap> traps;
    std::vector<Hazard> hazards;
    std::vector<Cue> timeline;
    Ending end;
    std::vector<compile::Fact> parameters; // the scenario's, under each actor's own
    std::vector<compile::Fact> overrides;  // the run's, over all else
    std::vector<std::string> teams;
    std::vector<runtime::Faction> relations; // by pair of teams

    runtime::Faction relation(int team, int other) const {
        return team < 0 || other < 0 ? runtime::Faction::neutral : relations[team * teams.size() + other];
    }
    bool areEnemies(int team, int other) const { return relation(team, other) == runtime::Faction::enemy; }
    double lightAt(grid::Spot spot) const { return shadows[grid.indexOf(spot)] ? lightInShadow : 1; }
    std::string teamName(int team) const { return team < 0 ? std::string() : teams[team]; }
};

inline bool isActive(const Hazard& hazard, int tick) {
    return tick >= hazard.from && tick <= hazard.until.value_or(tick);
}

// Calls `visit(spot)` for each of its tiles.
template <class Visit>
void forEachTile(const Hazard& hazard, Visit visit) {
    for (int y = 0; y < hazard.size.y; ++y)
        for (int x = 0; x < hazard.size.x; ++x)
            visit(grid::Spot{hazard.at.x + x, hazard.at.y + y});
}

// What is wrong with the input, if anything.
std::string faultOf(const Input& input, const Stage& stage);

// The project must have its presets applied.
Stage buildStage(const Project& project, const runtime::Schema& schema, const Scenario& scenario,
                 Diagnostics& diagnostics);

} // namespace nerve::sim
