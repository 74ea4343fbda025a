// Makes a scenario test of one moment of a run.
#pragma once

#include "core/project/project.h"
#include "core/sim/run_setup.h"

namespace nerve::batch {

struct KeptMoment {
    sim::RunSetup setup;
    int tick = 0;
    std::string agent;
    std::string node;   // the id of the one that it has decided on; empty when it is idle
    std::string target; // at whom its action is aimed, if anyone
};

// A test on that seed, with the setup's overrides, which expects at the tick what the agent does then. It passes, and
// its name is new to the scenario. This plays the run a few times. A failure says why no test can hold the moment.
Checked<ScenarioTest> testOfMoment(const Project& project, const KeptMoment& moment);

} // namespace nerve::batch
