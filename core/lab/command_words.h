// For the commands that reports offer, to be pasted into a shell.
#pragma once

#include <string>

namespace nerve::lab {

std::string shellWord(const std::string& text);
// " --name value"
std::string shellOption(const char* name, const std::string& value);

} // namespace nerve::lab
