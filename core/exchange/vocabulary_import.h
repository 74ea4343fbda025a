// Brings a project's vocabulary in line with the declarations that an engine generated.
#pragma once

#include "core/project/project.h"

namespace nerve {

// An error if the file declares nothing, and a warning if it holds more than a vocabulary.
Diagnostics checkDeclarations(const Project& file);

// Attributes, actions and queries are the game's alone, so a list of those that is given replaces the project's.
// Designers declare the rest too, and none of that is removed. What a declaration leaves unsaid of its help, default
// and stand-in stays.
Vocabulary withDeclarations(Vocabulary own, const Vocabulary& declared);

} // namespace nerve
