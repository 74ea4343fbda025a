#include "core/runtime/facts.h"
#include "core/runtime/jobs/queue.h"
#include "core/runtime/perception/trail.h"
#include "core/runtime/save/format.h"
#include "core/runtime/save/identity.h"
#include "core/runtime/save/questions.h"
#include "core/runtime/save/save.h"

#include <cmath>

namespace nerve::runtime {
namespace {

using namespace save;
using expr::Cell;
using expr::Type;

Json exactly(Cell cell) {
    return cell.number() == 0 && std::signbit(cell.number()) ? Json::number(-0.0, "-0.0") : Json(cell.number());
}

void addUnlessEmpty(Json& object, const char* key, Json value) {
    if (value.size() > 0)
        object.append(key, std::move(value));
}

Json valueOf(const Schema& schema, Type type, const Cell* cells) {
    if (!cells->exists())
        return {};
    if (type.kind == Type::boolean)
        return cells->isTrue();
    if (type.kind == Type::entity)
        return std::to_string(cells->bits);
    if (type.kind == Type::enumeration)
        return schema.scope.enumerations[type.id].members[static_cast<std::size_t>(cells->number())];
    Json list = Json::array();
    if (type.kind == Type::tags) {
        for (std::uint64_t bits = cells->bits; bits != 0; bits &= bits - 1)
            list.push(schema.scope.enumerations[type.id].members[std::countr_zero(bits)]);
        return list;
    }
    if (type.kind != Type::vector)
        return exactly(*cells);
    for (std::uint32_t i = 0; i < 3; ++i)
        list.push(exactly(cells[i]));
    return list;
}

Json variablesOf(const Schema& schema, expr::Space space, const Cell* block) {
    Json out = Json::object();
    for (const Slot& slot : schema.factSlots)
        if (slot.form == Slot::Form::variable && slot.space == space)
            out.append(slot.name, valueOf(schema, slot.type, block + slot.cell));
    return out;
}

class AgentWriter {
public:
    AgentWriter(const Program& program, const Agent& agent)
        : m_schema(program.schema), m_kind(program.kinds[agent.kind]), m_agent(agent), m_brain(*agent.brain),
          m_cells(agent.cells) {}

    Json run() const {
        Json out;
        out.append("entity", std::to_string(m_agent.entity())).append("kind", m_kind.name);
        out.append("random", std::to_string(m_cells[randomCell].bits));
        addFields(out, agentFields, m_cells);
        out.append("facts", facts(Facts::ofAgent(m_schema, m_brain, m_cells), true));
        addUnlessEmpty(out, "parameters", parameters());
        addUnlessEmpty(out, "variables", variablesOf(m_schema, expr::Space::agent, m_cells));
        addUnlessEmpty(out, "events", events());
        addJobs(out);
        addSenses(out);
        addUnlessEmpty(out, "props", props());
        addUnlessEmpty(out, "summaries", summaries());
        addUnlessEmpty(out, "places", keptTables(true));
        addUnlessEmpty(out, "caches", keptTables(false));
        addUnlessEmpty(out, "graphs", graphs());
        addUnlessEmpty(out, "questions", questions());
        return out;
    }

private:
    Json value(Type type, const Cell* cells) const { return valueOf(m_schema, type, cells); }

    void addFields(Json& out, std::span<const Field> fields, const Cell* cells) const {
        for (const Field& field : fields)
            if (cells[field.cell].exists())
                out.append(field.name, value(field.type, cells + field.cell));
    }

    Json fact(const Facts& source, const Slot& slot, std::uint32_t row) const {
        std::array<Cell, 3> cells{};
        source.get(slot, row, cells.data());
        return value(slot.type, cells.data());
    }

    Json facts(const Facts& source, bool own) const {
        Json out;
        for (const Slot& slot : m_schema.factSlots) {
            if (slot.form == Slot::Form::attribute && source.has(slot))
                out.append(slot.name, fact(source, slot, 0));
            else if (slot.form == Slot::Form::table && source.has(slot))
                out.append(slot.name, rows(source, slot, own));
        }
        return out;
    }

    Json rows(const Facts& source, const Slot& table, bool own) const {
        Json out = Json::array();
        Cell count{};
        source.get(table, 0, &count);
        for (std::uint32_t row = 0; row < count.number(); ++row) {
            Json fields = Json::object();
            for (const Slot& field : fieldsOf(m_schema, table))
                if (source.has(field))
                    fields.append(std::string(fieldName(field)), fact(source, field, row));
            if (own)
                addUnlessEmpty(fields, rowAssessmentsKey, columns(m_brain.tables[table.table], row));
            out.push(std::move(fields));
        }
        return out;
    }

    // For each assessment over the table: its columns, or false if the row failed its filter.
    Json columns(const TablePlace& table, std::uint32_t row) const {
        Json out;
        const Cell* const cells = m_cells + table.row(row);
        for (const Assessment& assessment : m_brain.assessments)
            if (assessment.isOver(table) && cells[assessment.memberCell].exists())
                out.append(assessment.name,
                           cells[assessment.memberCell].isTrue() ? formulas(assessment.columns, cells) : false);
        return out;
    }

    Json formulas(const std::vector<Formula>& list, const Cell* cells) const {
        Json out = Json::object();
        for (const Formula& formula : list)
            out.append(formula.name, value(formula.type, cells + formula.cell));
        return out;
    }

    // Even an assessment without any is listed, so that one that is missing is known to be new.
    Json summaries() const {
        Json out;
        for (const Assessment& assessment : m_brain.assessments)
            out.append(assessment.name, formulas(assessment.summaries, m_cells));
        return out;
    }

    // The others follow the kind, so that new tuning reaches a saved game.
    Json parameters() const {
        Json out;
        for (const Slot& slot : m_schema.factSlots)
            if (const Cell* const own = m_cells + slot.cell;
                slot.form == Slot::Form::parameter &&
                !std::equal(own, own + slot.type.width(), m_kind.newAgent.data() + slot.cell))
                out.append(slot.name, value(slot.type, own));
        return out;
    }

    Json arguments(const expr::Signature& signature, const Cell* cells) const {
        Json out = Json::object();
        for (const expr::Argument& parameter : signature.parameters) {
            out.append(parameter.name, value(parameter.type, cells));
            cells += parameter.type.width();
        }
        return out;
    }

    Json events() const {
        Json out;
        for (const EventPlace& event : m_schema.events) {
            Json each;
            if (m_cells[event.arrived].isTrue())
                each.append("arrived", true);
            const Cell* const last = m_cells + event.arrived + 1;
            if (std::any_of(last, last + event.signature.width(), [](Cell cell) { return cell.exists(); }))
                each.append("arguments", arguments(event.signature, last));
            if (m_cells[event.waiting].isTrue())
                each.append("waiting", arguments(event.signature, m_cells + event.waiting + 1));
            addUnlessEmpty(out, event.signature.name.c_str(), std::move(each));
        }
        return out;
    }

    void addJobs(Json& out) const {
        if (m_schema.jobs.empty())
            return;
        const Queue queue(m_agent);
        Json list;
        for (std::uint32_t i = 0; i < queue.size(); ++i) {
            const JobType& job = m_schema.jobs[static_cast<std::size_t>(queue[i][jobTypeCell].number())];
            Json& each = list.push({}).items().back().append("job", job.name);
            addFields(each, jobFields, queue[i]);
            addUnlessEmpty(each, "arguments", arguments(job.signature, queue[i] + fixedJobCells));
        }
        addUnlessEmpty(out, "jobs", std::move(list));
        out.append("posted_jobs", m_cells[m_brain.jobs.postedCell].number())
            .append("refused_jobs", m_cells[m_brain.jobs.refusedCell].number());
    }

    void addSenses(Json& out) const {
        if (m_schema.trailCell == nowhere)
            return;
        out.append("looked_at_passage", std::to_string(m_cells[m_schema.lookedCell].bits));
        const Trail trail(m_schema, m_agent);
        Json points;
        for (std::uint32_t i = trail.size(); i > 0; --i)
            addFields(points.push({}).items().back(), trailFields, &trail.passage(i - 1));
        addUnlessEmpty(out, "trail", std::move(points));
        const TablePlace& place = m_brain.senses.timers;
        Json timers;
        for (std::uint32_t i = 0; place.capacity > 0 && i < m_cells[place.cell].bits; ++i)
            addFields(timers.push({}).items().back(), timerFields, m_cells + place.row(i));
        addUnlessEmpty(out, "dwell", std::move(timers));
    }

    Json props() const {
        Json out;
        for (std::uint32_t row = 0; row < m_cells[m_brain.props.cell].bits; ++row) {
            Cell* const prop = m_cells + m_brain.props.row(row);
            Json& each = out.push({}).items().back();
            addFields(each, propFields, prop);
            if (const std::uint32_t watched = m_brain.senses.watchedCell; watched != nowhere && prop[watched].exists())
                each.append("watched_since", value(number, prop + watched));
            if (m_brain.isTeam && prop[m_brain.memberCell].exists())
                each.append("member", prop[m_brain.memberCell].isTrue());
            each.append("facts", facts(Facts::ofProp(m_schema, prop), false));
            addUnlessEmpty(each, "marks", formulas(m_schema.marks, prop));
            addUnlessEmpty(each, "insights", formulas(m_brain.insights, prop));
            addUnlessEmpty(each, "assessments", columns(m_brain.props, row));
        }
        return out;
    }

    Json kept(const std::vector<Kept>& list, const Cell* cells) const {
        Json out = Json::object();
        for (const Kept& each : list)
            if (cells[each.cell].exists())
                out.append(each.name, value(each.type, cells + each.cell));
        return out;
    }

    Json keptTables(bool ofPlaces) const {
        Json out;
        for (const KeptTable& table : m_brain.keptTables) {
            if (m_cells[table.place.cell].bits == 0 || (placesOf(m_brain, table) != nullptr) != ofPlaces)
                continue;
            Json rows;
            for (std::uint32_t row = 0; row < m_cells[table.place.cell].bits; ++row)
                rows.push(kept(table.fields, m_cells + table.place.row(row)));
            Json& each = out.append(nameOf(m_brain, table).name, {}).items().back();
            each.append("form", formOf(m_schema, m_brain, table)).append("rows", std::move(rows));
        }
        return out;
    }

    // Their askers hold them too. These are for withdrawing one whose asker is gone.
    Json questions() const {
        Json out;
        for (const Question& question : questionsOf(m_agent)) {
            const expr::Signature& query = m_schema.scope.queries[question.query];
            Json& each = out.push({}).items().back().append("query", query.name);
            each.append("ticket", value(integer, question.cells))
                .append("arguments", arguments(query, question.cells + 1));
        }
        return out;
    }

    Json graphs() const {
        std::vector<Json> nodes(m_brain.uses.size());
        for (std::uint32_t i = 0; i < m_brain.nodes.size(); ++i) {
            if (!isSaved(m_brain, i))
                continue;
            Json record = node(i);
            if (const std::uint32_t guard = withGuard(m_brain, i); guard != i)
                addUnlessEmpty(record, "guard", node(guard));
            if (record.size() == 0)
                continue;
            addIdentity(record, i);
            nodes[m_brain.sources[i].use].append(m_brain.sources[i].id, std::move(record));
        }
        Json out;
        for (std::uint32_t i = 0; i < m_brain.uses.size(); ++i) {
            const GraphUse& use = m_brain.uses[i];
            if (nodes[i].size() == 0 && use.variables.empty())
                continue;
            Json path;
            for (std::string& step : pathOf(m_brain, i))
                path.push(std::move(step));
            Json variables;
            for (const GraphUse::Variable& variable : use.variables)
                variables.append(variable.name, value(variable.type, m_cells + variable.cell));
            Json& each = out.push({}).items().back();
            each.append("graph", use.graph).append("path", std::move(path));
            addUnlessEmpty(each, "variables", std::move(variables));
            addUnlessEmpty(each, "nodes", std::move(nodes[i]));
        }
        return out;
    }

    void addIdentity(Json& record, std::uint32_t index) const {
        const NodeIdentity identity = identityOf(m_schema, m_brain, index);
        const NodeState state = m_agent.states[m_brain.nodes[withGuard(m_brain, index)].state];
        record.append("type", identity.type);
        if (state != 0 || !identity.job->empty())
            record.append("parent", *identity.parent);
        if (!identity.action.empty() && (record.find("running") || record.find("winding_down")))
            record.append("action", identity.action).append("call", static_cast<double>(m_brain.nodes[index].state));
        if (!identity.job->empty())
            record.append("job", *identity.job);
        if (!identity.over->empty())
            record.append("over", *identity.over);
        if (!identity.subject.empty())
            record.append("subject", identity.subject);
    }

    const std::string& idOfChild(const Node& parent, std::uint32_t index) const {
        return m_brain.sources[parent.firstChild + index].id;
    }

    Json node(std::uint32_t index) const {
        const Node& each = m_brain.nodes[index];
        const NodeSource& source = m_brain.sources[index];
        Json out;
        if (const NodeState state = m_agent.states[each.state]; state != 0) {
            out.append("running",
                       namesChild(source.running) ? Json(idOfChild(each, (state & ~decidedBit) - 1)) : Json(true));
            if ((state & decidedBit) != 0)
                out.append("decided", true);
            if (source.running == Running::action && state == endedTurn)
                out.append("ended_turn", true);
        }
        for (std::uint32_t cell = each.memory; const Memory& memory : source.memory)
            if (const Cell held = m_cells[cell++]; held.exists())
                out.append(std::string(memory.name), remembered(each, memory, held));
        addUnlessEmpty(out, "kept", kept(source.kept, m_cells));
        Json done;
        for (std::uint32_t i = 0; each.behaviour->bitForEachChild && i < each.childCount; ++i)
            if (!ChildBits(m_cells, each).isSet(i))
                done.push(idOfChild(each, i));
        addUnlessEmpty(out, "done", std::move(done));
        return out;
    }

    Json remembered(const Node& owner, const Memory& memory, Cell held) const {
        if (memory.kind == Memory::childIndex)
            return idOfChild(owner, static_cast<std::uint32_t>(held.number()));
        for (std::uint32_t i = 0; memory.kind == Memory::childState && i < owner.childCount; ++i)
            if (m_brain.nodes[owner.firstChild + i].state == held.bits)
                return idOfChild(owner, i);
        return value(typeOf(memory), &held);
    }

    const Schema& m_schema;
    const Kind& m_kind;
    const Agent& m_agent;
    const Brain& m_brain;
    Cell* m_cells;
};

Json header(const World& world, Origin origin) {
    Json out;
    out.append("format", formatName).append("version", formatVersion);
    out.append("project", origin.project).append("export", std::to_string(origin.fingerprint));
    out.append("time", world.shared[expr::timeCell].number());
    return out;
}

Json teamOf(const World& world, std::size_t team) {
    const Schema& schema = world.program().schema;
    const Cell* const block = &world.shared[0] + schema.teamBlock(team);
    Json out = variablesOf(schema, expr::Space::team, block);
    for (const TeamValue& value : schema.teamValues)
        if (block[value.cell].exists())
            out.append(value.name, exactly(block[value.cell]));
    return out;
}

} // namespace

Json saveAgent(const World& world, const Agent& agent, Origin origin) {
    Json out = header(world, origin);
    out.append("agent", AgentWriter(world.program(), agent).run());
    return out;
}

Json saveWorld(const World& world, Origin origin) {
    const Schema& schema = world.program().schema;
    Json out = header(world, origin);
    out.append("seed", std::to_string(world.shared[expr::seedCell].bits));
    out.append("passage", std::to_string(world.shared[expr::passageCell].bits));
    if (const bool byTiles = world.shared[expr::tileDistanceCell].isTrue(); byTiles != schema.tileDistance)
        out.append("tile_distance", byTiles);
    addUnlessEmpty(out, "variables", variablesOf(schema, expr::Space::world, &world.shared[0]));
    Json teams;
    for (std::size_t i = 0; i < schema.teamCount(); ++i)
        teams.append(schema.scope.enumerations[teamEnumeration].members[i], teamOf(world, i));
    addUnlessEmpty(out, "teams", std::move(teams));
    addUnlessEmpty(out, "without_team", teamOf(world, schema.teamCount()));
    Json agents = Json::array();
    for (const Population::Entry& entry : world.population.byEntity())
        agents.push(AgentWriter(world.program(), world.population[entry.index]).run());
    out.append("agents", std::move(agents));
    return out;
}

} // namespace nerve::runtime
