// Which graphs a brain runs, directly or through subtrees and slots. Safe on any draft, cycles included.
#pragma once

#include "core/project/project.h"

#include <map>

namespace nerve {

// Every graph that the slot can hold; some may be repeated, or unknown. With a brain, only its kinds' bindings count.
std::vector<std::string> graphsInSlot(const Project& project, const std::string& slot, const Brain* brain = nullptr);

// It reads each graph once, however many brains it is asked about. The project must outlive it.
class GraphReach {
public:
    // A kind that inherits its brain names none, so `ownKinds` is for a project whose kinds are whole.
    enum class Bindings { allKinds, ownKinds };

    GraphReach(const Project& project, Bindings bindings);

    // Its own come first.
    std::vector<std::string> of(const Brain& brain);

private:
    struct Entry {
        const Graph* graph = nullptr;
        std::optional<std::vector<const Node*>> callers; // its subtree and slot nodes, once they are needed
    };

    const Project& m_project;
    Bindings m_bindings;
    std::map<std::string_view, Entry> m_graphs;
};

inline std::vector<std::string> graphsOf(const Project& project, const Brain& brain) {
    return GraphReach(project, GraphReach::Bindings::allKinds).of(brain);
}

} // namespace nerve
