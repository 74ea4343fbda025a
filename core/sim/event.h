// Something that happened in the sandbox.
#pragma once

#include "core/project/scenario.h"

namespace nerve::sim {

enum class EventKind {
    hit,
    miss,
    death,
    warning,
    thrown,
    burn,
    trap,
    pickUp,
    hazard,
    reload,
    sound,
    call,
    drain,
    hack,
    repair,
    give,
    spawn,
    enter,
    leave,
    hide,
    search,
    rule,
    post,
    unlock,
    lock,
    place,
    despawn,
    claim,
    release
};
// In that order, as scenario tests and `nerve run --json` spell them.
inline constexpr const char* eventNames[] = {
    "hit",    "miss", "death", "warning", "thrown", "burn",  "trap",    "pick_up", "hazard", "reload",
    "sound",  "call", "drain", "hack",    "repair", "give",  "spawn",   "enter",   "leave",  "hide",
    "search", "rule", "post",  "unlock",  "lock",   "place", "despawn", "claim",   "release"};

struct Event {
    int tick = 0; // the first tick at which its effect shows
    EventKind kind = EventKind::hit;
    int actor = -1; // indices into the run's entities, or -1
    int target = -1;
    Tile from;
    Tile to;
    double amount = 0; // the damage, the energy or health passed on, or the radius of a sound or a throw
    std::string
        thing;       // the weapon, trap, hazard, call, job, flag, claim or rule ("graph/id"), or the new team of a tank
    std::string key; // of a claim, for display; empty if it has none
    bool operator==(const Event&) const = default;
};

} // namespace nerve::sim
