#include "core/runtime/perception/dwell.h"

namespace nerve::runtime {

DwellTimers::DwellTimers(Thought& thought, const Eyes& eyes, const Population& population)
    : m_thought(thought), m_population(population), m_place(thought.brain.senses.timers) {
    for (std::uint32_t i = size(); i > 0; --i) {
        const Agent* const other = population.withEntity(timer(i - 1)[timerEntityCell].bits);
        if (!other || !eyes.aimAt(other->cells + positionCell).isInCone())
            remove(i - 1);
    }
}

std::uint32_t DwellTimers::size() const {
    return m_place.capacity == 0 ? 0 : static_cast<std::uint32_t>(m_thought.cells[m_place.cell].bits);
}

double DwellTimers::keep(const Agent& other) {
    for (std::uint32_t i = 0; i < size(); ++i)
        if (timer(i)[timerEntityCell].bits == other.entity())
            return m_thought.now() - timer(i)[timerSinceCell].number();
    if (size() < m_place.capacity || makeRoomFor(other)) {
        expr::Cell* const added = timer(size());
        added[timerEntityCell] = {other.entity()};
        added[timerSinceCell] = expr::numberCell(m_thought.now());
        ++m_thought.cells[m_place.cell].bits;
    }
    return 0;
}

bool DwellTimers::makeRoomFor(const Agent& other) {
    const auto distanceTo = [&](const Agent& agent) {
        return expr::distance(m_thought.cells + positionCell, agent.cells + positionCell,
                              m_thought.world[expr::tileDistanceCell].isTrue());
    };
    double longest = distanceTo(other);
    std::uint32_t furthest = nowhere;
    for (std::uint32_t i = 0; i < size(); ++i) {
        if (const double distance = distanceTo(*m_population.withEntity(timer(i)[timerEntityCell].bits));
            distance > longest) {
            longest = distance;
            furthest = i;
        }
    }
    if (furthest != nowhere)
        remove(furthest);
    return furthest != nowhere;
}

void DwellTimers::stop(std::uint64_t entity) {
    for (std::uint32_t i = 0; i < size(); ++i)
        if (timer(i)[timerEntityCell].bits == entity)
            return remove(i);
}

void DwellTimers::remove(std::uint32_t index) {
    expr::Cell* const end = timer(size());
    std::fill(std::copy(timer(index + 1), end, timer(index)), end, expr::absent);
    --m_thought.cells[m_place.cell].bits;
}

} // namespace nerve::runtime
