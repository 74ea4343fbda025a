#include "widgets/document/graph_edits.h"

#include "core/base/text.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(GraphEdits)
};

auto allGraphs() {
    return [](Project & project) -> auto& {
        return project.graphs;
    };
}

auto allLayouts() {
    return [](Project & project) -> auto& {
        return project.layout;
    };
}

// Whether it never fails, as the sandbox's `wait` does not, so that a selector never gets past it.
bool isLastResort(const Node& parent, const Node* child) {
    return (parent.type == "selector" || parent.type == "reactive_selector") && child &&
           !child->settings.find("guard") &&
           (child->type == "succeed" || settingOfKind(*child, SettingKind::action) == "wait");
}

// Builds the steps of a command on one graph, all against the project as it is before the command.
class GraphEdit {
public:
    GraphEdit(const Project& project, const NodeRef& ref, Change::Kind kind)
        : m_project(project), m_index(indexOfNamed(project.graphs, ref.graph)),
          m_node(m_index < 0 ? nullptr : project.graphs[m_index].find(ref.id)) {
        m_command.change = {kind, ref.graph};
    }

    bool hasGraph() const { return m_index >= 0; }
    const Graph& graph() const { return m_project.graphs[m_index]; }
    const Node* node() const { return m_node; }

    void replace(const Node& old, Node changed) {
        if (changed == old)
            return;
        m_command.replace(
            [ graph = m_index, node = indexOf(old) ](Project & p) -> auto& { return p.graphs[graph].nodes[node]; },
            std::move(changed));
    }
    void append(Node node) { m_command.insert(nodes(), graph().nodes.size() + m_appended++, std::move(node)); }
    // Must come after any replacement, and from the last node to the first.
    void remove(const Node& node) { m_command.remove(nodes(), indexOf(node)); }

    void setRoot(const std::string& id) {
        if (graph().root != id)
            m_command.replace(
                [graph = m_index](Project & p) -> auto& { return p.graphs[graph].root; }, id);
    }

    void adopt(const Node& parent, const std::string& child) {
        Node changed = parent;
        const bool goesBefore = !parent.children.empty() && isLastResort(parent, graph().find(parent.children.back()));
        changed.children.insert(changed.children.end() - (goesBefore ? 1 : 0), child);
        replace(parent, std::move(changed));
    }

    void unwire(const std::set<std::string>& children) {
        const auto isLeaving = [&](const std::string& id) { return children.count(id) > 0; };
        for (const Node& parent : graph().nodes) {
            if (std::none_of(parent.children.begin(), parent.children.end(), isLeaving))
                continue;
            Node changed = parent;
            std::erase_if(changed.children, isLeaving);
            replace(parent, std::move(changed));
        }
    }

    bool isPlaced(const std::string& id) const {
        const GraphLayout* placed = layout();
        return placed && std::any_of(placed->nodes.begin(), placed->nodes.end(),
                                     [&](const NodePosition& position) { return position.id == id; });
    }

    void place(const std::string& id, QPoint point) {
        changePositions([&](std::vector<NodePosition>& positions) {
            auto found = std::find_if(positions.begin(), positions.end(),
                                      [&](const NodePosition& position) { return position.id == id; });
            NodePosition& position = found == positions.end() ? positions.emplace_back(NodePosition{id}) : *found;
            position.x = point.x();
            position.y = point.y();
        });
    }

    void unplace(const std::set<std::string>& ids) {
        changePositions([&](std::vector<NodePosition>& positions) {
            std::erase_if(positions, [&](const NodePosition& position) { return ids.count(position.id) > 0; });
        });
    }

    // At most once for a command.
    void changePositions(const std::function<void(std::vector<NodePosition>&)>& change) {
        const GraphLayout* old = layout();
        GraphLayout changed = old ? *old : GraphLayout{graph().name};
        change(changed.nodes);
        if (old ? changed == *old : changed.nodes.empty())
            return;
        const std::size_t index = old ? old - m_project.layout.data() : m_project.layout.size();
        if (old)
            m_command.remove(allLayouts(), index);
        if (!changed.nodes.empty() || changed.unknown.size() > 0)
            m_command.insert(allLayouts(), index, std::move(changed));
    }

    Command finish(const QString& text, const std::string& mergedField = {}) {
        m_command.text = text;
        if (!mergedField.empty())
            m_command.mergeKey = QString("node %1 %2 %3").arg(m_index).arg(indexOf(*m_node)).arg(toQt(mergedField));
        return std::move(m_command);
    }

private:
    struct Nodes {
        int graph;
        std::vector<Node>& operator()(Project& project) const { return project.graphs[graph].nodes; }
    };
    Nodes nodes() const { return {m_index}; }
    std::size_t indexOf(const Node& node) const { return &node - graph().nodes.data(); }
    const GraphLayout* layout() const {
        for (const GraphLayout& candidate : m_project.layout)
            if (candidate.graph == graph().name)
                return &candidate;
        return nullptr;
    }

    const Project& m_project;
    int m_index;
    const Node* m_node;
    std::size_t m_appended = 0;
    Command m_command;
};

Node newNode(const std::string& id, const NodeDescriptor& type) {
    Node node{id, std::string(type.name)};
    for (const Setting& setting : type.settings)
        if (!setting.initial.empty() && setting.kind != SettingKind::option)
            node.settings.set(setting.name, setting.initial);
    return node;
}

// The new node is the last, after the children that it starts with.
std::vector<Node> newBranch(const Project& project, Graph graph, const std::string& id, const NodeDescriptor& type) {
    Node node = graph.nodes.emplace_back(newNode(id, type));
    std::vector<Node> branch;
    for (std::size_t i = 0; type.port(Role::job) && i < project.vocabulary.jobs.size(); ++i) {
        Node job{node.children.emplace_back(freshNodeId(graph, "job")), "job"};
        job.settings.set("job", project.vocabulary.jobs[i].name);
        graph.nodes.push_back(job);
        branch.push_back(std::move(job));
    }
    branch.push_back(std::move(node));
    return branch;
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
    GraphEdit edit(project, node, Change::Kind::structure);
    if (!edit.hasGraph() || edit.node())
        return {};
    const Graph& graph = edit.graph();
    const Node* above = parent.empty() ? nullptr : graph.find(parent);
    if (above && whyNotChild(graph, *above, type.name).isEmpty())
        edit.adopt(*above, node.id);
    else if (!graph.find(graph.root) && type.role == Role::behaviour)
        edit.setRoot(node.id);
    for (Node& added : newBranch(project, graph, node.id, type))
        edit.append(std::move(added));
    if (position)
        edit.place(node.id, *position);
    return edit.finish(Text::tr("add %1").arg(toQt(type.title)));
}

Command deleteNode(const Project& project, const NodeRef& node, bool branch) {
    GraphEdit edit(project, node, Change::Kind::structure);
    if (!edit.node())
        return {};
    const Graph& graph = edit.graph();
    const auto hasId = [&](const Node& other) { return other.id == node.id; };
    if (!branch && std::count_if(graph.nodes.begin(), graph.nodes.end(), hasId) > 1) {
        // The next node with this id inherits the wires, which mends the draft.
        edit.remove(*edit.node());
    } else {
        const std::set<std::string> ids = branch ? branchOf(graph, node.id) : std::set<std::string>{node.id};
        edit.unwire(ids);
        edit.unplace(ids);
        if (ids.count(graph.root) > 0)
            edit.setRoot({});
        for (auto other = graph.nodes.rbegin(); other != graph.nodes.rend(); ++other)
            if (ids.count(other->id) > 0)
                edit.remove(*other);
    }
    return edit.finish(Text::tr("delete %1").arg(nodeTitle(*edit.node())));
}

Command wireNode(const Project& project, const NodeRef& node, const std::string& parent) {
    GraphEdit edit(project, node, Change::Kind::structure);
    if (!edit.node() || !whyNotWire(edit.graph(), parent, node.id).isEmpty())
        return {};
    edit.unwire({node.id});
    edit.adopt(*edit.graph().find(parent), node.id);
    // Where the user has left the layout to the editor, the child takes its place in it.
    if (!edit.isPlaced(parent))
        edit.unplace({node.id});
    return edit.finish(Text::tr("wire %1").arg(nodeTitle(*edit.node())));
}

Command disconnectNode(const Project& project, const NodeRef& node) {
    GraphEdit edit(project, node, Change::Kind::structure);
    if (!edit.node())
        return {};
    edit.unwire({node.id});
    return edit.finish(Text::tr("disconnect %1").arg(nodeTitle(*edit.node())));
}

Command reorderNode(const Project& project, const NodeRef& node, int by) {
    GraphEdit edit(project, node, Change::Kind::structure);
    const Node* parent = edit.node() ? parentOf(edit.graph(), node.id) : nullptr;
    if (!parent)
        return {};
    Node changed = *parent;
    auto& children = changed.children;
    const auto from = std::find(children.begin(), children.end(), node.id) - children.begin();
    if (from + by < 0 || from + by >= std::ssize(children))
        return {};
    children.erase(children.begin() + from);
    children.insert(children.begin() + from + by, node.id);
    edit.replace(*parent, std::move(changed));
    return edit.finish(Text::tr("reorder %1").arg(nodeTitle(*edit.node())));
}

Command dropMissingChildren(const Project& project, const NodeRef& node) {
    GraphEdit edit(project, node, Change::Kind::structure);
    if (!edit.node())
        return {};
    Node changed = *edit.node();
    std::erase_if(changed.children, [&](const std::string& id) { return !edit.graph().find(id); });
    edit.replace(*edit.node(), std::move(changed));
    return edit.finish(Text::tr("drop missing children"));
}

Command makeRoot(const Project& project, const NodeRef& node) {
    GraphEdit edit(project, node, Change::Kind::structure);
    if (!edit.node())
        return {};
    const NodeDescriptor* descriptor = findDescriptor(edit.node()->type);
    if (descriptor && descriptor->role != Role::behaviour)
        return {};
    edit.unwire({node.id});
    edit.setRoot(node.id);
    return edit.finish(Text::tr("make %1 the root").arg(nodeTitle(*edit.node())));
}

Command moveNode(const Project& project, const NodeRef& node, QPoint position) {
    GraphEdit edit(project, node, Change::Kind::layout);
    if (!edit.node())
        return {};
    edit.place(node.id, position);
    return edit.finish(Text::tr("move %1").arg(nodeTitle(*edit.node())), "position");
}

Command tidyGraph(const Project& project, const std::string& graph) {
    GraphEdit edit(project, {graph}, Change::Kind::layout);
    if (!edit.hasGraph())
        return {};
    edit.changePositions([](std::vector<NodePosition>& positions) { positions.clear(); });
    return edit.finish(Text::tr("tidy up"));
}

Command setNodeSetting(const Project& project, const NodeRef& node, const std::string& field, const std::string& text) {
    GraphEdit edit(project, node, Change::Kind::node);
    if (!edit.node())
        return {};
    Node changed = *edit.node();
    if (const std::size_t dot = field.find('.'); dot != std::string::npos) {
        const std::string setting = field.substr(0, dot);
        Json members = changed.settings[setting];
        store(members, field.substr(dot + 1), text);
        store(changed.settings, setting, std::move(members));
    } else {
        store(changed.settings, field, storedValue(changed, field, text));
    }
    edit.replace(*edit.node(), std::move(changed));
    return edit.finish(Text::tr("edit %1").arg(nodeTitle(*edit.node())), field);
}

Command setNodeReference(const Project& project, const NodeRef& node, const std::string& field,
                         const std::string& name) {
    GraphEdit edit(project, node, Change::Kind::node);
    const NodeDescriptor* descriptor = edit.node() ? findDescriptor(edit.node()->type) : nullptr;
    if (!descriptor)
        return {};
    Node changed = *edit.node();
    store(changed.settings, field, name);
    for (const Setting& setting : descriptor->settings) {
        if (!hasMembers(setting.kind))
            continue;
        const Json& old = edit.node()->settings[setting.name];
        Json kept = Json::object();
        for (const Member& member : membersOf(project, changed, setting.kind))
            if (const Json* value = old.find(member.field.name))
                kept.set(member.field.name, *value);
        store(changed.settings, setting.name, std::move(kept));
    }
    edit.replace(*edit.node(), std::move(changed));
    return edit.finish(Text::tr("change the %1").arg(toQt(field)));
}

Command setNodeWording(const Project& project, const NodeRef& node, std::string Node::*member,
                       const std::string& text) {
    GraphEdit edit(project, node, Change::Kind::wording);
    if (!edit.node())
        return {};
    Node changed = *edit.node();
    changed.*member = text;
    edit.replace(*edit.node(), std::move(changed));
    const bool isLabel = member == &Node::label;
    return edit.finish(isLabel ? Text::tr("edit the label") : Text::tr("edit the note"), isLabel ? "label" : "help");
}

Command addGraph(const Project& project, const std::string& name, const NodeDescriptor& rootType) {
    if (name.empty() || findNamed(project.graphs, name))
        return {};
    Command command{Text::tr("add graph %1").arg(toQt(name)), {Change::Kind::graphs, name}};
    command.insert(allGraphs(), project.graphs.size(), Graph{name, "root", newBranch(project, {}, "root", rootType)});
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
