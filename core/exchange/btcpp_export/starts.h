// The trees that a game creates: one for each kind, with that kind's first values and its brain.
#pragma once

#include "core/exchange/btcpp_export/blackboard.h"
#include "core/exchange/btcpp_export/element.h"

namespace nerve::btcpp_export {

// The file's `root`. The project has its presets applied and nothing switched off. It may throw TooDeep.
Element translateProject(const Project& project, const runtime::Program& program, Absences& absences,
                         Diagnostics& diagnostics);

// Gives a kind to each brain that lacks one, and a brain to a project without any, as a dry run does.
void addMissingKinds(Project& project);

} // namespace nerve::btcpp_export
