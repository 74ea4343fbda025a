#include "core/sim/flood_store.h"

#include <bit>

namespace nerve::sim {
namespace {

// What a smaller flood counts as, which bounds the number of entries.
constexpr std::size_t leastBytes = 512;
// So that a few floods of a whole large map do not crowd all others out.
constexpr std::size_t fewestShared = 32;
constexpr std::size_t mostOwnBytes = std::size_t{8} << 20U;

bool walksAlike(const grid::Grid& a, const grid::Grid& b) {
    if (a.width() != b.width() || a.height() != b.height() || a.tileDistance() != b.tileDistance())
        return false;
    for (int y = 0; y < a.height(); ++y)
        for (int x = 0; x < a.width(); ++x)
            if (a.isFloor({x, y}) != b.isFloor({x, y}))
                return false;
    return true;
}

} // namespace

SharedFloods::SharedFloods(std::size_t mostBytes)
    : m_mostBytes(mostBytes), m_slots(std::bit_ceil(2 * mostBytes / leastBytes)) {}

SharedFloods::~SharedFloods() {
    for (const std::atomic<const Entry*>& slot : m_slots)
        delete slot.load();
}

std::size_t SharedFloods::firstSlot(std::uint64_t key) const {
    constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15U;
    return static_cast<std::size_t>(key * goldenRatio >> 40U) & (m_slots.size() - 1);
}

const Flood* SharedFloods::find(std::uint64_t key) const {
    for (std::size_t slot = firstSlot(key);; slot = (slot + 1) & (m_slots.size() - 1))
        if (const Entry* entry = m_slots[slot].load(std::memory_order_acquire); !entry || entry->key == key)
            return entry ? &entry->flood : nullptr;
}

const Flood* SharedFloods::keep(std::uint64_t key, Flood& flood) {
    const std::size_t bytes = std::max(leastBytes, flood.bytes());
    std::size_t used = m_bytes.load();
    do {
        if (bytes > m_mostBytes / fewestShared || used + bytes > m_mostBytes)
            return nullptr;
    } while (!m_bytes.compare_exchange_weak(used, used + bytes));
    auto entry = std::make_unique<const Entry>(Entry{key, std::move(flood)});
    for (std::size_t slot = firstSlot(key);; slot = (slot + 1) & (m_slots.size() - 1)) {
        const Entry* there = nullptr;
        if (m_slots[slot].compare_exchange_strong(there, entry.get()))
            return &entry.release()->flood;
        // Another thread has made the same meanwhile.
        if (there->key == key) {
            m_bytes -= bytes;
            return &there->flood;
        }
    }
}

std::shared_ptr<SharedFloods> FloodShelf::of(const grid::Grid& map) {
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_entries, [](const Entry& entry) { return entry.floods.expired(); });
    for (const Entry& entry : m_entries)
        if (auto floods = entry.floods.lock(); floods && walksAlike(entry.map, map))
            return floods;
    auto floods = std::make_shared<SharedFloods>();
    m_entries.push_back({map, floods});
    return floods;
}

FloodStore::Found FloodStore::around(grid::Search& search, grid::Spot start, int limit, Flood::Rings rings) {
    const std::uint64_t key =
        (static_cast<std::uint64_t>(limit) * 2 + static_cast<std::uint64_t>(rings)) << 32U | m_grid.indexOf(start);
    if (const Flood* shared = m_shared ? m_shared->find(key) : nullptr)
        return {*shared, true};
    if (const auto own = m_own.find(key); own != m_own.end())
        return {own->second, false};
    search.spread(
        start, [](grid::Spot, double) { return false; }, [&](grid::Spot, double cost) { return cost <= limit; });
    Flood flood(m_grid, search, limit, rings);
    if (const Flood* shared = m_shared ? m_shared->keep(key, flood) : nullptr)
        return {*shared, true};
    if (m_ownBytes > mostOwnBytes) {
        m_own.clear();
        m_ownBytes = 0;
    }
    m_ownBytes += flood.bytes();
    return {m_own.emplace(key, std::move(flood)).first->second, false};
}

} // namespace nerve::sim
