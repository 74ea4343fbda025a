// Turns another tool's file into a project.
#pragma once

#include "core/base/diagnostic.h"
#include "core/project/project.h"

#include <string>

namespace nerve {

struct Imported {
    Project project;
    int nodes = 0;                  // of the file's trees, not counting those that the import adds
    std::vector<std::string> files; // all that were read
};

// The format is detected. Warnings are in the diagnostics, with file and line.
Checked<Imported> importFile(const std::string& path);

} // namespace nerve
