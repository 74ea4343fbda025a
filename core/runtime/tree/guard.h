// What a selector needs to know of its children's guards.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

bool abortsLower(const Brain& brain, const Node& node);
// Whether the guard has become true since it was last looked at.
bool guardHasOpened(Thought& thought, const Node& guard);

// Gives the node the gate that the start of this test amounts to, if there is one.
void gateBy(Brain& brain, Node& node, expr::Expression test);

} // namespace nerve::runtime
