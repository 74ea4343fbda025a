// Where a game's positions lie on the arena's tiles.
#pragma once

#include <vector>

namespace nerve::debug {

struct Point {
    double x = 0;
    double y = 0;
    bool operator==(const Point&) const = default;
};

struct Ground {
    int width = 0;
    int height = 0;
    std::vector<bool> walls; // row by row
    std::vector<bool> gaps;
    Point origin;    // the first tile's centre, in the game's units
    double tile = 1; // and the side of a tile

    // What is far off the ground is brought near enough to be drawn.
    Point tileAt(Point place) const;
    Point placeAt(Point at) const { return {origin.x + at.x * tile, origin.y + at.y * tile}; }
};

// Bare floor that holds the places, and all of `before` if there is one, with room to move.
Ground groundAround(const std::vector<Point>& places, const Ground* before);

} // namespace nerve::debug
