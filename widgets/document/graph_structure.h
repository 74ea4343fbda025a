// Questions about how a project's graphs hang together. Each is safe on any draft, cycles included.
#pragma once

#include "core/nodes/descriptor.h"
#include "core/project/graph_reach.h"

#include <QString>

#include <set>

namespace nerve::ui {

// The first node that lists it as a child, or null.
const Node* parentOf(const Graph& graph, std::string_view id);
// The node and all below it.
std::set<std::string> branchOf(const Graph& graph, const std::string& id);

// A node of an unknown type most likely stands where a behaviour does.
Role roleOf(std::string_view type);
// The text of the node's first setting of that kind; empty without one.
std::string settingOfKind(const Node& node, SettingKind kind);
// The setting that one most likely wants to edit, or null.
const Setting* mainSetting(const NodeDescriptor& type);
// The states of the nearest state machine above the node, in order.
std::vector<const Node*> statesAround(const Graph& graph, const Node& node);

// A name that a node can give a value in an object setting: an argument, an output or a port.
struct Member {
    Field field;
    bool isWritten = false; // so it takes a variable, and not an expression
};
// As the node's action, event, job or graph declares them. None for a setting of any other kind.
std::vector<Member> membersOf(const Project& project, const Node& node, SettingKind kind);
bool hasMembers(SettingKind kind);

// The name of the graph that the node runs, if it has a setting for one.
std::string referredGraph(const Node& node);

// Whether its children are choices.
bool isReasoner(const Node& node);
// "tree", "reasoner", "state machine", "job queue" or "rules", in the user's language.
QString graphKind(const Graph& graph);
// What a job, a spawn or the like does, as in "Spawn zombie"; empty for other nodes, and until it names something.
QString deedTitle(const Node& node);
// Its label, else what it does, else its type's title.
QString nodeTitle(const Node& node);

// Why the parent cannot take one more child of that type; empty if it can.
QString whyNotChild(const Graph& graph, const Node& parent, std::string_view childType);
// Why the wire is illegal; empty if it is legal. A child that has a parent may be wired to another.
QString whyNotWire(const Graph& graph, const std::string& parent, const std::string& child);

} // namespace nerve::ui
