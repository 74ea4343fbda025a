// The sandbox's rules, each in the file named beside it. `span` is how many ticks the turn lasts.
#pragma once

#include "core/sim/scene.h"

namespace nerve::sim {

// combat.cpp
void useWeapon(Scene& scene, int entity, double span);
// movement.cpp. The entities are in ascending order, which is their right of way.
void moveAll(Scene& scene, std::span<const int> entities, double span);
// handling.cpp: items, tanks, repairs and spawning.
bool isHandling(Deed deed);
bool mayDrain(const Stage& stage, const Body& body, const Body& tank);
void handle(Scene& scene, int entity, double span);
// surroundings.cpp: one tick of fire, hazards and upkeep.
void passTime(Scene& scene);
// timeline.cpp: who enters at this tick, and the scenario's timed events.
void playTimeline(Scene& scene);
// The same file: sets facts, which the body then follows.
void changeFacts(Scene& scene, int entity, const std::vector<compile::Fact>& facts);
// alteration.cpp: those of this tick, and the parameters that were altered so far.
void playAlterations(Scene& scene);
// The same file: only the latter, for those who have just been spawned.
void holdAlteredParameters(Scene& scene);
// direction.cpp: one tick of the director, if there is one, and its effects.
void direct(Scene& scene);
// The same file: one tick of each squad.
void leadSquads(Scene& scene);
// claims.cpp: reports what has been won and released since the last call.
void noteClaims(Scene& scene);
// endings.cpp
void judge(Scene& scene);

} // namespace nerve::sim
