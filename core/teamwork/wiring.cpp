#include "core/teamwork/wiring.h"

#include "core/base/text.h"

#include <algorithm>

namespace nerve::teamwork {

Wiring::Wiring(const Graph& graph) {
    if (!graph.root.empty())
        m_parents[graph.root].push_back(graphAsParent);
    for (const Node& node : graph.nodes) {
        m_nodes.emplace(node.id, &node);
        for (const std::string& child : node.children)
            m_parents[child].push_back(node.id);
    }
    for (auto& [child, parents] : m_parents)
        std::sort(parents.begin(), parents.end());
}

const Node* Wiring::find(const std::string& id) const {
    const auto found = m_nodes.find(id);
    return found == m_nodes.end() ? nullptr : found->second;
}

const std::vector<std::string>& Wiring::parentsOf(const std::string& id) const {
    static const std::vector<std::string> none;
    const auto found = m_parents.find(id);
    return found == m_parents.end() ? none : found->second;
}

bool Wiring::joins(const std::string& parent, const std::string& child) const {
    const std::vector<std::string>& parents = parentsOf(child);
    return std::binary_search(parents.begin(), parents.end(), parent);
}

std::string describeParents(const std::vector<std::string>& parents) {
    std::vector<std::string> pieces;
    pieces.reserve(parents.size());
    for (const std::string& parent : parents)
        pieces.push_back(parent == graphAsParent ? "at the root" : "under " + quote(parent));
    return pieces.empty() ? "unconnected" : join(pieces, " and ");
}

std::unordered_map<std::string, const Graph*> graphsByName(const Project& project) {
    std::unordered_map<std::string, const Graph*> graphs;
    for (const Graph& graph : project.graphs)
        graphs.emplace(graph.name, &graph);
    return graphs;
}

} // namespace nerve::teamwork
