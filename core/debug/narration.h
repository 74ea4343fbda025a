// Puts what happened into words.
#pragma once

#include "core/debug/probe.h"
#include "core/debug/recording.h"

namespace nerve::debug {

// Empty for the sounds of steps and weapons, which would drown the rest.
std::string narrate(const sim::Event& event, const sim::State& state);

// Says whose breakpoint it is and, for an emergency, which hostiles make it one.
Hit explainHit(Probe& probe, int agent, const std::string& expression);

} // namespace nerve::debug
