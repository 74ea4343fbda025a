// A map of tiles with walls and gaps, and what can be seen and walked on it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace nerve::grid {

struct Spot {
    int x = 0;
    int y = 0;

    Spot operator+(Spot other) const { return {x + other.x, y + other.y}; }
    bool operator==(const Spot&) const = default;
};

// Straight steps first, so that they win ties.
inline constexpr std::array<Spot, 8> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

class Grid {
public:
    // By tile distance a diagonal step is 1; otherwise distances are straight lines.
    Grid(int width, int height, bool tileDistance)
        : m_width(width), m_height(height), m_tileDistance(tileDistance),
          m_tiles(static_cast<std::size_t>(width) * static_cast<std::size_t>(height)) {}

    int width() const { return m_width; }
    int height() const { return m_height; }
    bool tileDistance() const { return m_tileDistance; }
    std::size_t size() const { return m_tiles.size(); }
    std::uint32_t indexOf(Spot spot) const { return static_cast<std::uint32_t>(spot.y * m_width + spot.x); }
    Spot spotAt(std::uint32_t index) const {
        return {static_cast<int>(index) % m_width, static_cast<int>(index) / m_width};
    }

    bool contains(Spot spot) const { return spot.x >= 0 && spot.y >= 0 && spot.x < m_width && spot.y < m_height; }
    // Outside the map is wall.
    bool isWall(Spot spot) const { return !contains(spot) || m_tiles[indexOf(spot)] == wall; }
    bool isFloor(Spot spot) const { return contains(spot) && m_tiles[indexOf(spot)] == floor; }
    void setWall(Spot spot) { m_tiles[indexOf(spot)] = wall; }
    // Water or a chasm: it can be seen across, but not walked on.
    void setGap(Spot spot) { m_tiles[indexOf(spot)] = gap; }

    double distance(Spot from, Spot to) const;
    // Of the shortest walk if there were no walls.
    double walkingDistance(Spot from, Spot to) const;
    double stepLength(Spot step) const { return m_tileDistance || step.x == 0 || step.y == 0 ? 1 : diagonal; }
    // A diagonal step may not cut a corner.
    bool canStep(Spot from, Spot step) const {
        return isFloor(from + step) && isFloor({from.x + step.x, from.y}) && isFloor({from.x, from.y + step.y});
    }

    // Whether the line between the two centres touches no wall, not even at a corner. The same in both directions.
    bool lineOfSight(Spot from, Spot to) const;
    // How many tiles of wall that line passes; one that it only touches at a corner counts too.
    int wallsBetween(Spot from, Spot to) const;
    // How far one can walk along that line.
    Spot lastOpen(Spot from, Spot to) const;

private:
    enum Ground : std::uint8_t { floor, wall, gap };

    template <class Visit>
    void followLine(Spot from, Spot to, Visit goOn) const;

    // The root of 2 to 20 binary places: sums of it are exact, so equal walks tie whatever the order of their steps.
    static constexpr double diagonal = 0x1.6a09ep0;

    int m_width;
    int m_height;
    bool m_tileDistance;
    std::vector<Ground> m_tiles;
};

} // namespace nerve::grid
