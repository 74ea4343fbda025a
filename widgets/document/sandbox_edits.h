// The commands that declare what the sandbox understands, as docs/sandbox.md lists it.
#pragma once

#include "widgets/document/command.h"

namespace nerve::ui {

// Its attributes, actions and queries, and the enumerations that they use. It gives no event a meaning.
const Vocabulary& sandboxVocabulary();

// The names that the project could still declare, of the section "attribute", "action" or "query".
std::vector<std::string> undeclaredOfSandbox(const Project& project, std::string_view section);

// Declares one, with what it is of no use without: `attack` brings `weapons`, `Weapon`, `health` and `speed`.
// It has no steps if the sandbox has no such thing, or if the project has taken the name.
// Its steps only append to the vocabulary, so those of a command that was made for the same project can follow them.
Command declareFromSandbox(const Project& project, std::string_view section, std::string_view name);
// Declares all that the project lacks.
Command declareSandbox(const Project& project);

// Those that a row of the attribute `weapons` can have.
std::vector<std::string> weaponNames(const Project& project);
// A row of it, with the figures that one expects of a weapon of that name.
Json weaponRow(const Project& project, const std::string& name);

} // namespace nerve::ui
