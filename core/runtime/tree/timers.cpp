// Nodes that go by the host's time. Their memory is when they started, or for a cooldown when it did.
#include "core/runtime/families.h"
#include "core/runtime/thought.h"

namespace nerve::runtime {
namespace {

void noteTime(Thought& thought, const Node& node) {
    thought.memory(node) = expr::numberCell(thought.now());
}

// False if no time was noted, or the duration is absent.
bool isWithinDuration(Thought& thought, const Node& node) {
    return thought.now() - thought.memory(node).number() < thought.number(node, 0);
}

bool isStillWaiting(Thought& thought, const Node& node) {
    if (thought.state(node) == 0)
        noteTime(thought, node);
    return isWithinDuration(thought, node);
}

Result tickWait(Thought& thought, const Node& node) {
    return thought.finish(node, isStillWaiting(thought, node) ? Result::running : Result::success);
}

Result tickDelay(Thought& thought, const Node& node) {
    if (thought.state(thought.child(node, 0)) == 0 && isStillWaiting(thought, node))
        return thought.finish(node, Result::running);
    return thought.passOn(node);
}

Result tickTimeout(Thought& thought, const Node& node) {
    if (isStillWaiting(thought, node) || !(thought.number(node, 0) > 0))
        return thought.passOn(node);
    thought.abortChildren(node);
    return thought.finish(node, Result::failure);
}

Result tickCooldown(Thought& thought, const Node& node) {
    if (thought.state(node) == 0 && isWithinDuration(thought, node))
        return Result::failure;
    const Result result = thought.passOn(node);
    if (result == Result::success)
        noteTime(thought, node);
    return result;
}

} // namespace

Family timers() {
    static constexpr Memory since[] = {{"since"}};
    static constexpr NamedBehaviour family[] = {
        {"wait", {tickWait, nullptr, since}},
        {"delay", {tickDelay, nullptr, since}},
        {"timeout", {tickTimeout, nullptr, since}},
        {"cooldown", {tickCooldown, noteTime, since}},
    };
    return family;
}

} // namespace nerve::runtime
