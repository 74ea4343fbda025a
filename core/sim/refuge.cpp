#include "core/sim/refuge.h"

#include <cmath>

namespace nerve::sim {

std::vector<Spot> RefugeSearch::run(grid::Search& search, FloodStore& floods) {
    m_pursuit.prefetch();
    m_way.reserve(longestFlight);
    const auto choose = [&](const Flood& walks) {
        walks.prefetch();
        const Spot best = bestOf(walks);
        m_tried.reset();
        return findWay(walks, best, walks[best]);
    };
    // No tile is reached sooner than if only walls were in the way. So if the best by that measure can be reached so
    // soon, as it mostly can, it is the best of all.
    if (!choose(floods.around(search, m_runner.from, longestFlight, Flood::Rings::listed).flood)) {
        search.spread(
            m_runner.from, [](Spot, double) { return false; },
            [&](Spot spot, double walked) { return walked <= longestFlight && isOpen(spot, walked); });
        choose(Flood(m_grid, search, longestFlight, Flood::Rings::listed));
    }
    return std::move(m_way);
}

// Whoever stands further off than one turn's run will have moved.
bool RefugeSearch::isOpen(Spot spot, double walked) const {
    return m_pursuit.isClearAt(spot, walked / m_runner.speed) && m_navigator.mayRunInto(m_runner.from, spot) &&
           !(walked < m_runner.speed + 1 && m_navigator.isOccupied(spot));
}

double RefugeSearch::progress(Spot spot) const {
    return m_runner.headingX * (spot.x - m_runner.from.x) + m_runner.headingY * (spot.y - m_runner.from.y);
}

// The least settles any tie: the nearest, and then the one that strays least from the heading.
std::tuple<double, double, std::uint32_t> RefugeSearch::rankOf(Spot spot, double walked) const {
    return {walked, walked > 0 ? -progress(spot) / std::sqrt(squaredDistance(m_runner.from, spot)) : 0,
            m_grid.indexOf(spot)};
}

// From the outside in, as the best is mostly far off and then rules the inner rings out.
Spot RefugeSearch::bestOf(const Flood& walks) const {
    const Spot from = m_runner.from;
    Spot best = from;
    double bestTime = m_pursuit.timeAt(from);
    double bestProgress = 0;
    for (int ring = longestFlight; ring > 0; --ring) {
        const double latest = m_pursuit.latestWithin(m_grid.tileDistance() ? ring : ring + 1);
        const Spot corner{std::clamp(from.x + (m_runner.headingX < 0 ? -ring : ring), 0, m_grid.width() - 1),
                          std::clamp(from.y + (m_runner.headingY < 0 ? -ring : ring), 0, m_grid.height() - 1)};
        if (std::pair(latest, progress(corner)) < std::pair(bestTime, bestProgress))
            break;
        const double soonest = ring / m_runner.speed;
        for (const Flood::Offset offset : walks.ring(ring)) {
            const Spot spot = from + Spot{offset.x, offset.y};
            if (latest == bestTime && progress(spot) < bestProgress)
                continue;
            const double time = m_pursuit.timeAt(spot, std::max(soonest, bestTime));
            if (time < std::max(soonest, bestTime))
                continue;
            const double gain = progress(spot);
            const bool isBetter = time > bestTime || gain > bestProgress ||
                                  (gain == bestProgress && rankOf(spot, walks[spot]) < rankOf(best, walks[best]));
            if (isBetter && walks[spot] / m_runner.speed <= time && m_navigator.mayRunInto(from, spot)) {
                best = spot;
                bestTime = time;
                bestProgress = gain;
            }
        }
    }
    return best;
}

// Backward and depth first, for an open way that is as short as the flood says. It goes no deeper than that is long.
bool RefugeSearch::findWay(const Flood& walks, Spot end, double walked) {
    if (end == m_runner.from)
        return true;
    m_tried[bitOf(end)] = true;
    if (!isOpen(end, walked))
        return false;
    for (;;) {
        Spot before = end;
        std::tuple<double, double, std::uint32_t> least{grid::unreachable, 0, 0};
        for (const Spot step : grid::steps) {
            const Spot spot{end.x - step.x, end.y - step.y};
            const double length = walks[spot];
            if (length + m_grid.stepLength(step) != walked || m_tried[bitOf(spot)] || !m_grid.canStep(spot, step))
                continue;
            if (const auto rank = rankOf(spot, length); rank < least) {
                least = rank;
                before = spot;
            }
        }
        if (before == end)
            return false;
        if (findWay(walks, before, std::get<0>(least))) {
            m_way.push_back(end);
            return true;
        }
    }
}

std::size_t RefugeSearch::bitOf(Spot spot) const {
    return (spot.y - m_runner.from.y + longestFlight) * side + spot.x - m_runner.from.x + longestFlight;
}

} // namespace nerve::sim
