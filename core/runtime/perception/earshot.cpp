#include "core/runtime/perception/earshot.h"

#include "core/runtime/world.h"

#include <limits>

namespace nerve::runtime {
namespace {

std::uint64_t hashOfShared(const World& world) {
    Hash hash;
    if (world.program().hearingReads == Reads::shared)
        for (std::size_t i = 0; i < world.shared.size(); ++i)
            hash.add(i == expr::passageCell ? 0 : world.shared[i].bits);
    return hash.value();
}

} // namespace

bool Earshot::makeRoomFor(std::size_t slotCount) {
    if (!m_changed.reserve(slotCount))
        return false;
    while (m_changed.size() < slotCount)
        m_changed.append(0);
    return true;
}

void Earshot::add(Agent& agent) {
    agent.measured = false;
    m_changed[m_changedCount.fetch_add(1, std::memory_order_relaxed)] = agent.index;
}

void Earshot::noteArrival(Agent& agent) {
    if (m_sharedHash && agent.brain->props.capacity > 0)
        add(agent);
}

void Earshot::noteDeparture(const Agent& agent) {
    std::uint32_t* const first = m_changed.items().data();
    m_changedCount = static_cast<std::uint32_t>(std::remove(first, first + m_changedCount, agent.index) - first);
}

void Earshot::forgetAll() {
    m_changedCount = 0;
    m_sharedHash.reset();
}

void Earshot::measure(World& world, Agent& agent) {
    if (agent.brain->props.capacity == 0)
        return;
    m_keenest = std::max(m_keenest, world.thoughtOf(agent).evaluate(agent.brain->senses.hearing).number());
    agent.measured = agent.brain->senses.hearingReads != Reads::nothing;
}

double Earshot::keenest(World& world) {
    if (world.program().hearingReads == Reads::queries)
        return std::numeric_limits<double>::infinity();
    if (const std::uint64_t hash = hashOfShared(world); std::exchange(m_sharedHash, hash) != hash) {
        m_keenest = 0;
        for (const Population::Entry& entry : world.population.byEntity())
            measure(world, world.population[entry.index]);
    } else {
        for (const std::uint32_t index : m_changed.items().first(m_changedCount))
            measure(world, world.population[index]);
    }
    m_changedCount = 0;
    return m_keenest;
}

} // namespace nerve::runtime
