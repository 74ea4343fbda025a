// Assesses places over as many ticks as the budget and the host's answers take.
#pragma once

#include "core/runtime/agent.h"

namespace nerve::runtime {

// Whether a node is at it.
bool isUnderWay(const Agent& agent, const Search& search);

} // namespace nerve::runtime
