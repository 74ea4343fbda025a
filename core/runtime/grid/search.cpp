#include "core/runtime/grid/search.h"

namespace nerve::grid {

Field Search::flood(Spot start, int limit) {
    Field lengths(m_grid, start, limit, unreachable);
    const auto nothing = [](Spot) { return 0.0; };
    const auto note = [&](Spot spot, double cost) {
        lengths[spot] = cost;
        return false;
    };
    run(
        start, note, [&](Spot, double cost) { return cost > limit ? unreachable : 0; }, nothing, nothing);
    return lengths;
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
