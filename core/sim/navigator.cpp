#include "core/sim/navigator.h"

#include <cmath>

namespace nerve::sim {
namespace {

// In tiles of detour that a walker accepts to avoid one.
constexpr double occupiedToll = 4;
constexpr double fireToll = 3;
constexpr double tolerance = 1e-9;

double squaredDistance(Spot a, Spot b) {
    const double x = a.x - b.x;
    const double y = a.y - b.y;
    return x * x + y * y;
}

} // namespace

void Navigator::survey(const State& state) {
    for (const std::uint32_t index : m_marked)
        m_floors[index] = {};
    m_marked.clear();
    for (std::size_t i = 0; i < state.bodies.size(); ++i)
        if (state.bodies[i].alive && !m_stage.actors[i].isItem)
            setOccupied(state.bodies[i].spot, true);
    for (const Fire& fire : state.fires)
        m_floors[m_marked.emplace_back(m_grid.indexOf(fire.spot))].burning = true;
}

void Navigator::setOccupied(Spot spot, bool occupied) {
    m_floors[m_marked.emplace_back(m_grid.indexOf(spot))].occupied = occupied;
}

double Navigator::toll(Spot spot) const {
    return (isOccupied(spot) ? occupiedToll : 0) + (isBurning(spot) ? fireToll : 0);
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

std::optional<std::vector<Spot>> Navigator::escape(Spot from, double speed, double length,
                                                   const std::vector<Threat>& threats, Spot awayFrom) {
    if (!(speed > 0))
        return std::nullopt;
    const int radius = static_cast<int>(std::clamp<double>(length, 0, 2 * maxMapSide)) + 2;
    const Spot corner{std::max(0, from.x - radius), std::max(0, from.y - radius)};
    const int width = std::min(m_grid.width(), from.x + radius + 1) - corner.x;
    const int height = std::min(m_grid.height(), from.y + radius + 1) - corner.y;
    m_safeUntil.assign(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), grid::unreachable);
    for (const Threat& threat : threats) {
        const double adjacent = m_grid.stepLength({1, 1});
        const double reach = threat.speed * radius / speed + adjacent;
        const double gap = m_grid.walkingDistance(threat.spot, from);
        if (gap > reach + radius)
            continue;
        const double margin = gap <= adjacent ? gap - tolerance : adjacent + tolerance;
        m_search.flood(threat.spot, reach);
        for (int i = 0; i < width * height; ++i) {
            const double lead = m_search.costTo({corner.x + i % width, corner.y + i / width}) - margin;
            m_safeUntil[i] = std::min(m_safeUntil[i], lead < 0           ? -1
                                                      : threat.speed > 0 ? lead / threat.speed
                                                                         : grid::unreachable);
        }
    }
    // Only shortest walks count, so running in circles is no escape.
    const auto barred = [&](Spot spot, double walked) {
        return walked / speed > m_safeUntil[(spot.y - corner.y) * width + spot.x - corner.x] ? grid::unreachable : 0;
    };
    const std::optional<Spot> end = m_search.run(
        from, [&](Spot spot, double walked) { return walked >= length && spot != from; }, barred,
        [](Spot) { return 0.0; }, [&](Spot spot) { return -squaredDistance(spot, awayFrom); });
    return end ? std::optional(m_search.pathTo(*end)) : std::nullopt;
}

std::vector<Spot> Navigator::backAway(Spot from, Spot awayFrom) const {
    Spot best = from;
    for (const Spot step : grid::steps)
        if (m_grid.canStep(from, step) && !isOccupied(from + step) &&
            squaredDistance(from + step, awayFrom) > squaredDistance(best, awayFrom))
            best = from + step;
    return best == from ? std::vector<Spot>() : std::vector{best};
}

} // namespace nerve::sim
