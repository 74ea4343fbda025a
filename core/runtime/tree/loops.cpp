// Nodes that run their child more than once.
#include "core/runtime/families.h"
#include "core/runtime/rows.h"
#include "core/runtime/thought.h"

namespace nerve::runtime {
namespace {

template <Result again>
Result loopWhile(Thought& thought, const Node& node) {
    expr::Cell& rounds = thought.memory(node);
    if (thought.state(node) == 0)
        rounds = expr::absent;
    for (const double times = thought.number(node, 0); times < 0 || countIn(rounds) < times;
         rounds = expr::numberCell(countIn(rounds) + 1)) {
        if (countIn(rounds) > 0 && thought.state(thought.child(node, 0)) == 0 && !thought.mayLoop())
            return thought.finish(node, Result::running);
        if (const Result result = thought.tick(thought.child(node, 0)); result != again)
            return thought.finish(node, result);
    }
    // The number of times may have dropped below the round that is running.
    thought.abortChildren(node);
    return thought.finish(node, again);
}

Result tickForEach(Thought& thought, const Node& node) {
    const RowsSetting& rows = thought.brain.rows[thought.setting(node, 0).index];
    const Node& body = thought.child(node, 0);
    expr::Cell& position = thought.memory(node, 0);
    expr::Cell& key = thought.memory(node, 1);
    auto first = thought.state(node) == 0 ? 0 : static_cast<std::uint32_t>(position.bits);
    if (thought.state(node) != 0) {
        // If the row is gone, the next has taken its place.
        const std::uint32_t now = bindRow(thought, rows, key);
        if (now == nowhere)
            thought.abort(body);
        first = now == nowhere ? first : now;
    }
    Result outcome = Result::success;
    const auto visit = [&](std::uint32_t index) {
        position = {index};
        key = keyOf(thought, rows, index);
        const Result result = index == first || thought.mayLoop() ? thought.tick(body) : Result::running;
        outcome = result == Result::skipped ? Result::success : result;
        return outcome == Result::success;
    };
    bindEachRow(thought, rows, visit, first);
    return thought.finish(node, outcome);
}

void rebindForEach(Thought& thought, const Node& node) {
    bindRow(thought, thought.brain.rows[thought.setting(node, 0).index], thought.memory(node, 1));
}

} // namespace

Family loops() {
    static constexpr Memory rounds[] = {{"rounds", Memory::count}};
    static constexpr Memory row[] = {{"row", Memory::integer}, {"key", Memory::integer}};
    static constexpr NamedBehaviour family[] = {
        {"repeat", {loopWhile<Result::success>, nullptr, rounds}},
        {"retry", {loopWhile<Result::failure>, nullptr, rounds}},
        {"for_each", {.tick = tickForEach, .memory = row, .rebind = rebindForEach}},
    };
    return family;
}

} // namespace nerve::runtime
