// Selectors that order their choices by utility. A choice's bit is set until it was tried.
#include "core/runtime/families.h"
#include "core/runtime/thought.h"
#include "core/runtime/utility/options.h"

namespace nerve::runtime {
namespace {

bool settles(Result result) {
    return result == Result::success || result == Result::running;
}

template <bool atRandom>
Result tryInTurn(Thought& thought, const Node& node) {
    ChildBits untried(thought, node);
    if (const std::uint32_t state = thought.state(node); state == 0) {
        untried.setAll();
    } else if (const Node& running = thought.child(node, state - 1); resumeChoice(thought, running)) {
        if (const Result result = thought.tick(running); settles(result))
            return thought.finish(node, result, state);
    }
    for (;;) {
        Draw next;
        for (std::uint32_t i = 0; i < node.childCount; ++i) {
            if (!untried.isSet(i))
                continue;
            forEachOption(thought, thought.child(node, i), false, [&](const Option& option) {
                if (atRandom)
                    next.offer(thought, option);
                else if (option.beats(next.drawn))
                    next.drawn = option;
            });
        }
        if (!next.drawn.choice)
            return thought.finish(node, Result::failure);
        const std::uint32_t index = thought.indexOf(*next.drawn.choice) - node.firstChild;
        untried.clear(index);
        if (const Result result = runOption(thought, next.drawn); settles(result))
            return thought.finish(node, result, index + 1);
    }
}

} // namespace

Family orderedSelectors() {
    static constexpr NamedBehaviour family[] = {
        {"utility_selector",
         {.tick = tryInTurn<false>, .memory = chooserMemory, .bitForEachChild = true, .running = Running::child}},
        {"weighted_selector",
         {.tick = tryInTurn<true>, .memory = chooserMemory, .bitForEachChild = true, .running = Running::child}},
    };
    return family;
}

} // namespace nerve::runtime
