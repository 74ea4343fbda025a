// Turns a project's logic into a program. Presets must have been applied; scenarios are not looked at.
#pragma once

#include "core/project/project.h"
#include "core/runtime/program.h"

namespace nerve::compile {

inline constexpr int maxTableCapacity = 1024;
inline constexpr int maxPropCapacity = 20000;
inline constexpr int defaultPropCapacity = 16;
inline constexpr int defaultDirectorCapacity = 256;
inline constexpr int defaultTeamCapacity = 64;
inline constexpr int defaultJobCapacity = 8;
inline constexpr std::size_t maxDeclarations = 4096; // in any one list: attributes, graphs, kinds, ...
inline constexpr std::size_t maxFormulas = 256;      // in one assessment
inline constexpr std::size_t maxAgentCells = 1U << 21U;
inline constexpr std::size_t maxBrainNodes = 100000; // with each use of a subtree counted
inline constexpr std::size_t maxProgramNodes = 1000000;
inline constexpr int maxNodeDepth = 256;

Checked<runtime::Program> compileProject(const Project& project);

// The part that facts are checked against. It has a value even if there are errors.
runtime::Schema compileSchema(const Project& project, Diagnostics& diagnostics);

} // namespace nerve::compile
