// The library projects that ship with Nerve, and how a project's assessments draw on them.
#pragma once

#include "core/project/project.h"

namespace nerve {

// The files of resources/presets, built into the program. Each holds one assessment with its parameters, or
// named considerations.
const std::vector<Project>& presets();

// The project with each assessment's preset, and the preset considerations that it uses, filled in. A formula or
// parameter that the project gives under the same name replaces the preset's. An unknown preset is reported and left
// out; there is always a value.
Checked<Project> applyPresets(Project project);

} // namespace nerve
