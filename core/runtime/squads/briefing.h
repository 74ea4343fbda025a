// How a team brain comes to know anything: from its members, and no further.
#pragma once

#include "core/runtime/world.h"

namespace nerve::runtime {

// Gives it a true prop of each member, and the freshest that any member has of everything else. It reads what other
// agents write while they tick, so none may.
void brief(Thought& team, World& world);

} // namespace nerve::runtime
