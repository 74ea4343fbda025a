#include "core/includes/glossary.h"

#include "core/base/text.h"
#include "core/presets/presets.h"

#include <algorithm>

namespace nerve {
namespace {

std::string elementOf(const std::string& type) {
    constexpr std::string_view setPrefix = "set of ";
    return type.substr(type.starts_with(setPrefix) ? setPrefix.size() : 0);
}

bool holds(const std::map<std::string, NameSet>& sets, const std::string& key, const std::string& name) {
    const auto found = sets.find(key);
    return found != sets.end() && found->second.contains(name);
}

} // namespace

Glossary::Glossary(const std::vector<SourceFile>& files) {
    m_tables["props"].fields = {"id",         "distance", "faction",   "status",   "status_time", "last_seen",
                                "last_heard", "call",     "call_time", "salience", "flags",       "position",
                                "facing",     "team",     "alive",     "in_view",  "squad"};
    m_tables["jobs"].fields = {"name", "priority", "posted_at", "started"};
    m_enumerations = {
        {"Faction", {"friend", "enemy", "neutral"}},
        {"Status", {"unacknowledged", "acknowledged", "assumed", "orphaned"}},
        {"Flag", {"in_range", "in_cone", "unobstructed", "glimpsed", "heard", "told", "ever_seen", "stimulus"}}};
    m_types = {{"faction", {"Faction"}}, {"status", {"Status"}}, {"flags", {"Flag"}},           {"team", {"Team"}},
               {"call", {"Event"}},      {"name", {"Job"}},      {"failure_reason", {"Reason"}}};
    for (const Project& preset : presets()) {
        addVocabulary({.vocabulary = {.enumerations = preset.vocabulary.enumerations}});
        addLogic({.parameters = preset.parameters, .variables = preset.variables}, Namespace({}, {}));
    }
    for (const SourceFile& file : files) {
        addVocabulary(file.project);
        addLogic(file.project, m_namespaces.emplace_back(file.project, file.space));
    }
    for (const char* view : {"hostiles", "friends", "neutrals", "stimuli"})
        m_tables[view] = props();
    addBases();
}

void Glossary::addType(const std::string& name, const std::string& type) {
    m_types[name].insert(elementOf(type));
}

NameSet Glossary::addFields(const std::vector<Field>& fields) {
    NameSet names;
    for (const Field& field : fields) {
        addType(field.name, field.type);
        names.insert(field.name);
    }
    return names;
}

void Glossary::addVocabulary(const Project& file) {
    const Vocabulary& vocabulary = file.vocabulary;
    for (const Enumeration& enumeration : vocabulary.enumerations)
        m_enumerations[enumeration.name].insert(enumeration.members.begin(), enumeration.members.end());
    for (const Attribute& attribute : vocabulary.attributes) {
        addType(attribute.name, attribute.type);
        m_tables["props"].fields.insert(attribute.name);
        if (attribute.type == "table")
            m_tables[attribute.name].fields.merge(addFields(attribute.fields));
    }
    m_tables["props"].fields.merge(addFields(vocabulary.marks));
    for (const Action& action : vocabulary.actions) {
        addFields(action.parameters);
        m_enumerations["Reason"].insert(action.reasons.begin(), action.reasons.end());
    }
    for (const Query& query : vocabulary.queries) {
        addType(query.name, query.type);
        addFields(query.parameters);
        m_queries.emplace(query.name, query.parameters);
        if (query.type == "places")
            m_tables[query.name].fields.merge(addFields(query.fields));
    }
    for (const EventType& event : vocabulary.events) {
        m_enumerations["Event"].insert(event.name);
        m_events[event.name].merge(addFields(event.parameters));
    }
    for (const JobType& job : vocabulary.jobs) {
        m_enumerations["Job"].insert(job.name);
        m_events[job.name].merge(addFields(job.parameters));
    }
    for (const Team& team : file.teams)
        m_enumerations["Team"].insert(team.name);
}

void Glossary::addLogic(const Project& file, const Namespace& names) {
    const auto addValues = [&](const auto& list) {
        for (const auto& value : list) {
            addType(value.name, value.type);
            addType(names.outside(Namespace::value, value.name), value.type);
        }
    };
    addValues(file.parameters);
    addValues(file.variables);
    for (const Graph& graph : file.graphs) {
        addValues(graph.ports);
        addFields(graph.variables);
    }
    for (const Brain& brain : file.brains) {
        addValues(brain.insights);
        for (const Insight& insight : brain.insights)
            m_tables["props"].fields.insert(insight.name);
    }
    for (const Assessment& own : file.assessments) {
        const std::string name = names.outside(Namespace::assessment, own.name);
        const Project* preset = findNamed(presets(), own.preset);
        const Assessment& base = preset && !preset->assessments.empty() ? preset->assessments.back() : own;
        Table& table = m_tables[name];
        for (const Assessment* layer : {&base, &own}) {
            for (const auto* list : {&layer->inputs, &layer->filters, &layer->columns})
                for (const Formula& formula : *list)
                    table.columns.insert(formula.name);
            for (const Formula& formula : layer->summaries)
                table.summaries.insert(formula.name);
            if (!layer->places.empty()) {
                table.fields.insert("at");
                table.summaries.insert("focus");
            }
            if (const std::string& rows = layer->places.empty() ? layer->over : layer->places; !rows.empty())
                m_bases[name] = names.outside(Namespace::assessment, tableName(expr::parse(rows).syntax));
        }
    }
}

// Each base is finished before what is over it, and leaves m_bases as it is reached, which also ends a cycle.
void Glossary::addBases() {
    while (!m_bases.empty()) {
        std::vector<std::string> line{m_bases.begin()->first};
        while (auto base = m_bases.extract(line.back()))
            line.push_back(std::move(base.mapped()));
        for (std::size_t i = line.size() - 1; i > 0; --i) {
            if (const Table* found = table(line[i])) {
                Table base = *found;
                m_tables[line[i - 1]].fields.merge(base.fields);
                m_tables[line[i - 1]].fields.merge(base.columns);
            }
        }
    }
}

const Glossary::Table* Glossary::table(const std::string& name) const {
    const auto found = m_tables.find(name);
    return found == m_tables.end() ? nullptr : &found->second;
}

bool Glossary::isPartOf(const std::string& owner, const std::string& member) const {
    return holds(m_events, owner, member) || holds(m_enumerations, owner, member);
}

NameSet Glossary::typesOf(const std::string& name) const {
    const auto found = m_types.find(name);
    return found == m_types.end() ? NameSet() : found->second;
}

NameSet Glossary::typesOfArgument(const std::string& query, std::size_t index) const {
    const auto found = m_queries.find(query);
    return found == m_queries.end() || index >= found->second.size() ? NameSet()
                                                                     : NameSet{elementOf(found->second[index].type)};
}

bool Glossary::isMember(const NameSet& types, const std::string& name) const {
    return std::any_of(types.begin(), types.end(),
                       [&](const std::string& type) { return holds(m_enumerations, type, name); });
}

const std::string& tableName(const expr::Syntax& rows) {
    return rows.form == expr::Syntax::Form::rows && !rows.operands.empty() ? rows.operands[0].text : rows.text;
}

} // namespace nerve
