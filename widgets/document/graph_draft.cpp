#include "widgets/document/graph_draft.h"

#include "core/base/text.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/layout_edits.h"

#include <algorithm>
#include <unordered_map>

namespace nerve::ui {
namespace {

// Whether it never fails, as the sandbox's `wait` does not, so that a selector never gets past it.
bool isLastResort(const Node& parent, const Node* child) {
    return (parent.type == "selector" || parent.type == "reactive_selector") && child &&
           !child->settings.find("guard") &&
           (child->type == "succeed" || settingOfKind(*child, SettingKind::action) == "wait");
}

template <class Member>
void storeMember(Command& command, int index, const Graph& old, Graph& changed, Member Graph::*member) {
    if (changed.*member != old.*member)
        command.replace(
            [ index, member ](Project & p) -> auto& { return p.graphs[index].*member; }, std::move(changed.*member));
}

} // namespace

GraphDraft::GraphDraft(const Project& project, const std::string& name)
    : layout(layoutOf(project, name)), m_project(project), m_index(indexOfNamed(project.graphs, name)) {
    layout.graph = name;
    if (m_index >= 0)
        graph = project.graphs[m_index];
}

std::string GraphDraft::freshId(std::string_view wish) {
    if (m_takenIds.empty()) {
        const Graph& original = m_project.graphs[m_index];
        m_takenIds = {std::string(), original.root};
        m_takenIds.reserve(original.nodes.size());
        for (const Node& node : original.nodes) {
            m_takenIds.insert(node.id);
            m_takenIds.insert(node.children.begin(), node.children.end());
        }
    }
    if (m_takenIds.emplace(wish).second)
        return std::string(wish);
    const std::string stem(wish.substr(0, wish.find_last_not_of("0123456789") + 1));
    for (int& number = m_lastNumbers[stem];;)
        if (std::string id = stem + std::to_string(++number); m_takenIds.insert(id).second)
            return id;
}

std::string GraphDraft::add(Node node) {
    node.id = freshId(node.id.empty() ? node.type + "1" : node.id);
    const NodeDescriptor* type = findDescriptor(node.type);
    for (std::size_t i = 0; type && type->port(Role::job) && i < m_project.vocabulary.jobs.size(); ++i) {
        Node job{node.children.emplace_back(freshId("job1")), "job"};
        job.settings.set("job", m_project.vocabulary.jobs[i].name);
        graph.nodes.push_back(std::move(job));
    }
    return graph.nodes.emplace_back(std::move(node)).id;
}

std::map<std::string, std::string> GraphDraft::addCopies(const std::vector<const Node*>& nodes) {
    std::map<std::string, std::string> ids;
    std::vector<Node> copies;
    for (const Node* node : nodes)
        if (!ids.contains(node->id))
            ids[node->id] = copies.emplace_back(*node).id = freshId(node->id);
    for (Node& copy : copies) {
        std::erase_if(copy.children, [&](const std::string& child) { return !ids.contains(child); });
        for (std::string& child : copy.children)
            child = ids[child];
        if (const NodeDescriptor* type = findDescriptor(copy.type))
            for (const Setting& setting : type->settings)
                if (setting.kind == SettingKind::state)
                    if (const auto state = ids.find(settingText(copy.settings[setting.name])); state != ids.end())
                        copy.settings.set(setting.name, state->second);
        graph.nodes.push_back(std::move(copy));
    }
    return ids;
}

void GraphDraft::erase(const std::set<std::string>& ids) {
    const auto goes = [&](const std::string& id) { return ids.contains(id); };
    unwire(ids);
    unplace(ids);
    if (goes(graph.root))
        graph.root.clear();
    std::erase_if(graph.nodes, [&](const Node& node) { return goes(node.id); });
    std::erase_if(layout.folded, goes);
    std::erase_if(layout.remarks, [&](const Remark& remark) {
        return !remark.nodes.empty() && std::all_of(remark.nodes.begin(), remark.nodes.end(), goes);
    });
    for (Remark& remark : layout.remarks)
        std::erase_if(remark.nodes, goes);
}

void GraphDraft::adopt(const std::string& parent, const std::string& child) {
    Node& above = *graph.find(parent);
    const bool goesBefore = !above.children.empty() && isLastResort(above, graph.find(above.children.back()));
    above.children.insert(above.children.end() - (goesBefore ? 1 : 0), child);
    // What one has just put there must be seen.
    std::erase(layout.folded, parent);
}

void GraphDraft::attach(const std::string& id, const std::string& parent) {
    const std::string& type = graph.find(id)->type;
    const Node* above = parent.empty() ? nullptr : graph.find(parent);
    if (above && whyNotChild(graph, *above, type).isEmpty())
        adopt(parent, id);
    else if (!graph.find(graph.root) && roleOf(type) == Role::behaviour)
        graph.root = id;
}

void GraphDraft::unwire(const std::set<std::string>& children) {
    for (Node& parent : graph.nodes)
        std::erase_if(parent.children, [&](const std::string& id) { return children.contains(id); });
}

void GraphDraft::takePlaceOf(const std::string& id, const std::string& successor) {
    unwire({successor});
    for (Node& parent : graph.nodes)
        std::replace(parent.children.begin(), parent.children.end(), id, successor);
    if (graph.root == id)
        graph.root = successor;
    unplace({successor});
    for (NodePosition& position : layout.nodes)
        if (position.id == id)
            position.id = successor;
    for (Remark& remark : layout.remarks)
        if (std::count(remark.nodes.begin(), remark.nodes.end(), id) > 0 &&
            std::count(remark.nodes.begin(), remark.nodes.end(), successor) == 0)
            remark.nodes.push_back(successor);
}

bool GraphDraft::isPlaced(const std::string& id) const {
    return std::any_of(layout.nodes.begin(), layout.nodes.end(),
                       [&](const NodePosition& position) { return position.id == id; });
}

void GraphDraft::place(const std::string& id, QPoint point) {
    const auto found = std::find_if(layout.nodes.begin(), layout.nodes.end(),
                                    [&](const NodePosition& position) { return position.id == id; });
    NodePosition& position = found == layout.nodes.end() ? layout.nodes.emplace_back(NodePosition{id}) : *found;
    position.x = point.x();
    position.y = point.y();
}

void GraphDraft::unplace(const std::set<std::string>& ids) {
    std::erase_if(layout.nodes, [&](const NodePosition& position) { return ids.contains(position.id); });
}

Command GraphDraft::finish(const QString& text, Change::Kind kind) {
    const Graph& old = m_project.graphs[m_index];
    Command command{text, {kind, old.name}};
    const auto nodes = [index = m_index](Project & p) -> auto& {
        return p.graphs[index].nodes;
    };
    // The nodes that stay keep their order, and new ones come last, so one pass pairs them up.
    std::vector<std::size_t> removed;
    std::size_t next = 0;
    for (std::size_t i = 0; i < old.nodes.size(); ++i) {
        if (next == graph.nodes.size() || graph.nodes[next].id != old.nodes[i].id)
            removed.push_back(i);
        else if (Node& changed = graph.nodes[next++]; changed != old.nodes[i])
            command.replace(
                [ nodes, i ](Project & p) -> auto& { return nodes(p)[i]; }, std::move(changed));
    }
    // Each removal shifts the whole list, so for many it is cheaper to swap the list.
    constexpr std::size_t few = 16;
    if (removed.size() > few) {
        command.steps.emplace_back([nodes, removed, held = std::vector<Node>()](Project& p) mutable {
            const bool takesOut = held.empty();
            std::vector<Node> before = std::exchange(nodes(p), {});
            const std::size_t whole = before.size() + held.size();
            for (std::size_t i = 0, from = 0, gap = 0; i < whole; ++i) {
                const bool isGap = gap < removed.size() && removed[gap] == i;
                if (isGap && takesOut)
                    held.push_back(std::move(before[from++]));
                else
                    nodes(p).push_back(std::move(isGap ? held[gap] : before[from++]));
                gap += isGap ? 1 : 0;
            }
            if (!takesOut)
                held.clear();
        });
    } else {
        for (auto i = removed.rbegin(); i != removed.rend(); ++i)
            command.remove(nodes, *i);
    }
    for (; next < graph.nodes.size(); ++next)
        command.insert(nodes, next, std::move(graph.nodes[next]));
    storeMember(command, m_index, old, graph, &Graph::root);
    storeMember(command, m_index, old, graph, &Graph::variables);
    storeLayout(command, m_project, std::move(layout));
    return command;
}

std::set<std::string> branchesOf(const Graph& graph, const std::vector<std::string>& ids) {
    std::unordered_map<std::string_view, const Node*> nodes;
    for (const Node& node : graph.nodes)
        nodes.emplace(node.id, &node);
    std::set<std::string> branches;
    for (std::vector<std::string_view> open(ids.begin(), ids.end()); !open.empty();) {
        const auto found = nodes.find(open.back());
        open.pop_back();
        if (found != nodes.end() && branches.insert(found->second->id).second)
            open.insert(open.end(), found->second->children.begin(), found->second->children.end());
    }
    return branches;
}

Node newNode(const NodeDescriptor& type) {
    Node node{{}, std::string(type.name)};
    for (const Setting& setting : type.settings)
        if (!setting.initial.empty() && setting.kind != SettingKind::option)
            node.settings.set(setting.name, setting.initial);
    return node;
}

void storeLayout(Command& command, const Project& project, GraphLayout layout) {
    const auto old = std::find_if(project.layout.begin(), project.layout.end(),
                                  [&](const GraphLayout& each) { return each.graph == layout.graph; });
    if (old != project.layout.end() && *old == layout)
        return;
    const std::size_t index = old - project.layout.begin();
    if (old != project.layout.end())
        command.remove(allLayouts(), index);
    if (layout.unknown.size() > 0 || layout != GraphLayout{.graph = layout.graph, .unknown = layout.unknown})
        command.insert(allLayouts(), index, std::move(layout));
}

} // namespace nerve::ui
