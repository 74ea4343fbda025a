// Something that happened in the sandbox.
#pragma once

#include "core/project/project.h"

namespace nerve::sim {

enum class EventKind { hit, miss, death, warning, thrown, burn, trap, pickUp };

struct Event {
    int tick = 0; // the first tick at which its effect shows
    EventKind kind = EventKind::hit;
    int actor = -1; // indices into the run's entities, or -1
    int target = -1;
    Tile from;
    Tile to;
    double amount = 0; // the damage, or the radius of a warning or a throw
    std::string thing; // the weapon or trap
};

} // namespace nerve::sim
