// How reports tell a run from its project: as options to be pasted into a shell, and in words.
#pragma once

#include "core/sim/run_setup.h"

namespace nerve::lab {

std::string shellWord(const std::string& text);
// " --name value"
std::string shellOption(const char* name, const std::string& value);
// Those for its parameters, presets and nodes that are switched off.
std::string shellOptionsOf(const sim::RunSetup& setup);

// The same as a text each: "threshold = 2", and then in the forms given, such as "{} as {}" and "{} off".
std::vector<std::string> changesInWords(const sim::RunSetup& setup, std::string_view presetForm,
                                        std::string_view offForm);

} // namespace nerve::lab
