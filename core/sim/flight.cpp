// The navigator's ways away from threats.
#include "core/sim/navigator.h"

#include <cmath>

namespace nerve::sim {
namespace {

constexpr double longestWalk = maxMapSide * maxMapSide;
constexpr std::size_t mostFloodedTiles = 1U << 20U;
constexpr double longestFlight = 30;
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
            [&](Spot spot, double walked) { return isSafe(from, spot, walked / speed) ? 0 : grid::unreachable; },
            nothing, nothing)
        .has_value();
}

std::optional<std::vector<Spot>> Navigator::flight(Spot from, double speed, const std::vector<Threat>& threats,
                                                   Spot awayFrom) {
    if (!(speed > 0))
        return std::nullopt;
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
    const auto progress = [&](Spot spot) { return headingX * (spot.x - from.x) + headingY * (spot.y - from.y); };
    const auto strays = [&](Spot spot) { return -progress(spot) / std::sqrt(squaredDistance(from, spot)); };
    const auto toll = [&](Spot spot, double walked) {
        const bool isOpen =
            walked <= longestFlight && isSafe(from, spot, walked / speed) && !(walked < speed + 1 && isOccupied(spot));
        return isOpen ? 0 : grid::unreachable;
    };
    mapSafety(from, speed, longestFlight, threats);
    const auto refuge = [&](Spot spot) { return std::pair(m_safeUntil[spot], progress(spot)); };
    Spot best = from;
    const auto note = [&](Spot spot, double) {
        best = refuge(spot) > refuge(best) ? spot : best;
        return false;
    };
    m_search.run(
        from, note, toll, [](Spot) { return 0.0; }, strays);
    if (best != from || m_safeUntil[from] >= breathingSpace)
        return m_search.pathTo(best);
    const auto merit = [&](Spot spot) { return std::pair(clearance(spot, threats), squaredDistance(spot, awayFrom)); };
    for (const Spot step : grid::steps)
        if (m_grid.canStep(from, step) && !isOccupied(from + step) && (!isHarmful(from + step) || isHarmful(from)) &&
            merit(from + step) > merit(best))
            best = from + step;
    return best == from ? std::nullopt : std::optional(std::vector{best});
}

bool Navigator::canOutrun(Spot from, double speed, double lead, const std::vector<Threat>& threats) {
    if (!(speed > 0))
        return false;
    const double longest = std::max(0.0, lead) * runsInALead;
    mapSafety(from, speed, longest, threats);
    // When each tile stops being that far ahead of every threat.
    grid::Field aheadUntil(m_grid, from, tiles(longest) + 2, grid::unreachable);
    for (const Threat& threat : threats) {
        const grid::Field& walks = flood(threat.spot, tiles(lead + threat.speed * longest / speed) + 3);
        aheadUntil.forEachShared(walks, [&](Spot spot) {
            const double spare = walks[spot] - lead;
            aheadUntil[spot] = std::min(aheadUntil[spot], spare < 0          ? -1
                                                          : threat.speed > 0 ? spare / threat.speed
                                                                             : grid::unreachable);
        });
    }
    const auto nothing = [](Spot) { return 0.0; };
    return m_search
        .run(
            from, [&](Spot spot, double walked) { return walked / speed <= aheadUntil[spot] + tolerance; },
            [&](Spot spot, double walked) {
                return walked <= longest && isSafe(from, spot, walked / speed) ? 0 : grid::unreachable;
            },
            nothing, nothing)
        .has_value();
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
    for (Spot here = from; static_cast<double>(path.size()) < std::min(speed, longestFlight); here = path.back()) {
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
        [&](Spot spot) { return squaredDistance(spot, seer) > tooClose && (!isHarmful(spot) || isHarmful(from)); });
}

} // namespace nerve::sim
