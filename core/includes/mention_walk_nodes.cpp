// The walk over graphs, their nodes and their layout. It knows node types only by their descriptors.
#include "core/base/text.h"
#include "core/includes/mention_walk.h"
#include "core/project/graph_shape.h"

namespace nerve {
namespace {

// The compiler refuses deeper graphs, so rows further up do not matter.
constexpr std::size_t mostRows = 256;

} // namespace

void MentionWalk::walk(Node& consideration) {
    const Place place = declare("consideration", consideration.id);
    const auto use = m_firstUses.find(place.item);
    Site site{use == m_firstUses.end() ? Surroundings() : use->second};
    settings(consideration, place, site);
}

void MentionWalk::walk(Graph& graph) {
    Diagnostics reportedByTheCompiler;
    const GraphShape shape = shapeOf(graph, reportedByTheCompiler);
    const Place place = declare("graph", graph.name);
    auto locals = std::make_shared<Glossary::Table>();
    locals->addAll(graph.ports, {"graph", place.item, "port"});
    locals->addAll(graph.variables, {"graph", place.item, "variable"});
    declareAll(graph.ports, place, "port");
    declareAll(graph.variables, place, "variable");
    mention({"graph", place.item, "node", graph.root}, graph.root, place.at("root"), Use::arranges);

    std::vector<std::pair<int, Site>> waiting;
    for (int i = static_cast<int>(graph.nodes.size()) - 1; i >= 0; --i)
        if (shape.nodes[i].parent < 0)
            waiting.emplace_back(i, Site{{locals}});
    while (!waiting.empty()) {
        auto [index, site] = std::move(waiting.back());
        waiting.pop_back();
        Node& node = graph.nodes[index];
        const Place here = declare(place, "node", node.id);
        for (std::string& child : node.children)
            mention({"graph", place.item, "node", child}, child, here.at("children"), Use::arranges);
        settings(node, here, site);
        if (site.around.rows.size() > mostRows)
            site.around.rows.erase(site.around.rows.begin());
        const std::vector<int>& children = shape.nodes[index].children;
        for (auto child = children.rbegin(); child != children.rend(); ++child)
            waiting.emplace_back(*child, site);
    }
}

void MentionWalk::walk(GraphLayout& layout) {
    const Place place = referentOf("graph", layout.graph).place();
    name("graph", layout.graph, place, Use::arranges);
    const auto node = [&](std::string& id) { mention({"graph", place.item, "node", id}, id, place, Use::arranges); };
    for (NodePosition& position : layout.nodes)
        node(position.id);
    for (std::string& id : layout.folded)
        node(id);
    for (Remark& remark : layout.remarks)
        for (std::string& id : remark.nodes)
            node(id);
}

// A node of an unknown type stays as it is.
void MentionWalk::settings(Node& node, const Place& place, Site& site) {
    const NodeDescriptor* descriptor = findDescriptor(node.type);
    if (!descriptor)
        return;
    Site outer = site;
    Referent callee;
    for (const Setting& described : descriptor->settings) {
        const Json* given = node.settings.find(described.name);
        if (!given)
            continue;
        Json& value = node.settings.items()[given - node.settings.items().data()];
        const std::string before = described.kind == SettingKind::job ? settingText(value) : std::string();
        // A guard is tested outside its node's rows.
        const bool isGuard = described.common && descriptor->role == Role::behaviour;
        setting(described, value, place.at(std::string(described.name)), isGuard ? outer : site, callee);
        if (descriptor->role == Role::job && !before.empty())
            site.around.rows.push_back({before, m_glossary.table({"job", before, "parameter"}), {}, true});
    }
}

// `callee` is the action, event, job or graph that the node has named so far.
void MentionWalk::setting(const Setting& described, Json& value, const Place& place, Site& site, Referent& callee) {
    const SettingKind kind = described.kind;
    if (kind == SettingKind::arguments || kind == SettingKind::ports || kind == SettingKind::outputs)
        return bindings(kind, value, place, site.around, callee);
    asText(value, [&](std::string& text) {
        if (trim(text).empty())
            return;
        ExpressionWalk names = reader(site.around);
        switch (kind) {
        case SettingKind::expression:
        case SettingKind::question: {
            const std::string expected(described.type == "any" ? "" : described.type);
            const Value found = names.expression(text, expected == "switch" ? site.switchType : expected);
            if (described.type == "any")
                site.switchType = found.type;
            break;
        }
        case SettingKind::rows:
            site.around.rows.push_back(names.rows(text));
            break;
        case SettingKind::variable:
            names.target(text);
            break;
        case SettingKind::assignments:
            names.assignments(text);
            break;
        case SettingKind::action:
        case SettingKind::event:
        case SettingKind::job:
        case SettingKind::graph:
            callee = name(kind == SettingKind::action  ? "action"
                          : kind == SettingKind::event ? "event"
                          : kind == SettingKind::job   ? "job"
                                                       : "graph",
                          text, place);
            break;
        case SettingKind::consideration:
            m_firstUses.emplace(name("consideration", text, place).item, site.around);
            break;
        case SettingKind::agentKind:
        case SettingKind::itemKind:
            name("kind", text, place);
            break;
        case SettingKind::flag:
            mention(valueNamed(text, "variable"), text, place, Use::writes);
            break;
        case SettingKind::slot:
            name("slot", text, place);
            break;
        case SettingKind::places:
            name("assessment", text, place);
            break;
        case SettingKind::claim:
            mention({"claim", std::string(trim(text))}, text, place, Use::declares);
            break;
        case SettingKind::mark: {
            const Referent mark{"mark", std::string(trim(text))};
            const Glossary::Entry* known = m_glossary.props().field(mark.item);
            site.switchType = known ? known->value.type : std::string();
            mention(mark, text, place, Use::writes);
            break;
        }
        case SettingKind::state:
            mention({"graph", place.item, "node", text}, text, place);
            break;
        case SettingKind::arguments:
        case SettingKind::ports:
        case SettingKind::outputs:
        case SettingKind::option:
        case SettingKind::toggle:
        case SettingKind::points:
            break;
        }
        report(names, text, place);
    });
}

void MentionWalk::bindings(SettingKind kind, Json& object, const Place& place, const Surroundings& around,
                           Referent owner) {
    owner.part = kind == SettingKind::ports ? "port" : kind == SettingKind::outputs ? "output" : "parameter";
    const Glossary::Table* parts = m_glossary.table(owner);
    members(object, place, [&](std::string& key, Json& value, const Place& here) {
        const Glossary::Entry* part = parts ? parts->field(key) : nullptr;
        owner.partId = key;
        mention(owner, key, here);
        if (!value.isText())
            return;
        asText(value, [&](std::string& text) {
            ExpressionWalk names = reader(around);
            if (kind == SettingKind::outputs || (part && part->isWritten))
                names.target(text);
            else
                names.expression(text, part ? part->value.type : std::string());
            report(names, text, here);
        });
    });
}

} // namespace nerve
