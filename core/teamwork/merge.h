// Joins two people's edits of one project file, given the version that both began with.
#pragma once

#include "core/project/conflict_notes.h"

namespace nerve::teamwork {

// A node of theirs whose id ours gave to another node.
struct NewId {
    std::string graph;
    std::string from;
    std::string to;
};

struct Merged {
    Project project; // with its conflicts noted
    std::vector<Conflict> conflicts;
    std::vector<Diagnostic> notes; // what was decided without a conflict, and is worth a look
    std::vector<NewId> newIds;
};

// Fails only if the result would pass the limits of a file.
Checked<Merged> mergeProjects(const Project& base, const Project& ours, const Project& theirs);

// The errors of the merged project that neither side had.
std::vector<Diagnostic> newErrors(const Diagnostics& merged, const Diagnostics& ours, const Diagnostics& theirs,
                                  const std::vector<NewId>& newIds);

} // namespace nerve::teamwork
