// What an agent learns of others between its ticks: by ear, by hearsay, or from the host. It needs room for props.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

// `call` is an event, or `nowhere`.
void hear(Thought& listener, const Agent& source, const expr::Cell* position, std::uint32_t call);

// Gives the agent whatever is fresher in another's prop than in its own.
void tell(Thought& listener, const expr::Cell* prop);

// Of something with no known source. `what` is an event, or `nowhere`.
void notice(Thought& thought, std::uint64_t id, const expr::Cell* position, std::uint32_t what, bool byEar);

// Sets a prop as the host says, which then keeps it up itself.
void inform(Thought& thought, std::uint64_t entity, Faction faction, PropStatus status);

} // namespace nerve::runtime
