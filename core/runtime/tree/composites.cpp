// Sequences and selectors. They differ only in the result that lets them go on. Their state is the running child + 1.
#include "core/runtime/thought.h"
#include "core/runtime/tree/tree.h"

namespace nerve::runtime {
namespace {

template <Result goOn>
Result tickFrom(Thought& thought, const Node& node, std::uint32_t first) {
    for (std::uint32_t i = first; i < node.childCount; ++i)
        if (const Result result = thought.tick(thought.child(node, i)); result != goOn)
            return thought.finish(node, result, i + 1);
    return thought.finish(node, goOn);
}

template <Result goOn>
Result resume(Thought& thought, const Node& node) {
    const std::uint32_t state = thought.state(node);
    return tickFrom<goOn>(thought, node, state == 0 ? 0 : state - 1);
}

template <Result goOn>
Result react(Thought& thought, const Node& node) {
    const std::uint32_t state = thought.state(node);
    if (state > 1) {
        const Node& running = thought.child(node, state - 1);
        const Thought::Takeover takeover(thought, running);
        for (std::uint32_t i = 0; i + 1 < state; ++i) {
            if (const Result result = thought.tick(thought.child(node, i)); result != goOn) {
                thought.abort(running);
                return thought.finish(node, result, i + 1);
            }
        }
    }
    return resume<goOn>(thought, node);
}

} // namespace

Result tickSequence(Thought& thought, const Node& node) {
    return resume<Result::success>(thought, node);
}

Result tickSelector(Thought& thought, const Node& node) {
    return resume<Result::failure>(thought, node);
}

Result tickReactiveSequence(Thought& thought, const Node& node) {
    return react<Result::success>(thought, node);
}

Result tickReactiveSelector(Thought& thought, const Node& node) {
    return react<Result::failure>(thought, node);
}

} // namespace nerve::runtime
