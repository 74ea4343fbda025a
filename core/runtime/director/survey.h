// How a director sees the world: whole, and as it is.
#pragma once

#include "core/runtime/world.h"

namespace nerve::runtime {

// Gives it a fresh prop of every entity, in their order and as far as there is room. It reads what other agents write
// while they tick, so none may.
void survey(Thought& director, World& world);

// Fills in what the other discloses to a director, or to a team brain.
void readInsights(const Brain& director, expr::Cell* prop, World& world, const Agent& other);

} // namespace nerve::runtime
