#include "core/runtime/save/identity.h"

#include "core/base/text.h"

namespace nerve::runtime::save {
namespace {

// A node that keeps a row has its rows as its first setting.
std::string_view rowsOf(const Brain& brain, std::uint32_t node) {
    const std::span<const Memory> memory = brain.sources[node].memory;
    if (!findNamed(memory, rowKey))
        return {};
    const NodeSetting& each = brain.settings[brain.nodes[node].firstSetting];
    return !each.given ? std::string_view() : brain.rows[each.index].overProps ? overProps : overTable;
}

} // namespace

NodeFinder::NodeFinder(const Brain& brain) : m_brain(brain) {
    for (std::uint32_t i = 0; i < brain.uses.size(); ++i)
        m_uses.emplace(pathOf(brain, i), i);
    for (std::uint32_t i = 0; i < brain.nodes.size(); ++i)
        if (isSaved(brain, i))
            m_nodes.emplace(std::pair(brain.sources[i].use, std::string_view(brain.sources[i].id)), i);
}

std::uint32_t NodeFinder::use(const std::vector<std::string>& path, std::string_view graph) const {
    const auto found = m_uses.find(path);
    return found != m_uses.end() && m_brain.uses[found->second].graph == graph ? found->second : nowhere;
}

std::uint32_t NodeFinder::node(std::uint32_t use, std::string_view id) const {
    const auto found = m_nodes.find({use, id});
    return found == m_nodes.end() ? nowhere : found->second;
}

std::uint32_t NodeFinder::child(std::uint32_t parent, std::string_view id) const {
    const std::uint32_t found = node(m_brain.sources[parent].use, id);
    const std::uint32_t index =
        found == nowhere ? nowhere : withGuard(m_brain, found) - m_brain.nodes[parent].firstChild;
    return index < m_brain.nodes[parent].childCount ? index : nowhere;
}

std::uint32_t NodeFinder::childThatCanRun(std::uint32_t parent, std::string_view id) const {
    const std::uint32_t index = child(parent, id);
    return index != nowhere && canRun(m_brain, m_brain.nodes[parent].firstChild + index) ? index : nowhere;
}

NodeIdentity identityOf(const Schema& schema, const Brain& brain, std::uint32_t node) {
    const Node& each = brain.nodes[node];
    const NodeSource& source = brain.sources[node];
    const std::uint32_t top = withGuard(brain, node);
    const std::uint32_t parent = brain.nodes[top].parent;
    const bool isRoot = parent == top || brain.sources[parent].use != source.use;
    const std::string_view none;
    return {source.type,
            isRoot ? none : brain.sources[parent].id,
            source.running == Running::action ? schema.actions[actionOf(brain, each)].name : none,
            each.role == Role::job ? schema.jobs[brain.settings[each.firstSetting].index].name : none,
            rowsOf(brain, node),
            namesChild(source.running)};
}

std::string changeBetween(const NodeIdentity& saved, const NodeIdentity& now) {
    if (saved.type != now.type)
        return "the node's type is " + quote(now.type) + " now";
    if (saved.parent && saved.parent != now.parent)
        return now.parent->empty() ? "the node is the root now" : "the node is below " + quote(*now.parent) + " now";
    if (saved.action != now.action)
        return "the node's action is " + quote(now.action) + " now";
    if (saved.job && saved.job != now.job)
        return "the node's job is " + quote(*now.job) + " now";
    if (saved.over && saved.over != now.over)
        return "the node goes through other rows now";
    return saved.namesChild != now.namesChild ? "the node runs its children in another way now" : "";
}

bool isSaved(const Brain& brain, std::uint32_t node) {
    return brain.nodes[node].role != Role::consideration && brain.sources[node].type != guardType;
}

std::uint32_t withGuard(const Brain& brain, std::uint32_t node) {
    const std::uint32_t parent = brain.nodes[node].parent;
    return brain.sources[parent].type == guardType ? parent : node;
}

bool canRun(const Brain& brain, std::uint32_t node) {
    const Role role = brain.nodes[node].role;
    // A state's first setting is whether it ends its machine.
    if (role == Role::state)
        return brain.settings[brain.nodes[node].firstSetting].index == 0;
    return role == Role::behaviour || role == Role::choice || role == Role::switchCase || role == Role::job;
}

std::vector<std::string> pathOf(const Brain& brain, std::uint32_t use) {
    std::vector<std::string> path;
    for (; use != nowhere; use = brain.uses[use].outer)
        path.push_back(brain.uses[use].step);
    std::reverse(path.begin(), path.end());
    return path;
}

} // namespace nerve::runtime::save
