// What the commands that rewrite a project share: showing a change, checking it and writing it.
#pragma once

#include "core/teamwork/diff.h"

namespace nerve::cli {

Json jsonOf(const teamwork::Difference& difference);
void printDifference(const teamwork::Difference& difference);
// As if it stood at `path`, among the files that are there now.
Diagnostics problemsAt(const Project& project, const std::string& path);
Diagnostics writeProjectText(const std::string& path, const std::string& text);

} // namespace nerve::cli
