// What restoring would do to the saves of an earlier export, whatever they hold.
#pragma once

#include "core/project/project.h"
#include "core/runtime/save/report.h"

namespace nerve::lab {

// Worded as in the report of a restore. Nothing that is kept is listed, nor the actions and questions that end with a
// branch.
struct PatchEffect {
    runtime::save::Carry how = runtime::save::Carry::dropped;
    std::string what;
    std::string name; // empty for any that there is no room for
    std::string why;
    std::string renamedTo;          // a guess, or empty
    std::vector<std::string> kinds; // empty unless it depends on the brain
};

// The logic that a game would load of a whole project.
Checked<Project> logicOf(const Project& project);

// Reads a project or a runtime export, as the logic that a game would load.
Checked<Project> loadLogic(const std::string& path);

// Both must have their presets applied. The dropped come first, then the restarted, then the defaulted.
Checked<std::vector<PatchEffect>> effectsOfPatch(const Project& before, const Project& after);

} // namespace nerve::lab
