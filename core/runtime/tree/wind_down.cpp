#include "core/runtime/tree/wind_down.h"

namespace nerve::runtime {
namespace {

Result standIn(Thought& thought, const Node& node, ActionPhase phase) {
    const std::optional<StandIn>& script = thought.brain.actionStandIns[actionOf(thought.brain, node)];
    if (!script)
        return Result::success;
    if (phase == ActionPhase::abort)
        thought.memory(node, endsAt) = expr::numberCell(thought.now() + thought.evaluate(script->windDown).number());
    return thought.now() < thought.memory(node, endsAt).number() ? Result::running : Result::success;
}

bool follows(const Thought& thought, const Node& leaf, const Node& aborted) {
    const Node* const fork = thought.commonAncestor(leaf, aborted);
    if (!fork || fork == &aborted)
        return fork != nullptr;
    if (fork->behaviour->holdOn && thought.brain.sources[thought.indexOf(*fork)].running == Running::plain)
        return false;
    // While the branch that it was in runs on, a leaf outside that has not taken its place.
    const Node* branch = &aborted;
    while (&thought.parent(*branch) != fork)
        branch = &thought.parent(*branch);
    return thought.state(*branch) == 0;
}

} // namespace

void reportCall(Thought& thought, const Node& node, ActionPhase phase, const expr::Cell* arguments, Result result) {
    const std::uint32_t action = actionOf(thought.brain, node);
    if (thought.host.listing)
        thought.host.list({false, action, node.state, arguments, phase, result});
    if (!thought.traced)
        return;
    const bool reason = result == Result::failure && thought.schema.failureReasonCell != nowhere;
    const std::string& name = thought.schema.actions[action].name;
    thought.host.trace(
        thought.agent,
        {.kind = TraceEvent::Kind::acted,
         .node = thought.indexOf(node),
         .result = result,
         .label = reason ? thought.cells[thought.schema.failureReasonCell] : expr::absent,
         .labelType = reason ? expr::Type{expr::Type::enumeration, thought.schema.reasonEnumeration} : expr::Type{},
         .name = name.c_str(),
         .phase = phase,
         .arguments = arguments});
}

void windDown(Thought& thought, const Node& node, ActionPhase phase) {
    const std::uint32_t action = actionOf(thought.brain, node);
    const bool isSlow = thought.schema.actionTraits[action].slowAbort;
    ActionTerms terms{.mayWindDown = isSlow && !thought.dying};
    Result result = thought.host.act(thought.agent, phase, action, node.state, nullptr, nullptr, &terms);
    if (result == Result::skipped && terms.mayWindDown)
        result = standIn(thought, node, phase);
    const bool goesOn = terms.mayWindDown && result == Result::running;
    if (isSlow)
        thought.memory(node, windingDown) = goesOn ? expr::boolCell(true) : expr::absent;
    if (goesOn)
        thought.noteWindDown();
    if (thought.traced || thought.host.listing)
        reportCall(thought, node, phase, nullptr, goesOn ? Result::running : Result::success);
}

void windAllDown(Thought& thought) {
    for (const std::uint32_t index : thought.brain.slowActions)
        if (const Node& node = thought.brain.nodes[index]; thought.memory(node, windingDown).isTrue())
            windDown(thought, node, ActionPhase::windDown);
}

bool mustWait(const Thought& thought, const Node& leaf) {
    if (!thought.isWindingDown())
        return false;
    for (const std::uint32_t index : thought.brain.slowActions)
        if (const Node& node = thought.brain.nodes[index];
            thought.memory(node, windingDown).isTrue() &&
            (thought.inHook ? &node == &leaf : follows(thought, leaf, node)))
            return true;
    return false;
}

bool runsSlowAction(const Thought& thought, const Node& branch) {
    for (const std::uint32_t index : thought.brain.slowActions)
        if (const Node& node = thought.brain.nodes[index];
            thought.state(node) == 1 && thought.isAtOrBelow(node, branch))
            return true;
    return false;
}

} // namespace nerve::runtime
