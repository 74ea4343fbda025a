// Leads a problem that was found in a whole project back to where it is written.
#pragma once

#include "core/project/project.h"

#include <map>

namespace nerve {

// An expression in which names were given a namespace.
struct Prefixed {
    Place place;
    std::vector<int> columns; // of each prefix, in the text that has them
    int length = 0;           // of a prefix
};

struct Origins {
    // For each declaration of an included file, by section and name: that file, as it is shown.
    std::map<std::pair<std::string, std::string>, std::string> files;
    std::vector<Prefixed> expressions;
    // Set by an edit that has worked on the files themselves, as a renaming must: their new contents, by index.
    std::map<std::size_t, Project> rewritten;
};

// Moves a problem with what a kind inherits to the ancestor that gives it, and gives a problem in an included file
// that file's name and column. The project is as it was before applyPresets().
Diagnostics traceBack(const Project& project, const Diagnostics& diagnostics);

} // namespace nerve
