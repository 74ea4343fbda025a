// Small scenarios with a vocabulary for places, squads and suspicion.
#pragma once

#include "tests/core/sim/scenes.h"

namespace nerve::test {

// Each outline is the graph of a brain and a kind of that name. The kind `chief` gets a team brain, and `wary` one that
// acknowledges nobody. Those with `find_places` have the assessment `nook`: the cover within 3 tiles, to which the way
// is shorter than 4. There is also the kind `idler`. The teams are `us` and its enemy `them`.
Project tacticsOf(const std::map<std::string, std::string>& outlines, const std::string& scenario);

} // namespace nerve::test
