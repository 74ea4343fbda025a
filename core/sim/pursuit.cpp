#include "core/sim/pursuit.h"

namespace nerve::sim {

void Pursuit::add(FloodStore::Found walks, double margin, double speed) {
    const Pursuer pursuer{&walks.flood, margin, speed, walks.flood[m_runner]};
    if (walks.isLasting && m_count < m_few.size()) {
        const double time = pursuer.timeFor(pursuer.toRunner);
        std::size_t rank = m_count++;
        for (; rank > 0 && time < m_few[rank - 1].timeFor(m_few[rank - 1].toRunner); --rank)
            m_few[rank] = m_few[rank - 1];
        m_few[rank] = pursuer;
        return;
    }
    if (m_others.size() == 0)
        m_others = grid::Field(m_grid, m_runner, m_radius, grid::unreachable);
    m_others.forEachBetween(walks.flood.low(), walks.flood.high(), [&](grid::Spot spot) {
        m_others[spot] = std::min(m_others[spot], pursuer.timeFor(walks.flood[spot]));
    });
}

void Pursuit::prefetch() const {
    for (const Pursuer& pursuer : std::span(m_few).first(m_count))
        pursuer.walks->prefetch();
}

double Pursuit::latestWithin(double walk) const {
    double time = grid::unreachable;
    for (const Pursuer& pursuer : std::span(m_few).first(m_count))
        if (pursuer.toRunner + walk <= pursuer.walks->limit())
            time = std::min(time, pursuer.timeFor(pursuer.toRunner + walk));
    return time;
}

} // namespace nerve::sim
