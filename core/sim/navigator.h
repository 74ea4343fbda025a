// Finds ways across the map: toward a goal, and away from threats.
#pragma once

#include "core/runtime/grid/search.h"
#include "core/sim/minds.h"

#include <map>

namespace nerve::sim {

class Navigator {
public:
    explicit Navigator(const Stage& stage)
        : m_stage(stage), m_grid(stage.grid), m_search(stage.grid), m_floors(m_grid.size()) {}

    // Notes where agents stand and fires burn; walks go round them where that is not much longer.
    void survey(const State& state);
    bool isOccupied(Spot spot) const { return m_floors[m_grid.indexOf(spot)].occupied; }
    bool isBurning(Spot spot) const { return m_floors[m_grid.indexOf(spot)].burning; }
    void setOccupied(Spot spot, bool occupied);

    // Whether a weapon of this range reaches, and nothing is in the way. A neighbouring tile is at 1, diagonals too.
    bool reaches(Spot from, Spot to, double range) const;
    // The shortest walk to a tile from which the goal is within range. Empty if that is here.
    std::optional<std::vector<Spot>> walkToward(Spot from, Spot goal, double range);

    // Whether there is a run of this length on which no threat becomes adjacent, if they make straight for each of its
    // tiles. One that is adjacent already must not gain.
    bool canEscape(Spot from, double speed, double length, const std::vector<Threat>& threats);
    // The longest such run of a few lengths, round whoever stands in the way, and as straight from one place as it can
    // be. Without any, the step that gains most distance. Empty when cornered.
    std::vector<Spot> flight(Spot from, double speed, const std::vector<Threat>& threats, Spot awayFrom);

private:
    struct Floor {
        bool occupied = false;
        bool burning = false;
    };

    double toll(Spot spot) const;
    void mapSafety(Spot from, double speed, double length, const std::vector<Threat>& threats);
    const grid::Field& flood(Spot from, int limit);
    bool isSafe(Spot spot, double time) const { return time <= m_safeUntil[spot]; }
    std::vector<Spot> backAway(Spot from, Spot awayFrom) const;

    const Stage& m_stage;
    const grid::Grid& m_grid;
    grid::Search m_search;
    std::vector<Floor> m_floors;
    std::vector<std::uint32_t> m_marked;
    grid::Field m_safeUntil; // around one runner: when a threat can first be adjacent to each tile
    // By start and limit. Walls never move, and everyone who flees asks about the same few threats.
    std::map<std::pair<std::uint32_t, int>, grid::Field> m_floods;
    std::size_t m_floodedTiles = 0;
};

} // namespace nerve::sim
