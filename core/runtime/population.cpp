#include "core/runtime/population.h"

#include <algorithm>

namespace nerve::runtime {

Population::~Population() {
    for (const Agent& agent : m_slots.items())
        if (agent.cells)
            m_allocator.release(m_allocator.user, agent.cells);
}

std::size_t Population::stateBytes(const Brain& brain) {
    return brain.cellCount * sizeof(expr::Cell) + brain.stateCount * sizeof(NodeState);
}

bool Population::reserveOneMore() {
    const std::size_t count = m_slots.size() + 1;
    return m_slots.reserve(count) && m_byEntity.reserve(count) && m_free.reserve(count);
}

Agent* Population::add(std::uint32_t kind, std::uint64_t entity) {
    // Generations start at 1, so that a zeroed handle is never valid.
    if (m_free.size() == 0)
        return appendSlot(1, kind, entity);
    Agent& slot = m_slots[m_free[m_free.size() - 1]];
    if (!occupy(slot, kind, entity))
        return nullptr;
    m_free.erase(m_free.size() - 1);
    return &slot;
}

Agent* Population::appendSlot(std::uint32_t generation, std::uint32_t kind, std::uint64_t entity) {
    Agent slot{.index = static_cast<std::uint32_t>(m_slots.size()), .generation = generation};
    if (!reserveOneMore() || (kind != nowhere && !occupy(slot, kind, entity)))
        return nullptr;
    m_slots.append(slot);
    return &m_slots[slot.index];
}

bool Population::occupy(Agent& slot, std::uint32_t kind, std::uint64_t entity) {
    const std::vector<expr::Cell>& fresh = m_program->kinds[kind].newAgent;
    const Brain& brain = m_program->brains[m_program->kinds[kind].brain];
    auto* const cells = static_cast<expr::Cell*>(m_allocator.allocate(m_allocator.user, stateBytes(brain)));
    if (!cells)
        return false;
    std::fill(std::copy(fresh.begin(), fresh.end(), cells), cells + brain.cellCount, expr::absent);
    for (const auto& [cell, value] : brain.defaults)
        cells[cell] = value;
    cells[selfCell] = {entity};
    cells[brain.props.cell] = {0};
    auto* const states = static_cast<NodeState*>(static_cast<void*>(cells + brain.cellCount));
    std::fill_n(states, brain.stateCount, NodeState{0});
    slot = {cells, states, &brain, kind, slot.index, slot.generation};
    m_byEntity.insert(rankOf(entity), {entity, slot.index});
    return true;
}

void Population::remove(Agent& agent) {
    m_byEntity.erase(rankOf(agent.entity()));
    m_free.append(agent.index);
    m_allocator.release(m_allocator.user, agent.cells);
    agent = {.index = agent.index, .generation = std::max(agent.generation + 1, 1U)};
}

std::size_t Population::rankOf(std::uint64_t entity) const {
    const std::span<const Entry> entries = byEntity();
    return std::partition_point(entries.begin(), entries.end(),
                                [&](const Entry& entry) { return entry.entity < entity; }) -
           entries.begin();
}

const Agent* Population::withEntity(std::uint64_t entity) const {
    // Many hosts count their entities from 0.
    const bool isAtOwnRank =
        entity < m_byEntity.size() && m_byEntity[static_cast<std::size_t>(entity)].entity == entity;
    const std::size_t rank = isAtOwnRank ? static_cast<std::size_t>(entity) : rankOf(entity);
    return rank < m_byEntity.size() && m_byEntity[rank].entity == entity ? &m_slots[m_byEntity[rank].index] : nullptr;
}

void Population::adopt(const Program& program) {
    m_program = &program;
    for (Agent& agent : m_slots.items())
        if (agent.cells)
            agent.brain = &program.brains[program.kinds[agent.kind].brain];
}

void Population::swap(Population& other) {
    std::swap(m_program, other.m_program);
    m_slots.swap(other.m_slots);
    m_byEntity.swap(other.m_byEntity);
    m_free.swap(other.m_free);
}

} // namespace nerve::runtime
