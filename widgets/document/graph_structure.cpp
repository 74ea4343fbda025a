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

bool takes(const Node& node, Role role) {
    const NodeDescriptor* descriptor = findDescriptor(node.type);
    return descriptor && descriptor->port(role);
}

// "a case", "an on enter".
QString oneOf(Role role) {
    const QString name = toQt(nameOf(role));
    return (name.startsWith('o') ? Text::tr("an %1") : Text::tr("a %1")).arg(name);
}

bool lists(const Node& parent, std::string_view child) {
    return std::find(parent.children.begin(), parent.children.end(), child) != parent.children.end();
}

} // namespace

Role roleOf(std::string_view type) {
    const NodeDescriptor* descriptor = findDescriptor(type);
    return descriptor ? descriptor->role : Role::behaviour;
}

std::string settingOfKind(const Node& node, SettingKind kind) {
    if (const NodeDescriptor* descriptor = findDescriptor(node.type))
        for (const Setting& setting : descriptor->settings)
            if (setting.kind == kind)
                return settingText(node.settings[setting.name]);
    return {};
}

const Setting* mainSetting(const NodeDescriptor& type) {
    const Setting* first = nullptr;
    for (const Setting& setting : type.settings) {
        if (setting.required)
            return &setting;
        if (!first && !setting.common)
            first = &setting;
    }
    return first;
}

std::vector<const Node*> statesAround(const Graph& graph, const Node& node) {
    std::vector<const Node*> states;
    std::set<const Node*> passed;
    for (const Node* above = parentOf(graph, node.id); above && passed.insert(above).second;
         above = parentOf(graph, above->id)) {
        if (!takes(*above, Role::state))
            continue;
        for (const std::string& id : above->children)
            if (const Node* child = graph.find(id); child && roleOf(child->type) == Role::state)
                states.push_back(child);
        break;
    }
    return states;
}

bool hasMembers(SettingKind kind) {
    return kind == SettingKind::arguments || kind == SettingKind::outputs || kind == SettingKind::ports;
}

std::vector<Member> membersOf(const Project& project, const Node& node, SettingKind kind) {
    std::vector<Member> members;
    const auto add = [&](const std::vector<Field>& fields) {
        for (const Field& field : fields)
            members.push_back({field, kind == SettingKind::outputs});
    };
    const Action* action = findNamed(project.vocabulary.actions, settingOfKind(node, SettingKind::action));
    const EventType* event = findNamed(project.vocabulary.events, settingOfKind(node, SettingKind::event));
    const JobType* job = findNamed(project.vocabulary.jobs, settingOfKind(node, SettingKind::job));
    const Graph* graph = findNamed(project.graphs, referredGraph(node));
    if (kind == SettingKind::arguments && action)
        add(action->parameters);
    else if (kind == SettingKind::arguments && event)
        add(event->parameters);
    else if (kind == SettingKind::arguments && job)
        add(job->parameters);
    else if (kind == SettingKind::outputs && action)
        add(action->outputs);
    else if (kind == SettingKind::ports && graph)
        for (const GraphPort& port : graph->ports)
            members.push_back({{port.name, port.type, port.initial, false, port.help}, port.direction != "in"});
    return members;
}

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

bool isReasoner(const Node& node) {
    return takes(node, Role::choice);
}

QString graphKind(const Graph& graph) {
    const Node* root = graph.find(graph.root);
    if (root && takes(*root, Role::state))
        return Text::tr("state machine");
    if (root && takes(*root, Role::job))
        return Text::tr("job queue");
    if (root && takes(*root, Role::rule))
        return Text::tr("rules");
    return root && isReasoner(*root) ? Text::tr("reasoner") : Text::tr("tree");
}

QString deedTitle(const Node& node) {
    const auto with = [&](const QString& words, SettingKind kind) {
        const std::string name = settingOfKind(node, kind);
        return name.empty() ? QString() : words.arg(toQt(name));
    };
    if (node.type == "job" || node.type == "next_job")
        return with(node.type == "job" ? QStringLiteral("%1") : QStringLiteral("→ %1"), SettingKind::job);
    if (node.type == "post_job")
        return with(Text::tr("Post %1"), SettingKind::job);
    if (node.type == "spawn")
        return with(Text::tr("Spawn %1"), SettingKind::agentKind);
    if (node.type == "place_item")
        return with(Text::tr("Place %1"), SettingKind::itemKind);
    if (node.type == "unlock")
        return with(settingText(node.settings["open"]) == "false" ? Text::tr("Lock %1") : Text::tr("Unlock %1"),
                    SettingKind::flag);
    return {};
}

QString nodeTitle(const Node& node) {
    if (!node.label.empty())
        return toQt(node.label);
    for (const SettingKind kind : {SettingKind::action, SettingKind::graph, SettingKind::consideration})
        if (const std::string text = settingOfKind(node, kind); !text.empty())
            return toQt(text);
    if (QString deed = deedTitle(node); !deed.isEmpty())
        return deed;
    // Transitions name their state and events their rule, so these must differ even without labels.
    const NodeDescriptor* descriptor = findDescriptor(node.type);
    return toQt(descriptor && descriptor->role != Role::state && descriptor->role != Role::rule ? descriptor->title
                                                                                                : node.id);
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
            taken << oneOf(other.role);
        return Text::tr("“%1” takes %2, not %3.").arg(title, taken.join(Text::tr(" or ")), oneOf(role));
    }
    // Counting takes a search for each child.
    if (std::ssize(parent.children) < port->most)
        return {};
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
