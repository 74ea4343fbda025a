// Actions: calls of the host, or of a stand-in.
#include "core/runtime/families.h"
#include "core/runtime/thought.h"

namespace nerve::runtime {
namespace {

enum ActionSetting { actionSetting, argumentsSetting, outputsSetting };

void traceCall(Thought& thought, const Node& node, ActionPhase phase, Result result) {
    const std::string& name = thought.schema.actions[thought.setting(node, actionSetting).index].name;
    thought.host.trace(thought.agent, {.kind = TraceEvent::Kind::acted,
                                       .node = thought.indexOf(node),
                                       .result = result,
                                       .name = name.c_str(),
                                       .phase = phase});
}

// The node's memory is the time at which it ends.
Result standIn(Thought& thought, const Node& node, std::uint32_t action, const expr::Cell* arguments) {
    const std::optional<StandIn>& script = thought.brain.actionStandIns[action];
    if (!script)
        return Result::failure;
    std::copy_n(arguments, thought.schema.actions[action].width(), thought.machine.parameters());
    if (thought.state(node) == 0)
        thought.memory(node) = expr::numberCell(thought.now() + thought.evaluate(script->duration).number());
    if (thought.now() < thought.memory(node).number())
        return Result::running;
    if (!thought.evaluate(script->succeeds).isTrue())
        return Result::failure;
    thought.assign(script->effects);
    return Result::success;
}

Result tickAction(Thought& thought, const Node& node) {
    const ActionPhase phase = thought.state(node) == 0 ? ActionPhase::start : ActionPhase::update;
    if (phase == ActionPhase::start)
        thought.settleTakeovers();

    const NodeSetting* const settings = &thought.setting(node, 0);
    const std::uint32_t action = settings[actionSetting].index;
    std::array<expr::Cell, maxArguments * 3> arguments;
    expr::Cell* packed = arguments.data();
    for (std::uint32_t i = 0; i < settings[argumentsSetting].count; ++i)
        packed = std::copy_n(thought.machine.evaluate(thought.brain.arguments[settings[argumentsSetting].index + i]),
                             thought.schema.actions[action].parameters[i].type.width(), packed);

    Result result =
        thought.host.act(thought.agent, phase, action, node.state, arguments.data(), thought.machine.parameters());
    if (result == Result::skipped) {
        result = standIn(thought, node, action, arguments.data());
    } else if (result != Result::running) {
        for (std::uint32_t i = 0; i < settings[outputsSetting].count; ++i) {
            const Assignment& output = thought.brain.assignments[settings[outputsSetting].index + i];
            if (const expr::Cell* value = thought.machine.evaluate(output.value); value->exists())
                thought.assign(output, value);
        }
    }
    if (thought.traced) [[unlikely]]
        traceCall(thought, node, phase, result);
    return thought.finish(node, result);
}

void abortAction(Thought& thought, const Node& node) {
    thought.host.act(thought.agent, ActionPhase::abort, thought.setting(node, actionSetting).index, node.state, nullptr,
                     nullptr);
    if (thought.traced)
        traceCall(thought, node, ActionPhase::abort, Result::success);
}

void prepareAction(Brain& brain, Node& node) {
    if (brain.actionStandIns[brain.settings[node.firstSetting + actionSetting].index])
        node.memory = brain.cellCount++;
}

} // namespace

Family actions() {
    static constexpr NamedBehaviour family[] = {
        {"action", {.tick = tickAction, .abort = abortAction, .prepare = prepareAction}},
    };
    return family;
}

} // namespace nerve::runtime
