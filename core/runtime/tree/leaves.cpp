// Leaves that need nothing of the host.
#include "core/runtime/families.h"
#include "core/runtime/thought.h"
#include "core/runtime/tree/guard.h"

#include <utility>

namespace nerve::runtime {
namespace {

enum ConditionSetting { testSetting, negateSetting };
enum EventSetting { eventSetting, argumentsSetting, audienceSetting };

template <Result result>
Result give(Thought& /*thought*/, const Node& /*node*/) {
    return result;
}

Result tickCondition(Thought& thought, const Node& node) {
    const bool negated = thought.setting(node, negateSetting).index != 0;
    return thought.evaluate(node, testSetting).isTrue() != negated ? Result::success : Result::failure;
}

void prepareCondition(Brain& brain, Node& node) {
    if (brain.settings[node.firstSetting + negateSetting].index == 0)
        gateBy(brain, node, brain.settings[node.firstSetting + testSetting].expression);
}

Result tickSet(Thought& thought, const Node& node) {
    thought.assign(thought.setting(node, 0).range());
    return Result::success;
}

Result tickEmit(Thought& thought, const Node& node) {
    const NodeSetting& arguments = thought.setting(node, argumentsSetting);
    const EventPlace& event = thought.schema.events[thought.setting(node, eventSetting).index];
    thought.pack(arguments, event.signature, &thought.memory(node, 0) + 1);
    thought.memory(node, 0) = expr::boolCell(true);
    thought.posted = true;
    if (thought.host.listing)
        thought.host.list({true, thought.setting(node, eventSetting).index, node.state, &thought.memory(node, 0) + 1});
    return Result::success;
}

// Its memory is an entry of the outbox.
void prepareEmit(Brain& brain, Node& node) {
    const NodeSetting* settings = &brain.settings[node.firstSetting];
    const std::uint32_t width = settings[eventSetting].count;
    node.memory = std::exchange(brain.cellCount, brain.cellCount + 1 + width);
    brain.outbox.push_back(
        {node.memory, width, 0, settings[eventSetting].index, static_cast<Audience>(settings[audienceSetting].index)});
}

// Its memory is the tick at which it last succeeded, so that in a loop one arrival counts once.
Result tickWaitForEvent(Thought& thought, const Node& node) {
    const EventPlace& event = thought.schema.events[thought.setting(node, eventSetting).index];
    const expr::Cell tick = thought.cells[tickCountCell];
    const bool isNews = thought.cells[event.arrived].isTrue() && std::exchange(thought.memory(node), tick) != tick;
    return thought.finish(node, isNews ? Result::success : Result::running);
}

} // namespace

Family leaves() {
    static constexpr Memory counted[] = {{"counted_at_tick", Memory::integer}};
    static constexpr NamedBehaviour family[] = {
        {"condition", {.tick = tickCondition, .prepare = prepareCondition, .onlyLooks = true}},
        {"succeed", {.tick = give<Result::success>, .onlyLooks = true}},
        {"fail", {.tick = give<Result::failure>, .onlyLooks = true}},
        {"placeholder", {.tick = give<Result::failure>, .onlyLooks = true}},
        {"set", {tickSet}},
        {"emit", {.tick = tickEmit, .prepare = prepareEmit}},
        {"wait_for_event", {.tick = tickWaitForEvent, .memory = counted, .onlyLooks = true}},
    };
    return family;
}

} // namespace nerve::runtime
