// The behaviours of utility reasoners. A choice's children are its considerations and, last, what it runs.
#pragma once

#include "core/runtime/node.h"

namespace nerve::runtime {

// Which row the running choice was chosen for.
inline constexpr std::uint32_t reasonerMemoryCells = 1;

Result tickReasoner(Thought& thought, const Node& node);
Result tickChoice(Thought& thought, const Node& node);

} // namespace nerve::runtime
