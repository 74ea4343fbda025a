// What a merge could not decide. It is noted in the project, as conflict markers would be, until somebody settles it.
#pragma once

#include "core/project/project.h"

namespace nerve {

// The key of the notes among the project's unknown fields.
inline constexpr std::string_view conflictsKey = "merge_conflicts";

struct Conflict {
    Place place;
    std::string message; // what each side did, and what the project holds
    Json theirs;         // their value, if the project does not hold it
};

void noteConflicts(Project& project, const std::vector<Conflict>& conflicts);
// One warning for each note, at its place.
Diagnostics notedConflicts(const Project& project);

} // namespace nerve
