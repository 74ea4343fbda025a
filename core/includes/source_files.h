// Finds the files that a project is made of.
#pragma once

#include "core/project/project.h"

#include <functional>

namespace nerve {

inline constexpr std::size_t maxIncludedFiles = 1024;
inline constexpr std::size_t maxIncludeDepth = 32;
inline constexpr std::size_t maxIncludedBytes = std::size_t{64} << 20U;

struct SourceFile {
    std::string path;  // absolute and without links, so that it tells files apart
    std::string shown; // for messages
    std::string space; // its namespace; empty for none
    Project project;   // as written
};

// Gives the project at an absolute path. Its diagnostics need not name the file.
using FileReader = std::function<Checked<Project>(const std::string& path)>;

// The main file, and then each file that it includes, directly or not, once and in the order of first mention. An
// include that cannot be followed is reported and left out; there is always a value.
Checked<std::vector<SourceFile>> gatherFiles(Project main, const std::string& path, const std::string& shown,
                                             const FileReader& read);

// The SourceFile::path of what a file at `includer` names as `file`.
std::string includedPath(const std::string& includer, const std::string& file);

} // namespace nerve
