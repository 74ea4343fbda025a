// Reads and writes project files and runtime exports, which share one syntax.
#pragma once

#include "core/project/project.h"

namespace nerve {

inline constexpr int formatVersion = 1;

enum class FileKind { project, runtimeExport };

// The value of the file's "format" key.
std::string_view formatName(FileKind kind);

// Fails only when the bytes cannot be held without loss. Whether the project makes sense is for checkProject().
Checked<Project> readProject(std::string_view bytes, FileKind kind = FileKind::project);
Checked<Project> loadProject(const std::string& path);

// One node, as it stands in a file.
Checked<Node> readNode(std::string_view text);

// A list of them.
Checked<std::vector<Node>> readNodes(std::string_view text);

// What a game can add to its export.
struct Declarations {
    std::vector<Query> queries;
    std::vector<Node> considerations;
};
Checked<Declarations> readDeclarations(std::string_view text);

// Canonical UTF-8: reading it and writing it again changes no byte.
std::string writeProject(const Project& project, FileKind kind = FileKind::project);

} // namespace nerve
