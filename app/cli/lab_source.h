// The batch that a command's options describe.
#pragma once

#include "app/cli/commands.h"

namespace nerve::cli {

// It reports what is wrong, and then gives nothing.
std::optional<batch::Arm> loadArm(const std::string& path, const sim::RunSetup& setup);
// With the options' seeds, metrics and host.
batch::Plan withOptions(batch::Plan plan, const Options& options);

} // namespace nerve::cli
