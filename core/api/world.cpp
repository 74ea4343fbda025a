// Worlds, agents, ticks and snapshots.
#include "core/api/objects.h"
#include "core/runtime/prefetch.h"
#include "core/runtime/snapshot.h"

#include <cstdlib>
#include <new>

using namespace nerve;
using api::Access;

namespace {

// The first release's config ends here; a later library reads no further than `size` says.
constexpr std::size_t smallestConfig = offsetof(NerveWorldConfig, seed) + sizeof(std::uint64_t);

} // namespace

NerveStatus nerve_world_create(const NerveProgram* program, const NerveWorldConfig* config, NerveWorld** world) {
    if (world)
        *world = nullptr;
    if (!program || !world || (config && config->size < smallestConfig))
        return NERVE_ERROR_ARGUMENT;
    NerveWorldConfig settings{};
    if (config)
        std::memcpy(&settings, config, std::min(config->size, sizeof settings));
    if (!settings.allocate != !settings.release)
        return NERVE_ERROR_ARGUMENT;
    runtime::Allocator allocator{settings.allocate, settings.release, settings.allocator_user};
    if (!allocator.allocate)
        allocator = {[](void*, std::size_t bytes) { return std::malloc(bytes); },
                     [](void*, void* block) { std::free(block); }};

    void* const memory = allocator.allocate(allocator.user, sizeof(NerveWorld));
    if (!memory)
        return NERVE_ERROR_MEMORY;
    auto* const created = new (memory) NerveWorld(*program, allocator);
    const runtime::Schema& schema = program->compiled.schema;
    if (!created->state.create(settings.seed) || !api::makeBindings(created->actions, schema.actions.size()) ||
        !api::makeBindings(created->queries, schema.scope.queries.size())) {
        nerve_world_destroy(created);
        return NERVE_ERROR_MEMORY;
    }
    if (settings.distance != NERVE_DISTANCE_OF_PROJECT)
        created->state.shared[expr::tileDistanceCell] = expr::boolCell(settings.distance == NERVE_DISTANCE_TILE);
    *world = created;
    return NERVE_OK;
}

void nerve_world_destroy(NerveWorld* world) {
    if (!world)
        return;
    const runtime::Allocator allocator = world->state.allocator;
    world->~NerveWorld();
    allocator.release(allocator.user, world);
}

NerveStatus nerve_agent_create(NerveWorld* world, NerveKind kind, NerveEntity entity, NerveAgent* agent) {
    if (agent)
        *agent = {};
    if (const NerveStatus status = admit(world, Access::change); status != NERVE_OK)
        return status;
    if (!agent || entity == NERVE_NO_ENTITY || !api::itemOf(world->state.program().kinds, kind))
        return NERVE_ERROR_ARGUMENT;
    if (world->state.population.withEntity(entity))
        return NERVE_ERROR_DUPLICATE;
    const runtime::Agent* const created = world->state.addAgent(kind.id - 1, entity);
    if (!created)
        return NERVE_ERROR_MEMORY;
    *agent = {created->index, created->generation};
    if (world->tap)
        world->tap->created(*created);
    return NERVE_OK;
}

NerveStatus nerve_find_agent(NerveWorld* world, NerveEntity entity, NerveAgent* agent) {
    if (agent)
        *agent = {};
    if (!world || !agent)
        return NERVE_ERROR_ARGUMENT;
    const runtime::Agent* const found = world->state.population.withEntity(entity);
    if (!found)
        return NERVE_ERROR_NOT_FOUND;
    *agent = {found->index, found->generation};
    return NERVE_OK;
}

NerveStatus nerve_agent_kind(NerveWorld* world, NerveAgent agent, NerveKind* kind) {
    if (!kind)
        return NERVE_ERROR_ARGUMENT;
    *kind = {};
    return withAgent(world, agent, Access::read, [&](const runtime::Agent& found) {
        *kind = {found.kind + 1};
        return NERVE_OK;
    });
}

NerveStatus nerve_agent_destroy(NerveWorld* world, NerveAgent agent) {
    return withAgent(world, agent, Access::change, [&](runtime::Agent& found) {
        const api::CallingOut calling(*world);
        const NerveEntity entity = found.entity();
        world->state.removeAgent(found);
        return tapped(world, NERVE_OK, api::Call::destroy, entity);
    });
}

NerveStatus nerve_begin(NerveWorld* world, int64_t time) {
    if (const NerveStatus status = admit(world, Access::change); status != NERVE_OK)
        return status;
    if (time > runtime::lastExactTime || static_cast<double>(time) < world->state.shared[expr::timeCell].number())
        return NERVE_ERROR_RANGE;
    world->phase = NerveWorld::Phase::calling;
    if (world->tap)
        world->tap->began(time);
    world->state.begin(static_cast<double>(time));
    world->phase = NerveWorld::Phase::ticking;
    return NERVE_OK;
}

NerveStatus nerve_tick(NerveWorld* world, NerveAgent agent, NerveResult* result) {
    return withAgent(world, agent, Access::read, [&](runtime::Agent& found) {
        if (world->phase != NerveWorld::Phase::ticking || found.thinking || found.brain->isBodiless())
            return NERVE_ERROR_PHASE;
        found.thinking = true;
        const auto outcome = static_cast<NerveResult>(world->state.think(found));
        if (world->tap) [[unlikely]]
            world->tap->ticked(found, outcome);
        found.thinking = false;
        if (result)
            *result = outcome;
        return NERVE_OK;
    });
}

NerveStatus nerve_tick_many(NerveWorld* world, const NerveAgent* agents, size_t count, NerveResult* results) {
    if (!world || (!agents && count > 0))
        return NERVE_ERROR_ARGUMENT;
    NerveStatus first = NERVE_OK;
    // Agents without props are small, and lie close together.
    const auto upcoming = [&, end = world->program->compiled.hasProps ? count : 0](std::size_t i) {
        return i < end ? world->state.population.find(agents[i].index, agents[i].generation) : nullptr;
    };
    for (std::size_t i = 0; i < count; ++i) {
        if (const runtime::Agent* const later = upcoming(i + 2))
            prefetchAllButProps(*later);
        if (const runtime::Agent* const next = upcoming(i + 1))
            prefetchProps(*next);
        NerveResult result = NERVE_FAILURE;
        const NerveStatus status = nerve_tick(world, agents[i], &result);
        first = first == NERVE_OK ? status : first;
        if (results)
            results[i] = result;
    }
    return first;
}

NerveStatus nerve_end(NerveWorld* world) {
    if (!world)
        return NERVE_ERROR_ARGUMENT;
    if (world->phase != NerveWorld::Phase::ticking)
        return NERVE_ERROR_PHASE;
    world->state.end();
    world->phase = NerveWorld::Phase::open;
    if (world->tap)
        world->tap->ended();
    return NERVE_OK;
}

NerveStatus api::tickAlone(NerveWorld* world, runtime::Agent& agent, std::int64_t time) {
    if (const NerveStatus status = nerve_begin(world, time); status != NERVE_OK)
        return status;
    // No callback may tick an agent meanwhile.
    world->phase = NerveWorld::Phase::calling;
    const auto result = static_cast<NerveResult>(world->state.think(agent));
    if (world->tap)
        world->tap->ticked(agent, result);
    world->phase = NerveWorld::Phase::ticking;
    return nerve_end(world);
}

NerveStatus nerve_take_turn(NerveWorld* world, NerveAgent agent, int64_t time, NerveTurnEvent* events, size_t capacity,
                            size_t* count) {
    if (count)
        *count = 0;
    return withAgent(world, agent, Access::change, [&](const runtime::Agent& found) {
        if (const NerveStatus status = !found.brain->isBodiless() && count && (events || capacity == 0)
                                           ? nerve_begin(world, time)
                                           : NERVE_ERROR_ARGUMENT;
            status != NERVE_OK)
            return status;
        world->turn = {events, capacity};
        world->listing = true;
        nerve_tick(world, agent, nullptr);
        world->listing = false;
        *count = std::exchange(world->turnEvents, 0);
        nerve_end(world);
        return *count > capacity ? NERVE_ERROR_RANGE : NERVE_OK;
    });
}

NerveStatus nerve_world_hash(NerveWorld* world, uint64_t* hash) {
    const NerveStatus status = hash ? admit(world, Access::change) : NERVE_ERROR_ARGUMENT;
    if (status == NERVE_OK)
        *hash = hashState(world->state);
    return status;
}

NerveStatus nerve_world_snapshot(NerveWorld* world, void* buffer, size_t capacity, size_t* size) {
    if (const NerveStatus status = size ? admit(world, Access::change) : NERVE_ERROR_ARGUMENT; status != NERVE_OK)
        return status;
    *size = snapshotBytes(world->state);
    if (!buffer || capacity < *size)
        return NERVE_ERROR_RANGE;
    takeSnapshot(world->state, world->program->fingerprint, static_cast<std::byte*>(buffer));
    return NERVE_OK;
}

NerveStatus nerve_world_roll_back(NerveWorld* world, const void* snapshot, size_t size) {
    if (const NerveStatus status = snapshot ? admit(world, Access::change) : NERVE_ERROR_ARGUMENT; status != NERVE_OK)
        return status;
    const runtime::RollBack outcome =
        rollBack(world->state, world->program->fingerprint, {static_cast<const std::byte*>(snapshot), size});
    if (world->tap && outcome == runtime::RollBack::done)
        world->tap->replaced(nullptr, false);
    return outcome == runtime::RollBack::done      ? NERVE_OK
           : outcome == runtime::RollBack::damaged ? NERVE_ERROR_INVALID
                                                   : NERVE_ERROR_MEMORY;
}
