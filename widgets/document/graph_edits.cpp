#include "widgets/document/graph_edits.h"

#include "core/base/text.h"
#include "widgets/document/branch_edits.h"
#include "widgets/document/graph_draft.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(GraphEdits)
};

const Node* findNode(const Project& project, const NodeRef& ref) {
    const Graph* graph = findNamed(project.graphs, ref.graph);
    return graph ? graph->find(ref.id) : nullptr;
}

// Successive edits of one `mergedField` become one.
Command replaceNode(const Project& project, const NodeRef& ref, Node changed, Change::Kind kind, const QString& text,
                    const std::string& mergedField = {}) {
    const int graph = indexOfNamed(project.graphs, ref.graph);
    const Node& old = *findNode(project, ref);
    const std::size_t index = &old - project.graphs[graph].nodes.data();
    Command command{text, {kind, ref.graph}};
    if (!mergedField.empty())
        command.mergeKey = QString("node %1 %2 %3").arg(graph).arg(index).arg(toQt(mergedField));
    if (changed != old)
        command.replace(
            [ graph, index ](Project & p) -> auto& { return p.graphs[graph].nodes[index]; }, std::move(changed));
    return command;
}

void store(Json& object, std::string_view key, Json value) {
    if (!object.isObject())
        object = Json::object();
    if (value.isObject() ? value.size() == 0 : value.isText() && value.asText().empty())
        object.erase(key);
    else
        object.set(key, std::move(value));
}

// Toggles and points are JSON in the file. Points that do not parse yet stay text, as any draft may.
Json storedValue(const Node& node, const std::string& field, const std::string& text) {
    const NodeDescriptor* descriptor = findDescriptor(node.type);
    const Setting* setting = descriptor ? findNamed(descriptor->settings, field) : nullptr;
    if (setting && setting->kind == SettingKind::toggle && text == "true")
        return true;
    if (setting && setting->kind == SettingKind::points)
        if (const Checked<Json> parsed = parseJson(text); parsed && parsed->isArray())
            return *parsed;
    return text;
}

} // namespace

std::string freshNodeId(const Graph& graph, std::string_view type) {
    std::set<std::string_view> taken{graph.root};
    for (const Node& node : graph.nodes) {
        taken.insert(node.id);
        taken.insert(node.children.begin(), node.children.end());
    }
    for (int number = 1;; ++number)
        if (std::string id = std::string(type) + std::to_string(number); taken.count(id) == 0)
            return id;
}

Command addNode(const Project& project, const NodeRef& node, const NodeDescriptor& type, const std::string& parent,
                std::optional<QPoint> position) {
    Node added = newNode(type);
    added.id = node.id;
    return findNode(project, node) ? Command() : addReadyNode(project, node.graph, added, parent, position).command;
}

Command deleteNode(const Project& project, const NodeRef& node, bool branch) {
    return deleteNodes(project, node.graph, {node.id}, branch);
}

Command wireNode(const Project& project, const NodeRef& node, const std::string& parent) {
    GraphDraft draft(project, node.graph);
    if (!draft || !whyNotWire(draft.graph, parent, node.id).isEmpty())
        return {};
    draft.unwire({node.id});
    draft.adopt(parent, node.id);
    // Where the user has left the layout to the editor, the child takes its place in it.
    if (!draft.isPlaced(parent))
        draft.unplace({node.id});
    return draft.finish(Text::tr("wire %1").arg(nodeTitle(*findNode(project, node))));
}

Command disconnectNode(const Project& project, const NodeRef& node) {
    const Node* found = findNode(project, node);
    if (!found)
        return {};
    GraphDraft draft(project, node.graph);
    draft.unwire({node.id});
    return draft.finish(Text::tr("disconnect %1").arg(nodeTitle(*found)));
}

Command reorderNode(const Project& project, const NodeRef& node, int by) {
    const Node* found = findNode(project, node);
    const Node* parent = found ? parentOf(*findNamed(project.graphs, node.graph), node.id) : nullptr;
    if (!parent || parent != findNode(project, {node.graph, parent->id}))
        return {};
    Node changed = *parent;
    auto& children = changed.children;
    const auto from = std::find(children.begin(), children.end(), node.id) - children.begin();
    if (from + by < 0 || from + by >= std::ssize(children))
        return {};
    children.erase(children.begin() + from);
    children.insert(children.begin() + from + by, node.id);
    return replaceNode(project, {node.graph, parent->id}, std::move(changed), Change::Kind::structure,
                       Text::tr("reorder %1").arg(nodeTitle(*found)));
}

Command dropMissingChildren(const Project& project, const NodeRef& node) {
    const Node* found = findNode(project, node);
    if (!found)
        return {};
    Node changed = *found;
    std::erase_if(changed.children, [&](const std::string& id) { return !findNode(project, {node.graph, id}); });
    return replaceNode(project, node, std::move(changed), Change::Kind::structure, Text::tr("drop missing children"));
}

Command makeRoot(const Project& project, const NodeRef& node) {
    const Node* found = findNode(project, node);
    if (!found || roleOf(found->type) != Role::behaviour)
        return {};
    GraphDraft draft(project, node.graph);
    draft.unwire({node.id});
    draft.graph.root = node.id;
    return draft.finish(Text::tr("make %1 the root").arg(nodeTitle(*found)));
}

Command setNodeSetting(const Project& project, const NodeRef& node, const std::string& field, const std::string& text) {
    const Node* found = findNode(project, node);
    if (!found)
        return {};
    Node changed = *found;
    if (const std::size_t dot = field.find('.'); dot != std::string::npos) {
        const std::string setting = field.substr(0, dot);
        Json members = changed.settings[setting];
        store(members, field.substr(dot + 1), text);
        store(changed.settings, setting, std::move(members));
    } else {
        store(changed.settings, field, storedValue(changed, field, text));
    }
    return replaceNode(project, node, std::move(changed), Change::Kind::node,
                       Text::tr("edit %1").arg(nodeTitle(*found)), field);
}

Command setNodeReference(const Project& project, const NodeRef& node, const std::string& field,
                         const std::string& name) {
    const Node* found = findNode(project, node);
    const NodeDescriptor* descriptor = found ? findDescriptor(found->type) : nullptr;
    if (!descriptor)
        return {};
    Node changed = *found;
    store(changed.settings, field, name);
    for (const Setting& setting : descriptor->settings) {
        if (!hasMembers(setting.kind))
            continue;
        const Json& old = found->settings[setting.name];
        Json kept = Json::object();
        for (const Member& member : membersOf(project, changed, setting.kind))
            if (const Json* value = old.find(member.field.name))
                kept.set(member.field.name, *value);
        store(changed.settings, setting.name, std::move(kept));
    }
    return replaceNode(project, node, std::move(changed), Change::Kind::node,
                       Text::tr("change the %1").arg(toQt(field)));
}

Command setNodeWording(const Project& project, const NodeRef& node, std::string Node::*member,
                       const std::string& text) {
    const Node* found = findNode(project, node);
    if (!found)
        return {};
    Node changed = *found;
    changed.*member = text;
    const bool isLabel = member == &Node::label;
    return replaceNode(project, node, std::move(changed), Change::Kind::wording,
                       isLabel ? Text::tr("edit the label") : Text::tr("edit the note"), isLabel ? "label" : "help");
}

Command addGraph(const Project& project, const std::string& name, const NodeDescriptor& rootType) {
    if (name.empty() || findNamed(project.graphs, name))
        return {};
    Command command{Text::tr("add graph %1").arg(toQt(name)), {Change::Kind::graphs, name}};
    Project blank;
    blank.vocabulary.jobs = project.vocabulary.jobs;
    blank.graphs = {{name}};
    GraphDraft draft(blank, name);
    Node root = newNode(rootType);
    root.id = "root";
    draft.graph.root = draft.add(std::move(root));
    command.insert(allGraphs(), project.graphs.size(), std::move(draft.graph));
    return command;
}

Command deleteGraph(const Project& project, const std::string& name) {
    const int index = indexOfNamed(project.graphs, name);
    if (index < 0)
        return {};
    Command command{Text::tr("delete graph %1").arg(toQt(name)), {Change::Kind::graphs, name}};
    command.remove(allGraphs(), index);
    for (std::size_t i = project.layout.size(); i-- > 0;)
        if (project.layout[i].graph == name)
            command.remove(allLayouts(), i);
    return command;
}

} // namespace nerve::ui
