// The agents near a point, as the index finds them.
#pragma once

#include "core/runtime/perception/space_index.h"

namespace nerve::runtime {

// They are all whose box is within the range along each axis. The point may be absent.
class Neighbours {
public:
    // So many are sorted on the stack. For a larger crowd it goes through the population, which is in order already.
    static constexpr std::size_t mostSorted = 512;

    Neighbours(const SpaceIndex& index, const Population& population, const expr::Cell* point, double range);

    // In the order of their entities.
    template <class Visit>
    void forEach(Visit visit) const {
        for (const Population::Entry& entry : m_crowded ? m_population.byEntity() : found())
            if (!m_crowded || isNear(entry.index))
                visit(m_population[entry.index]);
    }

    // Any agent of the population, but those near more quickly.
    const Agent* withEntity(std::uint64_t entity) const;
    // Starts to load these cells of each.
    void prefetchCells(std::initializer_list<std::uint32_t> cells) const;

private:
    std::span<const Population::Entry> found() const { return {m_found.data(), m_count}; }
    bool reaches(const Box& box) const;
    bool isNear(std::uint32_t slot) const;
    // False if there are too many.
    bool collect();

    const SpaceIndex& m_index;
    const Population& m_population;
    std::array<double, 3> m_at;
    double m_reach;
    bool m_crowded = false;
    std::size_t m_count = 0;
    std::array<Population::Entry, mostSorted> m_found;
};

} // namespace nerve::runtime
