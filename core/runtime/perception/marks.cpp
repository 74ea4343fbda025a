// Notes something on one of the agent's own props.
#include "core/runtime/families.h"
#include "core/runtime/perception/props.h"

namespace nerve::runtime {
namespace {

enum MarkSetting { markSetting, targetSetting, valueSetting };

Result tickMark(Thought& thought, const Node& node) {
    expr::Cell* const prop = findProp(thought.agent, thought.evaluate(node, targetSetting).bits);
    if (!prop)
        return Result::failure;
    const Formula& mark = thought.schema.marks[thought.setting(node, markSetting).index];
    std::copy_n(thought.machine.evaluate(thought.setting(node, valueSetting).expression), mark.width, prop + mark.cell);
    return Result::success;
}

} // namespace

Family marks() {
    static constexpr NamedBehaviour family[] = {{"mark", {tickMark}}};
    return family;
}

} // namespace nerve::runtime
