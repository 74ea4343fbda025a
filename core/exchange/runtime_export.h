// The file that a game loads: the project's logic with its presets filled in, without scenarios or layout.
#pragma once

#include "core/project/project.h"

namespace nerve {

// The same project always gives the same bytes. Refused while the logic has errors.
Checked<std::string> exportRuntime(const Project& project);
// The same for a project that has its presets applied and is known to compile.
std::string writeExport(Project logic);

} // namespace nerve
