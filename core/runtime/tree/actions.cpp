// Actions: calls of the host, or of a stand-in.
#include "core/runtime/families.h"
#include "core/runtime/thought.h"

namespace nerve::runtime {
namespace {

enum ActionSetting { actionSetting, argumentsSetting, outputsSetting };

constexpr Memory standInMemory[] = {{"ends_at"}};

void reportCall(Thought& thought, const Node& node, ActionPhase phase, const expr::Cell* arguments, Result result) {
    const std::uint32_t action = thought.setting(node, actionSetting).index;
    if (thought.host.listing)
        thought.host.list({false, action, node.state, arguments, phase, result});
    if (!thought.traced)
        return;
    const std::string& name = thought.schema.actions[action].name;
    thought.host.trace(thought.agent, {.kind = TraceEvent::Kind::acted,
                                       .node = thought.indexOf(node),
                                       .result = result,
                                       .name = name.c_str(),
                                       .phase = phase});
}

Result standIn(Thought& thought, const Node& node, std::uint32_t action, const expr::Cell* arguments) {
    const std::optional<StandIn>& script = thought.brain.actionStandIns[action];
    if (!script)
        return thought.host.listing ? Result::success : Result::failure;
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
    if (phase == ActionPhase::start) {
        thought.settleTakeovers();
        // The exit of the branch that it took over from may have ended the turn.
        if (thought.isTurnOver())
            return Result::running;
    } else if (thought.state(node) == endedTurn) {
        return thought.finish(node, Result::success);
    }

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
    if (thought.traced || thought.host.listing) [[unlikely]]
        reportCall(thought, node, phase, arguments.data(), result);
    if (result == Result::success && thought.schema.endsTurn[action]) {
        thought.setTurnOver(true);
        return thought.finish(node, Result::running, endedTurn);
    }
    return thought.finish(node, result);
}

void abortAction(Thought& thought, const Node& node) {
    thought.host.act(thought.agent, ActionPhase::abort, thought.setting(node, actionSetting).index, node.state, nullptr,
                     nullptr);
    if (thought.traced || thought.host.listing)
        reportCall(thought, node, ActionPhase::abort, nullptr, Result::success);
}

void prepareAction(Brain& brain, Node& node) {
    if (!brain.actionStandIns[actionOf(brain, node)])
        return;
    node.memory = brain.cellCount++;
    brain.sourceOf(node).memory = standInMemory;
}

} // namespace

Family actions() {
    static constexpr NamedBehaviour family[] = {
        {"action", {.tick = tickAction, .abort = abortAction, .prepare = prepareAction, .running = Running::action}},
    };
    return family;
}

} // namespace nerve::runtime
