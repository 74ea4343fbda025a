#include "core/runtime/grid/search.h"

namespace nerve::grid {

std::uint8_t Search::findExits(Spot spot) const {
    unsigned exits = 0;
    for (std::size_t step = 0; step < steps.size(); ++step)
        exits |= m_grid.canStep(spot, steps[step]) ? 1U << step : 0;
    return static_cast<std::uint8_t>(exits);
}

std::span<const Spot> Search::newNeighbours(std::size_t first) {
    const std::span<const Spot> ring = std::span(m_reached).subspan(first);
    m_neighbours.resize(std::max(m_neighbours.size(), ring.size() * steps.size()));
    Spot* end = m_neighbours.data();
    const std::uint32_t round = m_round;
    const int width = m_grid.width();
    for (const Spot here : ring) {
        Visit* const visit = &visitOf(here);
        const unsigned exits = exitsOf(here);
        // Each is written down, and kept only if it is new: a branch on that would be guessed wrong at most spots.
        const auto look = [&](Spot step) {
            *end = here + step;
            end += std::exchange(visit[step.y * width + step.x].round, round) != round ? 1 : 0;
        };
        if (exits == (1U << steps.size()) - 1)
            std::apply([&](auto... step) { (look(step), ...); }, steps);
        else
            for (unsigned left = exits; left != 0; left &= left - 1)
                look(steps[std::countr_zero(left)]);
    }
    return {m_neighbours.data(), end};
}

std::vector<Spot> Search::pathTo(Spot end) const {
    std::vector<Spot> path;
    while (end != m_start) {
        path.push_back(end);
        const Spot step = steps[visitOf(end).step];
        end = {end.x - step.x, end.y - step.y};
    }
    std::reverse(path.begin(), path.end());
    return path;
}

} // namespace nerve::grid
