// Carries out one tick's intents: warnings, then all attacks at once, then moves in the agents' order, then fire.
#pragma once

#include "core/sim/navigator.h"

namespace nerve::sim {

void resolveIntents(const Stage& stage, State& state, Minds& minds, Navigator& navigator);

} // namespace nerve::sim
