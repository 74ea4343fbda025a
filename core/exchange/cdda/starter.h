// The project that imported monsters are put into: its vocabulary, a brain for them, a survivor and a scenario.
#pragma once

#include "core/project/project.h"

namespace nerve::cdda {

inline constexpr const char* monsterBrain = "monster";
inline constexpr std::size_t opponentsInScenario = 3;

// `opponents` names those of the monsters that stand in the scenario.
Project projectAround(std::vector<Kind> monsters, const std::vector<std::string>& opponents);

} // namespace nerve::cdda
