// Runs a command of the user's, and reads what it prints.
#pragma once

#include "core/base/diagnostic.h"

namespace nerve::batch {

struct ShellCall {
    std::string command;
    std::vector<std::string> arguments;   // they follow the command, and the shell does not read them
    std::vector<std::string> environment; // NAME=VALUE, besides this program's
    double seconds = 0;
};

// Its standard output, of which only the end is kept if it is long. It fails unless the command ends in time with 0.
Checked<std::string> runInShell(const ShellCall& call);

} // namespace nerve::batch
