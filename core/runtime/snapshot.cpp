#include "core/runtime/snapshot.h"

#include "core/base/hash.h"

namespace nerve::runtime {
namespace {

constexpr std::size_t wordBytes = sizeof(std::uint64_t);

template <class Sink>
void emitAgent(const Agent& agent, Sink sink) {
    for (std::uint32_t i = 0; i < agent.brain->cellCount; ++i)
        sink(agent.cells[i].bits);
    for (std::size_t i = 0; i < agent.brain->stateCount; ++i)
        sink(agent.states[i]);
}

template <class Sink>
void emitState(const World& world, Sink sink) {
    for (const expr::Cell cell : world.shared.items())
        sink(cell.bits);
    sink(world.population.allSlots().size());
    for (const Agent& agent : world.population.allSlots()) {
        sink(agent.generation);
        sink(agent.cells ? agent.kind : nowhere);
        if (agent.cells)
            emitAgent(agent, sink);
    }
    for (const std::uint32_t index : world.population.freeSlots())
        sink(index);
}

std::uint64_t wordAt(std::span<const std::byte> bytes, std::size_t index) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + index * wordBytes, wordBytes);
    return word;
}

// The last word is a checksum that starts from the program's fingerprint.
bool isWhole(std::span<const std::byte> snapshot, std::uint64_t program) {
    const std::size_t words = snapshot.size() / wordBytes;
    if (snapshot.size() % wordBytes != 0 || words < expr::worldCellCount + 2)
        return false;
    Hash checksum;
    checksum.add(program);
    for (std::size_t i = 0; i + 1 < words; ++i)
        checksum.add(wordAt(snapshot, i));
    return checksum.value() == wordAt(snapshot, words - 1);
}

} // namespace

std::uint64_t hashState(const World& world) {
    Hash hash;
    for (const expr::Cell cell : world.shared.items())
        hash.add(cell.bits);
    for (const Population::Entry& entry : world.population.byEntity()) {
        hash.add(world.population[entry.index].kind);
        emitAgent(world.population[entry.index], [&](std::uint64_t word) { hash.add(word); });
    }
    return hash.value();
}

std::size_t snapshotBytes(const World& world) {
    std::size_t words = 1;
    emitState(world, [&](std::uint64_t) { ++words; });
    return words * wordBytes;
}

void takeSnapshot(const World& world, std::uint64_t program, std::byte* out) {
    Hash checksum;
    checksum.add(program);
    const auto write = [&](std::uint64_t word) {
        checksum.add(word);
        std::memcpy(out, &word, wordBytes);
        out += wordBytes;
    };
    emitState(world, write);
    write(checksum.value());
}

RollBack rollBack(World& world, std::uint64_t program, std::span<const std::byte> snapshot) {
    if (!isWhole(snapshot, program))
        return RollBack::damaged;
    std::size_t next = world.shared.size();
    const auto read = [&] { return wordAt(snapshot, next++); };
    Population population(world.program(), world.allocator);
    if (!world.makeRoomFor(wordAt(snapshot, next), world.program()))
        return RollBack::outOfMemory;
    for (std::uint64_t slots = read(); slots > 0; --slots) {
        const auto generation = static_cast<std::uint32_t>(read());
        const auto kind = static_cast<std::uint32_t>(read());
        Agent* const agent = population.appendSlot(generation, kind, wordAt(snapshot, next + selfCell));
        if (!agent)
            return RollBack::outOfMemory;
        if (!agent->cells)
            continue;
        for (std::uint32_t i = 0; i < agent->brain->cellCount; ++i)
            agent->cells[i] = {read()};
        for (std::size_t i = 0; i < agent->brain->stateCount; ++i)
            agent->states[i] = static_cast<NodeState>(read());
        const Agent* const before = world.population.find(agent->index, generation);
        agent->traced = before && before->traced;
    }
    while ((next + 1) * wordBytes < snapshot.size())
        population.appendFreeSlot(static_cast<std::uint32_t>(read()));
    world.population.swap(population);
    for (std::size_t i = 0; i < world.shared.size(); ++i)
        world.shared[i] = {wordAt(snapshot, i)};
    world.indexAfresh();
    return RollBack::done;
}

} // namespace nerve::runtime
