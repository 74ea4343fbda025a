// Renames something, with every reference to it.
#pragma once

#include "core/includes/mention.h"
#include "core/includes/source_files.h"

#include <map>

namespace nerve::refactor {

struct Renamed {
    std::map<std::size_t, Project> files; // those that change, by index
    Referent referent;                    // under its new name, which has the namespace of its file
    std::string refusal;                  // if it is not empty, nothing changes
};

// Refuses a name that is illegal or taken, one with which any mention would come to mean something else, and to take
// away a name that a preset, the sandbox or the runtime relies on.
Renamed rename(const std::vector<SourceFile>& files, const Referent& referent, const std::string& newName);

// Corrects a misspelt name in the node, formula or other part at that place. No declaration changes.
void respell(Project& project, const Place& place, const std::string& wrong, const std::string& right);

} // namespace nerve::refactor
