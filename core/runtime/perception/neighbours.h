// The agents near a point, as the index finds them.
#pragma once

#include "core/runtime/perception/space_index.h"

namespace nerve::runtime {

// They are all whose box is within the range along each axis. The point may be absent.
class Neighbours {
public:
    // So many are sorted on the stack. For a larger crowd it goes through the population, which is in order already.
    static constexpr std::size_t mostSorted = 512;

    // Those whose box is one point that fails `matters` may be left out. The search is quicker from the slot of one
    // that is near.
    template <class Matters>
    Neighbours(const SpaceIndex& index, const Population& population, const expr::Cell* point, double range,
               Matters matters, std::uint32_t slot = nowhere)
        // The margin covers what a distance can lose by rounding and underflow.
        : m_index(index), m_population(population), m_at(Box::around(point).low), m_reach(range * (1 + 1e-9) + 1e-150) {
        if (!point->exists() || index.m_root == nowhere)
            return;
        Leaves leaves;
        std::size_t kept = 0;
        if (SpaceGrid::Runs found; index.m_grid.find(m_at, m_reach, found)) {
            for (const SpaceGrid::Runs::Run run : std::span(found.runs).first(found.count)) {
                for (const SpaceGrid::Entry& entry : std::span(run.first, run.end)) {
                    leaves[kept] = entry.leaf;
                    kept += !entry.isPoint || matters(entry.low) ? 1 : 0;
                }
            }
        } else {
            const std::size_t count = collect(leaves, slot);
            m_crowded = count > mostSorted;
            for (const std::uint32_t leaf : std::span(leaves).first(m_crowded ? 0 : count)) {
                const Box& box = index.m_nodes[leaf].box;
                leaves[kept] = leaf;
                kept += box.low != box.high || matters(box.low) ? 1 : 0;
            }
        }
        keepInOrder(std::span(leaves).first(kept));
    }

    // In the order of their entities.
    template <class Visit>
    void forEach(Visit visit) const {
        for (const Population::Entry& entry : m_crowded ? m_population.byEntity() : found())
            if (!m_crowded || isNear(entry.index))
                visit(m_population[entry.index], entry.entity);
    }

    // Null unless it is among them.
    const Agent* withEntity(std::uint64_t entity) const;

private:
    using Leaves = std::array<std::uint32_t, mostSorted + 2>;

    std::span<const Population::Entry> found() const { return {m_found.data(), m_count}; }
    bool reaches(const Box& box) const;
    bool isNear(std::uint32_t slot) const;
    // From the trie. Gives their number, or more than mostSorted if there are too many.
    std::size_t collect(Leaves& leaves, std::uint32_t slot) const;
    // Those of them that it reaches.
    void keepInOrder(std::span<std::uint32_t> leaves);

    const SpaceIndex& m_index;
    const Population& m_population;
    std::array<double, 3> m_at;
    double m_reach;
    bool m_crowded = false;
    std::size_t m_count = 0;
    std::array<Population::Entry, mostSorted> m_found;
};

} // namespace nerve::runtime
