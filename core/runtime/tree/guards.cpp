// Nodes that decide whether their child may run.
#include "core/runtime/families.h"
#include "core/runtime/thought.h"
#include "core/runtime/tree/guard.h"

namespace nerve::runtime {
namespace {

enum GuardSetting { guardSetting, abortsSetting };
enum Aborts : std::uint32_t { abortsSelf = 1, abortsLowerBranches = 2 };
enum PreconditionSetting { testSetting, otherwiseSetting, recheckSetting };

Result refuse(Thought& thought, const Node& node, Result result) {
    thought.abortChildren(node);
    return thought.finish(node, result);
}

// Its memory is what the guard last gave.
Result tickGuard(Thought& thought, const Node& node) {
    if (thought.state(node) == 0 || (thought.setting(node, abortsSetting).index & abortsSelf) != 0) {
        const bool open = thought.evaluate(node, guardSetting).isTrue();
        if (abortsLower(thought.brain, node))
            thought.memory(node) = expr::boolCell(open);
        if (!open)
            return thought.report(node, refuse(thought, node, Result::failure));
    }
    return thought.passOn(node);
}

void prepareGuard(Brain& brain, Node& node) {
    node.quiet = true;
    if (!abortsLower(brain, node))
        gateBy(brain, node, brain.settings[node.firstSetting + guardSetting].expression);
}

Result tickPrecondition(Thought& thought, const Node& node) {
    constexpr Result results[] = {Result::failure, Result::success, Result::skipped, Result::running};
    const bool asks = thought.state(thought.child(node, 0)) == 0 || thought.setting(node, recheckSetting).index != 0;
    if (asks && !thought.evaluate(node, testSetting).isTrue())
        return refuse(thought, node, results[thought.setting(node, otherwiseSetting).index]);
    return thought.passOn(node);
}

Result tickLock(Thought& thought, const Node& node) {
    return thought.evaluate(node, 0).isTrue() ? thought.passOn(node) : refuse(thought, node, Result::failure);
}

Result tickChance(Thought& thought, const Node& node) {
    return thought.state(node) != 0 || thought.random() < thought.number(node, 0) ? thought.passOn(node)
                                                                                  : Result::failure;
}

} // namespace

bool abortsLower(const Brain& brain, const Node& node) {
    return node.quiet && (brain.settings[node.firstSetting + abortsSetting].index & abortsLowerBranches) != 0;
}

bool guardHasOpened(Thought& thought, const Node& guard) {
    const bool wasOpen = thought.memory(guard).isTrue();
    thought.memory(guard) = expr::boolCell(thought.evaluate(guard, guardSetting).isTrue());
    return !wasOpen && thought.memory(guard).isTrue();
}

Family guards() {
    static constexpr Memory wasOpen[] = {{"was_open", Memory::flag}};
    static constexpr NamedBehaviour family[] = {
        {guardType, {.tick = tickGuard, .memory = wasOpen, .prepare = prepareGuard}},
        {"precondition", {tickPrecondition}},
        {"lock", {tickLock}},
        {"chance", {tickChance}},
    };
    return family;
}

} // namespace nerve::runtime
