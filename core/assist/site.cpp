// Finds what stands at a place, and has the compiler make the scopes that it is read in.
#include "core/assist/site.h"

#include "core/assist/draft.h"
#include "core/base/text.h"
#include "core/compile/assignments.h"
#include "core/compile/facts.h"
#include "core/compile/settings.h"
#include "core/lab/overview.h"
#include "core/presets/presets.h"

namespace nerve::assist {
namespace {

using compile::BrainBuilder;
using expr::Type;

constexpr Type boolean{Type::boolean};
constexpr Type number{Type::number};

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::find(choices.begin(), choices.end(), text) != choices.end();
}

std::string lastKey(const std::string& field) {
    return field.substr(field.rfind('.') + 1);
}

// A brain test is a part of nothing.
const std::string& brainTestOf(const Place& place) {
    return place.section.empty() ? place.partId : place.item;
}

const Node* nodeAt(const Project& project, const Place& place) {
    if (const Graph* graph = place.section == "graph" ? findNamed(project.graphs, place.item) : nullptr)
        return place.part == "node" ? graph->find(place.partId) : nullptr;
    for (const Node& named : project.considerations)
        if (place.section == "consideration" && named.id == place.item)
            return &named;
    return nullptr;
}

// Null unless it is written in the language.
const Setting* settingAt(const Node* node, const std::string& field) {
    const NodeDescriptor* descriptor = node ? findDescriptor(node->type) : nullptr;
    const Setting* setting = descriptor ? findNamed(descriptor->settings, field.substr(0, field.find('.'))) : nullptr;
    if (!setting)
        return nullptr;
    const SettingKind kind = setting->kind;
    const bool isWritten = setting->name == field
                               ? kind == SettingKind::expression || kind == SettingKind::rows ||
                                     kind == SettingKind::assignments || kind == SettingKind::question
                               : kind == SettingKind::arguments || kind == SettingKind::ports;
    return isWritten ? setting : nullptr;
}

// The attribute, variable, parameter or event's argument to which the place gives a constant value, if it does.
std::string nameGivenConstant(const Place& place) {
    if (isOneOf(place.section, {"kind", "scenario"}))
        for (const std::string_view list : {"facts.", "parameters.", "arguments."})
            if (place.field.starts_with(list))
                return place.field.substr(list.size());
    const bool isOwn = place.section == "parameter"
                           ? place.field == "value"
                           : isOneOf(place.section, {"variable", "attribute"}) && place.field == "default";
    return isOwn && place.part.empty() ? place.item : std::string();
}

void addAllNames(const expr::Scope& scope, std::set<std::string>& names) {
    for (const auto& entry : scope.names)
        names.insert(entry.first);
    for (const expr::TableType& table : scope.tables)
        for (const expr::Symbols* symbols : {&table.fields, &table.summaries})
            for (const auto& entry : *symbols)
                names.insert(entry.first);
}

class SiteBuilder {
public:
    explicit SiteBuilder(Site& site) : m_site(site), m_place(site.place), m_project(site.project), m_draft(m_project) {}

    void run() {
        const std::string& section = m_place.section;
        if (const std::string name = nameGivenConstant(m_place); !name.empty())
            addConstant(name);
        else if (section == "graph")
            addNode(*findNamed(m_project.graphs, m_place.item), m_place.partId, *nodeAt(m_project, m_place));
        else if (section == "consideration")
            addConsideration();
        else if (section == "assessment")
            addAssessment();
        else if (section == "brain")
            m_place.part == "insight" ? addInsight() : addSense();
        else if (section == "team value")
            add(m_draft.bareBrain({}), number);
        else if (section == "action")
            addActionStandIn();
        else if (section == "query")
            addQueryStandIn();
        else if (section == "scenario" && (m_place.part == "test" || m_place.field.starts_with("metrics.")))
            addScenarioTest();
        else if (section == "scenario" || section == "breakpoint" || section == "watch")
            addAnyAgent();
        else
            addBrainTest();
        // What it belongs to may be too broken to have a scope of its own.
        if (m_site.views.empty()) {
            m_site.mayBeOverlooked = false;
            add(m_draft.wholeBrain({}), {});
        }
    }

private:
    Surroundings& add(const BrainBuilder& builder, Type wanted) {
        return m_site.views.emplace_back(Surroundings{.scope = builder.brain.scope, .wanted = wanted});
    }

    static void setLocals(Surroundings& view, expr::Symbols locals, Place owner) {
        view.locals = std::make_shared<const expr::Symbols>(std::move(locals));
        view.context.locals = view.locals.get();
        view.localsOwner = std::move(owner);
    }

    Type typeNamed(const std::string& name) const {
        Diagnostics ignored;
        return compile::FactReader(m_draft.schema(), ignored).type(name, {});
    }

    void allowAssignments(BrainBuilder& builder, Surroundings& view, compile::Writes writes) {
        m_site.grammar = Grammar::assignments;
        view.context.mayDraw = true;
        const expr::Symbols* const lists[] = {view.context.locals, &view.scope.names};
        for (const expr::Symbols* symbols : lists)
            if (symbols)
                for (const auto& [name, symbol] : *symbols)
                    if ((symbol.writable || writes == compile::Writes::attributesToo) &&
                        compile::findWritable(builder, name, view.context, writes, {}))
                        view.writable.insert(name);
    }

    // The settings of `node` are read at the position of the node `id`: its own, or that of a use of it.
    void addNode(const Graph& graph, const std::string& id, const Node& node) {
        Diagnostics ignored;
        const GraphShape shape = shapeOf(graph, ignored);
        std::vector<int> above;
        const Node* standing = graph.find(id);
        for (int i = standing ? shape.nodes[standing - graph.nodes.data()].parent : -1; i >= 0;
             i = shape.nodes[i].parent)
            above.push_back(i);
        for (const Brain* brain : m_draft.brainsThatRun(graph.name)) {
            BrainBuilder builder = m_draft.wholeBrain(*brain);
            compile::Site site = compile::enterGraph(builder, graph, {}, {}, {}, {});
            for (auto i = above.rbegin(); i != above.rend(); ++i) {
                compile::SettingsCompiler settings(builder, graph.nodes[*i], {}, site);
                if (const NodeDescriptor* descriptor = shape.nodes[*i].descriptor)
                    for (const Setting& setting : descriptor->settings)
                        settings.add(setting);
            }
            addSetting(builder, site, node).localsOwner = {"graph", graph.name};
        }
    }

    Surroundings& addSetting(BrainBuilder& builder, compile::Site& site, const Node& node) {
        const NodeDescriptor& descriptor = *findDescriptor(node.type);
        const Setting& own = *settingAt(&node, m_place.field);
        compile::SettingsCompiler settings(builder, node, {}, site);
        // A guard is tested before its node binds any row.
        if (!own.common || descriptor.role != Role::behaviour)
            for (const Setting* earlier = descriptor.settings.data(); earlier != &own; ++earlier)
                settings.add(*earlier);
        Surroundings& view = add(builder, settings.typeFor(own));
        view.context = settings.contextFor(own.name);
        view.locals = site.locals;
        const std::string member = m_place.field.substr(m_place.field.find('.') + 1);
        if (own.kind == SettingKind::rows) {
            m_site.grammar = Grammar::rows;
        } else if (own.kind == SettingKind::question) {
            m_site.grammar = Grammar::question;
            m_site.mayWait = true;
        } else if (own.kind == SettingKind::assignments) {
            allowAssignments(builder, view, compile::Writes::variables);
        } else if (own.kind == SettingKind::arguments && settings.called()) {
            if (const expr::Argument* parameter = findNamed(settings.called()->parameters, member))
                view.wanted = parameter->type;
        } else if (own.kind == SettingKind::ports) {
            const Graph* nested = findNamed(m_project.graphs, settingText(node.settings["graph"]));
            if (const GraphPort* port = nested ? findNamed(nested->ports, member) : nullptr)
                view.wanted = typeNamed(port->type);
        }
        return view;
    }

    void addConsideration() {
        const Node& named = *nodeAt(m_project, m_place);
        for (const Graph& graph : m_project.graphs)
            for (const Node& node : graph.nodes)
                if (node.type == "use" && settingText(node.settings["name"]) == named.id &&
                    trim(settingText(node.settings[m_place.field])).empty())
                    return addNode(graph, node.id, named);
        m_site.mayBeOverlooked = true;
        addNode({}, {}, named);
    }

    void addAssessment() {
        const Assessment* assessment = findNamed(m_project.assessments, m_place.item);
        if (!assessment)
            return;
        const bool isFormula = !m_place.part.empty();
        const bool isOfPlaces = !trim(assessment->places).empty() || m_place.field == "places";
        if (!isFormula)
            m_site.grammar = m_place.field == "over" ? Grammar::rows : Grammar::places;
        m_site.mayWait = isOfPlaces && m_place.part != "summary" && m_place.field != "over";
        for (const Brain* brain : m_draft.brainsThatKeep(assessment->name)) {
            Surroundings& view = add(m_draft.brainUpTo(*brain, assessment->name, isFormula),
                                     m_place.part == "filter" ? boolean : Type{});
            if (isOfPlaces && m_place.field != "over")
                setLocals(view, {{"focus", {{Type::vector}}}}, {"assessment", assessment->name});
            const auto own = view.scope.names.find(assessment->name);
            if (isFormula && own != view.scope.names.end() && own->second.type.kind == Type::table)
                enterFormula(view, *assessment, own->second.type.id, isOfPlaces);
        }
    }

    void enterFormula(Surroundings& view, const Assessment& assessment, std::uint32_t table, bool isOfPlaces) const {
        const bool isSummary = m_place.part == "summary";
        const expr::TableType& own = view.scope.tables[table];
        // Only later formulas reach its columns through a row of the table that it is over.
        view.scope.tables[own.base].assessments.erase(assessment.name);
        view.context.assessment = table;
        view.context.formula = m_place.partId;
        if (!isSummary) {
            const expr::Syntax over = expr::parse(assessment.over).syntax;
            if (over.form == expr::Syntax::Form::rows && !over.text.empty())
                view.context.rows.push_back({over.text, table});
            view.context.rows.push_back({{}, table});
        }
        if (isOfPlaces && !isSummary)
            return;
        const expr::Symbols& formulas = isSummary ? own.summaries : own.fields;
        const auto itself = formulas.find(m_place.partId);
        const bool isKnown = itself != formulas.end() && itself->second.type.kind != Type::invalid;
        view.context.previous = expr::Symbol{isKnown ? itself->second.type : number};
    }

    void addSense() {
        const Brain* brain = findNamed(m_project.brains, m_place.item);
        if (!brain)
            return;
        const bool isOfProp = isOneOf(m_place.field, {"acknowledge", "forget"});
        Surroundings& view = add(m_draft.wholeBrain(*brain), isOfProp ? boolean : number);
        if (isOfProp)
            view.context.rows = {{{}, expr::propsTable}};
    }

    void addInsight() {
        const Brain* owner = findNamed(m_project.brains, m_place.item);
        const Insight* insight = owner ? findNamed(owner->insights, m_place.partId) : nullptr;
        m_site.needsEveryView = false;
        for (const Brain* brain : m_draft.brainsWithBodies())
            add(m_draft.wholeBrain(*brain), insight ? typeNamed(insight->type) : Type{});
    }

    void addActionStandIn() {
        const expr::Signature* action = findNamed(m_draft.schema().actions, m_place.item);
        const std::string key = lastKey(m_place.field);
        const std::uint32_t reasons = m_draft.schema().reasonEnumeration;
        BrainBuilder builder = m_draft.wholeBrain({});
        Surroundings& view = add(builder, key == "succeeds"             ? boolean
                                          : key != "reason"             ? number
                                          : reasons == runtime::nowhere ? Type{}
                                                                        : Type{Type::enumeration, reasons});
        if (action && key != "wind_down")
            setLocals(view, compile::parametersOf(*action), {"action", m_place.item});
        if (key == "effects")
            allowAssignments(builder, view, compile::Writes::attributesToo);
    }

    void addQueryStandIn() {
        const expr::Signature* query = findNamed(m_draft.schema().scope.queries, m_place.item);
        if (!query)
            return;
        Surroundings& view = add(m_draft.wholeBrain({}), query->result);
        view.scope.queries.resize(runtime::builtInQueries);
        setLocals(view, compile::parametersOf(*query), {"query", m_place.item});
        if (query->givesPlaces)
            m_site.grammar = Grammar::places;
    }

    Type typeOfConstant(const std::string& name, const Scenario* scenario) const {
        if (!m_place.field.starts_with("arguments.")) {
            const runtime::Slot* slot = findNamed(m_draft.schema().factSlots, name);
            return slot && slot->form != runtime::Slot::Form::table ? slot->type : Type{};
        }
        for (std::size_t i = 0; scenario && i < scenario->timeline.size(); ++i)
            if (const auto* event = findNamed(m_project.vocabulary.events, scenario->timeline[i].event);
                event && m_place.partId == std::to_string(i + 1))
                if (const Field* parameter = findNamed(event->parameters, name))
                    return typeNamed(parameter->type);
        return {};
    }

    // It sees no agent. In a scenario it may be the name of an agent or an item.
    void addConstant(const std::string& name) {
        const Scenario* scenario =
            m_place.section == "scenario" ? findNamed(m_project.scenarios, m_place.item) : nullptr;
        Surroundings& view = m_site.views.emplace_back(Surroundings{
            .scope = {.enumerations = m_draft.schema().scope.enumerations}, .wanted = typeOfConstant(name, scenario)});
        m_site.grammar = Grammar::constant;
        if (scenario && view.wanted.kind == Type::entity)
            for (const auto* placements : {&scenario->agents, &scenario->items})
                for (const Placement& placement : *placements)
                    view.scope.names.emplace(placement.name, expr::Symbol{view.wanted});
    }

    void addAnyAgent() {
        m_site.needsEveryView = false;
        m_site.mayBeOverlooked = true;
        for (const Brain* brain : m_draft.brainsOfKinds()) {
            Surroundings& view = add(m_draft.wholeBrain(*brain), m_place.section == "watch" ? Type{} : boolean);
            if (m_place.section != "scenario")
                addGraphVariables(view);
        }
    }

    // Which of them a brain has just once is known only when it is compiled.
    void addGraphVariables(Surroundings& view) const {
        expr::Symbols variables;
        for (const Graph& graph : m_project.graphs)
            for (const Field& variable : graph.variables)
                if (!view.scope.names.contains(variable.name))
                    variables[variable.name] = {typeNamed(variable.type)};
        setLocals(view, std::move(variables), {});
    }

    void addBrainTest() {
        const BrainTest* test = findNamed(m_project.tests, brainTestOf(m_place));
        const Kind* kind = test ? findNamed(m_project.kinds, test->kind) : nullptr;
        const Brain* brain = kind ? findNamed(m_project.brains, kind->brain) : nullptr;
        if (!brain)
            return;
        m_site.mayBeOverlooked = true;
        expr::Symbols entities;
        for (const std::string& name : test->entities)
            entities[name] = {{Type::entity}};
        setLocals(add(m_draft.wholeBrain(*brain), boolean), std::move(entities), {"test", test->name});
    }

    // The overview has only the names that a test mentions, so it is told of all. Nothing is run, so tables need no
    // room, and without it they stay within the overview's limit.
    std::optional<lab::Overview> overviewOf(const Scenario& scenario) {
        runtime::Program program;
        program.schema = m_draft.schema();
        expr::NamesUsed all{.members = {"rows", "doing", "running"}};
        for (const Brain* brain : m_draft.brainsOfKinds()) {
            program.brains.push_back(m_draft.wholeBrain(*brain).brain);
            addAllNames(program.brains.back().scope, all.members);
            for (runtime::Assessment& assessment : program.brains.back().assessments)
                assessment.table.capacity = 0;
        }
        for (runtime::Table& table : program.schema.tables)
            table.capacity = 0;
        for (const Action& action : m_project.vocabulary.actions)
            all.members.insert(action.name);
        for (const Graph& graph : m_project.graphs)
            for (const Node& node : graph.nodes)
                all.members.insert(node.id);
        // It leaves out as many queries as the project lists, of which the schema lacks the misnamed.
        program.schema.scope.queries.resize(runtime::builtInQueries + m_project.vocabulary.queries.size());
        Diagnostics ignored;
        return lab::layOutOverview(m_project, program, sim::buildStage(m_project, m_draft.schema(), scenario, ignored),
                                   all);
    }

    void addScenarioTest() {
        const Scenario* scenario = findNamed(m_project.scenarios, m_place.item);
        const ScenarioTest* test = scenario ? findNamed(scenario->tests, m_place.partId) : nullptr;
        std::optional<lab::Overview> overview =
            test || (scenario && m_place.part.empty()) ? overviewOf(*scenario) : std::nullopt;
        if (!overview)
            return;
        m_site.mayBeOverlooked = true;
        auto graphsOfBrains = m_draft.graphsOfBrains();
        for (const Placement& agent : scenario->agents)
            if (const Kind* kind = findNamed(m_project.kinds, agent.kind))
                m_site.graphsOfAgents[agent.name] = graphsOfBrains[kind->brain];
        Surroundings& view =
            m_site.views.emplace_back(Surroundings{.scope = std::move(overview->scope), .wanted = boolean});
        for (const Measure& measure : test ? test->measures : scenario->metrics) {
            if (m_place.field == (test ? "measures." : "metrics.") + measure.name + ".of") {
                view.wanted = isOneOf(measure.take, {"first", "count", "longest"}) ? boolean : Type{};
                break;
            }
            view.scope.names.emplace(measure.name, expr::Symbol{number});
        }
    }

    Site& m_site;
    const Place& m_place;
    const Project& m_project;
    Draft m_draft;
};

} // namespace

bool takesExpression(const Project& project, const Place& place) {
    const std::string& section = place.section;
    const std::string& field = place.field;
    const bool isExpectation = field.starts_with("expect[");
    if (!nameGivenConstant(place).empty())
        return true;
    if (section == "graph" || section == "consideration")
        return settingAt(nodeAt(project, place), field) != nullptr;
    if (section == "assessment")
        return place.part.empty() ? isOneOf(field, {"over", "places"}) : field == "value";
    if (section == "brain")
        return place.part == "insight"
                   ? field == "value"
                   : isOneOf(field, {"range", "half_angle", "dwell", "hearing", "acknowledge", "forget",
                                     "forget_orphaned", "forget_assumed", "query_budget"});
    if (section == "team value")
        return field == "of";
    if (section == "action")
        return field.starts_with("stand_in.");
    if (section == "query")
        return field == "stand_in";
    if (section == "scenario" && place.part == "test")
        return isExpectation ? isOneOf(lastKey(field), {"always", "never", "eventually", "at_end", "after"})
                             : field.starts_with("measures.") && field.ends_with(".of");
    if (section == "scenario")
        return field == "end.when" || (field.starts_with("metrics.") && field.ends_with(".of"));
    if (section == "test" || (section.empty() && place.part == "test"))
        return isExpectation && isOneOf(field.substr(field.find('.') + 1), {"holds", "eventually"});
    return section == "breakpoint" || section == "watch";
}

std::shared_ptr<const Site> siteAt(const Project& project, const Place& place) {
    auto site = std::make_shared<Site>(Site{place, std::move(*applyPresets(project))});
    if (!takesExpression(site->project, place))
        return nullptr;
    SiteBuilder(*site).run();
    return site;
}

} // namespace nerve::assist
