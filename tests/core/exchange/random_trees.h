// Random projects of the nodes and expressions that BehaviorTree.CPP can be told.
#pragma once

#include "core/sim/dry_run.h"

namespace nerve::test {

struct RandomTree {
    Project project;
    std::vector<sim::LeafScript> leaves;
};

// The same for the same seed, everywhere. Its conditions read what its other nodes write, so values show in its ticks.
RandomTree randomTree(std::uint32_t seed);

} // namespace nerve::test
