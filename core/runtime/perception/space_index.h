// Where all entities are, arranged so that those near a point can be found without looking at the others.
#pragma once

#include "core/runtime/perception/space_grid.h"
#include "core/runtime/population.h"

namespace nerve::runtime {

struct Box {
    std::array<double, 3> low;
    std::array<double, 3> high;

    static Box around(const expr::Cell* point) {
        const std::array<double, 3> at{point[0].number(), point[1].number(), point[2].number()};
        return {at, at};
    }
    void include(const Box& other) {
        for (std::size_t i = 0; i < 3; ++i) {
            low[i] = std::min(low[i], other.low[i]);
            high[i] = std::max(high[i], other.high[i]);
        }
    }
    bool operator==(const Box&) const = default;
};

// A binary trie over the interleaved bits of the boxes' low corners, with a bounding box at each node. Unlike a grid it
// has no cell size to suit to the game's units and ranges, and unlike a balanced tree it does not wear as things move.
class SpaceIndex {
public:
    explicit SpaceIndex(const Allocator& allocator) : m_nodes(allocator), m_grid(allocator) {}

    // Nothing else allocates.
    [[nodiscard]] bool makeRoomFor(std::size_t slotCount);
    void place(Population::Entry entry, const Box& box);
    void remove(std::uint32_t slot);
    void clear();
    // Before many search it. It changes no result.
    void prepareForTick();

private:
    friend class Neighbours;
    friend class SpaceGrid;

    // Each slot brings a leaf, at an even index, and a fork for the pool.
    struct Node {
        Box box;
        std::uint32_t parent;                  // of a spare fork: the next spare
        std::uint32_t bit;                     // of a fork: the highest in which its two sides differ
        std::array<std::uint32_t, 2> children; // of a leaf: the halves of its entity
    };

    static std::uint32_t leafOf(std::uint32_t slot) { return 2 * slot; }
    static bool isLeaf(std::uint32_t node) { return node % 2 == 0; }
    bool holds(std::uint32_t leaf) const { return m_nodes[leaf].parent != nowhere || m_root == leaf; }

    std::uint32_t sideOf(std::uint32_t leaf, std::uint32_t bit) const;
    std::uint32_t highestDifference(std::uint32_t leaf, std::uint32_t other) const;
    void insert(std::uint32_t leaf);
    void replace(std::uint32_t node, std::uint32_t successor);
    void widen(std::uint32_t fork, const Box& box);
    void refit(std::uint32_t fork);

    HostArray<Node> m_nodes;
    std::uint32_t m_root = nowhere;
    std::uint32_t m_spare = nowhere;
    SpaceGrid m_grid;
    std::size_t m_changes = 0; // since the last tick
};

} // namespace nerve::runtime
