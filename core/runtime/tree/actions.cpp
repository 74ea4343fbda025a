// Actions: calls of the host, or of a stand-in.
#include "core/runtime/families.h"
#include "core/runtime/tree/wind_down.h"
#include <utility>

namespace nerve::runtime {
namespace {

enum ActionSetting { actionSetting, argumentsSetting, outputsSetting, whenBusySetting };
constexpr std::uint32_t failsWhenBusy = 1;

constexpr Memory actionMemory[] = {{"ends_at"}, {"winding_down", Memory::flag}};

Result standIn(Thought& thought, const Node& node, std::uint32_t action, const expr::Cell* arguments,
               ActionTerms& terms) {
    const std::optional<StandIn>& script = thought.brain.actionStandIns[action];
    if (!script)
        return thought.host.listing ? Result::success : Result::failure;
    std::copy_n(arguments, thought.schema.actions[action].width(), thought.machine.parameters());
    if (thought.state(node) == 0)
        thought.memory(node) = expr::numberCell(thought.now() + thought.evaluate(script->duration).number());
    if (thought.now() < thought.memory(node).number())
        return Result::running;
    if (!thought.evaluate(script->succeeds).isTrue()) {
        terms.reason = thought.evaluate(script->reason);
        return Result::failure;
    }
    thought.assign(script->effects);
    return Result::success;
}

// What is being taken over is about to give its channels up.
bool isBusy(const Thought& thought, std::uint64_t channels, bool countingTakeovers) {
    const Brain& brain = thought.brain;
    for (const std::uint32_t index : brain.channelActions) {
        const Node& other = brain.nodes[index];
        if ((thought.schema.actionTraits[actionOf(brain, other)].channels & channels) != 0 &&
            (thought.state(other) == 1 || isWindingDown(brain, thought.schema, thought.cells, other)) &&
            (countingTakeovers || !thought.isBeingTakenOver(other)))
            return true;
    }
    return false;
}

// Aborts what the action takes over from. Gives the node's result if the action cannot start at this tick.
std::optional<Result> clearTheWay(Thought& thought, const Node& node) {
    const std::uint64_t channels = thought.schema.actionTraits[actionOf(thought.brain, node)].channels;
    if (channels != 0 && isBusy(thought, channels, false))
        return thought.setting(node, whenBusySetting).index == failsWhenBusy ? Result::failure : Result::running;
    thought.settleTakeovers(channels != 0);
    // The exit of that branch may have ended the turn, or may not be over.
    if (thought.isTurnOver() ||
        (thought.isWindingDown() && (mustWait(thought, node) || isBusy(thought, channels, true))))
        return Result::running;
    return std::nullopt;
}

Result tickAction(Thought& thought, const Node& node) {
    const ActionPhase phase = thought.state(node) == 0 ? ActionPhase::start : ActionPhase::update;
    if (phase == ActionPhase::start) {
        if (const std::optional<Result> hindered = clearTheWay(thought, node))
            return *hindered;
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

    ActionTerms terms;
    Result result = thought.host.act(thought.agent, phase, action, node.state, arguments.data(),
                                     thought.machine.parameters(), &terms);
    if (result == Result::skipped) {
        result = standIn(thought, node, action, arguments.data(), terms);
    } else if (result != Result::running) {
        for (std::uint32_t i = 0; i < settings[outputsSetting].count; ++i) {
            const Assignment& output = thought.brain.assignments[settings[outputsSetting].index + i];
            if (const expr::Cell* value = thought.machine.evaluate(output.value); value->exists())
                thought.assign(output, value);
        }
    }
    if (result == Result::failure && thought.schema.failureReasonCell != nowhere)
        thought.cells[thought.schema.failureReasonCell] = terms.reason;
    if (thought.traced || thought.host.listing) [[unlikely]]
        reportCall(thought, node, phase, arguments.data(), result);
    if (result == Result::success && thought.schema.actionTraits[action].endsTurn) {
        thought.setTurnOver(true);
        return thought.finish(node, Result::running, endedTurn);
    }
    return thought.finish(node, result);
}

void abortAction(Thought& thought, const Node& node) {
    windDown(thought, node, ActionPhase::abort);
}

void enlistAction(const Schema& schema, Brain& brain, Node& node) {
    const std::uint32_t action = actionOf(brain, node);
    const ActionTraits& traits = schema.actionTraits[action];
    if (traits.channels != 0)
        brain.channelActions.push_back(brain.indexOf(node));
    if (traits.slowAbort)
        brain.slowActions.push_back(brain.indexOf(node));
    const std::uint32_t cells = traits.slowAbort ? 2 : brain.actionStandIns[action] ? 1 : 0;
    node.memory = std::exchange(brain.cellCount, brain.cellCount + cells);
    brain.sourceOf(node).memory = std::span(actionMemory).first(cells);
}

} // namespace

Family actions() {
    static constexpr NamedBehaviour family[] = {
        {"action", {.tick = tickAction, .abort = abortAction, .running = Running::action, .enlist = enlistAction}},
    };
    return family;
}

} // namespace nerve::runtime
