// Kinds that extend kinds.
#pragma once

#include "core/project/project.h"

namespace nerve {

// Gives each kind what it takes from its ancestors, and clears `extends`. Facts, parameters and slots are inherited
// name by name. A kind whose parent is unknown or that is its own ancestor is reported, and inherits nothing.
Diagnostics flattenKinds(std::vector<Kind>& kinds);

// The kind that gives a value to `field`, such as "brain" or "facts.weapons[1].ammo": this one, or else its nearest
// ancestor that does. Null if none does.
const Kind* giverOf(const std::vector<Kind>& kinds, const Kind& kind, std::string_view field);

} // namespace nerve
