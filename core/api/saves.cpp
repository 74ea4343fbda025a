// Saved games.
#include "core/api/objects.h"
#include "core/api/values.h"
#include "core/runtime/save/save.h"

#include <utility>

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

static_assert(static_cast<int>(runtime::save::Carry::restarted) == NERVE_RESTARTED &&
              runtime::save::Report::shared == NERVE_NO_ENTITY);

NerveAgent handleOf(const runtime::Agent* agent) {
    return agent ? NerveAgent{agent->index, agent->generation} : NerveAgent{};
}

// It has no node, so the runtime has no way to call it.
void abortOrphan(const NerveWorld& world, const runtime::save::Orphan& orphan) {
    const NerveWorld::Binding<NerveActionFn>& binding = world.actions[orphan.action];
    NerveValue reason{};
    const NerveActionCall call{.agent = handleOf(world.state.population.withEntity(orphan.entity)),
                               .entity = orphan.entity,
                               .action = {orphan.action + 1},
                               .name = world.program->compiled.schema.actions[orphan.action].name.c_str(),
                               .phase = orphan.isWindingDown ? NERVE_WIND_DOWN : NERVE_ABORT,
                               .node = orphan.node,
                               .reason = &reason,
                               .must_end = true};
    if (binding.function)
        binding.function(binding.user, &call);
}

void withdraw(const NerveWorld& world, const runtime::save::OrphanQuestion& question) {
    const NerveWorld::Binding<NerveQueryFn>& binding = world.queries[question.query];
    const expr::Signature& signature = world.program->compiled.schema.scope.queries[question.query];
    std::vector<NerveValue> arguments;
    for (const expr::Cell* cells = question.arguments.data(); const expr::Argument& parameter : signature.parameters)
        arguments.push_back(api::toValue(parameter.type, std::exchange(cells, cells + parameter.type.width())));
    const NerveQueryCall call{.agent = handleOf(world.state.population.withEntity(question.entity)),
                              .entity = question.entity,
                              .query = {question.query + 1},
                              .name = signature.name.c_str(),
                              .arguments = arguments.data(),
                              .argument_count = arguments.size(),
                              .phase = NERVE_ABORT,
                              .ticket = question.ticket};
    if (binding.function)
        binding.function(binding.user, &call);
}

// The aborts come first, as an old node's number may be a new one's.
void callBack(NerveWorld& world, const Restored& restored, const NerveRestoreOptions& options) {
    for (const runtime::save::Orphan& orphan : restored.orphans)
        abortOrphan(world, orphan);
    for (const runtime::save::OrphanQuestion& question : restored.orphanQuestions)
        withdraw(world, question);
    if (restored.agent)
        resumeActions(world.state, *restored.agent);
    else
        for (const runtime::Population::Entry& entry : world.state.population.byEntity())
            resumeActions(world.state, world.state.population[entry.index]);
    for (const runtime::save::Carried& each : restored.report) {
        const NerveCarried carried{static_cast<NerveCarry>(each.how), each.entity, each.what, each.name.c_str(),
                                   each.why.c_str()};
        options.report(options.user, &carried);
    }
}

// Of one agent, or without `agent` of the world.
NerveStatus take(NerveWorld* world, const char* json, std::size_t size, const NerveRestoreOptions* given,
                 NerveAgent* agent, NerveError* error) {
    if (const NerveStatus status = json ? admit(world, Access::change) : NERVE_ERROR_ARGUMENT; status != NERVE_OK)
        return api::fail(status, nerve_status_text(status), error);
    const api::CallingOut calling(*world);
    const NerveRestoreOptions options = given ? *given : NerveRestoreOptions{};
    runtime::RestoreOptions wishes{.wantsReport = options.report != nullptr};
    if (options.remap)
        wishes.remap = [&](NerveEntity saved) { return options.remap(options.user, saved); };
    const Restored restored =
        (agent ? runtime::restoreAgent : runtime::restoreWorld)(world->state, {json, size}, originOf(world), wishes);
    if (restored.outcome == Restored::outOfMemory)
        return api::fail(NERVE_ERROR_MEMORY, nerve_status_text(NERVE_ERROR_MEMORY), error);
    if (restored.outcome == Restored::damaged)
        return api::fail(NERVE_ERROR_INVALID, restored.message, error);
    if (agent)
        *agent = handleOf(restored.agent);
    callBack(*world, restored, options);
    return api::fail(NERVE_OK, {}, error);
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

NerveStatus nerve_agent_restore_with(NerveWorld* world, const char* json, size_t size,
                                     const NerveRestoreOptions* options, NerveAgent* agent, NerveError* error) {
    if (agent)
        *agent = {};
    return take(world, agent ? json : nullptr, size, options, agent, error);
}

NerveStatus nerve_world_restore_with(NerveWorld* world, const char* json, size_t size,
                                     const NerveRestoreOptions* options, NerveError* error) {
    return take(world, json, size, options, nullptr, error);
}

NerveStatus nerve_agent_restore(NerveWorld* world, const char* json, size_t size, NerveAgent* agent,
                                NerveError* error) {
    return nerve_agent_restore_with(world, json, size, nullptr, agent, error);
}

NerveStatus nerve_world_restore(NerveWorld* world, const char* json, size_t size, NerveError* error) {
    return nerve_world_restore_with(world, json, size, nullptr, error);
}
