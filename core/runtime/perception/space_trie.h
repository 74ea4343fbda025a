// A binary trie over the interleaved bits of boxes' low corners, with a bounding box at each node. Unlike a grid it
// copes with any spread of places, and unlike a balanced tree it does not wear as things move.
#pragma once

#include "core/runtime/host_array.h"
#include "core/runtime/perception/box.h"
#include "core/runtime/placement.h"

namespace nerve::runtime {

class SpaceTrie {
public:
    static constexpr std::size_t mostFound = 512;
    using Slots = std::array<std::uint32_t, mostFound + 2>;

    explicit SpaceTrie(const Allocator& allocator) : m_nodes(allocator) {}

    [[nodiscard]] bool makeRoomFor(std::size_t slotCount);
    void place(std::uint32_t slot, const Box& box);
    void remove(std::uint32_t slot);
    // Gives their number, or more than mostFound if there are too many. It is quicker from a slot that is near.
    std::size_t find(const Reach& reach, std::uint32_t fromSlot, Slots& found) const;

private:
    // Each slot brings a leaf, at an even index, and a fork for the pool.
    struct Node {
        Box box;
        std::uint32_t parent; // of a spare fork: the next spare
        std::uint32_t bit;    // of a fork: the highest in which its two sides differ
        std::array<std::uint32_t, 2> children;
    };

    static std::uint32_t leafOf(std::uint32_t slot) { return 2 * slot; }
    static bool isLeaf(std::uint32_t node) { return node % 2 == 0; }
    bool holds(std::uint32_t leaf) const { return m_nodes[leaf].parent != nowhere || m_root == leaf; }

    std::uint32_t sideOf(std::uint32_t leaf, std::uint32_t bit) const;
    std::uint32_t highestDifference(std::uint32_t leaf, std::uint32_t other) const;
    void insert(std::uint32_t leaf);
    void replace(std::uint32_t node, std::uint32_t successor);
    void refit(std::uint32_t fork);

    HostArray<Node> m_nodes;
    std::uint32_t m_root = nowhere;
    std::uint32_t m_spare = nowhere;
};

} // namespace nerve::runtime
