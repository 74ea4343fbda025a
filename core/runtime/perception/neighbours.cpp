#include "core/runtime/perception/neighbours.h"

#include "core/runtime/prefetch.h"

namespace nerve::runtime {

// The margin covers what a distance can lose by rounding and underflow.
Neighbours::Neighbours(const SpaceIndex& index, const Population& population, const expr::Cell* point, double range)
    : m_index(index), m_population(population), m_at(Box::around(point).low), m_reach(range * (1 + 1e-9) + 1e-150) {
    m_crowded = point->exists() && index.m_root != nowhere && !collect();
    if (m_crowded)
        m_count = 0;
    std::sort(m_found.data(), m_found.data() + m_count,
              [](const Population::Entry& a, const Population::Entry& b) { return a.entity < b.entity; });
}

inline bool Neighbours::reaches(const Box& box) const {
    const auto gap = [&](std::size_t axis) {
        return std::max(box.low[axis] - m_at[axis], m_at[axis] - box.high[axis]);
    };
    return std::max(std::max(gap(0), gap(1)), gap(2)) <= m_reach;
}

bool Neighbours::isNear(std::uint32_t slot) const {
    const std::uint32_t leaf = SpaceIndex::leafOf(slot);
    return m_index.holds(leaf) && reaches(m_index.m_nodes[leaf].box);
}

// Breadth first, so that a node has come from memory by the time it is looked at.
bool Neighbours::collect() {
    constexpr std::size_t queueSize = 2 * mostSorted;
    std::array<std::uint32_t, queueSize> queue;
    queue[0] = m_index.m_root;
    for (std::size_t head = 0, tail = 1; head < tail; ++head) {
        const std::uint32_t at = queue[head % queueSize];
        const SpaceIndex::Node& node = m_index.m_nodes[at];
        if (!reaches(node.box))
            continue;
        if (m_count == mostSorted || tail + 1 - head > queueSize)
            return false;
        if (SpaceIndex::isLeaf(at)) {
            m_found[m_count++] = {std::bit_cast<std::uint64_t>(node.children), at / 2};
            prefetch(&m_population[at / 2]);
            continue;
        }
        for (const std::uint32_t child : node.children) {
            queue[tail++ % queueSize] = child;
            // The host's memory need not be aligned to cache lines.
            prefetch(&m_index.m_nodes[child]);
            prefetch(&m_index.m_nodes[child].children[1]);
        }
    }
    return true;
}

const Agent* Neighbours::withEntity(std::uint64_t entity) const {
    const std::span<const Population::Entry> near = found();
    const auto entry = std::partition_point(near.begin(), near.end(),
                                            [&](const Population::Entry& each) { return each.entity < entity; });
    return entry != near.end() && entry->entity == entity ? &m_population[entry->index]
                                                          : m_population.withEntity(entity);
}

void Neighbours::prefetchCells(std::initializer_list<std::uint32_t> cells) const {
    for (const Population::Entry& entry : found())
        for (const std::uint32_t cell : cells)
            prefetch(m_population[entry.index].cells + cell);
}

} // namespace nerve::runtime
