#include "core/includes/glossary.h"

#include "core/base/text.h"
#include "core/expr/syntax.h"
#include "core/presets/presets.h"

namespace nerve {
namespace {

// Further than any project that compiles; it ends a cycle of assessments that are over each other.
constexpr int mostBases = 16;

using TypedNames = std::initializer_list<std::pair<const char*, const char*>>;

void addBuiltIn(Glossary::Table& table, TypedNames names) {
    for (const auto& [name, type] : names)
        table.add({Referent::builtIn, name}, {type});
}

} // namespace

void Glossary::Table::add(Referent referent, Value value) {
    types.push_back(value.type);
    std::string name = referent.name();
    fields.emplace(std::move(name), Entry{std::move(referent), std::move(value)});
}

const Glossary::Entry* Glossary::Table::field(std::string_view name, std::string_view skipped) const {
    const Table* table = name == skipped ? base : this;
    for (int steps = 0; table && steps < mostBases; ++steps, table = table->base)
        if (const auto found = table->fields.find(name); found != table->fields.end())
            return &found->second;
    return nullptr;
}

const Glossary::Table& Glossary::Table::root() const {
    const Table* table = this;
    for (int steps = 0; table->base && steps < mostBases; ++steps)
        table = table->base;
    return *table;
}

Glossary::Value Glossary::valueOf(const std::string& declaredType) {
    constexpr std::string_view setPrefix = "set of ";
    return {declaredType.substr(declaredType.starts_with(setPrefix) ? setPrefix.size() : 0)};
}

Glossary::Glossary(const std::vector<SourceFile>& files) {
    for (const SourceFile& file : files) {
        m_namespaces.emplace_back(file.project, file.space);
        addVocabulary(file.project);
    }
    for (std::size_t file = 0; file < files.size(); ++file)
        addLogic(files[file].project, m_namespaces[file]);
    addBuiltIns();
    addTuning(files);
    addOverview();
}

template <class List>
Glossary::Table& Glossary::addParts(const List& list, const Referent& owner) {
    const auto [entry, isNew] = m_tables.try_emplace(owner);
    if (isNew)
        entry->second.addAll(list, owner);
    return entry->second;
}

void Glossary::addMember(const std::string& enumeration, Referent member) {
    Table& members = m_tables[{"enumeration", enumeration, "member"}];
    const std::string name = member.name();
    members.add(std::move(member), {enumeration});
    const Entry* entry = members.field(name);
    if (const auto [only, isNew] = m_onlyMembers.emplace(name, entry); only->second != entry)
        only->second = nullptr;
}

// After the vocabulary, so that a declaration which is wrongly named like one of these can still be renamed.
void Glossary::addBuiltIns() {
    Table& props = builtIn("props");
    Table& agent = builtIn("agent");
    Table own;
    addBuiltIn(own, {{"id", "entity"}, {"distance", ""}, {"faction", "Faction"}, {"status", "Status"}});
    addBuiltIn(own, {{"status_time", ""}, {"last_seen", ""}, {"last_heard", ""}, {"call", "Event"}});
    addBuiltIn(own, {{"call_time", ""}, {"salience", ""}, {"flags", "Flag"}, {"in_view", ""}});
    for (const auto& [name, entry] : own.fields)
        props.fields[name] = entry;
    for (Table* table : {&props, &agent})
        addBuiltIn(*table, {{"position", "vector"}, {"facing", "vector"}, {"team", "Team"}, {"alive", ""}});
    addBuiltIn(props, {{"squad", "entity"}});
    addBuiltIn(agent, {{"time", ""}, {"dt", ""}, {"sight_range", ""}, {"evicted_props", ""}});
    addBuiltIn(builtIn("jobs"), {{"name", "Job"}, {"priority", ""}, {"posted_at", ""}, {"started", ""}});
    addBuiltIn(builtIn("places"), {{"at", "vector"}});
    builtIn("queries");
    const auto enumerate = [&](const char* enumeration, std::initializer_list<const char*> members) {
        for (const char* member : members)
            addMember(enumeration, {Referent::builtIn, member});
    };
    enumerate("Faction", {"friend", "enemy", "neutral"});
    enumerate("Status", {"unacknowledged", "acknowledged", "assumed", "orphaned"});
    enumerate("Flag", {"in_range", "in_cone", "unobstructed", "glimpsed", "heard", "told", "ever_seen", "stimulus"});
}

void Glossary::addVocabulary(const Project& file) {
    const Vocabulary& vocabulary = file.vocabulary;
    for (const Enumeration& enumeration : vocabulary.enumerations)
        for (const std::string& member : enumeration.members)
            addMember(enumeration.name, {"enumeration", enumeration.name, "member", member});
    for (const Attribute& attribute : vocabulary.attributes) {
        Value value = valueOf(attribute.type);
        if (attribute.type == "table")
            value.table = &addParts(attribute.fields, {"attribute", attribute.name, "field"});
        for (const char* table : {"agent", "props"})
            builtIn(table).add({"attribute", attribute.name}, value);
    }
    builtIn("props").addAll(vocabulary.marks, {"mark"});
    for (const Action& action : vocabulary.actions) {
        builtIn("doing").add({"action", action.name});
        addParts(action.parameters, {"action", action.name, "parameter"});
        for (const std::string& reason : action.reasons)
            addMember("Reason", {"reason", reason});
    }
    for (const Query& query : vocabulary.queries) {
        Table& places = addParts(query.fields, {"query", query.name, "field"});
        places.base = &builtIn("places");
        builtIn("queries").add({"query", query.name},
                               query.type == "places" ? Value{{}, &places} : valueOf(query.type));
        addParts(query.parameters, {"query", query.name, "parameter"});
    }
    for (const EventType& event : vocabulary.events) {
        addMember("Event", {"event", event.name});
        builtIn("agent").add({"event", event.name},
                             {"bool", &addParts(event.parameters, {"event", event.name, "parameter"}), true});
    }
    for (const JobType& job : vocabulary.jobs) {
        addMember("Job", {"job", job.name});
        addParts(job.parameters, {"job", job.name, "parameter"}).base = &builtIn("jobs");
    }
    for (const Team& team : file.teams)
        addMember("Team", {"team", team.name});
}

void Glossary::addLogic(const Project& file, const Namespace& names) {
    for (const TeamValue& value : file.teamValues)
        builtIn("agent").add({"team value", names.outside(Namespace::value, value.name)});
    Table& running = builtIn("running");
    for (const Graph& graph : file.graphs) {
        const std::string name = names.outside(Namespace::graph, graph.name);
        Table& ports = addParts(graph.ports, {"graph", name, "port"});
        for (const GraphPort& port : graph.ports)
            ports.fields[port.name].isWritten = port.direction != "in";
        for (const Node& node : graph.nodes) {
            const auto [entry, isNew] = running.fields.emplace(node.id, Entry{{"graph", name, "node", node.id}});
            if (entry->second.referent.item != name)
                entry->second.referent.item.clear();
            if (node.type == "claim")
                addMember("Claim", {"claim", std::string(trim(settingText(node.settings["name"])))});
        }
    }
    for (const Brain& brain : file.brains)
        builtIn("props").addAll(brain.insights, {"brain", names.outside(Namespace::brain, brain.name), "insight"});
    for (const Kind& kind : file.kinds)
        m_tables[{"enumeration", "Kind", "member"}].add({"kind", names.outside(Namespace::kind, kind.name)}, {"Kind"});
}

// What presets add to.
void Glossary::addTuning(const std::vector<SourceFile>& files) {
    Project tuning;
    std::map<std::string, std::size_t> fileOfAssessment;
    for (std::size_t file = 0; file < files.size(); ++file) {
        const auto gather = [&](auto list) {
            for (const auto& record : files[file].project.*list)
                (tuning.*list).emplace_back(record).name = m_namespaces[file].outside(Namespace::value, record.name);
        };
        gather(&Project::parameters);
        gather(&Project::variables);
        gather(&Project::assessments);
        for (const Assessment& assessment : files[file].project.assessments)
            fileOfAssessment.emplace(m_namespaces[file].outside(Namespace::value, assessment.name), file);
    }
    tuning = *applyPresets(std::move(tuning));
    std::erase_if(tuning.vocabulary.enumerations, [&](const Enumeration& each) { return enumeration(each.name); });
    addVocabulary(tuning);
    Table& agent = builtIn("agent");
    agent.addAll(tuning.parameters, {"parameter"});
    agent.addAll(tuning.variables, {"variable"});
    for (const Assessment& assessment : tuning.assessments)
        agent.add({"assessment", assessment.name}, {{}, &m_tables[{"assessment", assessment.name}]});
    // A project that has no use for these may declare their names.
    addBuiltIn(agent, {{"squad", "entity"}, {"failure_reason", "Reason"}, {"refused_jobs", ""}});
    agent.add({Referent::builtIn, "jobs"}, {{}, &builtIn("jobs")});
    for (const char* view : {"props", "hostiles", "friends", "neutrals", "stimuli", "members"})
        agent.add({Referent::builtIn, view}, {{}, &builtIn("props")});
    for (const Assessment& assessment : tuning.assessments)
        addAssessment(assessment, fileOfAssessment[assessment.name]);
}

void Glossary::addAssessment(const Assessment& assessment, std::size_t file) {
    Table& table = m_tables[{"assessment", assessment.name}];
    const auto add = [&](Entries& entries, const char* part, const std::vector<Formula>& formulas) {
        for (const Formula& formula : formulas)
            entries.emplace(formula.name,
                            Entry{{"assessment", assessment.name, part, formula.name}, {{}, &table}, formula.value});
    };
    add(table.fields, "input", assessment.inputs);
    add(table.fields, "filter", assessment.filters);
    add(table.fields, "column", assessment.columns);
    add(table.summaries, "summary", assessment.summaries);
    table.file = file;
    table.isOfPlaces = !trim(assessment.places).empty();
    // As in `h in hostiles where …`, `target.weapons` or `cover_near(position, 4)`.
    const expr::Syntax rows = expr::parse(table.isOfPlaces ? assessment.places : assessment.over).syntax;
    const bool picks = rows.form == expr::Syntax::Form::rows && !rows.operands.empty();
    const std::string source =
        m_namespaces[file].outside(Namespace::assessment, (picks ? rows.operands[0] : rows).text);
    table.rowName = picks ? rows.text : std::string();
    if (const Entry* base = builtIn(table.isOfPlaces ? "queries" : "agent").field(source))
        table.base = base->value.table;
    if (!table.isOfPlaces)
        return;
    table.summaries.emplace("focus", Entry{{Referent::builtIn, "focus"}, {"vector"}});
    if (!table.base)
        table.base = &builtIn("places");
}

void Glossary::addOverview() {
    Table& truth = builtIn("truth");
    truth.fields = agent().fields;
    addBuiltIn(truth, {{"id", "entity"}, {"present", ""}, {"kind", "Kind"}, {"target", "entity"}});
    addBuiltIn(truth, {{"attacking", "entity"}, {"moved", ""}, {"start", "vector"}});
    for (const char* flags : {"doing", "running"})
        truth.add({Referent::builtIn, flags}, {{}, &builtIn(flags), true});

    Table& events = builtIn("events");
    addBuiltIn(events, {{"kind", "Happening"}, {"actor", "entity"}, {"target", "entity"}, {"amount", ""}});
    addBuiltIn(events, {{"call", "Event"}, {"job", "Job"}});
    const Table* weapons = table({"attribute", "weapons", "field"});
    const Entry* weapon = weapons ? weapons->field("name") : nullptr;
    events.add({Referent::builtIn, "weapon"}, weapon ? weapon->value : Value());
    addBuiltIn(builtIn("claims"), {{"name", "Claim"}, {"holder", "entity"}, {"target", "entity"}, {"at", "vector"}});

    Table& overview = builtIn("overview");
    addBuiltIn(overview, {{"tick", ""}, {"time", ""}, {"props", ""}});
    for (const auto& [name, rows] : {std::pair("agents", &truth), {"items", &truth}, {"events", &events}})
        overview.add({Referent::builtIn, name}, {{}, rows});
    if (enumeration("Claim"))
        overview.add({Referent::builtIn, "claims"}, {{}, &builtIn("claims")});
}

const Glossary::Table* Glossary::table(const Referent& owner) const {
    const auto found = m_tables.find(owner);
    return found == m_tables.end() ? nullptr : &found->second;
}

const Glossary::Entry* Glossary::onlyMember(std::string_view name) const {
    const auto found = m_onlyMembers.find(name);
    return found == m_onlyMembers.end() ? nullptr : found->second;
}

Referent Glossary::node(const std::string& id) const {
    const Entry* found = table({Referent::builtIn, "running"})->field(id);
    return found ? found->referent : Referent{"graph", {}, "node", id};
}

std::vector<SourceFile> asOnlyFile(Project project) {
    std::vector<SourceFile> files(1);
    files[0].project = std::move(project);
    return files;
}

} // namespace nerve
