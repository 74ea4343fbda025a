// Looks up a graph's nodes and their parents. A draft may give a node any number of parents.
#pragma once

#include "core/project/project.h"

#include <unordered_map>

namespace nerve::teamwork {

// Stands for the graph itself, as the parent of its root.
inline const std::string graphAsParent(1, '\0');

class Wiring {
public:
    // The graph must outlive it.
    explicit Wiring(const Graph& graph);

    const Node* find(const std::string& id) const;
    // Sorted.
    const std::vector<std::string>& parentsOf(const std::string& id) const;
    bool joins(const std::string& parent, const std::string& child) const;

private:
    std::unordered_map<std::string, const Node*> m_nodes;
    std::unordered_map<std::string, std::vector<std::string>> m_parents;
};

// "under 'top'", "at the root" or "unconnected".
std::string describeParents(const std::vector<std::string>& parents);

// The first of each name.
std::unordered_map<std::string, const Graph*> graphsByName(const Project& project);

} // namespace nerve::teamwork
