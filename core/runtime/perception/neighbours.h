// The agents near a point, as the index finds them.
#pragma once

#include "core/runtime/perception/space_index.h"

namespace nerve::runtime {

// They are all whose box is within the range along each axis. The point may be absent.
class Neighbours {
public:
    // So many are sorted on the stack. For a larger crowd it goes through the population, which is in order already.
    static constexpr std::size_t mostSorted = SpaceTrie::mostFound;

    // Those whose box is one point that fails `matters` may be left out. The search is quicker from the slot of one
    // that is near.
    template <class Matters>
    Neighbours(const SpaceIndex& index, const Population& population, const expr::Cell* point, double range,
               Matters matters, std::uint32_t slot = nowhere)
        // The margin covers what a distance can lose by rounding and underflow.
        : m_index(index), m_population(population), m_reach{Box::around(point).low, range * (1 + 1e-9) + 1e-150} {
        if (!point->exists())
            return;
        SpaceTrie::Slots listed;
        std::size_t kept = 0;
        if (index.m_usesGrid) {
            index.m_grid.find(m_reach, [&](const SpaceGrid::Entry& entry) {
                listed[kept] = entry.slot;
                kept += !entry.isPoint || matters(entry.low) ? 1 : 0;
                return kept <= mostSorted;
            });
            m_crowded = kept > mostSorted;
        } else {
            const std::size_t count = index.m_trie.find(m_reach, slot, listed);
            m_crowded = count > mostSorted;
            for (const std::uint32_t other : std::span(listed).first(m_crowded ? 0 : count)) {
                const Box& box = index.m_slots[other].box;
                listed[kept] = other;
                kept += !box.isPoint() || matters(box.low) ? 1 : 0;
            }
        }
        if (!m_crowded)
            keepInOrder(std::span(listed).first(kept));
    }

    // In the order of their entities.
    template <class Visit>
    void forEach(Visit visit) const {
        for (const Population::Entry& entry : m_crowded ? m_population.byEntity() : found())
            if (!m_crowded || isNear(entry.index))
                visit(m_population[entry.index], entry.entity);
    }

    // At most.
    std::size_t size() const { return m_crowded ? m_population.byEntity().size() : m_count; }
    // Null unless it is among them.
    const Agent* withEntity(std::uint64_t entity) const;

private:
    std::span<const Population::Entry> found() const { return {m_found.data(), m_count}; }
    bool isNear(std::uint32_t slot) const {
        return m_index.m_slots[slot].isPlaced && m_reach.touches(m_index.m_slots[slot].box);
    }
    // Those of them that are near.
    void keepInOrder(std::span<std::uint32_t> listed);

    const SpaceIndex& m_index;
    const Population& m_population;
    Reach m_reach;
    bool m_crowded = false;
    std::size_t m_count = 0;
    std::array<Population::Entry, mostSorted> m_found;
};

} // namespace nerve::runtime
