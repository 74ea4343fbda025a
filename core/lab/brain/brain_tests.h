// Checks and runs a project's tests without a map. docs/brain-tests.md explains them.
#pragma once

#include "core/lab/test_runner.h"

namespace nerve::lab {

// `whole` has its presets applied, and `program` was compiled from it.
void checkBrainTests(const Project& whole, const runtime::Program& program, Diagnostics& diagnostics);

// As runTests(), of which it is a part. Of the filter it heeds the test and the seed.
Diagnostics runBrainTests(const Project& project, const TestFilter& filter,
                          const std::function<void(const Verdict&)>& report);

} // namespace nerve::lab
