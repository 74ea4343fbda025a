// The library projects that ship with Nerve, and how a project's assessments draw on them.
#pragma once

#include "core/project/project.h"

#include <set>

namespace nerve {

// The files of resources/presets, built into the program. Each holds named considerations, or an assessment with its
// parameters, variables, enumerations and queries. That assessment is the last; any before it are helpers, which are
// presets too.
const std::vector<Project>& presets();

// The project with each assessment's preset, and the preset considerations that it uses, filled in. A formula or
// parameter that the project gives under the same name replaces the preset's. An unknown preset is reported and left
// out; there is always a value.
//
// A helper that the formulas use is added, and put before its user in each brain. Kinds are made whole too; see
// flattenKinds().
Checked<Project> applyPresets(Project project);

// The parameters, variables and helpers of the presets that the project uses, and whatever else those refer to.
std::set<std::string> namesThatPresetsUse(const Project& project);

// Gives an assessment another preset. The parameters of the old one stay, as kinds and scenarios may set them.
Diagnostics switchPreset(Project& project, const std::string& assessment, const std::string& preset);

} // namespace nerve
