// The behaviours of the nodes of behaviour trees.
#pragma once

#include "core/runtime/node.h"

namespace nerve::runtime {

Result tickSequence(Thought& thought, const Node& node);
Result tickSelector(Thought& thought, const Node& node);
Result tickReactiveSequence(Thought& thought, const Node& node);
Result tickReactiveSelector(Thought& thought, const Node& node);

Result tickInverter(Thought& thought, const Node& node);
Result tickOnlyChild(Thought& thought, const Node& node);

Result tickCondition(Thought& thought, const Node& node);
Result tickAction(Thought& thought, const Node& node);
void abortAction(Thought& thought, const Node& node);

} // namespace nerve::runtime
