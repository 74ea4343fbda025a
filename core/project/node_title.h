#pragma once

#include "core/project/project.h"

namespace nerve {

// Its label; else the action, graph or the like that it names; else its type. States, rules and choices go by their id.
std::string titleOf(const Node& node);

} // namespace nerve
