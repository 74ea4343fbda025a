// Finds what the debugger knows by name, such as `threat`, when an included file's namespace has made it
// `guards_threat`.
#pragma once

#include "core/project/project.h"

namespace nerve::debug {

// Whether it is the usual name, with or without a namespace.
bool goesBy(std::string_view name, std::string_view usual);
// The usual name itself, or else the first that goes by it. Empty if there is none.
std::string findUsual(const std::vector<std::string>& names, std::string_view usual);
// As findUsual(), among the names in an expression.
std::string findUsualIn(std::string_view expression, std::string_view usual);

// The summary `emergency` of an assessment that goes by `threat`; null for any other.
const Formula* emergencyOf(const Assessment& assessment);
// The one whose emergency stops a run for an agent that keeps these. Null if there is none.
const Assessment* threatAmong(const std::vector<const Assessment*>& kept);

} // namespace nerve::debug
