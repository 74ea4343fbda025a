// Tells whether a breakpoint can ever be hit in a project.
#pragma once

#include "core/debug/breakpoint.h"
#include "core/debug/probe.h"

namespace nerve::debug {

// Why it cannot; empty if it can.
std::string refusalOf(const Breakpoint& breakpoint, Probe& probe);

// Every node, as "graph/id" or as "id", whichever way `name` is written.
std::vector<std::string> nodeNamesLike(const Project& project, std::string_view name);
// The names in Breakpoint::agents.
std::vector<std::string> agentsOf(const Breakpoint& breakpoint);
// An expression that is `emergencyBreakpoint` counts as the beginning of an emergency, if the project has those.
Trigger triggerOf(const Breakpoint& breakpoint, const Probe& probe);

} // namespace nerve::debug
