#include "widgets/document/graph_structure.h"

#include "core/base/text.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>
#include <unordered_map>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(GraphStructure)
};

std::string settingOfKind(const Node& node, SettingKind kind) {
    if (const NodeDescriptor* descriptor = findDescriptor(node.type))
        for (const Setting& setting : descriptor->settings)
            if (setting.kind == kind)
                return settingText(node.settings[setting.name]);
    return {};
}

bool lists(const Node& parent, std::string_view child) {
    return std::find(parent.children.begin(), parent.children.end(), child) != parent.children.end();
}

// A node of an unknown type most likely stands where a behaviour does.
Role roleOf(std::string_view type) {
    const NodeDescriptor* descriptor = findDescriptor(type);
    return descriptor ? descriptor->role : Role::behaviour;
}

} // namespace

const Node* parentOf(const Graph& graph, std::string_view id) {
    for (const Node& node : graph.nodes)
        if (lists(node, id))
            return &node;
    return nullptr;
}

std::set<std::string> branchOf(const Graph& graph, const std::string& id) {
    std::unordered_map<std::string_view, const Node*> nodes;
    for (const Node& node : graph.nodes)
        nodes.emplace(node.id, &node);
    std::set<std::string> branch;
    std::vector<std::string_view> open{id};
    while (!open.empty()) {
        const auto found = nodes.find(open.back());
        open.pop_back();
        if (found != nodes.end() && branch.insert(found->second->id).second)
            open.insert(open.end(), found->second->children.begin(), found->second->children.end());
    }
    return branch;
}

std::string referredGraph(const Node& node) {
    return settingOfKind(node, SettingKind::graph);
}

std::vector<std::string> graphsOf(const Project& project, const Brain& brain) {
    std::vector<std::string> names;
    const auto add = [&](const std::string& name) {
        if (findNamed(project.graphs, name) && std::find(names.begin(), names.end(), name) == names.end())
            names.push_back(name);
    };
    for (const std::string& name : brain.graphs)
        add(name);
    std::size_t next = 0;
    while (next < names.size())
        for (const Node& node : findNamed(project.graphs, names[next++])->nodes)
            if (const std::string name = referredGraph(node); !name.empty())
                add(name);
    return names;
}

bool isReasoner(const Node& node) {
    const NodeDescriptor* descriptor = findDescriptor(node.type);
    return descriptor && descriptor->port(Role::choice);
}

QString graphKind(const Graph& graph) {
    const Node* root = graph.find(graph.root);
    return root && isReasoner(*root) ? Text::tr("reasoner") : Text::tr("tree");
}

QString nodeTitle(const Node& node) {
    for (const std::string& text : {node.label, settingOfKind(node, SettingKind::action), referredGraph(node)})
        if (!text.empty())
            return toQt(text);
    const NodeDescriptor* descriptor = findDescriptor(node.type);
    return toQt(descriptor ? descriptor->title : node.id);
}

QString whyNotChild(const Graph& graph, const Node& parent, std::string_view childType) {
    const NodeDescriptor* descriptor = findDescriptor(parent.type);
    const QString title = nodeTitle(parent);
    if (!descriptor)
        return Text::tr("“%1” is of a type that this version does not know.").arg(title);
    if (descriptor->ports.empty())
        return Text::tr("“%1” takes no children.").arg(title);
    const Role role = roleOf(childType);
    const Port* port = descriptor->port(role);
    if (!port) {
        QStringList taken;
        for (const Port& other : descriptor->ports)
            taken << toQt(nameOf(other.role));
        return Text::tr("“%1” takes a %2, not a %3.").arg(title, taken.join(Text::tr(" or a ")), toQt(nameOf(role)));
    }
    const auto alike = std::count_if(parent.children.begin(), parent.children.end(), [&](const std::string& id) {
        const Node* child = graph.find(id);
        return child && roleOf(child->type) == role;
    });
    if (alike >= port->most)
        return Text::tr("“%1” takes no more than %2 %3. Disconnect one first.")
            .arg(title, QString::number(port->most), toQt(nameOf(role)));
    return {};
}

QString whyNotWire(const Graph& graph, const std::string& parent, const std::string& child) {
    const Node* from = graph.find(parent);
    const Node* to = graph.find(child);
    if (!from || !to)
        return Text::tr("There is no such node.");
    if (from == to)
        return Text::tr("A node cannot be its own child.");
    if (lists(*from, child))
        return Text::tr("“%1” is a child of “%2” already.").arg(nodeTitle(*to), nodeTitle(*from));
    if (branchOf(graph, child).count(parent) > 0)
        return Text::tr("That would make a cycle: “%1” is below “%2”.").arg(nodeTitle(*from), nodeTitle(*to));
    if (graph.root == child)
        return Text::tr("“%1” is the root. Make another node the root first.").arg(nodeTitle(*to));
    return whyNotChild(graph, *from, to->type);
}

} // namespace nerve::ui
