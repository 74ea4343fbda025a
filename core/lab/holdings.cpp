#include "core/lab/holdings.h"

#include "core/base/text.h"
#include "core/runtime/save/format.h"
#include "core/runtime/save/identity.h"

namespace nerve::lab {
namespace {

using namespace runtime;
using namespace runtime::save;
using Holdings = std::vector<Holding>;

Holding occasional(const char* what, std::string name, expr::Type type = {}, const char* whyLeft = reason::removed) {
    return {what, std::move(name), type, 0, whyLeft, nullptr};
}

Holding roomFor(const char* what, std::string name, std::uint32_t capacity) {
    return {what, std::move(name), {}, capacity, reason::notKept, nullptr};
}

void addFacts(Holdings& list, const Schema& schema, bool own) {
    const auto fact = [&](const char* what, const Slot& slot) {
        return Holding{what,
                       slot.name,
                       slot.type,
                       0,
                       own ? reason::removed : reason::notPerceived,
                       own ? reason::added : reason::newlyPerceived};
    };
    for (const Slot& slot : schema.factSlots) {
        if ((slot.form != Slot::Form::attribute && slot.form != Slot::Form::table) ||
            (!own && slot.propCell == nowhere))
            continue;
        Holdings& parts = list.emplace_back(fact("attribute", slot)).parts;
        if (slot.form != Slot::Form::table)
            continue;
        parts.push_back(roomFor("rows", slot.name, schema.tables[slot.table].capacity));
        for (const Slot& field : fieldsOf(schema, slot))
            if (own || field.propCell != nowhere)
                parts.push_back(fact("field", field));
    }
}

Holding withArguments(const char* what, const char* whatOfArgument, const expr::Signature& signature) {
    Holding holding = occasional(what, signature.name);
    for (const expr::Argument& parameter : signature.parameters)
        holding.parts.push_back({whatOfArgument, signature.name + "." + parameter.name, parameter.type});
    return holding;
}

void addFormulas(Holdings& list, const char* what, const std::string& prefix, const std::vector<Formula>& formulas) {
    for (const Formula& formula : formulas)
        list.push_back({what, prefix + formula.name, formula.type});
}

void addColumns(Holdings& list, const Brain& brain, const TablePlace& table, const std::string& tableName) {
    for (const Assessment& assessment : brain.assessments) {
        if (!assessment.isOver(table))
            continue;
        Holding& holding = list.emplace_back(occasional("assessment", assessment.name, {}, reason::notOverTable));
        holding.place = tableName;
        addFormulas(holding.parts, "column", assessment.name + ".", assessment.columns);
    }
}

Holding propsOf(const Schema& schema, const Brain& brain) {
    Holding props = roomFor("prop", {}, brain.props.capacity);
    for (const save::Field& field : propFields)
        props.parts.push_back(occasional("state", std::string("props.") + field.name, field.type));
    if (brain.senses.watchedCell != nowhere)
        props.parts.push_back(occasional("state", "props.watched_since", number, reason::notKept));
    if (brain.isTeam)
        props.parts.push_back(occasional("state", "props.member", boolean, reason::notKept));
    if (brain.senses.acknowledge)
        props.parts.push_back(occasional("prop", {}, {}, reason::noDoubt));
    addFacts(props.parts, schema, false);
    addFormulas(props.parts, "mark", {}, schema.marks);
    addFormulas(props.parts, "insight", {}, brain.insights);
    addColumns(props.parts, brain, brain.props, "props");
    return props;
}

Holding rowsOf(const Schema& schema, const Brain& brain, const KeptTable& table) {
    const auto [what, name] = nameOf(brain, table);
    Holding rows = roomFor(what, name, table.place.capacity);
    rows.parts
        .emplace_back(occasional(what, name, {}, placesOf(brain, table) ? reason::otherSteps : reason::otherQuery))
        .place = formOf(schema, brain, table);
    for (const Kept& field : table.fields)
        rows.parts.emplace_back(occasional(what, name, field.type)).place = field.name;
    return rows;
}

void addKeptValues(Holdings& list, const Schema& schema, const Brain& brain) {
    for (std::uint32_t node = 0; node < brain.nodes.size(); ++node) {
        const NodeSource& source = brain.sources[node];
        for (const Kept& kept : source.kept) {
            const std::string name = join(pathOf(brain, source.use), "/") + "/" + source.id;
            // A guard's values are saved with its node.
            const NodeIdentity owner =
                identityOf(schema, brain, isSaved(brain, node) ? node : brain.nodes[node].firstChild);
            list.emplace_back(occasional("memory", name, kept.type, reason::nodeKeepsLess)).place =
                join({source.graph, source.type, std::string(owner.type), std::string(owner.action), owner.subject,
                      kept.name},
                     "\n");
        }
    }
}

} // namespace

std::vector<Holding> holdingsOf(const Program& program) {
    const Schema& schema = program.schema;
    Holdings list;
    for (const runtime::Kind& kind : program.kinds)
        list.push_back(occasional("agent", kind.name, {}, reason::kindGone));
    for (const std::string& team : schema.scope.enumerations[teamEnumeration].members)
        list.push_back({"team", team});
    addFacts(list, schema, true);
    for (const Slot& slot : schema.factSlots) {
        if (slot.form == Slot::Form::parameter)
            list.push_back(occasional("parameter", slot.name, slot.type));
        else if (slot.form == Slot::Form::variable)
            list.push_back({slot.space == expr::Space::agent  ? "variable"
                            : slot.space == expr::Space::team ? "team variable"
                                                              : "world variable",
                            slot.name, slot.type});
    }
    for (const runtime::TeamValue& value : schema.teamValues)
        list.emplace_back(occasional("team variable", value.name, number)).place = "team values";
    for (const EventPlace& event : schema.events)
        list.push_back(withArguments("event", "event argument", event.signature));
    for (const char* key : {"posted_jobs", "refused_jobs"})
        if (!schema.jobs.empty())
            list.push_back(occasional("state", key, {}, reason::notKept));
    for (const char* key : {"trail", "looked_at_passage"})
        if (schema.trailCell != nowhere)
            list.push_back(occasional("state", key, {}, reason::notKept));
    return list;
}

std::vector<Holding> holdingsOf(const Schema& schema, const Brain& brain) {
    Holdings list;
    for (const Assessment& assessment : brain.assessments) {
        list.push_back({.what = "assessment", .name = assessment.name, .whyLeft = reason::notKept});
        addFormulas(list.back().parts, "summary", assessment.name + ".", assessment.summaries);
    }
    for (std::size_t i = 0; i < schema.tables.size(); ++i)
        addColumns(list, brain, brain.tables[i], schema.tables[i].name);
    if (brain.props.capacity > 0)
        list.push_back(propsOf(schema, brain));
    if (brain.senses.timers.capacity > 0)
        list.push_back(roomFor("dwell", {}, brain.senses.timers.capacity));
    if (brain.jobs.table.capacity > 0)
        list.push_back(roomFor("job", {}, brain.jobs.table.capacity));
    for (std::size_t i = 0; i < brain.jobs.nodes.size(); ++i)
        if (brain.jobs.nodes[i] != nowhere)
            list.emplace_back(withArguments("job", "job argument", schema.jobs[i].signature)).whyLeft =
                reason::noWayToDo;
    for (const KeptTable& table : brain.keptTables)
        list.push_back(rowsOf(schema, brain, table));
    addKeptValues(list, schema, brain);
    for (std::uint32_t use = 0; use < brain.uses.size(); ++use)
        for (const GraphUse::Variable& variable : brain.uses[use].variables)
            list.push_back({.what = "graph variable",
                            .name = join(pathOf(brain, use), "/") + "/" + variable.name,
                            .type = variable.type,
                            .place = brain.uses[use].graph});
    return list;
}

} // namespace nerve::lab
