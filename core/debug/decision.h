// What an agent has decided to do: its deepest running nodes or, if nothing runs, the actions that it completed.
#pragma once

#include <string>

namespace nerve::debug {

struct Decision {
    // Equal for the same nodes with the same entities and members as arguments, in any run. Empty for one who does not
    // think, such as the dead.
    std::string key;
    std::string title;  // "Flee (zombie)"
    std::string branch; // the root's child that leads there, if that is another node
    std::string graph;  // of the first of those nodes; empty when idle
    std::string node;
    int target = -1; // the first entity among the arguments

    bool isIdle() const { return node.empty(); }
    std::string text() const { return key.empty() ? "gone" : branch.empty() ? title : branch + " › " + title; }
    bool operator==(const Decision&) const = default;
};

} // namespace nerve::debug
