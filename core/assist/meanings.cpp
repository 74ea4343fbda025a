// Leads a name that the compiler has found back to its declaration and its help.
#include "core/assist/candidates.h"
#include "core/base/text.h"
#include "core/exchange/built_in_help.h"

namespace nerve::assist {
namespace {

using expr::Type;
using Source = Candidate::Source;

std::string spellingOfMember(const std::string& name) {
    const char mark = name.find('\'') == std::string::npos ? '\'' : '"';
    return expr::isIdentifier(name) ? name : mark + name + mark;
}

// Each of its tests fills the meaning in if it finds the name, and says whether it did.
class Describer {
public:
    Describer(const Candidate& candidate, const Site& site, const Surroundings& view)
        : m_candidate(candidate), m_name(candidate.name), m_owner(candidate.owner), m_place(site.place),
          m_project(site.project), m_words(site.project.vocabulary), m_view(view) {}

    Meaning run() {
        const Type type = m_candidate.type;
        m_meaning = {m_name, type.kind == Type::table ? Meaning::Sort::table : Meaning::Sort::value,
                     nameOfType(type, m_view.scope)};
        switch (m_candidate.source) {
        case Source::member:
            describeMember();
            break;
        case Source::row:
            m_meaning.sort = Meaning::Sort::field;
            m_meaning.role = "row of " + m_owner;
            break;
        case Source::field:
            m_meaning.sort = type.kind == Type::table ? Meaning::Sort::table : Meaning::Sort::field;
            m_meaning.isAnothers = true;
            static_cast<void>(isFieldOfTable() || isFieldOfEntity());
            break;
        case Source::summary:
            static_cast<void>(isSummary() || isBuiltIn("place"));
            break;
        case Source::local:
            static_cast<void>(isLocal() || isBuiltIn("place"));
            break;
        case Source::argument:
            isParameterOf(m_words.events, m_owner, "event");
            break;
        case Source::own:
            static_cast<void>(isOfScenario() || isOwn());
            break;
        case Source::word:
            m_meaning.sort = Meaning::Sort::keyword;
            isBuiltIn("word");
            break;
        case Source::call:
            describeCall();
            break;
        case Source::enumeration:
            m_meaning.sort = Meaning::Sort::member;
            m_meaning.role = m_meaning.type = "enumeration";
            isIn(m_words.enumerations, "enumeration");
            break;
        }
        return std::move(m_meaning);
    }

private:
    bool declare(std::string role, std::string help, Place place) {
        m_meaning.role = std::move(role);
        m_meaning.help = std::move(help);
        m_meaning.declaration = std::move(place);
        return true;
    }

    bool isBuiltIn(std::string_view group) {
        m_meaning.help = builtInHelp(group, m_name);
        if (!m_meaning.help.empty())
            m_meaning.role = "built in";
        return !m_meaning.help.empty();
    }

    template <class List>
    bool isIn(const List& list, const char* section) {
        const auto* found = findNamed(list, m_name);
        return found && declare(section, found->help, {section, m_name});
    }

    template <class List>
    bool isPartOf(const List& list, const Place& owner, const char* part) {
        const auto* found = findNamed(list, m_name);
        return found && declare(part + (" of " + owner.item), found->help, owner.in(part, m_name));
    }

    template <class List>
    bool isParameterOf(const List& list, const std::string& owner, const char* section) {
        const auto* found = findNamed(list, owner);
        return found && isPartOf(found->parameters, {section, owner}, "parameter");
    }

    bool isOwn() {
        return isIn(m_words.attributes, "attribute") || isIn(m_project.parameters, "parameter") ||
               isIn(m_project.variables, "variable") || isIn(m_project.teamValues, "team value") ||
               isIn(m_words.events, "event") || isIn(m_project.assessments, "assessment") || isBuiltIn("agent");
    }

    bool isOfScenario() {
        const Scenario* scenario = m_place.section == "scenario" && m_place.field != "end.when"
                                       ? findNamed(m_project.scenarios, m_place.item)
                                       : nullptr;
        if (!scenario)
            return false;
        if (isBuiltIn("test"))
            return true;
        const Place place{"scenario", scenario->name};
        const auto isPlaced = [&](const auto& list, const char* part) {
            const auto* found = findNamed(list, m_name);
            return found && declare(part + (" of " + scenario->name), "Of the kind " + found->kind + ".",
                                    place.in(part, m_name));
        };
        const ScenarioTest* test = findNamed(scenario->tests, m_place.partId);
        const Measure* measure = test ? findNamed(test->measures, m_name) : nullptr;
        return isPlaced(scenario->agents, "agent") || isPlaced(scenario->items, "item") ||
               isPlaced(scenario->squads, "squad") ||
               (measure &&
                declare("measure", measure->help, place.in("test", test->name).at("measures." + m_name + ".of")));
    }

    bool isLocal() {
        const Place& owner = m_view.localsOwner;
        if (const Graph* graph = owner.section == "graph" ? findNamed(m_project.graphs, owner.item) : nullptr)
            return isPartOf(graph->ports, owner, "port") || isPartOf(graph->variables, owner, "variable");
        if (owner.section == "test")
            m_meaning.role = "entity of the test";
        return owner.section == "action"
                   ? isParameterOf(m_words.actions, owner.item, "action")
                   : owner.section == "query" && isParameterOf(m_words.queries, owner.item, "query");
    }

    bool isFormula(const Assessment& assessment, const std::vector<Formula>& list, const char* part) {
        if (!isPartOf(list, {"assessment", assessment.name}, part))
            return false;
        m_meaning.declaration->field = "value";
        if (m_meaning.help.empty())
            m_meaning.help = "= " + findNamed(list, m_name)->value;
        return true;
    }

    bool isColumn(const Assessment& assessment) {
        return isFormula(assessment, assessment.inputs, "input") ||
               isFormula(assessment, assessment.columns, "column") ||
               isFormula(assessment, assessment.filters, "filter");
    }

    bool isSummary() {
        const Assessment* assessment = findNamed(m_project.assessments, m_owner);
        return assessment && isFormula(*assessment, assessment->summaries, "summary");
    }

    bool isFieldOfAssessment(const Assessment& assessment) {
        // To a test, a summary is a field of the agent's row.
        const bool isOfTest = m_place.section == "scenario" && m_place.part == "test";
        if ((isOfTest && isSummary()) || isColumn(assessment) || isBuiltIn("place") || isBuiltIn("word"))
            return true;
        // It has the columns of an assessment that it is over, and the fields of a query of places.
        return std::any_of(m_project.assessments.begin(), m_project.assessments.end(),
                           [&](const Assessment& other) {
                               return assessment.over.find(other.name) != std::string::npos && isColumn(other);
                           }) ||
               std::any_of(m_words.queries.begin(), m_words.queries.end(), [&](const Query& query) {
                   return assessment.places.find(query.name) != std::string::npos &&
                          isPartOf(query.fields, {"query", query.name}, "field");
               });
    }

    bool isNode() {
        for (const Graph& graph : m_project.graphs)
            if (const Node* node = graph.find(m_name);
                node && (m_candidate.graph.empty() || m_candidate.graph == graph.name))
                return declare("node of " + graph.name, node->label, {"graph", graph.name, "node", m_name});
        return false;
    }

    bool isFieldOfTable() {
        const Assessment* assessment = findNamed(m_project.assessments, m_owner);
        const Attribute* attribute = findNamed(m_words.attributes, m_owner);
        return (assessment && isFieldOfAssessment(*assessment)) ||
               (attribute && isPartOf(attribute->fields, {"attribute", m_owner}, "field")) ||
               isParameterOf(m_words.jobs, m_owner, "job") || (m_owner == "doing" && isIn(m_words.actions, "action")) ||
               (m_owner == "running" && isNode()) || (m_owner != "entities" && isBuiltIn(m_owner));
    }

    // A prop's own fields hide the project's names, which in turn hide what a test's sandbox adds.
    bool isFieldOfEntity() {
        const auto isInsight = [&](const Brain& brain) {
            return isPartOf(brain.insights, {"brain", brain.name}, "insight");
        };
        if (m_owner == "entities")
            return isOwn() || isBuiltIn("entities") || isBuiltIn("prop");
        return (m_candidate.type.kind != Type::row && isBuiltIn("prop")) || isIn(m_words.marks, "mark") ||
               (m_candidate.type.kind != Type::row && !findNamed(m_words.attributes, m_name) &&
                std::any_of(m_project.brains.begin(), m_project.brains.end(), isInsight)) ||
               isOwn();
    }

    void describeMember() {
        m_meaning.text = spellingOfMember(m_name);
        m_meaning.sort = Meaning::Sort::member;
        if (isBuiltIn(m_owner) || (m_owner == "Event" && isIn(m_words.events, "event")) ||
            (m_owner == "Job" && isIn(m_words.jobs, "job")) || (m_owner == "Kind" && isIn(m_project.kinds, "kind")))
            return;
        m_meaning.role = m_meaning.type == "claim" ? "claim" : "member of " + m_owner;
        if (const Enumeration* enumeration = findNamed(m_words.enumerations, m_owner))
            declare(m_meaning.role, enumeration->help, {"enumeration", m_owner});
        else if (m_owner == "Team")
            declare("team", {}, {"team", m_name});
    }

    void describeCall() {
        m_meaning.sort = Meaning::Sort::function;
        if (const expr::Signature* query = findNamed(m_view.scope.queries, m_name)) {
            std::vector<std::string> parameters;
            for (const expr::Argument& parameter : query->parameters) {
                const std::string typed = parameter.name + ": " + nameOfType(parameter.type, m_view.scope);
                parameters.push_back(parameter.initial ? '[' + typed + ']' : typed);
            }
            m_meaning.parameters = join(parameters, ", ");
            m_meaning.type = query->givesPlaces ? "places" : nameOfType(query->result, m_view.scope);
            static_cast<void>(isBuiltIn("query") || isIn(m_words.queries, "query"));
        } else if (const BuiltInFunction* function = findBuiltInFunction(m_name)) {
            m_meaning.parameters = function->parameters.empty() ? function->overRows : function->parameters;
            m_meaning.type = function->result;
            m_meaning.role = "built in";
            m_meaning.help = function->help;
        }
    }

    const Candidate& m_candidate;
    const std::string& m_name;
    const std::string& m_owner;
    const Place& m_place;
    const Project& m_project;
    const Vocabulary& m_words;
    const Surroundings& m_view;
    Meaning m_meaning;
};

} // namespace

Meaning meaningOf(const Candidate& candidate, const Site& site, const Surroundings& view) {
    return Describer(candidate, site, view).run();
}

std::string nameOfType(Type type, const expr::Scope& scope) {
    switch (type.kind) {
    case Type::invalid:
        break;
    case Type::boolean:
        return "bool";
    case Type::number:
        return "number";
    case Type::enumeration:
        return type.id == scope.claimEnumeration ? "claim" : scope.enumerations[type.id].name;
    case Type::tags:
        return "set of " + scope.enumerations[type.id].name;
    case Type::vector:
        return "vector";
    case Type::entity:
        return "entity";
    case Type::table:
        return scope.tables[type.id].summaries.empty() ? "table" : "assessment";
    case Type::row:
        return type.id == expr::propsTable ? "entity" : "row of " + scope.tables[type.id].name;
    }
    return {};
}

} // namespace nerve::assist
