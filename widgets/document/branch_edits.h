// The commands that work on whole branches of a graph, or on several nodes at once.
#pragma once

#include "widgets/document/graph_edits.h"

namespace nerve::ui {

struct Outcome {
    Command command;
    QString refusal;                  // why there is no command, for the user
    std::vector<std::string> created; // the nodes to select afterwards
};

// Without `branches`, their children stay behind as loose nodes; but a decorator's child takes its place.
Command deleteNodes(const Project& project, const std::string& graph, const std::vector<std::string>& ids,
                    bool branches);
Command switchOff(const Project& project, const std::string& graph, const std::vector<std::string>& ids, bool off);

// Why the node cannot become one of that type; empty if it can.
QString whyNotChangeType(const Graph& graph, const Node& node, const NodeDescriptor& type);
// Keeps its id, label, children and the settings that the new type has too.
Outcome changeType(const Project& project, const NodeRef& node, const NodeDescriptor& type);

// Why a node of that type cannot stand between this one and its parent; empty if it can.
QString whyNotWrap(const Graph& graph, const Node& node, const NodeDescriptor& type);
// A new node takes this one's place, and gets it as its child.
Outcome wrapNode(const Project& project, const NodeRef& node, const NodeDescriptor& type);
// The same with a node that the graph has, which leaves its own parent.
Outcome insertAbove(const Project& project, const NodeRef& node, const std::string& inserted);

// These put a new node, or one that the graph has, among this one's siblings, just before it.
Outcome addBefore(const Project& project, const NodeRef& node, const NodeDescriptor& type);
Outcome insertBefore(const Project& project, const NodeRef& node, const std::string& inserted);

// As addNode(), for a node whose settings are filled in. Its id, if any, is only a wish.
Outcome addReadyNode(const Project& project, const std::string& graph, Node node, const std::string& parent,
                     std::optional<QPoint> position);

// Moves the branch to a new graph, with a port for each variable and port that it uses, and runs that in its place.
Outcome extractSubtree(const Project& project, const NodeRef& node, const std::string& name);
// Puts a copy of a subtree's nodes in its place. The graph goes if nothing else uses it.
Outcome inlineSubtree(const Project& project, const NodeRef& node);

// For the text of a command on these nodes.
QString titleOfAll(const Graph& graph, const std::vector<std::string>& ids);

} // namespace nerve::ui
