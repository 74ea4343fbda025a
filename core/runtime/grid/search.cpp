#include "core/runtime/grid/search.h"

namespace nerve::grid {

void Search::flood(Spot start, double limit) {
    const auto nothing = [](Spot) { return 0.0; };
    run(
        start, [](Spot, double) { return false; }, [&](Spot, double cost) { return cost > limit ? unreachable : 0; },
        nothing, nothing);
}

std::vector<Spot> Search::pathTo(Spot end) const {
    std::vector<Spot> path;
    while (end != m_start) {
        path.push_back(end);
        const Spot step = steps[m_visits[m_grid.indexOf(end)].step];
        end = {end.x - step.x, end.y - step.y};
    }
    std::reverse(path.begin(), path.end());
    return path;
}

} // namespace nerve::grid
