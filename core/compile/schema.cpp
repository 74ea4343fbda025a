// Gives the vocabulary, the teams and the parameters their types and cells.
#include "core/base/text.h"
#include "core/compile/built_ins.h"
#include "core/compile/compile.h"
#include "core/compile/facts.h"
#include "core/compile/implied.h"
#include "core/compile/names.h"
#include "core/expr/functions.h"

#include <algorithm>
#include <utility>

namespace nerve::compile {
namespace {

using namespace runtime;
using expr::Cell;
using expr::Type;

std::uint32_t append(std::vector<Cell>& cells, const Constant& value, std::uint32_t width) {
    cells.insert(cells.end(), value.begin(), value.begin() + width);
    return static_cast<std::uint32_t>(cells.size()) - width;
}

void addRun(std::vector<CellRun>& runs, CellRun run) {
    if (!runs.empty() && runs.back().from + runs.back().count == run.from &&
        runs.back().to + runs.back().count == run.to)
        runs.back().count += run.count;
    else
        runs.push_back(run);
}

class SchemaBuilder {
public:
    SchemaBuilder(const Project& project, Diagnostics& diagnostics)
        : m_project(project), m_diagnostics(diagnostics), m_reader(m_schema, diagnostics),
          m_names(Names::identifier, diagnostics) {}

    Schema run() {
        m_schema.tileDistance = m_project.distance == "tile";
        if (!m_schema.tileDistance && m_project.distance != "straight")
            m_diagnostics.error({"distance"}, noSuch("distance", m_project.distance, {"straight", "tile"}));
        m_schema.abortFirst = m_project.takeover != "abort_last";
        if (m_schema.abortFirst && m_project.takeover != "abort_first")
            m_diagnostics.error({"takeover"}, noSuch("order", m_project.takeover, {"abort_first", "abort_last"}));
        m_schema.scope.yIsUp = m_project.up == "y";
        if (!m_schema.scope.yIsUp && m_project.up != "z")
            m_diagnostics.error({"up"}, noSuch("axis", m_project.up, {"y", "z"}));
        m_schema.newWorld = {expr::numberCell(0), expr::boolCell(m_schema.tileDistance), Cell{0}, Cell{0}};
        addEnumerations();
        addReasons(m_project, m_schema, m_diagnostics);
        addClaims(m_project, m_schema, m_diagnostics);
        addRelations();
        addBuiltInAttributes();
        addFailureReason();
        for (const Attribute& attribute : m_project.vocabulary.attributes)
            if (const Place place{"attribute", attribute.name}; m_names.declare(attribute.name, place))
                addAttribute(attribute, place);
        for (const Parameter& parameter : m_project.parameters)
            if (const Place place{"parameter", parameter.name}; m_names.declare(parameter.name, place))
                addParameter(parameter, place);
        for (const Variable& variable : m_project.variables)
            if (const Place place{"variable", variable.name}; m_names.declare(variable.name, place))
                addVariable(variable, place);
        addSquad();
        addMarks();
        addGraphSlots(m_project, m_schema, m_diagnostics);
        for (const nerve::TeamValue& value : m_project.teamValues)
            if (const Place place{"team value", value.name}; m_names.declare(value.name, place))
                addTeamValue(value, place);
        for (const EventType& event : m_project.vocabulary.events)
            if (const Place place{"event", event.name}; m_names.declare(event.name, place))
                addEvent(event, place);
        for (const nerve::Assessment& assessment : m_project.assessments)
            m_names.declare(assessment.name, {"assessment", assessment.name});
        addTrail();
        addJobs();
        addActions();
        addQueries();
        return std::move(m_schema);
    }

private:
    void addEnumerations() {
        auto& enumerations = m_schema.scope.enumerations;
        enumerations = {
            {"Team"},
            {"Faction", {"friend", "enemy", "neutral"}},
            {"Status", {"unacknowledged", "acknowledged", "assumed", "orphaned"}},
            {"Flag", {"in_range", "in_cone", "unobstructed", "glimpsed", "heard", "told", "ever_seen", "stimulus"}},
            {"Event", namesOf(m_project.vocabulary.events)}};
        Names teams(Names::anyText, m_diagnostics);
        for (const Team& team : m_project.teams)
            if (teams.declare(team.name, {"team", team.name}))
                enumerations[teamEnumeration].members.push_back(team.name);

        Names names(Names::identifier, m_diagnostics);
        for (const char* name :
             {"Team", "Faction", "Status", "Flag", "Event", "bool", "number", "vector", "entity", "table"})
            names.reserve(name);
        if (!m_project.vocabulary.jobs.empty()) {
            names.reserve("Job");
            m_schema.jobEnumeration = static_cast<std::uint32_t>(enumerations.size());
            enumerations.push_back({"Job", namesOf(m_project.vocabulary.jobs)});
            for (const char* name : {"jobs", "refused_jobs"})
                m_names.reserve(name);
        }
        for (const Enumeration& enumeration : m_project.vocabulary.enumerations) {
            const Place place{"enumeration", enumeration.name};
            if (!names.declare(enumeration.name, place))
                continue;
            enumerations.push_back({enumeration.name});
            Names members(Names::anyText, m_diagnostics);
            for (const std::string& member : enumeration.members)
                if (members.declare(member, place.in("member", member)))
                    enumerations.back().members.push_back(member);
        }
    }

    void addRelations() {
        const std::size_t count = m_schema.teamCount();
        m_schema.relations.assign(count * count, Faction::neutral);
        for (const Team& team : m_project.teams)
            relate(team, team.enemies, Faction::enemy, "enemies");
        for (const Team& team : m_project.teams)
            relate(team, team.allies, Faction::friendly, "allies");
        // A team that names itself as an enemy is a free-for-all.
        for (std::size_t i = 0; i < count; ++i)
            if (Faction& own = m_schema.relations[i * count + i]; own == Faction::neutral)
                own = Faction::friendly;
    }

    void relate(const Team& team, const std::vector<std::string>& others, Faction relation, const char* key) {
        const std::vector<std::string>& teams = m_schema.scope.enumerations[teamEnumeration].members;
        const auto indexOf = [&](const std::string& name) -> std::size_t {
            return std::find(teams.begin(), teams.end(), name) - teams.begin();
        };
        const Place place = Place{"team", team.name}.at(key);
        const std::size_t a = indexOf(team.name);
        for (const std::string& other : others) {
            const std::size_t b = indexOf(other);
            if (b == teams.size())
                m_diagnostics.error(place, noSuch("team", other, teams));
            if (a == teams.size() || b == teams.size())
                continue;
            if (relation == Faction::friendly && m_schema.relations[a * teams.size() + b] == Faction::enemy)
                m_diagnostics.error(place,
                                    quote(other) + " cannot be both an ally and an enemy of " + quote(team.name));
            else
                m_schema.relations[a * teams.size() + b] = m_schema.relations[b * teams.size() + a] = relation;
        }
    }

    // Anything can be glimpsed, so every kind has one.
    void addTrail() {
        if (std::all_of(m_project.brains.begin(), m_project.brains.end(),
                        [](const nerve::Brain& brain) { return brain.senses.cones.empty(); }))
            return;
        m_schema.lookedCell = append(m_schema.newAgent, {Cell{0}}, 1);
        m_schema.trailCell = m_schema.lookedCell + 1;
        m_schema.newAgent.resize(m_schema.trailCell + trailLength * trailPointCells, expr::absent);
    }

    void addBuiltInAttributes() {
        for (const auto& entry : builtInNames())
            m_names.reserve(entry.first);
        for (const char* name : propTableNames)
            m_names.reserve(name);
        m_schema.newAgent.assign(positionCell, expr::absent);
        m_schema.newAgent[tickCountCell] = {0};
        m_schema.newAgent[evictedCell] = expr::numberCell(0);
        m_schema.newProp.assign(propPositionCell, expr::absent);
        m_schema.newProp[propFlagsCell] = {0};
        // In the order of AgentCell and PropCell.
        const Attribute builtIn[] = {{"position", "vector"},
                                     {"facing", "vector", Json().push(1).push(0)},
                                     {"team", "Team"},
                                     {"alive", "bool", true}};
        for (const Attribute& attribute : builtIn) {
            m_names.reserve(attribute.name);
            addAttribute(attribute, {});
        }
    }

    void addFailureReason() {
        if (m_schema.reasonEnumeration == nowhere)
            return;
        m_names.reserve("failure_reason");
        addVariable({.name = "failure_reason", .type = "Reason"}, {});
        m_schema.failureReasonCell = m_schema.factSlots.back().cell;
    }

    // A project may declare it, as a variable if graphs are to set it.
    void addSquad() {
        if (!hasSquads(m_project, m_schema))
            return;
        if (!findNamed(m_schema.factSlots, "squad")) {
            m_names.reserve("squad");
            addAttribute({"squad", "entity"}, {});
        }
        const Slot& slot = *findNamed(m_schema.factSlots, "squad");
        if (slot.type.kind != Type::entity || slot.space != expr::Space::agent)
            m_diagnostics.error(
                {slot.form == Slot::Form::variable    ? "variable"
                 : slot.form == Slot::Form::parameter ? "parameter"
                                                      : "attribute",
                 "squad"},
                "with team brains or claims within squads, 'squad' must be an entity of each agent's own");
        m_schema.squadCell = slot.cell;
    }

    void addMarks() {
        m_schema.firstMarkCell = static_cast<std::uint32_t>(m_schema.newProp.size());
        for (const Field& mark : m_project.vocabulary.marks) {
            const Place place{"mark", mark.name};
            if (builtInPropFields().contains(mark.name))
                m_diagnostics.error(place.at("name"), "a prop has a " + quote(mark.name) + " of its own");
            if (!m_names.declare(mark.name, place))
                continue;
            const Type type = m_reader.type(mark.type, place);
            const Constant initial = m_reader.constant(mark.initial, type, place.at("default"));
            m_schema.marks.push_back(
                {{}, append(m_schema.newProp, initial, type.width()), type.width(), mark.name, type});
        }
    }

    void addAttribute(const Attribute& attribute, const Place& place) {
        const bool shadowed = builtInPropFields().contains(attribute.name);
        if (shadowed && !attribute.isPrivate)
            m_diagnostics.warning(place, "a prop has a " + quote(attribute.name) +
                                             " of its own, so others cannot perceive this attribute; make it private");
        const bool perceived = !attribute.isPrivate && !shadowed;
        if (attribute.type == "table")
            return addTable(attribute, perceived, place);
        Slot slot{attribute.name, Slot::Form::attribute, m_reader.type(attribute.type, place)};
        const Constant initial = m_reader.constant(attribute.initial, slot.type, place.at("default"));
        slot.cell = append(m_schema.newAgent, initial, slot.type.width());
        if (perceived) {
            slot.propCell = append(m_schema.newProp, initial, slot.type.width());
            addRun(m_schema.perceived, {slot.cell, slot.propCell, slot.type.width()});
        }
        m_schema.factSlots.push_back(std::move(slot));
    }

    void addTable(const Attribute& attribute, bool perceived, const Place& place) {
        const auto index = static_cast<std::uint32_t>(m_schema.tables.size());
        Table table{attribute.name, static_cast<std::uint32_t>(std::clamp(attribute.capacity, 1, maxTableCapacity))};
        if (static_cast<int>(table.capacity) != attribute.capacity)
            m_diagnostics.error(place.at("capacity"),
                                "a table needs a capacity from 1 to " + std::to_string(maxTableCapacity));
        if (attribute.fields.empty())
            m_diagnostics.error(place.at("fields"), "a table needs at least one field");
        if (!attribute.initial.isNull())
            m_diagnostics.error(place.at("default"), "a table starts empty; give its rows in the facts of a kind");
        const std::size_t own = m_schema.factSlots.size();
        m_schema.factSlots.push_back({attribute.name, Slot::Form::table, {Type::table}, index});

        Names names(Names::identifier, m_diagnostics);
        for (const Field& field : attribute.fields) {
            const Place here = place.in("field", field.name);
            if (!names.declare(field.name, here))
                continue;
            Slot slot{attribute.name + "." + field.name, Slot::Form::field, m_reader.type(field.type, here), index};
            slot.cell = append(table.newRow, m_reader.constant(field.initial, slot.type, here.at("default")),
                               slot.type.width());
            if (perceived && !field.isPrivate) {
                slot.propCell = std::exchange(table.propStride, table.propStride + slot.type.width());
                addRun(table.perceived, {slot.cell, slot.propCell, slot.type.width()});
            }
            m_schema.factSlots.push_back(std::move(slot));
        }
        const std::size_t copyCells = std::size_t{table.capacity} * table.propStride;
        if (m_schema.newProp.size() + copyCells >= expr::maxStride) {
            m_diagnostics.error(place, "the table is too large for every prop to hold a copy; make it private");
        } else if (copyCells > 0) {
            table.propCell = m_schema.factSlots[own].propCell = append(m_schema.newProp, {Cell{0}}, 1);
            m_schema.newProp.resize(m_schema.newProp.size() + copyCells, expr::absent);
        }
        m_schema.tables.push_back(std::move(table));
    }

    void addParameter(const Parameter& parameter, const Place& place) {
        Slot slot{parameter.name, Slot::Form::parameter, m_reader.type(parameter.type, place)};
        if (parameter.value.isNull())
            m_diagnostics.error(place.at("value"), "a parameter needs a value");
        const Constant value = m_reader.constant(parameter.value, slot.type, place.at("value"));
        checkRange(parameter, value, place.at("value"), m_diagnostics);
        slot.cell = append(m_schema.newAgent, value, slot.type.width());
        m_schema.factSlots.push_back(std::move(slot));
    }

    void addVariable(const Variable& variable, const Place& place) {
        Slot slot{variable.name, Slot::Form::variable, m_reader.type(variable.type, place)};
        slot.space = variable.scope == "team"    ? expr::Space::team
                     : variable.scope == "world" ? expr::Space::world
                                                 : expr::Space::agent;
        if (slot.space == expr::Space::agent && variable.scope != "agent")
            m_diagnostics.error(place.at("scope"), noSuch("scope", variable.scope, {"agent", "team", "world"}));
        std::vector<Cell>& block = slot.space == expr::Space::team    ? m_schema.newTeam
                                   : slot.space == expr::Space::world ? m_schema.newWorld
                                                                      : m_schema.newAgent;
        slot.cell =
            append(block, m_reader.constant(variable.initial, slot.type, place.at("default")), slot.type.width());
        m_schema.factSlots.push_back(std::move(slot));
    }

    void addTeamValue(const nerve::TeamValue& value, const Place& place) {
        const std::vector<std::string> summaries{"sum", "mean", "min", "max"};
        const auto found = std::find(summaries.begin(), summaries.end(), value.summary);
        if (found == summaries.end())
            m_diagnostics.error(place.at("summary"), noSuch("summary", value.summary, summaries));
        m_schema.teamValues.push_back({value.name,
                                       static_cast<runtime::TeamValue::Summary>((found - summaries.begin()) % 4),
                                       append(m_schema.newTeam, absentConstant, 2)});
    }

    void addEvent(const EventType& event, const Place& place) {
        EventPlace compiled{signature(event.name, event.parameters, place)};
        for (std::uint32_t* cell : {&compiled.arrived, &compiled.waiting}) {
            *cell = append(m_schema.newAgent, {expr::boolCell(false)}, 1);
            m_schema.newAgent.resize(m_schema.newAgent.size() + compiled.signature.width(), expr::absent);
        }
        m_schema.events.push_back(std::move(compiled));
    }

    expr::Signature signature(const std::string& name, const std::vector<Field>& parameters, const Place& place) {
        expr::Signature result{name};
        if (parameters.size() > maxArguments)
            m_diagnostics.error(place, "the limit of " + std::to_string(maxArguments) + " parameters is passed");
        Names names(Names::anyText, m_diagnostics);
        for (const Field& parameter : parameters) {
            const Place here = place.in("parameter", parameter.name);
            if (!names.declare(parameter.name, here))
                continue;
            const Type type = m_reader.type(parameter.type, here);
            result.parameters.push_back({parameter.name, type});
            if (!parameter.initial.isNull())
                result.parameters.back().initial = m_reader.constant(parameter.initial, type, here.at("default"));
        }
        return result;
    }

    void addJobs() {
        Names names(Names::identifier, m_diagnostics);
        for (const nerve::JobType& job : m_project.vocabulary.jobs)
            if (const Place place{"job", job.name}; names.declare(job.name, place))
                m_schema.jobs.push_back({job.name, signature(job.name, job.parameters, place), job.priority});
    }

    void addActions() {
        Names names(Names::anyText, m_diagnostics);
        const std::vector<ActionTraits> traits = actionTraitsOf(m_project, m_diagnostics);
        for (const Action& action : m_project.vocabulary.actions)
            if (const Place place{"action", action.name}; names.declare(action.name, place)) {
                m_schema.actions.push_back(signature(action.name, action.parameters, place));
                m_schema.actions.back().outputs = signature(action.name, action.outputs, place).parameters;
                m_schema.actionTraits.push_back(traits[&action - m_project.vocabulary.actions.data()]);
            }
    }

    void addQueries() {
        Names names(Names::identifier, m_diagnostics);
        for (const std::string& name : expr::functionNames())
            names.reserve(name);
        // In the order of BuiltInQuery.
        const std::vector<Field> ends{{"from", "vector"}, {"to", "vector"}};
        for (const Query& query : {Query{"line_of_sight", "bool", ends}, Query{"walls_between", "number", ends}}) {
            names.reserve(query.name);
            addQuery(query, {});
        }
        for (const Query& query : m_project.vocabulary.queries)
            if (const Place place{"query", query.name}; names.declare(query.name, place))
                addQuery(query, place);
    }

    void addQuery(const Query& query, const Place& place) {
        expr::Signature compiled = signature(query.name, query.parameters, place);
        compiled.isSlow = query.slow;
        compiled.givesPlaces = query.type == "places";
        if (compiled.givesPlaces)
            compiled.outputs = signature(query.name, query.fields, place).parameters;
        else
            compiled.result = m_reader.type(query.type, place);
        if (!compiled.givesPlaces && !query.fields.empty())
            m_diagnostics.error(place.at("fields"), "only a query of the type 'places' has fields");
        if (findNamed(query.fields, "at"))
            m_diagnostics.error(place.at("fields"), "every place has the field 'at' already");

        m_schema.scope.queries.push_back(std::move(compiled));
    }

    const Project& m_project;
    Diagnostics& m_diagnostics;
    Schema m_schema;
    FactReader m_reader;
    Names m_names; // what expressions share: attributes, parameters, variables, events and assessments
};

} // namespace

Schema compileSchema(const Project& project, Diagnostics& diagnostics) {
    return SchemaBuilder(project, diagnostics).run();
}

} // namespace nerve::compile
