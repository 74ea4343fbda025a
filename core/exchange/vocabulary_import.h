// Brings a project's vocabulary in line with the declarations that an engine generated.
#pragma once

#include "core/project/project.h"

namespace nerve {

// From a project file that has only a vocabulary. Refused if it declares nothing, or has a field that is unknown.
Checked<Vocabulary> loadDeclarations(const std::string& path);

// Attributes, actions and queries are the game's alone, so a list of those that is given replaces the project's.
// Designers declare the rest too, and none of that is removed. What a declaration leaves unsaid of its help, default
// and stand-in stays.
Vocabulary withDeclarations(Vocabulary own, const Vocabulary& declared);

} // namespace nerve
