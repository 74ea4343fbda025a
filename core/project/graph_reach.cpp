#include "core/project/graph_reach.h"

#include "core/base/text.h"

#include <set>

namespace nerve {
namespace {

std::vector<const Node*> callersIn(const Graph& graph) {
    std::vector<const Node*> callers;
    for (const Node& node : graph.nodes)
        if (node.type == "subtree" || node.type == "slot")
            callers.push_back(&node);
    return callers;
}

} // namespace

std::vector<std::string> graphsInSlot(const Project& project, const std::string& slot, const Brain* brain) {
    const GraphSlot* found = findNamed(project.graphSlots, slot);
    if (!found)
        return {};
    std::vector<std::string> names{found->initial};
    names.insert(names.end(), found->graphs.begin(), found->graphs.end());
    for (const Kind& kind : project.kinds)
        if (!brain || kind.brain == brain->name)
            names.push_back(settingText(kind.boundGraphs[slot]));
    std::erase(names, std::string());
    return names;
}

GraphReach::GraphReach(const Project& project, Bindings bindings) : m_project(project), m_bindings(bindings) {
    for (const Graph& graph : project.graphs)
        m_graphs.emplace(graph.name, Entry{&graph});
}

std::vector<std::string> GraphReach::of(const Brain& brain) {
    std::vector<std::string> names;
    std::set<std::string> reached;
    std::set<std::string> openedSlots;
    const auto add = [&](const std::vector<std::string>& more) {
        for (const std::string& name : more)
            if (m_graphs.contains(name) && reached.insert(name).second)
                names.push_back(name);
    };
    add(brain.graphs);
    for (std::size_t next = 0; next < names.size();) {
        Entry& entry = m_graphs.find(names[next++])->second;
        if (!entry.callers)
            entry.callers = callersIn(*entry.graph);
        for (const Node* node : *entry.callers) {
            if (node->type == "subtree")
                add({settingText(node->settings["graph"])});
            else if (const std::string slot = settingText(node->settings["slot"]); openedSlots.insert(slot).second)
                add(graphsInSlot(m_project, slot, m_bindings == Bindings::ownKinds ? &brain : nullptr));
        }
    }
    return names;
}

} // namespace nerve
