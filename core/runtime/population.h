// The agents of one world: their memory, their handles, and their order by entity.
#pragma once

#include "core/runtime/agent.h"
#include "core/runtime/host_array.h"

namespace nerve::runtime {

class Population {
public:
    struct Entry {
        std::uint64_t entity;
        std::uint32_t index;
    };

    Population(const Program& program, const Allocator& allocator)
        : m_program(&program), m_allocator(allocator), m_slots(allocator), m_byEntity(allocator), m_free(allocator) {}
    ~Population();

    const Program& program() const { return *m_program; }
    // The other program must lay agents out alike.
    void adopt(const Program& program);

    // The entity must be new. Null if the host has no memory. Pointers to other agents become invalid.
    Agent* add(std::uint32_t kind, std::uint64_t entity);
    void remove(Agent& agent);

    // Null if the handle is stale.
    Agent* find(std::uint32_t index, std::uint32_t generation) const {
        Agent* const agent = index < m_slots.size() ? &m_slots[index] : nullptr;
        return agent && agent->generation == generation && agent->cells ? agent : nullptr;
    }
    const Agent* withEntity(std::uint64_t entity) const;
    Agent& operator[](std::uint32_t index) const { return m_slots[index]; }
    // Every loop whose order could show in a decision goes by this.
    std::span<const Entry> byEntity() const { return m_byEntity.items(); }

    // For snapshots, which rebuild a population slot by slot.
    std::span<const Agent> allSlots() const { return m_slots.items(); }
    std::span<const std::uint32_t> freeSlots() const { return m_free.items(); }
    // A kind of `nowhere` leaves the slot empty.
    Agent* appendSlot(std::uint32_t generation, std::uint32_t kind, std::uint64_t entity);
    // Into an empty slot that is not listed as free.
    Agent* addAt(std::uint32_t index, std::uint32_t kind, std::uint64_t entity) {
        return occupy(m_slots[index], kind, entity) ? &m_slots[index] : nullptr;
    }
    void appendFreeSlot(std::uint32_t index) { m_free.append(index); }
    void swap(Population& other);

    static std::size_t stateBytes(const Brain& brain);

private:
    bool reserveOneMore();
    bool occupy(Agent& slot, std::uint32_t kind, std::uint64_t entity);
    std::size_t rankOf(std::uint64_t entity) const;

    const Program* m_program;
    Allocator m_allocator;
    HostArray<Agent> m_slots;
    HostArray<Entry> m_byEntity;
    HostArray<std::uint32_t> m_free;
};

} // namespace nerve::runtime
