// How an agent comes to know of others by sight.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

class Population;
class SpaceIndex;

// Looks through the agent's cones and brings its props up to date. It reads only the facts and trails of others, which
// no one writes during a tick.
void perceive(Thought& thought, const Population& population, const SpaceIndex& space);

} // namespace nerve::runtime
