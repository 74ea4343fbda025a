// One monster as a kind of agent, in the sandbox's units.
#pragma once

#include "core/exchange/cdda/armoury.h"

namespace nerve::cdda {

inline constexpr std::size_t maxHelpBytes = 1000;

Kind kindOf(std::string_view id, const Monster& monster, const std::vector<Weapon>& weapons);

} // namespace nerve::cdda
