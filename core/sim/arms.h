// Finds attacks with a weapon that nobody has. They only fail, and nothing in a run would tell why.
#pragma once

#include "core/base/diagnostic.h"
#include "core/project/project.h"
#include "core/runtime/program.h"

#include <set>

namespace nerve::sim {

// The kinds with one of these brains, if none of their agents starts with the weapon or can come by it.
std::vector<const Kind*> unarmedKinds(const std::vector<Kind>& kinds, const std::vector<Scenario>& scenarios,
                                      const std::set<std::string>& brains, const std::string& weapon);

void checkArms(const Project& whole, const runtime::Program& program, Diagnostics& diagnostics);

} // namespace nerve::sim
