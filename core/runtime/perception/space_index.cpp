#include "core/runtime/perception/space_index.h"

namespace nerve::runtime {

bool SpaceIndex::makeRoomFor(std::size_t slotCount) {
    if (!m_slots.reserve(slotCount) || !m_stale.reserve(slotCount) || !m_trie.makeRoomFor(slotCount) ||
        !m_grid.makeRoomFor(slotCount))
        return false;
    m_slots.resize(std::max(m_slots.size(), slotCount));
    return true;
}

void SpaceIndex::noteChange(std::uint32_t slot) {
    ++m_changes;
    if (!std::exchange(m_slots[slot].isStale, true))
        m_stale.append(slot);
}

void SpaceIndex::place(Population::Entry entry, const Box& box) {
    m_slots[entry.index] = {box, entry.entity, true, m_slots[entry.index].isStale};
    noteChange(entry.index);
}

void SpaceIndex::remove(std::uint32_t slot) {
    m_slots[slot].isPlaced = false;
    noteChange(slot);
}

void SpaceIndex::clear() {
    for (std::uint32_t slot = 0; slot < m_slots.size(); ++slot)
        remove(slot);
}

void SpaceIndex::prepare() {
    if (m_changes == 0)
        return;
    // A grid costs by the population, so it must not be made for a turn in which a few have moved.
    m_usesGrid = std::exchange(m_changes, 0) > m_slots.size() / 8 && m_grid.rebuild(m_slots.items());
    if (m_usesGrid)
        return;
    for (const std::uint32_t slot : m_stale.items()) {
        m_slots[slot].isStale = false;
        if (m_slots[slot].isPlaced)
            m_trie.place(slot, m_slots[slot].box);
        else
            m_trie.remove(slot);
    }
    m_stale.resize(0);
}

} // namespace nerve::runtime
