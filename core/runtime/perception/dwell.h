// Since when the entities that an agent has not yet noticed have been in its view.
#pragma once

#include "core/runtime/perception/eyes.h"
#include "core/runtime/population.h"

namespace nerve::runtime {

// They lie outside the props, where no expression can read them.
class DwellTimers {
public:
    // Stops the timers of those that have left the cones.
    DwellTimers(Thought& thought, const Eyes& eyes, const Population& population);

    // For how long the entity has been in view. Without room it takes the timer of the furthest, or else gets none.
    double keep(const Agent& other);
    void stop(std::uint64_t entity);

private:
    std::uint32_t size() const;
    expr::Cell* timer(std::uint32_t index) const { return m_thought.cells + m_place.row(index); }
    void remove(std::uint32_t index);
    bool makeRoomFor(const Agent& other);

    Thought& m_thought;
    const Population& m_population;
    const TablePlace& m_place;
};

} // namespace nerve::runtime
