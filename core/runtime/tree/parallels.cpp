// Nodes that run their children side by side. A child's bit is set until it has finished.
#include "core/runtime/families.h"
#include "core/runtime/tree/commitments.h"

namespace nerve::runtime {
namespace {

class Tally {
public:
    Tally(Thought& thought, const Node& node) : m_thought(thought), m_node(node), m_unfinished(thought, node) {
        if (thought.state(node) != 0)
            return;
        m_unfinished.setAll();
        thought.memory(node, 0) = thought.memory(node, 1) = expr::absent;
    }

    void tickIfUnfinished(std::uint32_t child) {
        if (!m_unfinished.isSet(child))
            return;
        const Result result = m_thought.tick(m_thought.child(m_node, child));
        skips += result == Result::skipped ? 1 : 0;
        if (result == Result::success || result == Result::failure) {
            expr::Cell& count = m_thought.memory(m_node, result == Result::success ? 0 : 1);
            count = expr::numberCell(countIn(count) + 1);
            m_unfinished.clear(child);
        }
    }

    double successes() const { return countIn(m_thought.memory(m_node, 0)); }
    double failures() const { return countIn(m_thought.memory(m_node, 1)); }
    // A negative one counts back from all.
    double threshold(double given) const { return given < 0 ? std::max(0.0, m_node.childCount + 1 + given) : given; }

    Result decide(Result result) {
        // A branch that cannot be interrupted may have begun at this very tick.
        if (!m_thought.brain.commitments.empty() && isHeld(m_thought, m_node))
            return m_thought.finish(m_node, Result::running);
        m_thought.abortChildren(m_node);
        return m_thought.finish(m_node, result);
    }

    double skips = 0; // at this tick

private:
    Thought& m_thought;
    const Node& m_node;
    ChildBits m_unfinished;
};

Result tickParallel(Thought& thought, const Node& node) {
    Tally tally(thought, node);
    const double given = thought.number(node, 0);
    const double needed = tally.threshold(given);
    const double fatal = tally.threshold(thought.number(node, 1));
    for (std::uint32_t i = 0; i < node.childCount; ++i) {
        tally.tickIfUnfinished(i);
        if (tally.successes() + (given < 0 ? tally.skips : 0) >= needed)
            return tally.decide(Result::success);
        if (tally.failures() >= fatal || !(node.childCount - tally.failures() >= needed))
            return tally.decide(Result::failure);
    }
    return thought.finish(node, tally.skips == node.childCount ? Result::skipped : Result::running);
}

void tickUnfinished(Thought& thought, const Node& node) {
    Tally tally(thought, node);
    for (std::uint32_t i = 0; i < node.childCount; ++i)
        tally.tickIfUnfinished(i);
}

Result tickParallelAll(Thought& thought, const Node& node) {
    Tally tally(thought, node);
    for (std::uint32_t i = 0; i < node.childCount; ++i)
        tally.tickIfUnfinished(i);
    if (tally.skips == node.childCount)
        return tally.decide(Result::skipped);
    if (tally.skips + tally.successes() + tally.failures() < node.childCount)
        return thought.finish(node, Result::running);
    return tally.decide(tally.failures() >= tally.threshold(thought.number(node, 0)) ? Result::failure
                                                                                     : Result::success);
}

} // namespace

Family parallels() {
    static constexpr Memory tally[] = {{"successes", Memory::count}, {"failures", Memory::count}};
    static constexpr NamedBehaviour family[] = {
        {"parallel", {.tick = tickParallel, .memory = tally, .bitForEachChild = true, .holdOn = tickUnfinished}},
        {"parallel_all", {.tick = tickParallelAll, .memory = tally, .bitForEachChild = true, .holdOn = tickUnfinished}},
    };
    return family;
}

} // namespace nerve::runtime
