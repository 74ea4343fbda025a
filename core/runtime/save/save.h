// The state of an agent or a world as JSON, by names and ids, so that it outlives changes to the export.
#pragma once

#include "core/base/json.h"
#include "core/runtime/save/reader.h"
#include "core/runtime/world.h"

namespace nerve::runtime {

// Which export is running. A save from another project is refused. What does not fit is an error in a save from this
// very export, and is dropped from one of another.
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
    std::vector<save::Orphan> orphans;
    std::vector<save::OrphanQuestion> orphanQuestions;
    std::vector<save::Carried> report;
};

struct RestoreOptions {
    save::Remap remap; // empty to keep every id
    bool wantsReport = false;
};

// Neither calls an action. The caller aborts the orphans, and then resumes the rest.
Restored restoreAgent(World& world, std::string_view text, Origin origin, const RestoreOptions& options);
Restored restoreWorld(World& world, std::string_view text, Origin origin, const RestoreOptions& options);
// The same for the world's own state under another program. Agents keep their handles.
Restored reloadWorld(World& world, Origin before, const Program& program, Origin after, bool wantsReport);
std::vector<save::Orphan> runningActions(const World& world, const Agent& agent);
void resumeActions(World& world, const Agent& agent);

// Moves the world to a program that differs only in the graphs of directors, whose state goes by way of a save. False,
// with the world as it was, if the host has no memory.
bool moveToOtherRules(World& world, const Program& program);

} // namespace nerve::runtime
