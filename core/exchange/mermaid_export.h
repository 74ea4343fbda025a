// A project's graphs as Mermaid flowcharts, without the nodes that no root reaches.
#pragma once

#include "core/project/project.h"

namespace nerve {

// One chart, with a box around each graph.
std::string writeMermaidChart(const Project& project);
// Markdown, with a heading and a chart for each graph.
std::string writeMermaidDocument(const Project& project);

} // namespace nerve
