// A run of the simulator as the input of replay_host.c, and as the output that it should give.
#pragma once

#include "core/project/project.h"
#include "core/sim/run_setup.h"

namespace nerve::test {

struct Transcript {
    std::string feed;      // only what a game knows: facts, answers and results
    std::string decisions; // every action and effect, the hash after each tick, and a saved game at the end
};

// Throws if the scenario cannot run.
Transcript transcriptOf(const Project& project, const sim::RunSetup& setup);

} // namespace nerve::test
