// Where all entities are, arranged so that those near a point can be found without looking at the others.
#pragma once

#include "core/runtime/perception/space_grid.h"
#include "core/runtime/perception/space_trie.h"
#include "core/runtime/population.h"

namespace nerve::runtime {

// A move is only noted. Before searches, the trie catches up with the moves, or a grid is made if that is cheaper.
// Both find the same.
class SpaceIndex {
public:
    explicit SpaceIndex(const Allocator& allocator)
        : m_slots(allocator), m_stale(allocator), m_trie(allocator), m_grid(allocator) {}

    // Nothing else allocates.
    [[nodiscard]] bool makeRoomFor(std::size_t slotCount);
    void place(Population::Entry entry, const Box& box);
    void remove(std::uint32_t slot);
    void clear();
    // Must come between a change and the next search.
    void prepare();

private:
    friend class Neighbours;

    void noteChange(std::uint32_t slot);

    HostArray<Whereabouts> m_slots;
    HostArray<std::uint32_t> m_stale;
    SpaceTrie m_trie;
    SpaceGrid m_grid;
    std::size_t m_changes = 0; // since it was prepared
    bool m_usesGrid = false;
};

} // namespace nerve::runtime
