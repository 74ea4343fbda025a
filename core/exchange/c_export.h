// C99 that is also C++: a project's names as constants and handles, and its actions as functions to fill in.
#pragma once

#include "core/exchange/code_names.h"

namespace nerve {

inline constexpr std::string_view stubsHeading = "/* The actions of a Nerve project.";

std::string writeCHeader(const CodeNames& names);
std::string writeCStubs(const CodeNames& names, const std::string& headerFile);

} // namespace nerve
