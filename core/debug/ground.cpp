#include "core/debug/ground.h"

#include <algorithm>
#include <cmath>

namespace nerve::debug {

Point Ground::tileAt(Point place) const {
    constexpr double furthestTile = 1e5;
    return {std::clamp((place.x - origin.x) / tile, -furthestTile, furthestTile),
            std::clamp((place.y - origin.y) / tile, -furthestTile, furthestTile)};
}

Ground groundAround(const std::vector<Point>& places, const Ground* before) {
    constexpr double mostTiles = 200;
    constexpr double leastMargin = 5;
    constexpr double furthest = 1e12;
    Point low{furthest, furthest};
    Point high{-furthest, -furthest};
    for (const Point& place : places.empty() ? std::vector<Point>(1) : places) {
        const Point near{std::clamp(place.x, -furthest, furthest), std::clamp(place.y, -furthest, furthest)};
        low = {std::min(low.x, near.x), std::min(low.y, near.y)};
        high = {std::max(high.x, near.x), std::max(high.y, near.y)};
    }
    const double margin = std::max(leastMargin, std::max(high.x - low.x, high.y - low.y) / 4);
    low = {low.x - margin, low.y - margin};
    high = {high.x + margin, high.y + margin};
    if (before) {
        low = {std::min(low.x, before->origin.x), std::min(low.y, before->origin.y)};
        high = {std::max(high.x, before->origin.x + (before->width - 1) * before->tile),
                std::max(high.y, before->origin.y + (before->height - 1) * before->tile)};
    }
    Ground ground;
    while (std::max(high.x - low.x, high.y - low.y) > mostTiles * ground.tile)
        ground.tile *= 10;
    ground.origin = {std::floor(low.x / ground.tile) * ground.tile, std::floor(low.y / ground.tile) * ground.tile};
    const Point last = ground.tileAt(high);
    ground.width = static_cast<int>(std::ceil(last.x)) + 1;
    ground.height = static_cast<int>(std::ceil(last.y)) + 1;
    ground.walls.resize(static_cast<std::size_t>(ground.width) * ground.height);
    ground.gaps = ground.walls;
    return ground;
}

} // namespace nerve::debug
