// A capture as a file. docs/live-link.md has the format.
#pragma once

#include "core/debug/capture/tape.h"
#include "core/debug/recording_file.h"

namespace nerve::debug {

inline constexpr std::string_view captureSuffix = ".nerve-capture";

// Whether it begins like one.
bool isCapture(std::string_view bytes);
// One that is cut short or damaged gives the ticks before that, with a warning. It stands at its last tick.
Checked<SavedRun> readCapture(std::string_view bytes);
// The game's inputs with the run's notes and changes, but without its project if that was edited.
std::string writeCapture(const SavedRun& run);

// Played as it was captured. Its project is the last that the game ran.
Script scriptOf(std::shared_ptr<const Tape> tape);

} // namespace nerve::debug
