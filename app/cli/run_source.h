// The run that a command's options describe, from a project or from a recording.
#pragma once

#include "app/cli/commands.h"
#include "core/debug/recording.h"
#include "core/debug/recording_file.h"

namespace nerve::cli {

// These report what is wrong, and then give nothing.
// For a project it has only a script. The options' changes are added to a recording's.
std::optional<debug::SavedRun> loadRun(const Options& options);
std::optional<debug::Recording> startRun(const Options& options, const debug::Script& script,
                                         const debug::Watching& watching);

// Warns if the ticks that have run are not those that were recorded, and gives whether they are.
bool checkAgainst(const debug::SavedRun& saved, debug::Recording& recording, const Options& options);

void warnOfLateChanges(const debug::Recording& recording, const Options& options);

// "road, seed 1"
std::string titleOf(const debug::Script& script, const debug::RunInfo& info);

} // namespace nerve::cli
