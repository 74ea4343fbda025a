#include "core/sim/navigator.h"

#include <cmath>

namespace nerve::sim {
namespace {

// In tiles of detour that a walker accepts to avoid one.
constexpr double occupiedToll = 4;
constexpr float fireToll = 3;
constexpr float hazardToll = 20;

double nothing(Spot /*spot*/) {
    return 0;
}

} // namespace

void Navigator::survey(const State& state) {
    for (const std::uint32_t index : m_marked)
        m_floors[index] = {};
    m_marked.clear();
    const auto mark = [&](Spot spot, float toll) { m_floors[m_marked.emplace_back(m_grid.indexOf(spot))].toll = toll; };
    for (std::size_t i = 0; i < state.bodies.size(); ++i)
        if (state.bodies[i].takesRoom())
            setOccupant(state.bodies[i].spot, static_cast<int>(i));
    for (const Fire& fire : state.fires)
        mark(fire.spot, fireToll);
    for (const Hazard& hazard : m_stage.hazards)
        if (isActive(hazard, state.tick))
            forEachTile(hazard, [&](Spot spot) { mark(spot, hazardToll); });
}

void Navigator::setOccupant(Spot spot, int entity) {
    m_floors[m_marked.emplace_back(m_grid.indexOf(spot))].occupant = entity;
}

double Navigator::toll(Spot spot) const {
    return (isOccupied(spot) ? occupiedToll : 0) + m_floors[m_grid.indexOf(spot)].toll;
}

bool Navigator::reaches(Spot from, Spot to, double range) const {
    const bool neighbours = std::abs(from.x - to.x) <= 1 && std::abs(from.y - to.y) <= 1;
    return (m_grid.distance(from, to) <= range || (neighbours && range >= 1)) && m_grid.lineOfSight(from, to);
}

std::optional<std::vector<Spot>> Navigator::walkToward(Spot from, Spot goal, double range) {
    if (m_grid.isWall(goal))
        return std::nullopt;
    range = std::max(range, 0.0);
    const double slack = range * m_grid.stepLength({1, 1});
    const std::optional<Spot> end = m_search.run(
        from, [&](Spot spot, double) { return reaches(spot, goal, range); },
        [&](Spot spot, double) { return toll(spot); },
        [&](Spot spot) { return std::max(0.0, m_grid.walkingDistance(spot, goal) - slack); },
        [&](Spot spot) { return squaredDistance(spot, goal); });
    return end ? std::optional(m_search.pathTo(*end)) : std::nullopt;
}

std::optional<std::vector<Spot>> Navigator::walkToNearest(Spot from, double longest,
                                                          const std::function<bool(Spot)>& wanted,
                                                          const std::function<bool(Spot)>& open) {
    const std::optional<Spot> end = m_search.run(
        from, [&](Spot spot, double) { return wanted(spot); },
        [&](Spot spot, double walked) { return walked <= longest && open(spot) ? 0 : grid::unreachable; }, nothing,
        nothing);
    return end ? std::optional(m_search.pathTo(*end)) : std::nullopt;
}

std::optional<double> Navigator::walkLength(Spot from, Spot to) {
    if (!m_grid.isFloor(from) || !m_grid.isFloor(to))
        return std::nullopt;
    const std::optional<Spot> end = m_search.run(
        from, [&](Spot spot, double) { return spot == to; }, [](Spot, double) { return 0.0; },
        [&](Spot spot) { return m_grid.walkingDistance(spot, to); },
        [&](Spot spot) { return squaredDistance(spot, to); });
    return end ? std::optional(m_search.costTo(to)) : std::nullopt;
}

std::vector<Spot> Navigator::freeTilesAround(Spot from, double longest, double shortest) {
    std::vector<Spot> tiles;
    const auto note = [&](Spot spot) {
        if (!isOccupied(spot) && !isHarmful(spot) && m_search.costTo(spot) >= shortest)
            tiles.push_back(spot);
        return false;
    };
    walkToNearest(from, longest, note, [](Spot) { return true; });
    return tiles;
}

} // namespace nerve::sim
