#include "core/sim/navigator.h"

#include <cmath>

namespace nerve::sim {
namespace {

// In tiles of detour that a walker accepts to avoid one.
constexpr double occupiedToll = 4;
constexpr double fireToll = 3;
constexpr double tolerance = 1e-9;
constexpr double longestWalk = maxMapSide * maxMapSide;
constexpr std::size_t mostFloodedTiles = 1U << 20U;
constexpr double flightLengths[] = {30, 12, 5};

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

const grid::Field& Navigator::flood(Spot from, int limit) {
    if (m_floodedTiles > mostFloodedTiles) {
        m_floods.clear();
        m_floodedTiles = 0;
    }
    const auto entry = m_floods.try_emplace({m_grid.indexOf(from), limit});
    if (entry.second) {
        entry.first->second = m_search.flood(from, limit);
        m_floodedTiles += entry.first->second.size();
    }
    return entry.first->second;
}

void Navigator::mapSafety(Spot from, double speed, double length, const std::vector<Threat>& threats) {
    const auto tiles = [](double distance) { return static_cast<int>(std::clamp<double>(distance, 0, longestWalk)); };
    const double adjacent = m_grid.stepLength({1, 1});
    const int radius = tiles(length) + 2;
    m_safeUntil = grid::Field(m_grid, from, radius, grid::unreachable);
    for (const Threat& threat : threats) {
        const int reach = tiles(threat.speed * radius / speed) + 3;
        const double gap = m_grid.walkingDistance(threat.spot, from);
        if (gap > reach + radius)
            continue;
        const double margin = gap <= adjacent ? gap - tolerance : adjacent + tolerance;
        const grid::Field& walks = flood(threat.spot, reach);
        m_safeUntil.forEachShared(walks, [&](Spot spot) {
            const double lead = walks[spot] - margin;
            m_safeUntil[spot] = std::min(m_safeUntil[spot], lead < 0           ? -1
                                                            : threat.speed > 0 ? lead / threat.speed
                                                                               : grid::unreachable);
        });
    }
}

// Only shortest walks count, so running in circles is no escape.
bool Navigator::canEscape(Spot from, double speed, double length, const std::vector<Threat>& threats) {
    if (!(speed > 0))
        return false;
    mapSafety(from, speed, length, threats);
    const auto nothing = [](Spot) { return 0.0; };
    return m_search
        .run(
            from, [&](Spot, double walked) { return walked >= length; },
            [&](Spot spot, double walked) { return isSafe(spot, walked / speed) ? 0 : grid::unreachable; }, nothing,
            nothing)
        .has_value();
}

std::vector<Spot> Navigator::flight(Spot from, double speed, const std::vector<Threat>& threats, Spot awayFrom) {
    if (!(speed > 0))
        return {};
    // Away from that place and from the threats as a whole, in equal parts.
    double headingX = 0;
    double headingY = 0;
    const auto shun = [&](Spot spot, double weight) {
        const double length = std::max(1.0, std::sqrt(squaredDistance(from, spot)));
        headingX += weight * (from.x - spot.x) / length;
        headingY += weight * (from.y - spot.y) / length;
    };
    shun(awayFrom, static_cast<double>(std::max<std::size_t>(1, threats.size())));
    for (const Threat& threat : threats)
        shun(threat.spot, 1);
    const auto strays = [&](Spot spot) {
        return -(headingX * (spot.x - from.x) + headingY * (spot.y - from.y)) / std::sqrt(squaredDistance(from, spot));
    };
    const auto barred = [&](Spot spot, double walked) {
        return !isSafe(spot, walked / speed) || (walked < speed + 1 && isOccupied(spot)) ? grid::unreachable : 0;
    };

    mapSafety(from, speed, flightLengths[0], threats);
    for (const double length : flightLengths) {
        std::optional<Spot> best;
        m_search.run(
            from,
            [&](Spot spot, double walked) {
                if (walked >= length && (!best || strays(spot) < strays(*best)))
                    best = spot;
                return false;
            },
            [&](Spot spot, double walked) { return walked >= length + 1 ? grid::unreachable : barred(spot, walked); },
            [](Spot) { return 0.0; }, strays);
        if (best)
            return m_search.pathTo(*best);
    }
    return backAway(from, awayFrom);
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
