// Runs one tick with every agent traced, and describes the outcome.
#pragma once

#include "core/debug/probe.h"

namespace nerve::debug {

// The probe must be of this simulation.
Frame stepAndDescribe(sim::Simulation& simulation, Probe& probe);

} // namespace nerve::debug
