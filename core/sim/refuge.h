// Chooses where a runner flees to, and by which of the shortest ways.
#pragma once

#include "core/sim/navigator.h"
#include "core/sim/pursuit.h"

#include <bitset>

namespace nerve::sim {

inline constexpr int longestFlight = 30;

struct Runner {
    Spot from;
    double speed = 0;
    // Where he would rather go; of any length.
    double headingX = 0;
    double headingY = 0;
};

class RefugeSearch {
public:
    RefugeSearch(const grid::Grid& map, const Navigator& navigator, const Pursuit& pursuit, Runner runner)
        : m_grid(map), m_navigator(navigator), m_pursuit(pursuit), m_runner(runner) {}

    // To the tile that the pursuers reach last, and among equals the furthest along the heading. Empty if that is here.
    std::vector<Spot> run(grid::Search& search, FloodStore& floods);

private:
    static constexpr int side = 2 * longestFlight + 1;

    bool isOpen(Spot spot, double walked) const;
    double progress(Spot spot) const;
    std::tuple<double, double, std::uint32_t> rankOf(Spot spot, double walked) const;
    Spot bestOf(const Flood& walks) const;
    bool findWay(const Flood& walks, Spot end, double walked);
    std::size_t bitOf(Spot spot) const;

    const grid::Grid& m_grid;
    const Navigator& m_navigator;
    const Pursuit& m_pursuit;
    Runner m_runner;
    std::bitset<std::size_t{side} * side> m_tried;
    std::vector<Spot> m_way;
};

} // namespace nerve::sim
