// Carries a run over to edited logic, between two ticks.
#pragma once

#include "core/sim/simulation.h"

namespace nerve::sim {

// The same in every version of the project, for as long as the way to the node is.
std::string keyOfNode(const runtime::Brain& brain, std::size_t node);

// Why a run of the one cannot go on under the other; empty if it can. Bodies refer to kinds, teams and weapons by
// position, so those lists may only grow.
std::string whyNoHandover(const Prepared& before, const Prepared& after);

// The minds go over as a saved game does: a running branch that has changed starts afresh, and all else is kept.
void handOver(const Simulation& from, Simulation& to);

} // namespace nerve::sim
