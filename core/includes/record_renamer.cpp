#include "core/includes/record_renamer.h"

#include "core/base/text.h"
#include "core/project/graph_shape.h"

namespace nerve {
namespace {

// The compiler refuses deeper graphs, so rows further up do not matter.
constexpr int mostAncestors = 256;

NameSet nameSetOf(const std::vector<Field>& fields) {
    const std::vector<std::string> names = namesOf(fields);
    return {names.begin(), names.end()};
}

// What a node brings into scope for its own settings and the nodes below it.
struct Offer {
    std::optional<Surroundings::Row> row;
    NameSet switchTypes;
};

Offer offerOf(const Node& node, const NodeDescriptor& descriptor, const ExpressionRenamer& expressions) {
    Offer offer;
    for (const Setting& setting : descriptor.settings) {
        const std::string text = settingText(node.settings[setting.name]);
        if (trim(text).empty())
            continue;
        if (setting.kind == SettingKind::rows)
            offer.row = expressions.rowOf(text);
        else if (setting.kind == SettingKind::job && descriptor.role == Role::job)
            offer.row = {text};
        else if (setting.type == "any" || setting.kind == SettingKind::mark)
            offer.switchTypes = expressions.typesOf(text);
    }
    return offer;
}

} // namespace

void RecordRenamer::rename(Action& action) {
    if (!action.standIn)
        return;
    const Place place{"action", action.name};
    const NameSet parameters = nameSetOf(action.parameters);
    StandIn& standIn = *action.standIn;
    expression(standIn.duration, place.at("stand_in.duration"), {&parameters});
    expression(standIn.succeeds, place.at("stand_in.succeeds"), {&parameters});
    expression(standIn.windDown, place.at("stand_in.wind_down"));
    note(place.at("stand_in.effects"), m_expressions.assignments(standIn.effects, {&parameters}));
    expression(standIn.reason, place.at("stand_in.reason"), {&parameters}, {"Reason"});
}

void RecordRenamer::rename(Query& query) {
    const NameSet parameters = nameSetOf(query.parameters);
    expression(query.standIn, Place{"query", query.name}.at("stand_in"), {&parameters}, m_glossary.typesOf(query.name));
}

void RecordRenamer::rename(TeamValue& value) {
    name(Namespace::value, value.name);
    expression(value.of, Place{"team value", value.name}.at("of"));
}

void RecordRenamer::rename(Assessment& assessment) {
    const Glossary::Table* table = m_glossary.table(m_names.outside(Namespace::assessment, assessment.name));
    name(Namespace::assessment, assessment.name);
    const Place place{"assessment", assessment.name};
    const std::string rowName = m_expressions.rowOf(assessment.over).name;
    expression(assessment.over, place.at("over"));
    const NameSet locals = trim(assessment.places).empty() ? NameSet() : NameSet{"focus"};
    expression(assessment.places, place.at("places"), {&locals});
    const auto columns = [&](const char* part, std::vector<Formula>& formulas) {
        for (Formula& formula : formulas)
            expression(formula.value, place.in(part, formula.name).at("value"),
                       {&locals, {{rowName, table, formula.name}, {{}, table, formula.name}}, table});
    };
    columns("input", assessment.inputs);
    columns("filter", assessment.filters);
    columns("column", assessment.columns);
    for (Formula& formula : assessment.summaries)
        expression(formula.value, place.in("summary", formula.name).at("value"), {&locals, {}, table, formula.name});
}

void RecordRenamer::rename(Node& consideration) {
    name(Namespace::consideration, consideration.id);
    settings(consideration, {"consideration", consideration.id}, {}, {});
}

void RecordRenamer::rename(GraphSlot& slot) const {
    name(Namespace::slot, slot.name);
    name(Namespace::graph, slot.initial);
    for (std::string& graph : slot.graphs)
        name(Namespace::graph, graph);
}

void RecordRenamer::rename(Graph& graph) {
    name(Namespace::graph, graph.name);
    NameSet locals = nameSetOf(graph.variables);
    for (const GraphPort& port : graph.ports)
        locals.insert(port.name);
    Diagnostics reportedByTheCompiler;
    const GraphShape shape = shapeOf(graph, reportedByTheCompiler);
    std::vector<Offer> offers(graph.nodes.size());
    for (std::size_t i = 0; i < graph.nodes.size(); ++i)
        if (shape.nodes[i].descriptor)
            offers[i] = offerOf(graph.nodes[i], *shape.nodes[i].descriptor, m_expressions);
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
        const int parent = shape.nodes[i].parent;
        const NodeDescriptor* descriptor = shape.nodes[i].descriptor;
        const bool isCase = parent >= 0 && descriptor && descriptor->role == Role::switchCase;
        Surroundings around{&locals};
        for (int above = parent, steps = 0; above >= 0 && steps < mostAncestors; ++steps) {
            if (offers[above].row)
                around.rows.insert(around.rows.begin(), *offers[above].row);
            above = shape.nodes[above].parent;
        }
        settings(graph.nodes[i], placeOf(graph, graph.nodes[i]), std::move(around),
                 offers[isCase ? static_cast<std::size_t>(parent) : i].switchTypes);
    }
}

void RecordRenamer::rename(Brain& brain) {
    name(Namespace::brain, brain.name);
    const Place place{"brain", brain.name};
    for (std::string& assessment : brain.assessments)
        name(Namespace::assessment, assessment);
    for (std::string& graph : brain.graphs)
        name(Namespace::graph, graph);
    expression(brain.queryBudget, place.at("query_budget"));
    for (Insight& insight : brain.insights) {
        // Without a value it reads its own name, which only the value can qualify.
        std::string value = trim(insight.value).empty() ? insight.name : insight.value;
        const std::string before = value;
        expression(value, place.in("insight", insight.name).at("value"), {}, {insight.type});
        if (value != before)
            insight.value = value == insight.name ? std::string() : value;
    }
    Senses& senses = brain.senses;
    for (int number = 1; Cone & cone : senses.cones) {
        const Place here = place.in("cone", std::to_string(number++));
        expression(cone.range, here.at("range"));
        expression(cone.halfAngle, here.at("half_angle"));
        expression(cone.dwell, here.at("dwell"));
    }
    expression(senses.hearing, place.at("hearing"));
    expression(senses.forgetOrphaned, place.at("forget_orphaned"));
    expression(senses.forgetAssumed, place.at("forget_assumed"));
    const Surroundings besideProp{nullptr, {{{}, &m_glossary.props()}}};
    expression(senses.acknowledge, place.at("acknowledge"), besideProp);
    expression(senses.forget, place.at("forget"), besideProp);
}

void RecordRenamer::rename(Kind& kind) const {
    name(Namespace::kind, kind.name);
    name(Namespace::kind, kind.extends);
    name(Namespace::brain, kind.brain);
    keys(Namespace::value, kind.facts);
    keys(Namespace::value, kind.parameters);
    keys(Namespace::slot, kind.boundGraphs);
    for (Json& graph : kind.boundGraphs.items())
        name(Namespace::graph, graph);
}

// A node of an unknown type stays as it is.
void RecordRenamer::settings(Node& node, const Place& place, Surroundings around, const NameSet& switchTypes) {
    const NodeDescriptor* descriptor = findDescriptor(node.type);
    if (!descriptor)
        return;
    const Surroundings outer = around;
    for (const Setting& described : descriptor->settings) {
        const Json* given = node.settings.find(described.name);
        if (!given)
            continue;
        Json value = *given;
        // A guard is tested outside its node's rows.
        const bool isGuard = described.common && descriptor->role == Role::behaviour;
        setting(described, value, place.at(std::string(described.name)), isGuard ? outer : around, switchTypes);
        if (described.kind == SettingKind::rows && !trim(given->asText()).empty())
            around.rows.push_back(m_expressions.rowOf(given->asText()));
        node.settings.set(described.name, std::move(value));
    }
}

void RecordRenamer::setting(const Setting& described, Json& value, const Place& place, const Surroundings& around,
                            const NameSet& switchTypes) {
    // What is written is a variable, which neither a field nor a member can hide.
    const Surroundings written{around.locals};
    switch (described.kind) {
    case SettingKind::expression:
    case SettingKind::rows:
    case SettingKind::question:
        return expression(value, place, around,
                          described.type == "switch" ? switchTypes : NameSet{std::string(described.type)});
    case SettingKind::variable:
        return expression(value, place, written, {});
    case SettingKind::assignments:
        if (std::string text = value.asText(); value.isText()) {
            note(place, m_expressions.assignments(text, around));
            value = std::move(text);
        }
        return;
    case SettingKind::arguments:
    case SettingKind::ports:
    case SettingKind::outputs:
        for (std::size_t i = 0; i < value.keys().size(); ++i) {
            const bool isOutput = described.kind == SettingKind::outputs;
            expression(value.items()[i], place.at(place.field + "." + value.keys()[i]), isOutput ? written : around,
                       isOutput ? NameSet() : m_glossary.typesOf(value.keys()[i]));
        }
        return;
    case SettingKind::graph:
        return name(Namespace::graph, value);
    case SettingKind::consideration:
        return name(Namespace::consideration, value);
    case SettingKind::agentKind:
    case SettingKind::itemKind:
        return name(Namespace::kind, value);
    case SettingKind::flag:
        return name(Namespace::value, value);
    case SettingKind::slot:
        return name(Namespace::slot, value);
    case SettingKind::places:
        return name(Namespace::assessment, value);
    // Claims are shared like the vocabulary, so that two libraries do not take the same cover.
    case SettingKind::claim:
    case SettingKind::action:
    case SettingKind::event:
    case SettingKind::job:
    case SettingKind::mark:
    case SettingKind::option:
    case SettingKind::toggle:
    case SettingKind::points:
    case SettingKind::state:
        return;
    }
}

void RecordRenamer::name(Namespace::Sort sort, std::string& text) const {
    text = m_way == Way::outward ? m_names.outside(sort, text) : m_names.inside(sort, text);
}

void RecordRenamer::name(Namespace::Sort sort, Json& text) const {
    const std::string before = settingText(text);
    std::string after = before;
    name(sort, after);
    if (after != before)
        text = std::move(after);
}

void RecordRenamer::keys(Namespace::Sort sort, Json& object) const {
    if (!object.isObject())
        return;
    Json result = Json::object();
    NameSet taken;
    for (std::size_t i = 0; i < object.size(); ++i) {
        std::string key = object.keys()[i];
        name(sort, key);
        if (taken.insert(key).second)
            result.append(std::move(key), std::move(object.items()[i]));
        else
            result.set(key, std::move(object.items()[i]));
    }
    object = std::move(result);
}

void RecordRenamer::expression(std::string& text, const Place& place, const Surroundings& around,
                               const NameSet& expected) {
    note(place, m_expressions.expression(text, around, expected));
}

void RecordRenamer::expression(Json& text, const Place& place, const Surroundings& around, const NameSet& expected) {
    if (!text.isText())
        return;
    std::string changed = text.asText();
    expression(changed, place, around, expected);
    text = std::move(changed);
}

void RecordRenamer::note(const Place& place, std::vector<int> columns) {
    if (!columns.empty())
        m_changed.push_back({place, std::move(columns), static_cast<int>(m_names.prefix().size())});
}

} // namespace nerve
