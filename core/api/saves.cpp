// Saved games.
#include "core/api/objects.h"
#include "core/api/values.h"
#include "core/base/cbor.h"
#include "core/base/text.h"
#include "core/runtime/save/save.h"

#include <utility>

using namespace nerve;
using api::Access;
using runtime::Restored;

namespace {

runtime::Origin originOf(const NerveProgram* program) {
    return {program->source.name, program->fingerprint};
}

enum class Form { text, bytes };

NerveStatus give(const Json& save, Form form, void* buffer, std::size_t capacity, std::size_t* size) {
    const std::string text = form == Form::text ? writeJson(save) : writeCbor(save);
    *size = text.size();
    if (!buffer || capacity < text.size())
        return NERVE_ERROR_RANGE;
    std::memcpy(buffer, text.c_str(), std::min(capacity, text.size() + (form == Form::text ? 1 : 0)));
    return NERVE_OK;
}

NerveStatus giveAgent(NerveWorld* world, NerveAgent agent, Form form, void* buffer, size_t capacity, size_t* size) {
    return withAgent(world, agent, Access::change, [&](const runtime::Agent& found) {
        return size ? give(saveAgent(world->state, found, originOf(world->program)), form, buffer, capacity, size)
                    : NERVE_ERROR_ARGUMENT;
    });
}

NerveStatus giveWorld(NerveWorld* world, Form form, void* buffer, size_t capacity, size_t* size) {
    const NerveStatus status = size ? admit(world, Access::change) : NERVE_ERROR_ARGUMENT;
    return status == NERVE_OK ? give(saveWorld(world->state, originOf(world->program)), form, buffer, capacity, size)
                              : status;
}

static_assert(static_cast<int>(runtime::save::Carry::restarted) == NERVE_RESTARTED &&
              runtime::save::Report::shared == NERVE_NO_ENTITY);

NerveAgent handleOf(const runtime::Agent* agent) {
    return agent ? NerveAgent{agent->index, agent->generation} : NerveAgent{};
}

// It has no node, so the runtime has no way to call it.
void abortOrphan(const NerveWorld& world, const runtime::save::Orphan& orphan,
                 const NerveWorld::Binding<NerveActionFn>& binding, NerveAction action, const std::string& name) {
    NerveValue reason{};
    const NerveActionCall call{.agent = handleOf(world.state.population.withEntity(orphan.entity)),
                               .entity = orphan.entity,
                               .action = action,
                               .name = name.c_str(),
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
    api::Arguments arguments;
    const NerveQueryCall call{.agent = handleOf(world.state.population.withEntity(question.entity)),
                              .entity = question.entity,
                              .query = {question.query + 1},
                              .name = signature.name.c_str(),
                              .arguments = arguments.data(),
                              .argument_count = api::unpack(signature, question.arguments.data(), arguments.data()),
                              .phase = NERVE_ABORT,
                              .ticket = question.ticket};
    if (binding.function)
        binding.function(binding.user, &call);
}

// The aborts come first, as an old node's number may be a new one's.
void callBack(NerveWorld& world, const Restored& restored, const NerveRestoreOptions& options, bool isNewProgram) {
    // It hears of the state that comes of all this.
    api::Tap* const tap = std::exchange(world.tap, nullptr);
    for (const runtime::save::Orphan& orphan : restored.orphans)
        abortOrphan(world, orphan, world.actions[orphan.action], {orphan.action + 1},
                    world.program->compiled.schema.actions[orphan.action].name);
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
    world.tap = tap;
    if (tap)
        tap->replaced(restored.agent, isNewProgram);
}

NerveStatus refusalOf(const Restored& restored, NerveError* error) {
    return restored.outcome == Restored::damaged
               ? api::fail(NERVE_ERROR_INVALID, restored.message, error)
               : api::fail(NERVE_ERROR_MEMORY, nerve_status_text(NERVE_ERROR_MEMORY), error);
}

template <class Binding>
bool bindByName(const runtime::HostArray<Binding>& old, const std::vector<expr::Signature>& oldNames,
                runtime::HostArray<Binding>& fresh, const std::vector<expr::Signature>& names) {
    if (!api::makeBindings(fresh, names.size()))
        return false;
    for (std::size_t i = 0; i < names.size(); ++i)
        if (const int before = indexOfNamed(oldNames, names[i].name); before >= 0)
            fresh[i] = old[before];
    return true;
}

// A restore cannot name these.
std::vector<runtime::save::Orphan> runningWithoutDeclaration(const NerveWorld& world, const runtime::Schema& next) {
    std::vector<runtime::save::Orphan> found;
    for (const runtime::Population::Entry& entry : world.state.population.byEntity())
        for (const runtime::save::Orphan& running : runningActions(world.state, world.state.population[entry.index]))
            if (!findNamed(next.actions, world.program->compiled.schema.actions[running.action].name))
                found.push_back(running);
    return found;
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
    const Restored restored = (agent ? runtime::restoreAgent : runtime::restoreWorld)(world->state, {json, size},
                                                                                      originOf(world->program), wishes);
    if (restored.outcome != Restored::done)
        return refusalOf(restored, error);
    if (agent)
        *agent = handleOf(restored.agent);
    callBack(*world, restored, options, false);
    return api::fail(NERVE_OK, {}, error);
}

} // namespace

NerveStatus nerve_agent_save(NerveWorld* world, NerveAgent agent, char* buffer, size_t capacity, size_t* size) {
    return giveAgent(world, agent, Form::text, buffer, capacity, size);
}

NerveStatus nerve_world_save(NerveWorld* world, char* buffer, size_t capacity, size_t* size) {
    return giveWorld(world, Form::text, buffer, capacity, size);
}

NerveStatus nerve_agent_save_bytes(NerveWorld* world, NerveAgent agent, void* buffer, size_t capacity, size_t* size) {
    return giveAgent(world, agent, Form::bytes, buffer, capacity, size);
}

NerveStatus nerve_world_save_bytes(NerveWorld* world, void* buffer, size_t capacity, size_t* size) {
    return giveWorld(world, Form::bytes, buffer, capacity, size);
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

NerveStatus nerve_world_reload(NerveWorld* world, const NerveProgram* program, const NerveRestoreOptions* options,
                               NerveError* error) {
    if (const NerveStatus status = program ? admit(world, Access::change) : NERVE_ERROR_ARGUMENT; status != NERVE_OK)
        return api::fail(status, nerve_status_text(status), error);
    if (program->source.name != world->program->source.name)
        return api::fail(NERVE_ERROR_INVALID,
                         "the world runs the project " + quote(world->program->source.name) + ", not " +
                             quote(program->source.name),
                         error);
    const api::CallingOut calling(*world);
    const runtime::Schema& old = world->program->compiled.schema;
    const runtime::Schema& next = program->compiled.schema;
    decltype(world->actions) actions(world->state.allocator);
    decltype(world->queries) queries(world->state.allocator);
    if (!bindByName(world->actions, old.actions, actions, next.actions) ||
        !bindByName(world->queries, old.scope.queries, queries, next.scope.queries))
        return refusalOf({Restored::outOfMemory}, error);
    const std::vector<runtime::save::Orphan> undeclared = runningWithoutDeclaration(*world, next);
    const NerveRestoreOptions given = options ? *options : NerveRestoreOptions{};
    const Restored restored = reloadWorld(world->state, originOf(world->program), program->compiled, originOf(program),
                                          given.report != nullptr);
    if (restored.outcome != Restored::done)
        return refusalOf(restored, error);
    world->program = program;
    world->actions.swap(actions);
    world->queries.swap(queries);
    for (const runtime::save::Orphan& orphan : undeclared)
        abortOrphan(*world, orphan, actions[orphan.action], {}, old.actions[orphan.action].name);
    callBack(*world, restored, given, true);
    return api::fail(NERVE_OK, {}, error);
}
