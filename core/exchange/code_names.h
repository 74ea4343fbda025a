// All that a game's code can name in a project, each with an identifier.
#pragma once

#include "core/project/project.h"
#include "core/runtime/program.h"

namespace nerve {

struct CodeName {
    enum class Sort { kind, attribute, parameter, variable, action, query, event, job, member };

    // Of the list that a call takes or fills, by its place there.
    struct Argument {
        std::string identifier; // "attack_argument_target"
        std::string type;
        bool isOutput = false;
        int index = 0;
    };

    Sort sort = Sort::kind;
    std::string name;
    std::string identifier;  // "action_attack": ASCII, in lower case, and unique
    std::string enumeration; // of a member
    std::string type;        // of a fact, or of a query's answer
    std::string help;
    std::vector<Argument> arguments;
    bool abortsSlowly = false;
};

struct CodeNames {
    std::string prefix;        // from the project's name
    std::vector<CodeName> all; // by sort
};

// The project has its presets applied. Refused if two names give one identifier: to number them would make a program
// that compiles mean something else after a reordering.
Checked<CodeNames> codeNamesOf(const Project& project, const runtime::Program& program);

} // namespace nerve
