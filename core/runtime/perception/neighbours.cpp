// Who is near is hard to predict, so the loops here count where others would branch.
#include "core/runtime/perception/neighbours.h"

#include "core/runtime/prefetch.h"

namespace nerve::runtime {
namespace {

// Up to so many, comparing each with all is quicker than sorting or halving.
constexpr std::size_t fewNeighbours = 24;

} // namespace

void Neighbours::keepInOrder(std::span<std::uint32_t> listed) {
    const auto entityOf = [&](std::size_t i) { return m_index.m_slots[listed[i]].entity; };
    for (const std::uint32_t slot : listed) {
        prefetch(&m_population[slot]);
        listed[m_count] = slot;
        m_count += isNear(slot) ? 1 : 0;
    }
    for (std::size_t i = 0; i < m_count; ++i) {
        std::size_t rank = m_count > fewNeighbours ? i : 0;
        for (std::size_t j = 0; j < m_count && m_count <= fewNeighbours; ++j)
            rank += entityOf(j) < entityOf(i) ? 1 : 0;
        m_found[rank] = {entityOf(i), listed[i]};
    }
    if (m_count > fewNeighbours)
        std::sort(m_found.data(), m_found.data() + m_count,
                  [](const Population::Entry& a, const Population::Entry& b) { return a.entity < b.entity; });
}

const Agent* Neighbours::withEntity(std::uint64_t entity) const {
    if (m_crowded) {
        const Agent* const agent = m_population.withEntity(entity);
        return agent && isNear(agent->index) ? agent : nullptr;
    }
    const std::span<const Population::Entry> near = found();
    const auto isBefore = [&](const Population::Entry& each) { return each.entity < entity; };
    const std::size_t rank = m_count <= fewNeighbours
                                 ? std::count_if(near.begin(), near.end(), isBefore)
                                 : std::partition_point(near.begin(), near.end(), isBefore) - near.begin();
    return rank < m_count && near[rank].entity == entity ? &m_population[near[rank].index] : nullptr;
}

} // namespace nerve::runtime
