// A scenario, checked and made ready to run: what no tick changes.
#pragma once

#include "core/compile/facts.h"
#include "core/runtime/grid/grid.h"
#include "core/sim/run_setup.h"

namespace nerve::sim {

inline constexpr int maxMapSide = 2048;
inline constexpr int maxTicks = 10000000;

struct Actor {
    std::string name;
    std::string kind;
    std::string brain;
    int team = -1;
    bool isItem = false;
    grid::Spot spot;
    double facing = 0;
    std::vector<compile::Fact> facts; // over its kind's, parameters included
};

struct Stage {
    std::string scenario;
    grid::Grid grid{0, 0, false};
    std::vector<Actor> actors; // agents, then items
    std::vector<Trap> traps;
    std::vector<std::string> teams;
    std::vector<bool> enmity; // by pair of teams
    Ending end;
    std::vector<std::string> standIns; // the actions that have one

    bool areEnemies(int a, int b) const {
        return actors[a].team >= 0 && actors[b].team >= 0 && enmity[actors[a].team * teams.size() + actors[b].team];
    }
    bool areFriends(int a, int b) const {
        return actors[a].team >= 0 && actors[a].team == actors[b].team && !areEnemies(a, b);
    }
};

// The project must have its presets applied.
Stage buildStage(const Project& project, const runtime::Schema& schema, const Scenario& scenario,
                 Diagnostics& diagnostics);

// Lays the setup's overrides and limit over the stage.
void applySetup(Stage& stage, const Project& project, const runtime::Schema& schema, const RunSetup& setup,
                Diagnostics& diagnostics);

} // namespace nerve::sim
