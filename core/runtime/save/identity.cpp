#include "core/runtime/save/identity.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/runtime/squads/claim.h"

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

std::string describeQuery(const Schema& schema, std::uint32_t query) {
    if (query == nowhere)
        return {};
    const expr::Signature& signature = schema.scope.queries[query];
    std::vector<std::string> parameters;
    for (const expr::Argument& parameter : signature.parameters)
        parameters.push_back(parameter.name + ": " + schema.scope.describe(parameter.type));
    return (signature.isSlow ? "slow " : "") + signature.name + "(" + join(parameters, ", ") + ")";
}

std::string subjectOf(const Schema& schema, const Brain& brain, std::uint32_t node) {
    const std::string& type = brain.sources[node].type;
    const NodeSetting* const settings = brain.settings.data() + brain.nodes[node].firstSetting;
    if (type == "ask")
        return describeQuery(schema, queryOf(brain, node));
    if (type == "find_places") {
        const std::string& name = brain.assessments[settings->index].name;
        return name + " " + formOf(schema, brain, *findNamed(brain.keptTables, name));
    }
    if (type != "claim")
        return {};
    constexpr const char* scopes[] = {" in the team", " in the squad", " in the world"};
    const ClaimType& claim = schema.claims[settings[claimSetting].index];
    return claim.name + scopes[claim.scope] +
           (settings[keySetting].given ? ", by " + schema.scope.describe(settings[keySetting].type) : "");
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
            namesChild(source.running),
            subjectOf(schema, brain, node)};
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
    if (saved.subject != now.subject)
        return "what the node claims, asks or searches has changed";
    return saved.namesChild != now.namesChild ? "the node runs its children in another way now" : "";
}

std::uint32_t queryOf(const Brain& brain, std::uint32_t node) {
    const std::uint32_t first = brain.settings[brain.nodes[node].firstSetting].index;
    return brain.sources[node].type == "ask" ? brain.calls[first].query : brain.assessments[first].search->source.query;
}

const Assessment* placesOf(const Brain& brain, const KeptTable& table) {
    return findNamed(brain.assessments, table.name);
}

TableName nameOf(const Brain& brain, const KeptTable& table) {
    // The other is "cache of " and its query.
    return placesOf(brain, table) ? TableName{"places", table.name}
                                  : TableName{"cache", table.name.substr(table.name.rfind(' ') + 1)};
}

std::string formOf(const Schema& schema, const Brain& brain, const KeptTable& table) {
    Hash form;
    for (const Kept& field : table.fields)
        form.addText(field.name + ": " + schema.scope.describe(field.type));
    if (const Assessment* const places = placesOf(brain, table)) {
        form.addText(describeQuery(schema, places->search->source.query));
        for (const Search::Step& step : places->search->steps)
            form.addText((step.isFilter ? "filter " : "column ") + describeQuery(schema, step.slow.query));
    }
    return std::to_string(form.value());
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
