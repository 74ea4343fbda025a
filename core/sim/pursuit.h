// Around one runner: when the first of his pursuers can be near each tile.
#pragma once

#include "core/runtime/grid/field.h"
#include "core/sim/flood_store.h"

namespace nerve::sim {

class Pursuit {
public:
    // No tile further from the runner than the radius may be asked about.
    Pursuit(const grid::Grid& map, grid::Spot runner, int radius) : m_grid(map), m_runner(runner), m_radius(radius) {}

    // He is near a tile when his walk to it is down to the margin. Beyond his flood he never is.
    void add(FloodStore::Found walks, double margin, double speed);

    // In ticks; -1 if one is near already. A time before `ofInterest` may be given as any other before it.
    double timeAt(grid::Spot spot, double ofInterest = -1) const {
        double time = m_others.size() > 0 ? m_others[spot] : grid::unreachable;
        for (std::size_t i = 0; i < m_count && time >= ofInterest; ++i)
            time = std::min(time, m_few[i].timeFor((*m_few[i].walks)[spot]));
        return time;
    }
    bool isClearAt(grid::Spot spot, double time) const { return time <= timeAt(spot, time); }
    // No tile within such a walk of the runner has a later time, as a pursuer can go by way of where the runner is.
    double latestWithin(double walk) const;
    void prefetch() const;

private:
    struct Pursuer {
        const Flood* walks;
        double margin;
        double speed;
        double toRunner;

        double timeFor(double walk) const {
            const double lead = walk - margin;
            return lead < 0 ? -1 : speed > 0 ? lead / speed : grid::unreachable;
        }
    };

    const grid::Grid& m_grid;
    grid::Spot m_runner;
    int m_radius;
    // Most searches ask about few tiles, so these are looked up only then. The soonest at the runner's tile is first.
    std::array<Pursuer, 8> m_few{};
    std::size_t m_count = 0;
    grid::Field m_others; // the times of the rest of a crowd, and of those whose floods do not last
};

} // namespace nerve::sim
