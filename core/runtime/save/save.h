// The state of an agent or a world as JSON, by names and ids, so that it outlives changes to the export.
#pragma once

#include "core/base/json.h"
#include "core/runtime/world.h"

namespace nerve::runtime {

// Which export is running. A save from another project is refused. What does not fit is an error in a save from this
// very export, and is passed over in one from an earlier.
struct Origin {
    std::string_view project;
    std::uint64_t fingerprint = 0;
};

Json saveAgent(const World& world, const Agent& agent, Origin origin);
Json saveWorld(const World& world, Origin origin);

// Unless it is done, the world stays as it was.
struct Restored {
    enum Outcome { done, damaged, outOfMemory };

    Outcome outcome = done;
    std::string message;    // the place and cause of the damage
    Agent* agent = nullptr; // from the save of one
};

// Both resume the actions that were running.
Restored restoreAgent(World& world, std::string_view text, Origin origin);
Restored restoreWorld(World& world, std::string_view text, Origin origin);

// Moves the world to a program that differs only in the graphs of directors, whose state goes by way of a save. False,
// with the world as it was, if the host has no memory.
bool moveToOtherRules(World& world, const Program& program);

} // namespace nerve::runtime
