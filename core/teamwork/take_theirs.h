// Settles a noted conflict the other way.
#pragma once

#include "core/project/conflict_notes.h"

namespace nerve::teamwork {

// The project with their value in the place of ours. Nothing unless the conflict is over one value or one record that
// is still there: their order or their map would take more with it.
std::optional<Project> withTheirs(const Project& project, const Place& place, const Json& theirs);

} // namespace nerve::teamwork
