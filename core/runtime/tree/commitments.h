// Branches that cannot be interrupted. They are ticked before their graph, so that in the tick in which one ends, what
// has waited to take over can. While one runs, the nodes above it decide nothing.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

Result tickCommittedGraph(Thought& thought, const Commitments& graph);

// Whether such a branch runs below the node.
bool isHeld(const Thought& thought, const Commitments& graph, const Node& node);
bool isHeld(const Thought& thought, const Node& node);
// In place of the tick of a node that is held.
void holdOn(Thought& thought, const Commitments& graph, const Node& node);

void forgetMissedEvents(Thought& thought);

} // namespace nerve::runtime
