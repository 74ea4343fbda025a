// How a director sees the world: whole, and as it is.
#pragma once

#include "core/runtime/world.h"

namespace nerve::runtime {

// Gives it a fresh prop of every entity, in their order and as far as there is room. It reads what other agents write
// while they tick, so none may.
void survey(Thought& director, World& world);

} // namespace nerve::runtime
