#include "core/runtime/tree/commitments.h"

#include "core/runtime/families.h"
#include <utility>

namespace nerve::runtime {
namespace {

using expr::absent;
using expr::boolCell;
using expr::Cell;

// Its memory is its child's result, from when the child ends until the graph asks for it.
bool isCommitted(const Thought& thought, const Node& node) {
    return thought.state(node) != 0 && !thought.memory(node).exists();
}

Result tickUninterruptible(Thought& thought, const Node& node) {
    const Cell ended = std::exchange(thought.memory(node), absent);
    if (thought.state(node) == 0)
        return thought.passOn(node);
    if (!ended.exists())
        return Result::running;
    constexpr auto highest = static_cast<double>(Result::skipped);
    return thought.finish(node, static_cast<Result>(static_cast<int>(std::min(ended.number(), highest))));
}

void abortUninterruptible(Thought& thought, const Node& node) {
    thought.memory(node) = absent;
}

// False if one of them is not running, which only a changed export can bring about.
bool rebindAbove(Thought& thought, const Node& node) {
    const Node& parent = thought.parent(node);
    if (&parent == &node)
        return true;
    if (thought.state(parent) == 0 || !rebindAbove(thought, parent))
        return false;
    if (parent.behaviour->rebind)
        parent.behaviour->rebind(thought, parent);
    return true;
}

void tickAhead(Thought& thought, const Node& node) {
    if (!rebindAbove(thought, node))
        return thought.abort(node);
    if (const Result result = thought.tick(thought.child(node, 0)); result != Result::running)
        thought.memory(node) = expr::numberCell(static_cast<double>(result));
}

bool anyCommitted(const Thought& thought, const Commitments& graph) {
    return std::any_of(graph.nodes.begin(), graph.nodes.end(),
                       [&](std::uint32_t index) { return isCommitted(thought, thought.brain.nodes[index]); });
}

template <class Visit>
void forEachEvent(Thought& thought, const Commitments& graph, Visit visit) {
    for (Cell* missed = thought.cells + graph.missedCell; const EventPlace& event : thought.schema.events)
        visit(thought.cells[event.arrived], *missed++);
}

// The events that the graph was not free to act on arrive again, for it alone.
Result tickWithMissedEvents(Thought& thought, const Commitments& graph) {
    forEachEvent(thought, graph, [](Cell& arrived, Cell& missed) {
        if (missed.isTrue() && !arrived.isTrue())
            arrived = boolCell(true);
        else
            missed = absent;
    });
    const Result result = thought.tick(thought.brain.nodes[graph.root]);
    forEachEvent(thought, graph, [](Cell& arrived, Cell& missed) {
        if (std::exchange(missed, absent).isTrue())
            arrived = boolCell(false);
    });
    return result;
}

void enlistUninterruptible(const Schema& schema, Brain& brain, Node& node) {
    std::uint32_t root = brain.indexOf(node);
    while (brain.nodes[root].parent != root)
        root = brain.nodes[root].parent;
    if (brain.commitments.empty() || brain.commitments.back().root != root) {
        brain.commitments.push_back({root, {}, brain.cellCount});
        for (const EventPlace& event : schema.events)
            brain.keep(brain.nodes[root], "missed " + event.signature.name, {expr::Type::boolean});
    }
    brain.commitments.back().nodes.push_back(brain.indexOf(node));
}

} // namespace

Result tickCommittedGraph(Thought& thought, const Commitments& graph) {
    thought.holdFor(anyCommitted(thought, graph) ? &graph : nullptr);
    for (const std::uint32_t index : graph.nodes)
        if (const Node& node = thought.brain.nodes[index]; isCommitted(thought, node))
            tickAhead(thought, node);
    if (!anyCommitted(thought, graph) && !thought.isTurnOver()) {
        thought.holdFor(nullptr);
        return tickWithMissedEvents(thought, graph);
    }
    forEachEvent(thought, graph, [](Cell& arrived, Cell& missed) { missed = arrived.isTrue() ? arrived : missed; });
    const Result result = thought.tick(thought.brain.nodes[graph.root]);
    thought.holdFor(nullptr);
    return result;
}

bool isHeld(const Thought& thought, const Commitments& graph, const Node& node) {
    return node.tick != tickUninterruptible &&
           std::any_of(graph.nodes.begin(), graph.nodes.end(), [&](std::uint32_t index) {
               const Node& below = thought.brain.nodes[index];
               return isCommitted(thought, below) && thought.isAtOrBelow(below, node);
           });
}

bool isHeld(const Thought& thought, const Node& node) {
    return std::any_of(thought.brain.commitments.begin(), thought.brain.commitments.end(),
                       [&](const Commitments& graph) { return isHeld(thought, graph, node); });
}

void holdOn(Thought& thought, const Commitments& graph, const Node& node) {
    if (node.behaviour->rebind)
        node.behaviour->rebind(thought, node);
    if (node.behaviour->holdOn)
        return node.behaviour->holdOn(thought, node);
    for (std::uint32_t i = 0; i < node.childCount; ++i)
        if (const Node& child = thought.child(node, i);
            child.role != Role::consideration &&
            (child.tick == tickUninterruptible ? isCommitted(thought, child) : isHeld(thought, graph, child)))
            thought.tick(child);
}

void forgetMissedEvents(Thought& thought) {
    for (const Commitments& graph : thought.brain.commitments)
        std::fill_n(thought.cells + graph.missedCell, thought.schema.events.size(), absent);
}

Family commitments() {
    static constexpr Memory ended[] = {{"ended_with", Memory::count}};
    static constexpr NamedBehaviour family[] = {
        {"uninterruptible",
         {.tick = tickUninterruptible,
          .abort = abortUninterruptible,
          .memory = ended,
          .enlist = enlistUninterruptible}},
    };
    return family;
}

} // namespace nerve::runtime
