// A bound on everyone's hearing, which says how far around a sound to look for hearers.
#pragma once

#include "core/runtime/agent.h"
#include "core/runtime/host_array.h"

#include <atomic>

namespace nerve::runtime {

class World;

// Hearing is an expression, so it is evaluated again for those that have changed since the last sound. The bound may be
// too high, which costs time and changes no result.
class Earshot {
public:
    explicit Earshot(const Allocator& allocator) : m_changed(allocator) {}

    [[nodiscard]] bool makeRoomFor(std::size_t slotCount);
    // Different agents may be noted on different threads at once.
    void noteChange(Agent& agent) {
        if (agent.measured) [[unlikely]]
            add(agent);
    }
    void noteArrival(Agent& agent);
    void noteDeparture(const Agent& agent);
    void forgetAll();

    double keenest(World& world);

private:
    void add(Agent& agent);
    void measure(World& world, Agent& agent);

    HostArray<std::uint32_t> m_changed;
    std::atomic<std::uint32_t> m_changedCount{0};
    double m_keenest = 0;
    std::optional<std::uint64_t> m_sharedHash; // of what all were measured under; none until they were
};

} // namespace nerve::runtime
