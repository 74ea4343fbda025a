// Sequences and selectors, which differ only in the result that lets them go on.
#include "core/runtime/families.h"
#include "core/runtime/thought.h"
#include "core/runtime/tree/guard.h"

namespace nerve::runtime {
namespace {

static_assert(manyChildren < decidedBit);

template <Result goOn>
Result tickFrom(Thought& thought, const Node& node, std::uint32_t first, std::uint32_t decided) {
    const Node* child = &thought.child(node, first);
    for (std::uint32_t i = first; i < node.childCount; ++i, ++child) {
        const Result result = thought.tick(*child);
        if (result == goOn)
            decided = decidedBit;
        else if (result != Result::skipped)
            return thought.finish(node, result, (i + 1) | decided);
    }
    return thought.finish(node, decided != 0 ? goOn : Result::skipped);
}

template <Result goOn>
Result resume(Thought& thought, const Node& node) {
    const std::uint32_t state = thought.state(node);
    return tickFrom<goOn>(thought, node, state == 0 ? 0 : (state & ~decidedBit) - 1, state & decidedBit);
}

template <Result goOn>
Result react(Thought& thought, const Node& node) {
    const std::uint32_t state = thought.state(node) & ~decidedBit;
    if (state <= 1)
        return tickFrom<goOn>(thought, node, 0, 0);
    std::uint32_t decided = 0;
    {
        const Node& running = thought.child(node, state - 1);
        const Thought::Takeover takeover(thought, running);
        for (const Node* child = &thought.child(node, 0); child != &running; ++child) {
            const Result result = thought.tick(*child);
            if (result == goOn) {
                decided = decidedBit;
            } else if (result != Result::skipped) {
                thought.abort(running);
                return thought.finish(node, result, thought.indexOf(*child) - node.firstChild + 1);
            }
        }
    }
    return tickFrom<goOn>(thought, node, state - 1, decided);
}

Result watchGuards(Thought& thought, const Node& node) {
    const std::uint32_t state = thought.state(node) & ~decidedBit;
    for (std::uint32_t i = 0; i + 1 < state; ++i) {
        const Node& earlier = thought.child(node, i);
        if (abortsLower(thought.brain, earlier) && guardHasOpened(thought, earlier)) {
            thought.abort(thought.child(node, state - 1));
            return tickFrom<Result::failure>(thought, node, i, decidedBit);
        }
    }
    return resume<Result::failure>(thought, node);
}

Result tickMemorySequence(Thought& thought, const Node& node) {
    expr::Cell& position = thought.memory(node, 0);
    expr::Cell& skips = thought.memory(node, 1);
    if (thought.state(node) == 0)
        skips = expr::absent;
    for (auto i = static_cast<std::uint32_t>(countIn(position)); i < node.childCount;
         position = expr::numberCell(++i)) {
        const Result result = thought.tick(thought.child(node, i));
        if (result == Result::skipped)
            skips = expr::numberCell(countIn(skips) + 1);
        else if (result != Result::success)
            return thought.finish(node, result, i + 1);
    }
    position = expr::absent;
    return thought.finish(node, countIn(skips) == node.childCount ? Result::skipped : Result::success);
}

void abortMemorySequence(Thought& thought, const Node& node) {
    if (thought.setting(node, 0).index != 0)
        thought.memory(node, 0) = expr::absent;
}

void gateByFirstChild(Brain& brain, Node& node) {
    const Node& first = brain.nodes[node.firstChild];
    node.gated = first.gated;
    node.gateLow = first.gateLow;
    node.gateHigh = first.gateHigh;
}

void watchGuardsIfAny(Brain& brain, Node& node) {
    for (std::uint32_t i = 0; i < node.childCount; ++i)
        if (abortsLower(brain, brain.nodes[node.firstChild + i]))
            node.tick = watchGuards;
}

} // namespace

Family sequences() {
    static constexpr Memory progress[] = {{"at", Memory::childIndex}, {"skips", Memory::count}};
    constexpr Running inTurn = Running::childInTurn;
    static constexpr NamedBehaviour family[] = {
        {"sequence", {.tick = resume<Result::success>, .prepare = gateByFirstChild, .running = inTurn}},
        {"reactive_sequence", {.tick = react<Result::success>, .prepare = gateByFirstChild, .running = inTurn}},
        {"selector", {.tick = resume<Result::failure>, .prepare = watchGuardsIfAny, .running = inTurn}},
        {"reactive_selector", {.tick = react<Result::failure>, .running = inTurn}},
        {"memory_sequence",
         {.tick = tickMemorySequence, .abort = abortMemorySequence, .memory = progress, .running = Running::child}},
    };
    return family;
}

} // namespace nerve::runtime
