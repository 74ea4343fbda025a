// What only the sandbox knows of a tick: its bodies, their intents, and its hazards.
#pragma once

#include "core/debug/frame.h"
#include "core/sim/simulation.h"

namespace nerve::debug {

Frame describeSandboxBodies(const sim::Simulation& simulation);
// Once the frame has its minds.
void addSandbox(const sim::Simulation& simulation, Frame& frame);

} // namespace nerve::debug
