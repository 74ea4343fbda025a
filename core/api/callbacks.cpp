// The way out to the game: actions, queries, traces and a turn's events.
#include "core/api/objects.h"
#include "core/api/values.h"

#include <cstring>

using namespace nerve;
using api::Access;
using api::Arguments;
using api::unpack;

namespace {

static_assert(static_cast<int>(runtime::Result::failure) == NERVE_FAILURE &&
              static_cast<int>(runtime::Result::skipped) == NERVE_SKIPPED &&
              static_cast<int>(runtime::ActionPhase::windDown) == NERVE_WIND_DOWN &&
              runtime::maxArguments == NERVE_MAX_ARGUMENTS &&
              static_cast<int>(runtime::TraceEvent::Kind::entered) == NERVE_TRACE_ENTERED);

template <class Function, class Handle>
NerveStatus bind(NerveWorld* world, runtime::HostArray<NerveWorld::Binding<Function>> NerveWorld::*list, Handle handle,
                 Function function, void* user, api::Call call) {
    if (const NerveStatus status = admit(world, Access::change); status != NERVE_OK)
        return status;
    auto* const binding = api::itemOf(world->*list, handle);
    if (binding)
        *binding = {function, user};
    return tapped(world, binding ? NERVE_OK : NERVE_ERROR_ARGUMENT, call, NERVE_NO_ENTITY, handle.id, function ? 1 : 0);
}

} // namespace

runtime::Result NerveWorld::act(const runtime::Agent& agent, runtime::ActionPhase actionPhase, std::uint32_t action,
                                std::uint32_t node, const expr::Cell* arguments, expr::Cell* outputs,
                                runtime::ActionTerms* terms) {
    const Binding<NerveActionFn>& binding = actions[action];
    if (!binding.function)
        return runtime::Result::skipped;
    const expr::Signature& signature = program->compiled.schema.actions[action];
    Arguments values;
    Arguments results;
    const std::size_t outputCount = outputs ? signature.outputs.size() : 0;
    std::fill_n(results.begin(), outputCount, NerveValue{});
    NerveValue reason{};
    const bool isEnding = actionPhase == runtime::ActionPhase::abort || actionPhase == runtime::ActionPhase::windDown;
    const NerveActionCall call{{agent.index, agent.generation},
                               agent.entity(),
                               {action + 1},
                               signature.name.c_str(),
                               static_cast<NervePhase>(actionPhase),
                               node,
                               values.data(),
                               arguments ? unpack(signature, arguments, values.data()) : 0,
                               results.data(),
                               outputCount,
                               &reason,
                               isEnding && !(terms && terms->mayWindDown)};
    const NerveResult result = binding.function(binding.user, &call);
    if (tap) [[unlikely]]
        tap->acted(agent, call, result);
    for (std::size_t i = 0; i < outputCount; outputs += signature.outputs[i++].type.width())
        api::toCells(program->compiled.schema.scope, signature.outputs[i].type, results[i], outputs);
    if (const runtime::Schema& schema = program->compiled.schema;
        reason.type != NERVE_ABSENT && terms && schema.reasonEnumeration != runtime::nowhere)
        api::toCells(schema.scope, {expr::Type::enumeration, schema.reasonEnumeration}, reason, &terms->reason);
    return result == NERVE_SUCCESS || result == NERVE_RUNNING ? static_cast<runtime::Result>(result)
                                                              : runtime::Result::failure;
}

bool NerveWorld::answer(const runtime::Agent& agent, std::uint32_t query, const expr::Cell* arguments,
                        expr::Cell* answer, runtime::Asking& asking) {
    const Binding<NerveQueryFn>& binding = queries[query];
    if (!binding.function)
        return false;
    const expr::Scope& scope = program->compiled.schema.scope;
    const expr::Signature& signature = scope.queries[query];
    Arguments values;
    std::optional<NervePlaceList> places;
    if (asking.places)
        places.emplace(NervePlaceList{scope, *asking.places, agent, tap});
    const NerveQueryCall call{{agent.index, agent.generation},
                              agent.entity(),
                              {query + 1},
                              signature.name.c_str(),
                              values.data(),
                              unpack(signature, arguments, values.data()),
                              static_cast<NervePhase>(asking.phase),
                              signature.isSlow ? asking.ticket : 0,
                              places ? &*places : nullptr};
    const NerveValue given = binding.function(binding.user, &call);
    if (tap) [[unlikely]]
        tap->answered(agent, call, given);
    asking.pending = signature.isSlow && given.type == NERVE_PENDING;
    api::toCells(scope, signature.result, given, answer);
    return true;
}

void NerveWorld::trace(const runtime::Agent& agent, const runtime::TraceEvent& event) {
    if (!tracer.function)
        return;
    using Kind = runtime::TraceEvent::Kind;
    // Compilers clear or copy so much with a string instruction, which takes longer to start than the rest to run.
    static const NerveTraceEvent blank{.graph = "", .node = "", .site = NERVE_NO_SITE};
    constexpr std::size_t half = sizeof blank / 2;
    NerveTraceEvent out;
    for (const std::size_t from : {std::size_t{0}, half})
        std::memcpy(reinterpret_cast<char*>(&out) + from, reinterpret_cast<const char*>(&blank) + from, half);
    out.kind = static_cast<NerveTraceKind>(event.kind);
    out.agent = {agent.index, agent.generation};
    out.entity = agent.entity();
    out.result = static_cast<NerveResult>(event.result);
    out.name = event.name;
    out.phase = static_cast<NervePhase>(event.phase);
    out.row = static_cast<std::int32_t>(event.row);
    if (event.kind != Kind::asked && event.kind != Kind::assessed) {
        const runtime::NodeSource& source = agent.brain->sources[event.node];
        out.graph = source.graph.c_str();
        out.node = source.id.c_str();
        out.site = event.node;
    }
    if (event.kind == Kind::appraised) {
        out.base = api::toValue({expr::Type::number}, &event.numbers[0]);
        out.multiplier = api::toValue({expr::Type::number}, &event.numbers[1]);
    } else if (event.kind == Kind::scored || event.kind == Kind::chosen) {
        out.utility = event.numbers[0].number();
        out.vetoed = event.numbers[1].isTrue();
        out.reasoner = agent.brain->sources[event.reasoner].id.c_str();
    }
    if (event.numbers[2].exists())
        out.priority = api::toValue({expr::Type::number}, &event.numbers[2]);
    if (event.label.exists())
        out.label = api::toValue(event.labelType, &event.label);
    Arguments values;
    if (event.arguments) {
        const std::uint32_t action = actionOf(*agent.brain, agent.brain->nodes[event.node]);
        out.arguments = values.data();
        out.argument_count = unpack(program->compiled.schema.actions[action], event.arguments, values.data());
    }
    tracer.function(tracer.user, &out);
}

void NerveWorld::list(const runtime::Deed& deed) {
    if (turnEvents++ >= turn.size())
        return;
    const runtime::Schema& schema = program->compiled.schema;
    const expr::Signature& signature = deed.isEvent ? schema.events[deed.index].signature : schema.actions[deed.index];
    NerveTurnEvent& out = turn[turnEvents - 1];
    out = {.name = signature.name.c_str(),
           .action = {deed.isEvent ? 0 : deed.index + 1},
           .event = {deed.isEvent ? deed.index + 1 : 0},
           .node = deed.node,
           .phase = static_cast<NervePhase>(deed.phase),
           .result = static_cast<NerveResult>(deed.result)};
    if (deed.arguments)
        out.argument_count = unpack(signature, deed.arguments, out.arguments);
}

NerveStatus nerve_bind_action(NerveWorld* world, NerveAction action, NerveActionFn function, void* user) {
    return bind(world, &NerveWorld::actions, action, function, user, api::Call::bindAction);
}

NerveStatus nerve_bind_query(NerveWorld* world, NerveQuery query, NerveQueryFn function, void* user) {
    return bind(world, &NerveWorld::queries, query, function, user, api::Call::bindQuery);
}

NerveStatus nerve_bind_trace(NerveWorld* world, NerveTraceFn function, void* user) {
    const NerveStatus status = admit(world, Access::change);
    if (status == NERVE_OK)
        world->tracer = {function, user};
    return status;
}

NerveStatus nerve_trace_agent(NerveWorld* world, NerveAgent agent, bool traced) {
    return withAgent(world, agent, Access::change, [&](runtime::Agent& found) {
        found.traced = traced;
        return NERVE_OK;
    });
}

NerveStatus nerve_trace_entries(NerveWorld* world, bool traced) {
    const NerveStatus status = admit(world, Access::change);
    if (status == NERVE_OK)
        world->tracesEntries = traced;
    return status;
}
