// How an agent comes to know of others.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

class Population;

// Looks through the agent's cones and brings its props up to date. It reads only the facts of others, which no one
// writes during a tick.
void perceive(Thought& thought, const Population& population);

// Gives the agent another's prop as hearsay, unless its own is as fresh. It needs room for props.
void tell(Thought& listener, const expr::Cell* prop);

// Sets a prop as the host says, which then keeps it up itself. It needs room for props.
void inform(Thought& thought, std::uint64_t entity, Faction faction, PropStatus status);

} // namespace nerve::runtime
