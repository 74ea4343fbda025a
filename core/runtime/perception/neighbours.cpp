// Who is near is hard to predict, so the loops here count where others would branch.
#include "core/runtime/perception/neighbours.h"

#include "core/runtime/prefetch.h"

namespace nerve::runtime {
namespace {

// Up to so many, comparing each with all is quicker than sorting or halving.
constexpr std::size_t fewNeighbours = 24;

} // namespace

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

// Breadth first, so that one node need not wait for the last.
std::size_t Neighbours::collect(Leaves& leaves, std::uint32_t slot) const {
    constexpr std::size_t queueSize = 2 * mostSorted;
    std::array<std::uint32_t, queueSize> forks;
    std::size_t count = 0;
    std::size_t tail = 0;
    const auto look = [&](std::uint32_t at) {
        const SpaceIndex::Node& node = m_index.m_nodes[at];
        const std::size_t isReached = reaches(node.box) ? 1 : 0;
        const std::size_t isLeaf = SpaceIndex::isLeaf(at) ? 1 : 0;
        leaves[count] = forks[tail % queueSize] = at;
        count += isReached & isLeaf;
        tail += isReached & ~isLeaf;
    };
    // On the way up, no step waits for a test. What is not on that way lies below one of its siblings.
    std::uint32_t at =
        slot != nowhere && m_index.holds(SpaceIndex::leafOf(slot)) ? SpaceIndex::leafOf(slot) : m_index.m_root;
    for (look(at); at != m_index.m_root; at = m_index.m_nodes[at].parent) {
        if (count > mostSorted || tail + 1 > queueSize)
            return mostSorted + 1;
        const auto [left, right] = m_index.m_nodes[m_index.m_nodes[at].parent].children;
        look(left ^ right ^ at);
    }
    for (std::size_t head = 0; head < tail; ++head) {
        if (count > mostSorted || tail + 1 - head > queueSize)
            return mostSorted + 1;
        const auto [left, right] = m_index.m_nodes[forks[head % queueSize]].children;
        look(left);
        look(right);
    }
    return count;
}

void Neighbours::keepInOrder(std::span<std::uint32_t> leaves) {
    const auto entityOf = [&](std::uint32_t leaf) {
        return std::bit_cast<std::uint64_t>(m_index.m_nodes[leaf].children);
    };
    for (const std::uint32_t leaf : leaves) {
        prefetch(&m_population[leaf / 2]);
        leaves[m_count] = leaf;
        m_count += reaches(m_index.m_nodes[leaf].box) ? 1 : 0;
    }
    for (std::size_t i = 0; i < m_count; ++i) {
        const std::uint64_t entity = entityOf(leaves[i]);
        std::size_t rank = m_count > fewNeighbours ? i : 0;
        for (std::size_t j = 0; j < m_count && m_count <= fewNeighbours; ++j)
            rank += entityOf(leaves[j]) < entity ? 1 : 0;
        m_found[rank] = {entity, leaves[i] / 2};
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
