// The navigator's ways away from threats.
#include "core/sim/refuge.h"

#include <cmath>

namespace nerve::sim {
namespace {

constexpr double longestWalk = maxMapSide * maxMapSide;
// In ticks. With less time than this before a threat is adjacent, one who cannot get further off is cornered.
constexpr double breathingSpace = 3;
constexpr double longestWayToHide = 40;
constexpr double runsInALead = 10;

int tiles(double distance) {
    return static_cast<int>(std::clamp<double>(distance, 0, longestWalk));
}

// Squared, to the nearest.
double clearance(Spot spot, const std::vector<Threat>& threats) {
    double least = grid::unreachable;
    for (const Threat& threat : threats)
        least = std::min(least, squaredDistance(spot, threat.spot));
    return least;
}

} // namespace

Pursuit Navigator::pursuitOf(Spot from, double speed, double length, const std::vector<Threat>& threats) {
    const double adjacent = m_grid.stepLength({1, 1});
    const int radius = tiles(length) + 2;
    Pursuit pursuit(m_grid, from, radius);
    for (const Threat& threat : threats) {
        const int reach = tiles(threat.speed * radius / speed) + 3;
        const double gap = m_grid.walkingDistance(threat.spot, from);
        if (gap > reach + radius)
            continue;
        const double margin = gap <= adjacent ? gap - tolerance : adjacent + tolerance;
        pursuit.add(m_floods.around(m_search, threat.spot, reach), margin, threat.speed);
    }
    return pursuit;
}

// Only shortest walks count, so running in circles is no escape.
bool Navigator::canEscape(Spot from, double speed, double length, const std::vector<Threat>& threats) {
    if (!(speed > 0))
        return false;
    const Pursuit pursuit = pursuitOf(from, speed, length, threats);
    const auto isSafe = [&](Spot spot, double walked) {
        return pursuit.isClearAt(spot, walked / speed) && mayRunInto(from, spot);
    };
    // A straight run is a shortest walk, and mostly one of them will do.
    const auto escapesStraight = [&](Spot step) {
        Spot here = from;
        for (double walked = 0; walked < length; here = here + step) {
            walked += m_grid.stepLength(step);
            if (!m_grid.canStep(here, step) || !isSafe(here + step, walked))
                return false;
        }
        return true;
    };
    const auto isFarEnough = [&](Spot, double walked) { return walked >= length; };
    return std::any_of(grid::steps.begin(), grid::steps.end(), escapesStraight) ||
           m_search.spread(from, isFarEnough, isSafe);
}

std::optional<std::vector<Spot>> Navigator::flight(Spot from, double speed, const std::vector<Threat>& threats,
                                                   Spot awayFrom) {
    if (!(speed > 0))
        return std::nullopt;
    // Away from that place and from the threats as a whole, in equal parts.
    Runner runner{from, speed};
    const auto shun = [&](Spot spot, double weight) {
        const double length = std::max(1.0, std::sqrt(squaredDistance(from, spot)));
        runner.headingX += weight * (from.x - spot.x) / length;
        runner.headingY += weight * (from.y - spot.y) / length;
    };
    shun(awayFrom, static_cast<double>(std::max<std::size_t>(1, threats.size())));
    for (const Threat& threat : threats)
        shun(threat.spot, 1);
    const Pursuit pursuit = pursuitOf(from, speed, longestFlight, threats);
    if (std::vector<Spot> way = RefugeSearch(m_grid, *this, pursuit, runner).run(m_search, m_floods);
        !way.empty() || pursuit.timeAt(from) >= breathingSpace)
        return way;
    Spot best = from;
    const auto merit = [&](Spot spot) { return std::pair(clearance(spot, threats), squaredDistance(spot, awayFrom)); };
    for (const Spot step : grid::steps)
        if (m_grid.canStep(from, step) && !isOccupied(from + step) && mayRunInto(from, from + step) &&
            merit(from + step) > merit(best))
            best = from + step;
    return best == from ? std::nullopt : std::optional(std::vector{best});
}

bool Navigator::canOutrun(Spot from, double speed, double lead, const std::vector<Threat>& threats) {
    if (!(speed > 0))
        return false;
    const double longest = std::max(0.0, lead) * runsInALead;
    const Pursuit pursuit = pursuitOf(from, speed, longest, threats);
    // When each tile stops being that far ahead of every threat.
    Pursuit ahead(m_grid, from, tiles(longest) + 2);
    for (const Threat& threat : threats)
        ahead.add(m_floods.around(m_search, threat.spot, tiles(lead + threat.speed * longest / speed) + 3), lead,
                  threat.speed);
    return m_search.spread(
        from, [&](Spot spot, double walked) { return walked / speed <= ahead.timeAt(spot) + tolerance; },
        [&](Spot spot, double walked) {
            return walked <= longest && pursuit.isClearAt(spot, walked / speed) && mayRunInto(from, spot);
        });
}

std::optional<std::vector<Spot>> Navigator::flightWithin(Spot from, Leash leash, const std::vector<Threat>& threats) {
    const auto isWithin = [&](Spot spot) { return m_grid.distance(spot, leash.anchor) <= leash.length; };
    if (!isWithin(from)) {
        auto way = walkToward(from, leash.anchor, leash.length);
        return way && std::none_of(way->begin(), way->end(), [&](Spot spot) { return isHarmful(spot); }) ? way
                                                                                                         : std::nullopt;
    }
    // No step may lead closer to a threat than the start is.
    const double here = clearance(from, threats);
    Spot best = from;
    const auto note = [&](Spot spot) {
        if (clearance(spot, threats) > clearance(best, threats))
            best = spot;
        return false;
    };
    walkToNearest(from, longestFlight, note, [&](Spot spot) {
        return isWithin(spot) && !isOccupied(spot) && !isHarmful(spot) && clearance(spot, threats) >= here;
    });
    if (best == from && here <= squaredDistance({0, 0}, {1, 1}))
        return std::nullopt;
    return m_search.pathTo(best);
}

std::vector<Spot> Navigator::backAway(Spot from, double speed, Spot awayFrom) const {
    std::vector<Spot> path;
    for (Spot here = from; static_cast<double>(path.size()) < std::min<double>(speed, longestFlight);
         here = path.back()) {
        Spot best = here;
        for (const Spot step : grid::steps)
            if (m_grid.canStep(here, step) && !isOccupied(here + step) && !isHarmful(here + step) &&
                squaredDistance(here + step, awayFrom) > squaredDistance(best, awayFrom))
                best = here + step;
        if (best == here)
            break;
        path.push_back(best);
    }
    return path;
}

std::optional<std::vector<Spot>> Navigator::hidingPlace(Spot from, Spot seer) {
    const double tooClose = std::min(squaredDistance(from, seer) - tolerance, squaredDistance({0, 0}, {1, 1}));
    return walkToNearest(
        from, longestWayToHide,
        [&](Spot spot) {
            return !m_grid.lineOfSight(seer, spot) && !isHarmful(spot) && (spot == from || !isOccupied(spot));
        },
        [&](Spot spot) { return squaredDistance(spot, seer) > tooClose && mayRunInto(from, spot); });
}

} // namespace nerve::sim
