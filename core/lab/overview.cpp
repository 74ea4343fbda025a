#include "core/lab/overview.h"

#include "core/base/text.h"
#include "core/compile/built_ins.h"
#include "core/sim/event.h"

#include <utility>

namespace nerve::lab {
namespace {

using expr::Space;
using expr::Symbol;
using expr::Type;

// It is there only to be suggested for a misspelling.
const Symbol unused{.barred = "is not in use"};

bool isBuiltIn(const std::string& name) {
    return std::set<std::string>{"props", "agents", "items", "events", "tick", "time"}.contains(name);
}

class Builder {
public:
    Builder(const Project& project, const runtime::Program& program, const expr::NamesUsed& used)
        : m_project(project), m_program(program), m_used(used), m_scope(m_result.scope) {}

    std::optional<Overview> run(const sim::Stage& stage) {
        m_scope.enumerations = m_program.schema.scope.enumerations;
        const std::vector<expr::Signature>& queries = m_program.schema.scope.queries;
        m_scope.queries.assign(queries.begin(),
                               queries.end() - static_cast<std::ptrdiff_t>(m_project.vocabulary.queries.size()));
        addTable("entities");
        for (const runtime::Brain& brain : m_program.brains)
            addOwnNames(brain);
        addSandboxFields();
        addFlags("doing", namesOf(m_project.vocabulary.actions), m_result.actions);
        addFlags("running", nodesToList(), m_result.nodes);
        placeCopies();
        if (m_tooLong)
            return std::nullopt;
        addGlobals(stage);
        return std::move(m_result);
    }

private:
    bool isUsed(const std::string& name) const { return m_used.owners.contains(name) || m_used.members.contains(name); }

    std::uint32_t addTable(std::string name) {
        const auto index = static_cast<std::uint32_t>(m_scope.tables.size());
        m_scope.tables.push_back({std::move(name), 0, index});
        return index;
    }

    // Like an assessment beside a row, it makes `name.field` a field of the base's rows.
    std::uint32_t viewOf(std::uint32_t base, const std::string& name) {
        if (!m_scope.tables[base].assessments.contains(name)) {
            const std::uint32_t view = addTable(name);
            m_scope.tables[view].base = base;
            m_scope.tables[base].assessments[name] = view;
            m_scope.names.emplace(name, Symbol{{Type::table, view}});
        }
        return m_scope.tables[base].assessments[name];
    }

    void addField(std::uint32_t table, const std::string& name, const Symbol& source, const std::string& prefix,
                  std::vector<Reading>& readings, std::uint32_t& stride) {
        expr::Symbols& fields = m_scope.tables[table].fields;
        if (fields.contains(name) || source.type.kind == Type::table ||
            (table == expr::propsTable && !source.barred.empty()))
            return;
        if (!source.barred.empty() || !isUsed(name)) {
            fields[name] = source.barred.empty() ? unused : source;
            return;
        }
        fields[name] = {source.type, stride};
        readings.push_back({prefix + name, source.type, std::exchange(stride, stride + source.type.width())});
    }

    void addOwnNames(const runtime::Brain& brain) {
        for (const auto& [name, symbol] : brain.scope.names) {
            if (symbol.type.kind != Type::table) {
                if (expr::isIdentifier(name) && name != "time")
                    addField(expr::propsTable, name, symbol, {}, m_result.readings, m_result.stride);
            } else if (!isUsed(name)) {
                m_scope.tables[expr::propsTable].fields.emplace(name, unused);
            } else if (findNamed(m_project.assessments, name)) {
                const std::uint32_t view = viewOf(expr::propsTable, name);
                for (const auto& [summary, source] : brain.scope.tables[symbol.type.id].summaries)
                    addField(view, summary, source, name + ".", m_result.readings, m_result.stride);
                if (const runtime::Assessment* own = findNamed(brain.assessments, name); own && own->search)
                    addPlaces(brain, *own, view);
            } else {
                addCopy(brain, name, brain.scope.tables[symbol.type.id]);
            }
        }
        // Beside an entity, `salience` is the assessment.
        for (const auto& entry : m_scope.tables[expr::propsTable].assessments)
            m_scope.tables[expr::propsTable].fields.erase(entry.first);
    }

    int copyNamed(const std::string& name) {
        if (!findNamed(m_result.tables, name)) {
            m_result.tables.push_back({name, {.stride = 1}});
            m_copyTypes.push_back(addTable(name));
        }
        return indexOfNamed(m_result.tables, name);
    }

    // Those that have passed are `guard.perch.rows`, beside the summaries.
    void addPlaces(const runtime::Brain& brain, const runtime::Assessment& assessment, std::uint32_t view) {
        if (!m_used.members.contains("rows")) {
            m_scope.tables[view].fields.emplace("rows", unused);
            return;
        }
        const int index = copyNamed(assessment.name);
        TableCopy& copy = m_result.tables[index];
        copy.owner = view;
        copy.place.capacity = assessment.table.capacity;
        const expr::TableType& source = brain.scope.tables[brain.scope.names.at(assessment.name).type.id];
        for (const expr::TableType* part : {&source, &brain.scope.tables[source.base]})
            for (const auto& [field, symbol] : part->fields)
                addField(m_copyTypes[index], field, symbol, "it.", copy.columns, copy.place.stride);
    }

    void addCopy(const runtime::Brain& brain, const std::string& name, const expr::TableType& source) {
        const int index = copyNamed(name);
        TableCopy& copy = m_result.tables[index];
        const std::uint32_t table = m_copyTypes[index];
        const runtime::Table* own = findNamed(m_program.schema.tables, name);
        copy.place.capacity =
            std::max(copy.place.capacity, own                               ? own->capacity
                                          : source.base == expr::propsTable ? brain.props.capacity
                                                                            : brain.jobs.table.capacity);
        const expr::TableType& base = brain.scope.tables[source.base];
        for (const auto& [field, symbol] : base.fields)
            addField(table, field, symbol, "it.", copy.columns, copy.place.stride);
        for (const auto& [assessment, type] : base.assessments) {
            if (!isUsed(assessment) || base.fields.contains(assessment))
                continue;
            const std::uint32_t view = viewOf(table, assessment);
            for (const auto& [column, symbol] : brain.scope.tables[type].fields)
                addField(view, column, symbol, "it." + assessment + ".", copy.columns, copy.place.stride);
        }
    }

    Type addEnumeration(std::string name, std::vector<std::string> members) {
        m_scope.enumerations.push_back({std::move(name), std::move(members)});
        return {Type::enumeration, static_cast<std::uint32_t>(m_scope.enumerations.size() - 1)};
    }

    // A name of the project's own wins.
    void addSandboxFields() {
        const Type kind = addEnumeration("Kind", namesOf(m_project.kinds));
        m_scope.tables[expr::propsTable].fields.insert({{"id", {{Type::entity}, idCell}},
                                                        {"present", {{Type::boolean}, presentCell}},
                                                        {"kind", {kind, kindCell}},
                                                        {"target", {{Type::entity}, targetCell}},
                                                        {"attacking", {{Type::entity}, attackingCell}},
                                                        {"moved", {{Type::number}, movedCell}},
                                                        {"start", {{Type::vector}, startCell}}});
    }

    // Each test is planned at each edit, so of the nodes that it does not mention only some are kept as suggestions.
    std::vector<std::string> nodesToList() const {
        constexpr std::size_t mostSuggestions = 1000;
        std::vector<std::string> ids;
        if (!isUsed("running"))
            return ids;
        for (const Graph& graph : m_project.graphs)
            for (const Node& node : graph.nodes)
                if (ids.size() < mostSuggestions || m_used.members.contains(node.id))
                    ids.push_back(node.id);
        return ids;
    }

    void addFlags(const std::string& name, const std::vector<std::string>& flags,
                  std::map<std::string, std::uint32_t, std::less<>>& cells) {
        const std::uint32_t view = viewOf(expr::propsTable, name);
        for (const std::string& flag : flags) {
            if (isUsed(name) && m_used.members.contains(flag) && cells.emplace(flag, m_result.stride).second)
                m_scope.tables[view].fields[flag] = {{Type::boolean}, m_result.stride++};
            else
                m_scope.tables[view].fields.emplace(flag, unused);
        }
    }

    void placeCopies() {
        for (std::size_t i = 0; i < m_result.tables.size(); ++i) {
            runtime::TablePlace& place = m_result.tables[i].place;
            place.cell = m_result.stride;
            m_tooLong = m_tooLong || place.cell + 1 + std::size_t{place.stride} * place.capacity > expr::maxStride;
            m_result.stride = m_tooLong ? 0 : place.row(place.capacity);
            m_scope.tables[m_copyTypes[i]].stride = place.stride;
            const TableCopy& copy = m_result.tables[i];
            m_scope.tables[copy.owner].fields[copy.owner == expr::propsTable ? copy.name : "rows"] = {
                {Type::table, m_copyTypes[i]}, place.cell};
        }
        m_scope.tables[expr::propsTable].stride = m_result.stride;
    }

    void addGlobals(const sim::Stage& stage) {
        const expr::Address entities = address(Space::agent, 0);
        // The compiler looks entities up in the table of this name.
        m_scope.names["props"] = {.at = entities, .barred = "are one agent's; put its name first, as in scout.props"};
        for (const double isItem : {0, 1}) {
            const std::uint32_t view = addTable(isItem > 0 ? "items" : "agents");
            m_scope.tables[view].stride = m_result.stride;
            m_scope.tables[view].base = expr::propsTable;
            m_scope.tables[view].requirements = {{presentCell, 1}, {isItemCell, isItem}};
            m_scope.names[m_scope.tables[view].name] = {{Type::table, view}, entities};
        }
        m_scope.names["tick"] = m_scope.names["time"] = {{Type::number}, address(Space::world, expr::timeCell)};
        const std::uint32_t shared = addTable("events and claims");
        m_scope.tables[shared].stride = eventCells;
        addEvents(addSharer("events", shared, false));
        for (std::uint32_t i = 0; i < stage.actors.size(); ++i)
            if (const std::string& name = stage.actors[i].name; !isBuiltIn(name))
                m_scope.names[name] = {{Type::row, expr::propsTable}, address(Space::team, i)};
        // Where nothing can be claimed, an agent may have this name.
        if (!m_program.schema.claims.empty())
            addClaims(addSharer("claims", shared, true));
    }

    std::uint32_t addSharer(const std::string& name, std::uint32_t shared, bool isClaim) {
        const std::uint32_t view = addTable(name);
        m_scope.tables[view].stride = eventCells;
        m_scope.tables[view].base = shared;
        m_scope.tables[view].requirements = {{isClaimCell, isClaim ? 1.0 : 0.0}};
        m_scope.names[name] = {{Type::table, view}, address(Space::world, eventsCell)};
        return view;
    }

    void addClaims(std::uint32_t table) {
        const Type name = addEnumeration("Claim", namesOf(m_program.schema.claims));
        m_scope.tables[table].fields = {{"name", {name, claimNameCell}},
                                        {"holder", {{Type::entity}, actorCell}},
                                        {"target", {{Type::entity}, eventTargetCell}},
                                        {"at", {{Type::vector}, claimAtCell}}};
    }

    void addEvents(std::uint32_t table) {
        const Type kind = addEnumeration("Happening", {std::begin(sim::eventNames), std::end(sim::eventNames)});
        expr::Symbols& fields = m_scope.tables[table].fields;
        fields = {{"kind", {kind, eventKindCell}},
                  {"actor", {{Type::entity}, actorCell}},
                  {"target", {{Type::entity}, eventTargetCell}},
                  {"amount", {{Type::number}, amountCell}},
                  {"call", {compile::builtInPropFields().at("call").type, callCell}}};
        if (!m_program.schema.jobs.empty())
            fields["job"] = {{Type::enumeration, m_program.schema.jobEnumeration}, jobCell};
        if (const runtime::Slot* name = findNamed(m_program.schema.factSlots, "weapons.name");
            name && name->type.kind == Type::enumeration) {
            fields["weapon"] = {name->type, weaponCell};
            m_result.weapons = m_scope.enumerations[name->type.id].members;
        }
    }

    const Project& m_project;
    const runtime::Program& m_program;
    const expr::NamesUsed& m_used;
    Overview m_result;
    expr::Scope& m_scope;
    std::vector<std::uint32_t> m_copyTypes; // as m_result.tables
    bool m_tooLong = false;
};

} // namespace

std::optional<Overview> layOutOverview(const Project& project, const runtime::Program& program, const sim::Stage& stage,
                                       const expr::NamesUsed& used) {
    return Builder(project, program, used).run(stage);
}

} // namespace nerve::lab
