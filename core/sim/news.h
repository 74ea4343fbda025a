// The events that any host can tell from the runtime alone: claims, and what a director or a squad does.
#pragma once

#include "core/sim/state.h"

#include <functional>

namespace nerve::sim {

struct Identities {
    std::function<int(NerveEntity)> entityOf; // nobody without a body
    std::function<std::string(NerveEntity)> nameOf;
};

// Brings `held` up to date, and gives what has been released and won since. The events have no tick and no tiles.
std::vector<Event> followClaims(NerveWorld* world, const NerveProgram& program, const Identities& identities,
                                std::vector<Claim>& held);

// What a director's or a squad's tick did by itself.
struct Note {
    EventKind kind;
    NerveEntity target;
    std::string thing;
};

std::optional<Note> noteOf(const NerveTraceEvent& event);
// Whether it is of a job that has found room in its target's queue.
bool wasTaken(NerveWorld* world, const Note& note, std::int64_t now);

} // namespace nerve::sim
