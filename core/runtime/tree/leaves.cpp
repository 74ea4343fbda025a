// Conditions and actions.
#include "core/runtime/thought.h"
#include "core/runtime/tree/tree.h"

#include <algorithm>

namespace nerve::runtime {
namespace {

enum ActionSetting { actionSetting, argumentsSetting };

} // namespace

Result tickCondition(Thought& thought, const Node& node) {
    return thought.evaluate(thought.setting(node, 0).expression).isTrue() ? Result::success : Result::failure;
}

Result tickAction(Thought& thought, const Node& node) {
    const bool starting = thought.state(node) == 0;
    if (starting)
        thought.settleTakeovers();

    const std::uint32_t action = thought.setting(node, actionSetting).index;
    std::array<expr::Cell, maxArguments * 3> arguments;
    expr::Cell* packed = arguments.data();
    std::uint32_t next = thought.setting(node, argumentsSetting).index;
    for (const expr::Argument& parameter : thought.schema.actions[action].parameters)
        packed = std::copy_n(thought.machine.evaluate(thought.brain.arguments[next++]), parameter.type.width(), packed);

    const ActionPhase phase = starting ? ActionPhase::start : ActionPhase::update;
    return thought.finish(node,
                          thought.host.act(thought.agent, phase, action, thought.indexOf(node), arguments.data()));
}

void abortAction(Thought& thought, const Node& node) {
    const std::uint32_t action = thought.setting(node, actionSetting).index;
    thought.host.act(thought.agent, ActionPhase::abort, action, thought.indexOf(node), nullptr);
}

} // namespace nerve::runtime
