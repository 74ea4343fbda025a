// Knows who stands where, and finds ways across the map: toward a goal, and away from threats.
#pragma once

#include "core/sim/flood_store.h"
#include "core/sim/minds.h"

#include <functional>

namespace nerve::sim {

class Pursuit;

// Keeps a flight within a distance of a place.
struct Leash {
    Spot anchor;
    double length = 0;
};

class Navigator {
public:
    // `floods`, if given, must be of the same map.
    explicit Navigator(const Stage& stage, SharedFloods* floods = nullptr)
        : m_stage(stage), m_grid(stage.grid), m_search(stage.grid), m_floors(m_grid.size()), m_floods(m_grid, floods) {}

    // Notes where agents stand and what hurts; walks go round both where that is not much longer.
    void survey(const State& state);
    int occupant(Spot spot) const { return m_floors[m_grid.indexOf(spot)].occupant; }
    bool isOccupied(Spot spot) const { return occupant(spot) != nobody; }
    bool isHarmful(Spot spot) const { return m_floors[m_grid.indexOf(spot)].toll > 0; }
    // A runner keeps out of what hurts, unless he is in it already.
    bool mayRunInto(Spot from, Spot spot) const { return !isHarmful(spot) || isHarmful(from); }
    void setOccupant(Spot spot, int entity);

    // Whether a weapon of this range reaches, and nothing is in the way. A neighbouring tile is at 1, diagonals too.
    bool reaches(Spot from, Spot to, double range) const;
    // The shortest walk to a tile from which the goal is within range. Empty if that is here.
    std::optional<std::vector<Spot>> walkToward(Spot from, Spot goal, double range);
    // The shortest walk, of at most this length and only over tiles that are `open`, to one that is `wanted`.
    std::optional<std::vector<Spot>> walkToNearest(Spot from, double longest, const std::function<bool(Spot)>& wanted,
                                                   const std::function<bool(Spot)>& open);
    // Of the shortest walk, whoever stands in the way and whatever hurts. None unless both ends are floor.
    std::optional<double> walkLength(Spot from, Spot to);
    // The free and harmless tiles whose shortest walk has a length within these, the nearest first.
    std::vector<Spot> freeTilesAround(Spot from, double longest, double shortest = 0);

    // These are in flight.cpp.

    // Whether there is a run of this length on which no threat becomes adjacent, if they make straight for each of its
    // tiles. One that is adjacent already must not gain.
    bool canEscape(Spot from, double speed, double length, const std::vector<Threat>& threats);
    // Whether there is such a run, of at most ten times the lead, that leaves every threat that far behind.
    bool canOutrun(Spot from, double speed, double lead, const std::vector<Threat>& threats);
    // Such a run, round whoever stands in the way, to the tile that the threats reach last, and among equals the
    // furthest
    // from one place. Empty if that is here. Without any, the step that keeps furthest from them; none when cornered.
    std::optional<std::vector<Spot>> flight(Spot from, double speed, const std::vector<Threat>& threats, Spot awayFrom);
    // To the tile within the leash that is furthest from the threats. Empty if that is here; none if it is no refuge.
    std::optional<std::vector<Spot>> flightWithin(Spot from, Leash leash, const std::vector<Threat>& threats);
    // The steps that gain most distance from one place, heeding nothing else. Empty when cornered.
    std::vector<Spot> backAway(Spot from, double speed, Spot awayFrom) const;
    // To the nearest tile that cannot be seen from a place, without passing next to it. Empty if that is here.
    std::optional<std::vector<Spot>> hidingPlace(Spot from, Spot seer);

private:
    struct Floor {
        int occupant = nobody;
        float toll = 0; // of what hurts there
    };

    double toll(Spot spot) const;
    // When a threat can first be adjacent to each tile of a run.
    Pursuit pursuitOf(Spot from, double speed, double length, const std::vector<Threat>& threats);

    const Stage& m_stage;
    const grid::Grid& m_grid;
    grid::Search m_search;
    std::vector<Floor> m_floors;
    std::vector<std::uint32_t> m_marked;
    FloodStore m_floods;
};

inline double squaredDistance(Spot a, Spot b) {
    const double x = a.x - b.x;
    const double y = a.y - b.y;
    return x * x + y * y;
}

} // namespace nerve::sim
