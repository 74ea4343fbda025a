// A copy of one graph and its layout to work on freely, which then becomes a command that holds only what differs.
#pragma once

#include "core/nodes/descriptor.h"
#include "widgets/document/command.h"

#include <QPoint>

#include <map>
#include <set>
#include <unordered_set>

namespace nerve::ui {

class GraphDraft {
public:
    GraphDraft(const Project& project, const std::string& name);

    // False if the project has no such graph; nothing else may then be used.
    explicit operator bool() const { return m_index >= 0; }

    Graph graph;
    GraphLayout layout;

    // Each differs from every id that the graph has or mentions, and from those given before.
    std::string freshId(std::string_view wish);
    // With the children that it starts with. Gives its id.
    std::string add(Node node);
    // Copies of the nodes with new ids, wired among themselves. Gives the new id for each old one.
    std::map<std::string, std::string> addCopies(const std::vector<const Node*>& nodes);
    // The nodes go with their wires, and from the layout.
    void erase(const std::set<std::string>& ids);

    // As the last child, but before a selector's last resort, behind which it could never run.
    void adopt(const std::string& parent, const std::string& child);
    // Below the parent if that takes it, else as the root if the graph lacks one.
    void attach(const std::string& id, const std::string& parent);
    void unwire(const std::set<std::string>& children);
    // The successor becomes the root or the child that the node was, and takes its position.
    void takePlaceOf(const std::string& id, const std::string& successor);

    bool isPlaced(const std::string& id) const;
    void place(const std::string& id, QPoint point);
    void unplace(const std::set<std::string>& ids);

    Command finish(const QString& text, Change::Kind kind = Change::Kind::structure);

private:
    const Project& m_project;
    int m_index;
    std::unordered_set<std::string> m_takenIds; // filled when first needed
    std::map<std::string, int> m_lastNumbers;
};

// The nodes and all below them.
std::set<std::string> branchesOf(const Graph& graph, const std::vector<std::string>& ids);
// A node with the settings that its type starts with, and no id.
Node newNode(const NodeDescriptor& type);
// Adds the steps that make this the layout of its graph. One that says nothing leaves the file.
void storeLayout(Command& command, const Project& project, GraphLayout layout);

inline auto allGraphs() {
    return [](Project & project) -> auto& {
        return project.graphs;
    };
}

inline auto allLayouts() {
    return [](Project & project) -> auto& {
        return project.layout;
    };
}

} // namespace nerve::ui
