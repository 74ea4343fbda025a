// What each seed draws anew in a scenario: how many there are of an agent or item, where, and with what values.
#pragma once

#include "core/sim/stage.h"

namespace nerve::sim {

inline constexpr int maxCount = 1000;

// Reads the placements' counts, scatter and ranges, and appends an actor for each copy that there can be.
void addVariation(const Scenario& scenario, const runtime::Schema& schema, Stage& stage, Diagnostics& diagnostics);

// The stage's actors as this seed has them; empty if nothing varies. One who is left out never enters.
std::vector<Actor> drawActors(const Stage& stage, std::uint64_t seed);

// Carries out the overrides that are about one placement, such as "zombie.count" or "zombie.health", and gives the
// rest.
std::vector<Override> overridePlacements(Scenario& scenario, const Project& project, const std::vector<Override>& all,
                                         Diagnostics& diagnostics);

} // namespace nerve::sim
