// Everything that is wrong with a project: its presets, its logic and its scenarios.
#pragma once

#include "core/project/project.h"

namespace nerve {

Diagnostics checkProject(const Project& project);

} // namespace nerve
