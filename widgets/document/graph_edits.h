// The commands that edit graphs. Each gives a command without steps when there is nothing to do.
#pragma once

#include "core/nodes/descriptor.h"
#include "widgets/document/command.h"

#include <QPoint>

namespace nerve::ui {

struct NodeRef {
    std::string graph;
    std::string id;
};

// An id that no node of the graph has or mentions.
std::string freshNodeId(const Graph& graph, std::string_view type);

// A new job queue comes with a Job node for each job of the vocabulary.
// The node becomes the last child of `parent` if that is given, and the root of a graph that has none.
// Here and in wireNode() it goes before a selector's last resort, behind which it could never run.
Command addNode(const Project& project, const NodeRef& node, const NodeDescriptor& type, const std::string& parent,
                std::optional<QPoint> position);
// Without `branch`, its children stay behind as loose nodes.
Command deleteNode(const Project& project, const NodeRef& node, bool branch);
// Does nothing if whyNotWire() objects.
Command wireNode(const Project& project, const NodeRef& node, const std::string& parent);
Command disconnectNode(const Project& project, const NodeRef& node);
// Moves it among its siblings: -1 is one place earlier.
Command reorderNode(const Project& project, const NodeRef& node, int by);
// Drops the ids among its children that name no node.
Command dropMissingChildren(const Project& project, const NodeRef& node);
Command makeRoot(const Project& project, const NodeRef& node);

// Forgets every position, which leaves the graph to the automatic layout.
Command tidyGraph(const Project& project, const std::string& graph);

// `field` is a setting's name, or one and a member, as in "arguments.target". An empty text erases it.
Command setNodeSetting(const Project& project, const NodeRef& node, const std::string& field, const std::string& text);
// Names an action, event, job or graph, and drops the arguments, outputs and ports that the new one does not have.
Command setNodeReference(const Project& project, const NodeRef& node, const std::string& field,
                         const std::string& name);
// `member` is the label or the help.
Command setNodeWording(const Project& project, const NodeRef& node, std::string Node::*member, const std::string& text);

Command addGraph(const Project& project, const std::string& name, const NodeDescriptor& rootType);
Command deleteGraph(const Project& project, const std::string& name);

// Gives the scenario a new director: a kind, its brain and a graph of rules, which share one fresh name.
Command addDirector(const Project& project, const std::string& scenario);

} // namespace nerve::ui
