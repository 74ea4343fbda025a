// What an edit, or its undoing, did to the project, so that each view refreshes only what it must.
#pragma once

#include <string>

namespace nerve::ui {

struct Change {
    enum class Kind {
        project,   // another project was opened
        reloaded,  // some of its files were read again
        graphs,    // a graph was added or removed
        structure, // the nodes, wires or root of graph `item`
        node,      // the settings of one node of graph `item`
        wording,   // a label or help text, which no run depends on
        layout,    // the positions in graph `item`
        parameter,
        assessment,
        brain,
        agentKind,
        scenario,
        declaration, // an include, a slot, a variable, the vocabulary, or a port or variable of graph `item`
    };

    Kind kind = Kind::project;
    std::string item;

    bool affectsLogic() const { return kind != Kind::layout && kind != Kind::wording; }
};

} // namespace nerve::ui
