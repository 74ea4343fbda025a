// Nodes that pick one of their children. Their state is the running child + 1.
#include "core/runtime/families.h"
#include "core/runtime/thought.h"

namespace nerve::runtime {
namespace {

// A child that is not there fails.
Result run(Thought& thought, const Node& node, std::uint32_t child) {
    return thought.finish(node, child < node.childCount ? thought.tick(thought.child(node, child)) : Result::failure,
                          child + 1);
}

Result switchTo(Thought& thought, const Node& node, std::uint32_t child) {
    if (const std::uint32_t state = thought.state(node); state != 0 && state != child + 1)
        thought.abort(thought.child(node, state - 1));
    return run(thought, node, child);
}

Result tickIfThenElse(Thought& thought, const Node& node) {
    if (const std::uint32_t state = thought.state(node); state > 1)
        return run(thought, node, state - 1);
    const Result test = thought.tick(thought.child(node, 0));
    return test == Result::running ? thought.finish(node, test) : run(thought, node, test == Result::success ? 1 : 2);
}

Result tickWhileDoElse(Thought& thought, const Node& node) {
    const Result test = thought.tick(thought.child(node, 0));
    if (test == Result::running)
        return thought.finish(node, test, std::max<std::uint32_t>(1, thought.state(node)));
    return switchTo(thought, node, test == Result::success ? 1 : 2);
}

bool areEqual(expr::Type type, const expr::Cell* a, const expr::Cell* b) {
    if (type.kind == expr::Type::boolean)
        return a->isTrue() == b->isTrue();
    if (type.kind == expr::Type::entity || type.kind == expr::Type::tags)
        return a->exists() && *a == *b;
    return std::equal(a, a + type.width(), b, [](expr::Cell x, expr::Cell y) { return x.number() == y.number(); });
}

Result tickSwitch(Thought& thought, const Node& node) {
    const NodeSetting& subject = thought.setting(node, 0);
    std::array<expr::Cell, 3> value{};
    std::copy_n(thought.machine.evaluate(subject.expression), subject.type.width(), value.begin());
    std::uint32_t match = 0;
    for (; match < node.childCount; ++match)
        if (const NodeSetting& equals = thought.setting(thought.child(node, match), 0);
            !equals.given || areEqual(subject.type, value.data(), thought.machine.evaluate(equals.expression)))
            break;
    return switchTo(thought, node, match);
}

// A child's bit is set until it was tried.
Result tickRandomSelector(Thought& thought, const Node& node) {
    ChildBits untried(thought, node);
    Result outcome = Result::skipped;
    const auto settles = [&](Result result) {
        outcome = result == Result::skipped ? outcome : result;
        return result == Result::success || result == Result::running;
    };
    if (const std::uint32_t state = thought.state(node); state == 0)
        untried.setAll();
    else if (settles(run(thought, node, state - 1)))
        return outcome;
    std::uint32_t left = 0;
    for (std::uint32_t i = 0; i < node.childCount; ++i)
        left += untried.isSet(i) ? 1 : 0;
    for (; left > 0; --left) {
        std::uint32_t child = 0;
        for (auto skip = static_cast<std::uint32_t>(thought.random() * left); !untried.isSet(child) || skip-- > 0;)
            ++child;
        untried.clear(child);
        if (settles(run(thought, node, child)))
            break;
    }
    return outcome;
}

} // namespace

Family branches() {
    static constexpr NamedBehaviour family[] = {
        {"if_then_else", {.tick = tickIfThenElse, .running = Running::child}},
        {"while_do_else", {.tick = tickWhileDoElse, .running = Running::testAndChild}},
        {"switch", {.tick = tickSwitch, .running = Running::child}},
        {"case", {[](Thought& thought, const Node& node) { return thought.passOn(node); }}},
        {"random_selector", {.tick = tickRandomSelector, .bitForEachChild = true, .running = Running::child}},
    };
    return family;
}

} // namespace nerve::runtime
