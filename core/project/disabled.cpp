#include "core/project/disabled.h"

#include "core/base/text.h"
#include "core/project/graph_shape.h"

#include <algorithm>
#include <unordered_set>

namespace nerve {
namespace {

bool hasDisabledNode(const Graph& graph) {
    return std::any_of(graph.nodes.begin(), graph.nodes.end(), [](const Node& node) { return node.isOff; });
}

// As with condition, then and else, which must not move up when one before them goes.
bool placesHaveMeanings(const NodeDescriptor* type) {
    const Port* port = type ? type->port(Role::behaviour) : nullptr;
    return port && port->most > 1 && port->most < manyChildren;
}

std::vector<int> parentsFirst(const GraphShape& shape) {
    std::vector<int> order;
    for (int i = 0; i < std::ssize(shape.nodes); ++i)
        if (shape.nodes[i].parent < 0)
            order.push_back(i);
    for (std::size_t next = 0; next < order.size(); ++next)
        order.insert(order.end(), shape.nodes[order[next]].children.begin(), shape.nodes[order[next]].children.end());
    return order;
}

bool losesWhatItNeeds(const GraphShape& shape, int index, const std::vector<bool>& goes) {
    const GraphShape::Entry& entry = shape.nodes[index];
    if (!entry.descriptor || entry.children.empty())
        return false;
    if (placesHaveMeanings(entry.descriptor))
        return goes[entry.children.front()];
    return std::any_of(entry.descriptor->ports.begin(), entry.descriptor->ports.end(), [&](const Port& port) {
        int all = 0;
        int kept = 0;
        for (const int child : entry.children) {
            const NodeDescriptor* type = shape.nodes[child].descriptor;
            if ((type ? type->role : Role::behaviour) != port.role)
                continue;
            ++all;
            kept += goes[child] ? 0 : 1;
        }
        return kept < all && kept < port.least;
    });
}

void prune(Graph& graph) {
    Diagnostics ignored;
    const GraphShape shape = shapeOf(graph, ignored);
    const std::vector<int> order = parentsFirst(shape);
    std::vector<bool> goes(graph.nodes.size());
    for (auto i = order.rbegin(); i != order.rend(); ++i)
        goes[*i] = graph.nodes[*i].isOff || losesWhatItNeeds(shape, *i, goes);

    std::unordered_set<std::string> gone;
    std::vector<bool> isStandIn(graph.nodes.size());
    for (const int i : order) {
        const int parent = shape.nodes[i].parent;
        if (parent >= 0 && goes[parent])
            goes[i] = true;
        else if (goes[i])
            isStandIn[i] = i == shape.root || (parent >= 0 && placesHaveMeanings(shape.nodes[parent].descriptor));
        Node& node = graph.nodes[i];
        if (isStandIn[i])
            node = {node.id, i == shape.root ? "fail" : "succeed"};
        else if (goes[i])
            gone.insert(node.id);
    }
    for (const Node& node : graph.nodes)
        if (node.type == "transition" && gone.contains(settingText(node.settings["to"])))
            gone.insert(node.id);
    std::erase_if(graph.nodes, [&](const Node& node) { return gone.contains(node.id); });
    for (Node& node : graph.nodes)
        std::erase_if(node.children, [&](const std::string& id) { return gone.contains(id); });
}

} // namespace

std::optional<Project> withoutDisabledNodes(const Project& project) {
    if (std::none_of(project.graphs.begin(), project.graphs.end(), hasDisabledNode))
        return std::nullopt;
    Project pruned = project;
    for (Graph& graph : pruned.graphs)
        if (hasDisabledNode(graph))
            prune(graph);
    return pruned;
}

} // namespace nerve
