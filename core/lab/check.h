// Everything that is wrong with a project: its presets, its logic, its scenarios and their tests.
#pragma once

#include "core/project/project.h"

namespace nerve {

Diagnostics checkProject(const Project& project);

} // namespace nerve
