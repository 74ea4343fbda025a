// Nodes that change, remember or react to the result of their one child.
#include "core/runtime/families.h"
#include "core/runtime/thought.h"

namespace nerve::runtime {
namespace {

enum SubtreeSetting { graphSetting, portsSetting };
enum EffectsSetting { onSuccess, onFailure, onEnd, onAbort };

bool hasEnded(Result result) {
    return result == Result::success || result == Result::failure;
}

void fillPorts(Thought& thought, const Node& node) {
    thought.assign(thought.setting(node, portsSetting).range());
}

Result tickSubtree(Thought& thought, const Node& node) {
    fillPorts(thought, node);
    return thought.passOn(node);
}

template <Result forSuccess, Result forFailure>
Result translate(Thought& thought, const Node& node) {
    const Result result = thought.passOn(node);
    return result == Result::success ? forSuccess : result == Result::failure ? forFailure : result;
}

Result tickKeepRunning(Thought& thought, const Node& node) {
    const bool failed = thought.tick(thought.child(node, 0)) == Result::failure;
    return thought.finish(node, failed ? Result::failure : Result::running);
}

Result tickRunOnce(Thought& thought, const Node& node) {
    expr::Cell& succeeded = thought.memory(node);
    if (succeeded.exists())
        return thought.setting(node, 0).index == 0 ? Result::skipped
               : succeeded.isTrue()                ? Result::success
                                                   : Result::failure;
    const Result result = thought.passOn(node);
    if (hasEnded(result))
        succeeded = expr::boolCell(result == Result::success);
    return result;
}

Result tickEffects(Thought& thought, const Node& node) {
    const Result result = thought.passOn(node);
    if (hasEnded(result)) {
        thought.assign(thought.setting(node, result == Result::success ? onSuccess : onFailure).range());
        thought.assign(thought.setting(node, onEnd).range());
    }
    return result;
}

void abortEffects(Thought& thought, const Node& node) {
    thought.assign(thought.setting(node, onAbort).range());
}

} // namespace

Family decorators() {
    static constexpr Memory outcome[] = {{"succeeded", Memory::flag}};
    static constexpr NamedBehaviour family[] = {
        {"subtree", {.tick = tickSubtree, .rebind = fillPorts}},
        {"inverter", {translate<Result::failure, Result::success>}},
        {"force_success", {translate<Result::success, Result::success>}},
        {"force_failure", {translate<Result::failure, Result::failure>}},
        {"keep_running", {tickKeepRunning}},
        {"run_once", {tickRunOnce, nullptr, outcome}},
        {"effects", {tickEffects, abortEffects}},
    };
    return family;
}

} // namespace nerve::runtime
