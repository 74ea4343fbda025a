// How much can come into a run, besides maxEntities.
#pragma once

#include "core/sim/prepared.h"
#include "core/sim/state.h"

namespace nerve::sim {

// Of the director: spawns, items and despawns.
inline constexpr std::size_t maxEffectsATick = 1024;
// The state of all agents and items that are there at once.
inline constexpr std::size_t maxRunBytes = std::size_t{1} << 30U;

// The `key` of a director's spawn or place event is the graph and the id of its node, with this between them.
inline constexpr char afterGraphName = '\0';

// Reports a stage whose actors together pass maxRunBytes.
void checkCrowd(const runtime::Program& program, const Stage& stage, Diagnostics& diagnostics);
bool hasRoomFor(int kind, const runtime::Program& program, const State& state);

} // namespace nerve::sim
