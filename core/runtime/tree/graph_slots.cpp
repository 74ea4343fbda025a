// Runs whichever graph is bound to a slot. The node's children are the roots of those that the agent can have there.
#include "core/runtime/families.h"
#include "core/runtime/thought.h"

namespace nerve::runtime {
namespace {

Result tickSlot(Thought& thought, const Node& node) {
    const std::uint32_t slot = thought.setting(node, 0).index;
    const Schema& schema = thought.schema;
    const expr::Cell bound = thought.cells[schema.factSlots[schema.graphSlots[slot].fact].cell];
    const Node* chosen = nullptr;
    for (std::uint32_t i = 0; i < node.childCount; ++i) {
        if (bound == expr::numberCell(thought.brain.slotGraphs[slot][i]))
            chosen = &thought.child(node, i);
        else
            thought.abort(thought.child(node, i));
    }
    return thought.finish(node, chosen ? thought.tick(*chosen) : Result::skipped);
}

} // namespace

Family graphSlots() {
    static constexpr NamedBehaviour family[] = {{"slot", {.tick = tickSlot, .onlyLooks = true}}};
    return family;
}

} // namespace nerve::runtime
