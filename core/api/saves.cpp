// Saved games.
#include "core/api/objects.h"
#include "core/runtime/save/save.h"

using namespace nerve;
using api::Access;
using runtime::Restored;

namespace {

runtime::Origin originOf(const NerveWorld* world) {
    return {world->program->source.name, world->program->fingerprint};
}

NerveStatus give(const Json& save, char* buffer, std::size_t capacity, std::size_t* size) {
    const std::string text = writeJson(save);
    *size = text.size();
    if (!buffer || capacity < text.size())
        return NERVE_ERROR_RANGE;
    std::memcpy(buffer, text.c_str(), std::min(capacity, text.size() + 1));
    return NERVE_OK;
}

template <class Restore>
NerveStatus take(NerveWorld* world, bool hasArguments, NerveError* error, Restore restore) {
    if (const NerveStatus status = hasArguments ? admit(world, Access::change) : NERVE_ERROR_ARGUMENT;
        status != NERVE_OK)
        return api::fail(status, nerve_status_text(status), error);
    const api::CallingOut calling(*world);
    const Restored restored = restore();
    if (restored.outcome == Restored::outOfMemory)
        return api::fail(NERVE_ERROR_MEMORY, nerve_status_text(NERVE_ERROR_MEMORY), error);
    return api::fail(restored.outcome == Restored::done ? NERVE_OK : NERVE_ERROR_INVALID, restored.message, error);
}

} // namespace

NerveStatus nerve_agent_save(NerveWorld* world, NerveAgent agent, char* buffer, size_t capacity, size_t* size) {
    return withAgent(world, agent, Access::change, [&](const runtime::Agent& found) {
        return size ? give(saveAgent(world->state, found, originOf(world)), buffer, capacity, size)
                    : NERVE_ERROR_ARGUMENT;
    });
}

NerveStatus nerve_world_save(NerveWorld* world, char* buffer, size_t capacity, size_t* size) {
    const NerveStatus status = size ? admit(world, Access::change) : NERVE_ERROR_ARGUMENT;
    return status == NERVE_OK ? give(saveWorld(world->state, originOf(world)), buffer, capacity, size) : status;
}

NerveStatus nerve_agent_restore(NerveWorld* world, const char* json, size_t size, NerveAgent* agent,
                                NerveError* error) {
    if (agent)
        *agent = {};
    return take(world, json && agent, error, [&] {
        Restored restored = restoreAgent(world->state, {json, size}, originOf(world));
        if (restored.agent)
            *agent = {restored.agent->index, restored.agent->generation};
        return restored;
    });
}

NerveStatus nerve_world_restore(NerveWorld* world, const char* json, size_t size, NerveError* error) {
    return take(world, json != nullptr, error, [&] {
        return restoreWorld(world->state, {json, size}, originOf(world));
    });
}
