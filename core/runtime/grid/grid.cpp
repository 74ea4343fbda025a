#include "core/runtime/grid/grid.h"

#include <algorithm>
#include <cmath>

namespace nerve::grid {

double Grid::distance(Spot from, Spot to) const {
    const double x = std::abs(to.x - from.x);
    const double y = std::abs(to.y - from.y);
    return m_tileDistance ? std::max(x, y) : std::sqrt(x * x + y * y);
}

double Grid::walkingDistance(Spot from, Spot to) const {
    const int x = std::abs(to.x - from.x);
    const int y = std::abs(to.y - from.y);
    return std::max(x, y) + (stepLength({1, 1}) - 1) * std::min(x, y);
}

// Calls `goOn(spot, blocked)` for each step of the line, until that gives false.
template <class Visit>
void Grid::followLine(Spot from, Spot to, Visit goOn) const {
    const std::int64_t across = std::abs(to.x - from.x);
    const std::int64_t down = std::abs(to.y - from.y);
    const Spot sign{to.x > from.x ? 1 : -1, to.y > from.y ? 1 : -1};
    for (std::int64_t x = 0, y = 0; x < across || y < down;) {
        // Which of the tile's edges the line leaves by; 0 is through the corner.
        const std::int64_t side = (1 + 2 * x) * down - (1 + 2 * y) * across;
        const Spot step{side <= 0 ? sign.x : 0, side >= 0 ? sign.y : 0};
        const bool grazes = side == 0 && (isWall({from.x + step.x, from.y}) || isWall({from.x, from.y + step.y}));
        from = from + step;
        if (!goOn(from, grazes || isWall(from)))
            return;
        x += side <= 0 ? 1 : 0;
        y += side >= 0 ? 1 : 0;
    }
}

// The line of followLine(), by index and by sums: it is asked for so often, and stays on the map as its ends are.
bool Grid::lineOfSight(Spot from, Spot to) const {
    if (isWall(from) || isWall(to))
        return false;
    const std::int64_t across = std::abs(to.x - from.x);
    const std::int64_t down = std::abs(to.y - from.y);
    const int stepX = to.x > from.x ? 1 : -1;
    const int stepY = to.y > from.y ? m_width : -m_width;
    const Ground* const end = &m_tiles[indexOf(to)];
    std::int64_t side = down - across;
    for (const Ground* here = &m_tiles[indexOf(from)]; here != end;) {
        if (side == 0) {
            if (here[stepX] == wall || here[stepY] == wall)
                return false;
            here += stepX + stepY;
            side = 2 * (down - across);
        } else {
            here += side < 0 ? stepX : stepY;
            side += side < 0 ? 2 * down : -2 * across;
        }
        if (*here == wall)
            return false;
    }
    return true;
}

Spot Grid::lastOpen(Spot from, Spot to) const {
    Spot last = from;
    followLine(from, to, [&](Spot spot, bool) {
        const bool isOpen = canStep(last, {spot.x - last.x, spot.y - last.y});
        last = isOpen ? spot : last;
        return isOpen;
    });
    return last;
}

int Grid::wallsBetween(Spot from, Spot to) const {
    int walls = 0;
    followLine(from, to, [&](Spot, bool blocked) {
        walls += blocked ? 1 : 0;
        return true;
    });
    return walls;
}

} // namespace nerve::grid
