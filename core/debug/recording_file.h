// A run as a file, with its project. docs/recordings.md has the format.
#pragma once

#include "core/debug/notes.h"
#include "core/debug/script.h"

namespace nerve::debug {

inline constexpr int recordingVersion = 1;
inline constexpr std::string_view recordingSuffix = ".nerve-run";

struct SavedRun {
    Script script;
    int tick = 0; // the playhead
    std::string agent;
    Notes notes;
    std::vector<std::uint16_t> checks; // one for each tick that ran; see Replay::checks()
};

// Where the run stands, with its changes and notes, as a recording's first line and a capture have it.
Json standingOf(const SavedRun& run);
// Gives what is wrong with it.
std::string readStanding(const Json& standing, SavedRun& run);

// These three also know captures: a run with a tape is written as one.
// The projects must have their includes joined in.
std::string writeRecording(const SavedRun& run);
// One that is cut short or damaged among its ticks gives those before, with a warning.
Checked<SavedRun> readRecording(std::string_view bytes);
// Whether it begins like one.
bool isRecording(std::string_view bytes);

// A file's bytes, if it is a recording or a capture by its contents or by its name.
std::optional<Checked<std::string>> readIfRecording(const std::string& path);

// The first tick at which a replay is not what was recorded, as under another version of the sandbox.
std::optional<int> firstMismatch(const std::vector<std::uint16_t>& recorded,
                                 const std::vector<std::uint16_t>& replayed);

} // namespace nerve::debug
