// Subtrees are extracted and inlined in subtree_edits.cpp.
#include "widgets/document/branch_edits.h"

#include "core/base/text.h"
#include "widgets/document/graph_draft.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(BranchEdits)
};

Outcome noSuchNode() {
    return {.refusal = Text::tr("There is no such node.")};
}

bool isDecorator(const Node& node) {
    const NodeDescriptor* type = findDescriptor(node.type);
    const Port* port = type && type->role == Role::behaviour ? type->port(Role::behaviour) : nullptr;
    return port && port->most == 1 && node.children.size() == 1 && node.children.front() != node.id;
}

// Whether a node of that type may stand where this one does.
QString whyNotInPlaceOf(const Graph& graph, const Node& node, const NodeDescriptor& type) {
    const bool isWired = graph.root == node.id || parentOf(graph, node.id);
    if (isWired && type.role != roleOf(node.type))
        return Text::tr("“%1” cannot stand where “%2” does.").arg(toQt(type.title), nodeTitle(node));
    return {};
}

Outcome putAbove(GraphDraft& draft, const std::string& node, const std::string& above, const QString& text) {
    draft.takePlaceOf(node, above);
    std::vector<std::string>& children = draft.graph.find(above)->children;
    children.insert(children.begin(), node);
    return {draft.finish(text), {}, {above}};
}

Outcome putBefore(GraphDraft& draft, const std::string& node, const std::string& sibling, const QString& text) {
    const Node* parent = parentOf(draft.graph, node);
    if (!parent || sibling == node)
        return noSuchNode();
    if (QString why = whyNotWire(draft.graph, parent->id, sibling); !why.isEmpty())
        return {.refusal = why};
    draft.unwire({sibling});
    draft.unplace({sibling});
    std::vector<std::string>& children = draft.graph.nodes[parent - draft.graph.nodes.data()].children;
    children.insert(std::find(children.begin(), children.end(), node), sibling);
    return {draft.finish(text), {}, {sibling}};
}

} // namespace

QString titleOfAll(const Graph& graph, const std::vector<std::string>& ids) {
    const Node* only = ids.size() == 1 ? graph.find(ids.front()) : nullptr;
    return only ? nodeTitle(*only) : Text::tr("%1 nodes").arg(ids.size());
}

Command deleteNodes(const Project& project, const std::string& graph, const std::vector<std::string>& ids,
                    bool branches) {
    GraphDraft draft(project, graph);
    if (!draft)
        return {};
    const QString text = Text::tr("delete %1").arg(titleOfAll(draft.graph, ids));
    std::vector<Node>& nodes = draft.graph.nodes;
    if (const Node* only = ids.size() == 1 && !branches ? draft.graph.find(ids.front()) : nullptr) {
        // The next node with this id inherits the wires, which mends the draft.
        if (std::count_if(nodes.begin(), nodes.end(), [&](const Node& other) { return other.id == only->id; }) > 1) {
            nodes.erase(nodes.begin() + (only - nodes.data()));
            return draft.finish(text);
        }
        if (isDecorator(*only))
            draft.takePlaceOf(only->id, std::string(only->children.front()));
    }
    draft.erase(branches ? branchesOf(draft.graph, ids) : std::set(ids.begin(), ids.end()));
    return draft.finish(text);
}

Command switchOff(const Project& project, const std::string& graph, const std::vector<std::string>& ids, bool off) {
    GraphDraft draft(project, graph);
    if (!draft)
        return {};
    const std::set<std::string> chosen(ids.begin(), ids.end());
    for (Node& node : draft.graph.nodes)
        if (chosen.contains(node.id))
            node.isOff = off;
    return draft.finish((off ? Text::tr("switch %1 off") : Text::tr("switch %1 on")).arg(titleOfAll(draft.graph, ids)));
}

QString whyNotChangeType(const Graph& graph, const Node& node, const NodeDescriptor& type) {
    if (node.type == type.name)
        return Text::tr("“%1” is of that type already.").arg(nodeTitle(node));
    if (QString why = whyNotInPlaceOf(graph, node, type); !why.isEmpty())
        return why;
    std::map<Role, int> counts;
    const std::set<std::string_view> children(node.children.begin(), node.children.end());
    for (const Node& other : graph.nodes)
        if (children.contains(other.id))
            ++counts[roleOf(other.type)];
    for (const auto& [role, count] : counts)
        if (const Port* port = type.port(role); !port || port->most < count)
            return Text::tr("“%1” cannot hold the children of “%2”.").arg(toQt(type.title), nodeTitle(node));
    return {};
}

Outcome changeType(const Project& project, const NodeRef& node, const NodeDescriptor& type) {
    GraphDraft draft(project, node.graph);
    Node* found = draft.graph.find(node.id);
    if (!found)
        return noSuchNode();
    if (QString why = whyNotChangeType(draft.graph, *found, type); !why.isEmpty())
        return {.refusal = why};
    const QString text = Text::tr("change %1 to %2").arg(nodeTitle(*found), toQt(type.title));
    const NodeDescriptor* oldType = findDescriptor(found->type);
    Json settings = newNode(type).settings;
    for (const std::string& key : found->settings.keys()) {
        const Setting* was = oldType ? findNamed(oldType->settings, key) : nullptr;
        const Setting* is = findNamed(type.settings, key);
        // What this version does not understand stays, as everywhere.
        if (!was || (is && is->kind == was->kind && is->type == was->type && is->options == was->options))
            settings.set(key, found->settings[key]);
    }
    found->type = type.name;
    found->settings = std::move(settings);
    return {draft.finish(text), {}, {node.id}};
}

QString whyNotWrap(const Graph& graph, const Node& node, const NodeDescriptor& type) {
    if (!type.port(roleOf(node.type)))
        return Text::tr("“%1” cannot hold “%2”.").arg(toQt(type.title), nodeTitle(node));
    return whyNotInPlaceOf(graph, node, type);
}

Outcome wrapNode(const Project& project, const NodeRef& node, const NodeDescriptor& type) {
    GraphDraft draft(project, node.graph);
    const Node* found = draft.graph.find(node.id);
    if (!found)
        return noSuchNode();
    if (QString why = whyNotWrap(draft.graph, *found, type); !why.isEmpty())
        return {.refusal = why};
    const QString text = Text::tr("wrap %1 in %2").arg(nodeTitle(*found), toQt(type.title));
    return putAbove(draft, node.id, draft.add(newNode(type)), text);
}

Outcome insertAbove(const Project& project, const NodeRef& node, const std::string& inserted) {
    GraphDraft draft(project, node.graph);
    const Graph& graph = draft.graph;
    const Node* below = graph.find(node.id);
    const Node* above = graph.find(inserted);
    if (!below || !above)
        return noSuchNode();
    if (inserted == graph.root || branchOf(graph, inserted).contains(node.id))
        return {.refusal = Text::tr("“%1” is above “%2” already.").arg(nodeTitle(*above), nodeTitle(*below))};
    QString why = whyNotChild(graph, *above, below->type);
    if (why.isEmpty())
        why = whyNotInPlaceOf(graph, *below, *findDescriptor(above->type));
    if (!why.isEmpty())
        return {.refusal = why};
    return putAbove(draft, node.id, inserted, Text::tr("insert %1").arg(nodeTitle(*above)));
}

Outcome addBefore(const Project& project, const NodeRef& node, const NodeDescriptor& type) {
    GraphDraft draft(project, node.graph);
    return draft ? putBefore(draft, node.id, draft.add(newNode(type)), Text::tr("add %1").arg(toQt(type.title)))
                 : noSuchNode();
}

Outcome insertBefore(const Project& project, const NodeRef& node, const std::string& inserted) {
    GraphDraft draft(project, node.graph);
    return putBefore(draft, node.id, inserted, Text::tr("insert %1").arg(titleOfAll(draft.graph, {inserted})));
}

Outcome addReadyNode(const Project& project, const std::string& graph, Node node, const std::string& parent,
                     std::optional<QPoint> position) {
    GraphDraft draft(project, graph);
    if (!draft)
        return {.refusal = Text::tr("There is no graph to add it to.")};
    const NodeDescriptor* type = findDescriptor(node.type);
    const QString text = Text::tr("add %1").arg(toQt(type ? type->title : node.type));
    const std::string id = draft.add(std::move(node));
    draft.attach(id, parent);
    if (position)
        draft.place(id, *position);
    return {draft.finish(text), {}, {id}};
}

} // namespace nerve::ui
