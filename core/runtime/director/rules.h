// Switches rules while the game runs.
#pragma once

#include "core/runtime/agent.h"

namespace nerve::runtime {

// In every use of the graph. False if the agent has no such rule.
bool switchRule(const Agent& agent, std::string_view graph, std::string_view id, bool on);

} // namespace nerve::runtime
