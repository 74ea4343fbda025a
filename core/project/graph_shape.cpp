#include "core/project/graph_shape.h"

#include "core/base/text.h"

#include <unordered_map>

namespace nerve {
namespace {

class ShapeChecker {
public:
    ShapeChecker(const Graph& graph, Diagnostics& diagnostics) : m_graph(graph), m_diagnostics(diagnostics) {}

    GraphShape run() {
        const int count = static_cast<int>(m_graph.nodes.size());
        m_shape.nodes.resize(m_graph.nodes.size());
        m_visited.resize(m_graph.nodes.size());
        m_indices.reserve(m_graph.nodes.size());
        for (int i = 0; i < count; ++i)
            index(i);
        findRoot();
        // The tops of loose branches first; whatever is left then hangs in a cycle.
        std::vector<bool> wanted(m_graph.nodes.size());
        for (int i = 0; i < count; ++i)
            if (!m_visited[i])
                for (const std::string& child : m_graph.nodes[i].children)
                    if (const int found = find(child); found >= 0)
                        wanted[found] = true;
        for (const bool inCycle : {false, true})
            for (int i = 0; i < count; ++i)
                if (!m_visited[i] && wanted[i] == inCycle)
                    walkLoose(i);
        for (int i = 0; i < count; ++i)
            checkNode(i);
        return std::move(m_shape);
    }

private:
    int find(const std::string& id) const {
        const auto found = m_indices.find(id);
        return found == m_indices.end() ? -1 : found->second;
    }

    void report(int node, const std::string& field, std::string message) {
        Place place = placeOf(m_graph, m_graph.nodes[node]).at(field);
        if (m_shape.nodes[node].reached)
            m_diagnostics.error(std::move(place), std::move(message));
        else
            m_diagnostics.warning(std::move(place), std::move(message));
    }

    std::string noSuchNode(const std::string& id) const {
        constexpr std::size_t fewEnoughToCompare = 1000;
        std::vector<std::string> ids;
        if (m_graph.nodes.size() <= fewEnoughToCompare)
            for (const Node& node : m_graph.nodes)
                ids.push_back(node.id);
        return "there is no node " + quote(id) + suggest(id, ids);
    }

    void index(int i) {
        const Node& node = m_graph.nodes[i];
        m_shape.nodes[i].descriptor = findDescriptor(node.type);
        if (!m_indices.emplace(node.id, i).second)
            m_diagnostics.error(placeOf(m_graph, node), "two nodes have the id " + quote(node.id));
    }

    void findRoot() {
        m_shape.root = find(m_graph.root);
        if (m_shape.root < 0)
            return m_diagnostics.error(Place{"graph", m_graph.name}.at("root"),
                                       m_graph.root.empty() ? "the graph has no root" : noSuchNode(m_graph.root));
        walk(m_shape.root, true);
        const NodeDescriptor* descriptor = m_shape.nodes[m_shape.root].descriptor;
        if (descriptor && descriptor->role != Role::behaviour)
            report(m_shape.root, "", "a " + std::string(nameOf(descriptor->role)) + " cannot be the root");
    }

    void walkLoose(int top) {
        if (m_shape.root >= 0)
            report(top, "", "this node is not connected to the root, so it never runs");
        walk(top, false);
    }

    void walk(int top, bool reached) {
        std::vector<int> waiting{top};
        m_visited[top] = true;
        while (!waiting.empty()) {
            const int parent = waiting.back();
            waiting.pop_back();
            m_shape.nodes[parent].reached = reached;
            for (const std::string& id : m_graph.nodes[parent].children) {
                const int child = find(id);
                if (child < 0) {
                    report(parent, "children", noSuchNode(id));
                } else if (m_visited[child]) {
                    report(parent, "children", explainTaken(parent, child));
                } else {
                    m_visited[child] = true;
                    m_shape.nodes[child].parent = parent;
                    m_shape.nodes[parent].children.push_back(child);
                    waiting.push_back(child);
                }
            }
        }
    }

    std::string explainTaken(int parent, int child) const {
        constexpr std::size_t longestCycleShown = 300;
        const std::string& id = m_graph.nodes[child].id;
        std::vector<std::string> cycle{id};
        for (int above = parent; above >= 0 && cycle.size() < longestCycleShown; above = m_shape.nodes[above].parent) {
            cycle.insert(cycle.begin(), m_graph.nodes[above].id);
            if (above == child)
                return "these nodes form a cycle: " + join(cycle, " -> ");
        }
        return quote(id) + " already has a place in the graph; to use a branch twice, make it a subtree";
    }

    void checkNode(int i) {
        const Node& node = m_graph.nodes[i];
        const NodeDescriptor* descriptor = m_shape.nodes[i].descriptor;
        if (!descriptor)
            return report(i, "type",
                          "unknown node type " + quote(node.type) + suggest(node.type, namesOf(nodeDescriptors())));
        checkChildren(i, *descriptor);
        for (const Setting& setting : descriptor->settings)
            if (setting.required && trim(settingText(node.settings[setting.name])).empty())
                report(i, std::string(setting.name),
                       "this " + lowerCase(descriptor->title) + " needs its " + quote(setting.name));
        for (const std::string& key : node.settings.keys()) {
            if (findNamed(descriptor->settings, key))
                continue;
            std::vector<std::string> known = namesOf(descriptor->settings);
            known.insert(known.end(), {"children", "label", "help"});
            m_diagnostics.warning(placeOf(m_graph, node).at(key),
                                  "the unknown field " + quote(key) + " is kept but not used" + suggest(key, known));
        }
    }

    void checkChildren(int i, const NodeDescriptor& descriptor) {
        const auto subject = [&] { return "this " + lowerCase(descriptor.title); };
        std::vector<int> counts(descriptor.ports.size());
        bool allKnown = m_shape.nodes[i].children.size() == m_graph.nodes[i].children.size();
        for (const int child : m_shape.nodes[i].children) {
            const NodeDescriptor* below = m_shape.nodes[child].descriptor;
            allKnown = allKnown && below;
            if (const Port* port = below ? descriptor.port(below->role) : nullptr)
                ++counts[port - descriptor.ports.data()];
            else if (below)
                report(i, "children",
                       subject() + " cannot hold the " + lowerCase(below->title) + " " +
                           quote(m_graph.nodes[child].id));
        }
        for (std::size_t p = 0; p < counts.size(); ++p) {
            const Port& port = descriptor.ports[p];
            const auto amount = [&](int count) {
                return std::to_string(count) + " " + std::string(nameOf(port.role)) + (count == 1 ? "" : "s") +
                       " below it";
            };
            if (counts[p] < port.least && allKnown)
                report(i, "children",
                       subject() + " needs " + (port.most > port.least ? "at least " : "") + amount(port.least));
            if (counts[p] > port.most)
                report(i, "children", subject() + " takes at most " + amount(port.most));
        }
    }

    const Graph& m_graph;
    Diagnostics& m_diagnostics;
    GraphShape m_shape;
    std::vector<bool> m_visited;
    std::unordered_map<std::string_view, int> m_indices;
};

} // namespace

GraphShape shapeOf(const Graph& graph, Diagnostics& diagnostics) {
    return ShapeChecker(graph, diagnostics).run();
}

Place placeOf(const Graph& graph, const Node& node) {
    return Place{"graph", graph.name}.in("node", node.id);
}

} // namespace nerve
