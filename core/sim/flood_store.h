// Floods that heed only the walls. Those never move, and everyone who flees asks about the same few places.
#pragma once

#include "core/sim/flood.h"

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

namespace nerve::sim {

// For all runs on one map, on any threads. It fills up and never forgets, so that finding takes no lock and writes
// nothing.
class SharedFloods {
public:
    explicit SharedFloods(std::size_t mostBytes = std::size_t{8} << 20U);
    SharedFloods(const SharedFloods&) = delete;
    SharedFloods& operator=(const SharedFloods&) = delete;
    ~SharedFloods();

    const Flood* find(std::uint64_t key) const;
    // Takes the flood, unless it gives null for lack of room.
    const Flood* keep(std::uint64_t key, Flood& flood);

private:
    struct Entry {
        std::uint64_t key;
        Flood flood;
    };

    std::size_t firstSlot(std::uint64_t key) const;

    std::size_t m_mostBytes;
    std::vector<std::atomic<const Entry*>> m_slots; // never more than half full
    std::atomic<std::size_t> m_bytes = 0;
};

// Gives stages with the same map the same store, so that a sweep's arms do not fill one each.
class FloodShelf {
public:
    std::shared_ptr<SharedFloods> of(const grid::Grid& map);

private:
    struct Entry {
        grid::Grid map;
        std::weak_ptr<SharedFloods> floods;
    };

    std::mutex m_mutex;
    std::vector<Entry> m_entries;
};

// For one run. It keeps for a while what the shared store has no room for.
class FloodStore {
public:
    struct Found {
        const Flood& flood;
        bool isLasting; // otherwise it holds until the next is asked for
    };

    // `shared` may be null.
    FloodStore(const grid::Grid& map, SharedFloods* shared) : m_grid(map), m_shared(shared) {}

    // May use the search.
    Found around(grid::Search& search, grid::Spot start, int limit, Flood::Rings rings = Flood::Rings::unlisted);

private:
    const grid::Grid& m_grid;
    SharedFloods* m_shared;
    std::map<std::uint64_t, Flood> m_own;
    std::size_t m_ownBytes = 0;
};

} // namespace nerve::sim
