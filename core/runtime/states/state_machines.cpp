// State machines. A machine's state is its current child + 1, and it does the work of its states and transitions.
#include "core/runtime/families.h"
#include "core/runtime/thought.h"
#include <utility>

namespace nerve::runtime {
namespace {

enum TransitionSetting { toSetting, whenSetting, eventSetting, afterSetting };
enum After : std::uint32_t { anyTime, afterSuccess, afterFailure, afterEnd };
enum Ends : std::uint32_t { endsNot, endsInSuccess };

const Node* childInRole(const Thought& thought, const Node& node, Role role) {
    // From the end, where all but the transitions are.
    for (std::uint32_t i = node.childCount; i > 0 && thought.child(node, i - 1).role != Role::transition; --i)
        if (thought.child(node, i - 1).role == role)
            return &thought.child(node, i - 1);
    return nullptr;
}

void runHook(Thought& thought, const Node& state, Role role) {
    if (const Node* hook = childInRole(thought, state, role)) {
        // It has this one chance, so it runs even if the turn is over.
        const bool wasOver = thought.isTurnOver();
        thought.setTurnOver(false);
        const bool wasInHook = std::exchange(thought.inHook, true);
        const Result result = thought.tick(thought.child(*hook, 0));
        thought.inHook = wasInHook;
        thought.setTurnOver(wasOver || thought.isTurnOver());
        thought.abortChildren(*hook);
        thought.report(*hook, result == Result::running ? Result::success : result);
    }
}

void runExitHook(Thought& thought, const Node& state) {
    runHook(thought, state, Role::exitHook);
}

// `ended` is what the state's behaviour gave, or `running` before it is ticked.
bool applies(Thought& thought, const Node& transition, Result ended) {
    const std::uint32_t after = thought.setting(transition, afterSetting).index;
    const bool due = ended == Result::running
                         ? after == anyTime
                         : after == afterEnd || (after == afterSuccess && ended == Result::success) ||
                               (after == afterFailure && ended == Result::failure);
    if (!due)
        return false;
    const NodeSetting& event = thought.setting(transition, eventSetting);
    const bool holds =
        (!event.given || thought.cells[thought.schema.events[event.index].arrived].isTrue()) &&
        (!thought.setting(transition, whenSetting).given || thought.evaluate(transition, whenSetting).isTrue());
    return thought.report(transition, holds ? Result::success : Result::failure) == Result::success;
}

// The machine's result: `running` unless the state ends it.
Result enter(Thought& thought, const Node& machine, std::uint32_t index) {
    const Node& state = thought.child(machine, index);
    thought.state(machine) = static_cast<NodeState>(index + 1);
    thought.state(state) = 1;
    thought.announce(state);
    runHook(thought, state, Role::enterHook);
    const std::uint32_t ends = thought.setting(state, 0).index;
    if (ends == endsNot)
        return Result::running;
    thought.abort(state);
    return thought.finish(machine, thought.report(state, ends == endsInSuccess ? Result::success : Result::failure));
}

Result followTransition(Thought& thought, const Node& machine, Result ended) {
    const std::uint32_t current = thought.state(machine) - 1U;
    const Node& state = thought.child(machine, current);
    for (const Node* owner : {&machine, &state}) {
        for (std::uint32_t i = 0; i < owner->childCount && thought.child(*owner, i).role == Role::transition; ++i) {
            const Node& transition = thought.child(*owner, i);
            const std::uint32_t target = thought.setting(transition, toSetting).index;
            if (!applies(thought, transition, ended))
                continue;
            // One from any state holds the machine in its target, instead of restarting that or letting a later one
            // win.
            if (owner == &machine && target == current)
                return Result::running;
            thought.abort(state);
            return enter(thought, machine, target);
        }
    }
    return Result::running;
}

// At most one transition is taken before the state's behaviour and one after it, so no cycle can spin within a tick.
Result tickMachine(Thought& thought, const Node& machine) {
    Result result = Result::running;
    if (thought.state(machine) == 0) {
        // The branch that it takes over from has its exit before this has its enter.
        thought.settleTakeovers();
        std::uint32_t first = 0;
        while (thought.child(machine, first).role != Role::state)
            ++first;
        result = enter(thought, machine, first);
    }
    if (result == Result::running && !thought.isTurnOver())
        result = followTransition(thought, machine, Result::running);
    if (result != Result::running)
        return result;
    if (const Node* behaviour =
            childInRole(thought, thought.child(machine, thought.state(machine) - 1U), Role::behaviour))
        if (const Result ended = thought.tick(*behaviour); ended != Result::running)
            result = followTransition(thought, machine, ended);
    if (result == Result::running)
        thought.report(thought.child(machine, thought.state(machine) - 1U), result);
    return result;
}

} // namespace

Family stateMachines() {
    static constexpr NamedBehaviour family[] = {
        {"state_machine", {.tick = tickMachine, .running = Running::child}},
        {"state", {nullptr, runExitHook}},
    };
    return family;
}

} // namespace nerve::runtime
