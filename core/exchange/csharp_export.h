// C# for Nerve.cs: a project's names as constants and handles, and its actions as partial methods to fill in.
#pragma once

#include "core/exchange/code_names.h"

namespace nerve {

// The first line is the same for every project.
std::string writeCSharpConstants(const CodeNames& names);

} // namespace nerve
