// Turns another tool's file, or a folder of them, into a project.
#pragma once

#include "core/base/diagnostic.h"
#include "core/project/project.h"

#include <string>

namespace nerve {

// Things of one sort that have no place in the project.
struct Ignored {
    std::string what; // such as "fields"
    int count = 0;
    std::vector<std::pair<std::string, int>> names; // with their counts, the most frequent first
};

struct Imported {
    Project project;
    int nodes = 0;                  // of the file's trees, not counting those that the import adds
    std::vector<std::string> files; // all that were read
    int kinds = 0;                  // of the files' monsters, likewise
    std::vector<Ignored> ignored;
};

// The format is detected. Warnings are in the diagnostics, with file and line.
Checked<Imported> importFile(const std::string& path);

// One line, with only the most frequent names.
std::string describe(const Ignored& ignored);

} // namespace nerve
