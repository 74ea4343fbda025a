// Everything that is wrong with a project: its presets, its logic, its scenarios and their tests.
#pragma once

#include "core/project/project.h"

namespace nerve {

// A test's variants can each take another compilation.
enum class ScenarioTests { checked, skipped };

Diagnostics checkProject(const Project& project, ScenarioTests scenarioTests = ScenarioTests::checked);

} // namespace nerve
