#include "core/runtime/save/read_agent.h"

#include "core/base/text.h"
#include "core/runtime/facts.h"
#include "core/runtime/jobs/queue.h"
#include "core/runtime/perception/props.h"
#include "core/runtime/perception/trail.h"

#include <set>
#include <utility>

namespace nerve::runtime::save {
namespace {

using expr::Cell;
using JsonKind = Json::Kind;

class AgentReader {
public:
    AgentReader(Reader& reader, const Agent& agent)
        : m_reader(reader), m_schema(reader.schema), m_agent(agent), m_brain(*agent.brain), m_cells(agent.cells) {}

    std::uint64_t run(const Json& record) {
        m_cells[randomCell] = {m_reader.integer(record, "random")};
        m_reader.fields(record, agentFields, m_cells);
        facts(m_reader.required(record, "facts", JsonKind::object), Facts::ofAgent(m_schema, m_brain, m_cells), true);
        const Json& parameters = object(record, "parameters");
        for (const Slot& slot : m_schema.factSlots)
            if (slot.form == Slot::Form::parameter)
                m_reader.member(parameters, slot.name, slot.type, m_cells + slot.cell);
        m_reader.variables(object(record, "variables"), expr::Space::agent, m_cells);
        events(object(record, "events"));
        jobs(record);
        trail(record);
        timers(record);
        props(record);
        const Json& summaries = object(record, "summaries");
        for (const Assessment& assessment : m_brain.assessments)
            formulas(object(summaries, assessment.name), assessment.summaries, m_cells);
        return m_latestPassage;
    }

private:
    const Json& object(const Json& owner, std::string_view key) {
        return m_reader.optional(owner, key, JsonKind::object);
    }

    void fact(const Json& owner, std::string_view key, const Facts& target, const Slot& slot, std::uint32_t row) {
        if (std::array<Cell, 3> cells{}; target.has(slot) && m_reader.member(owner, key, slot.type, cells.data()))
            target.set(slot, row, cells.data());
    }

    void facts(const Json& given, const Facts& target, bool own) {
        for (const Slot& slot : m_schema.factSlots) {
            if (slot.form == Slot::Form::attribute)
                fact(given, slot.name, target, slot, 0);
            else if (slot.form == Slot::Form::table && target.has(slot) && given.find(slot.name))
                rows(given, target, slot, own);
        }
    }

    void rows(const Json& given, const Facts& target, const Slot& table, bool own) {
        const Json& list = given[table.name];
        if (!list.isArray() || (list.size() > 0 && !list.items()[0].isObject())) {
            m_reader.misfit(list, "a table is a list of rows, each an object");
            return;
        }
        const std::span<const Json> records =
            m_reader.records(given, table.name, m_schema.tables[table.table].capacity);
        // Emptied first, so that the rows start from their defaults, not from the kind's rows.
        for (const Cell count : {expr::numberCell(0), expr::numberCell(static_cast<double>(records.size()))})
            target.set(table, 0, &count);
        for (std::uint32_t row = 0; row < records.size(); ++row) {
            for (const Slot& field : fieldsOf(m_schema, table))
                fact(records[row], fieldName(field), target, field, row);
            if (own)
                columns(object(records[row], rowAssessmentsKey), m_brain.tables[table.table], row);
        }
    }

    void formulas(const Json& given, const std::vector<Formula>& list, Cell* cells) {
        for (const Formula& formula : list)
            m_reader.member(given, formula.name, formula.type, cells + formula.cell);
    }

    void columns(const Json& given, const TablePlace& table, std::uint32_t row) {
        Cell* const cells = m_cells + table.row(row);
        for (const Assessment& assessment : m_brain.assessments) {
            const Json* const found = assessment.isOver(table) ? given.find(assessment.name) : nullptr;
            if (!found)
                continue;
            const bool passed = !(found->isBool() && !found->asBool()) && m_reader.is(*found, JsonKind::object);
            cells[assessment.memberCell] = expr::boolCell(passed);
            formulas(*found, assessment.columns, cells);
        }
    }

    void arguments(const Json& given, const expr::Signature& signature, Cell* cells) {
        if (!given.isObject())
            return;
        for (const expr::Argument& parameter : signature.parameters) {
            if (!m_reader.member(given, parameter.name, parameter.type, cells) && parameter.initial)
                std::copy_n(parameter.initial->begin(), parameter.type.width(), cells);
            cells += parameter.type.width();
        }
    }

    void events(const Json& given) {
        for (const EventPlace& event : m_schema.events) {
            const Json& each = object(given, event.signature.name);
            m_cells[event.arrived] = expr::boolCell(m_reader.optional(each, "arrived", JsonKind::boolean).asBool());
            arguments(object(each, "arguments"), event.signature, m_cells + event.arrived + 1);
            m_cells[event.waiting] = expr::boolCell(each.find("waiting") != nullptr);
            arguments(object(each, "waiting"), event.signature, m_cells + event.waiting + 1);
        }
    }

    void jobs(const Json& record) {
        if (m_schema.jobs.empty())
            return;
        for (const auto& [key, cell] :
             {std::pair("posted_jobs", m_brain.jobs.postedCell), {"refused_jobs", m_brain.jobs.refusedCell}})
            m_cells[cell] = expr::numberCell(m_reader.optional(record, key, JsonKind::number).asNumber());
        for (const Json& each : m_reader.records(record, "jobs", m_brain.jobs.table.capacity)) {
            const Json& name = m_reader.required(each, "job", JsonKind::text);
            const int job = indexOfNamed(m_schema.jobs, name.asText());
            if (job < 0) {
                m_reader.misfit(name, noSuch("job", name.asText(), namesOf(m_schema.jobs)));
                continue;
            }
            JobRow row = newJob(m_schema, static_cast<std::uint32_t>(job), expr::absent);
            m_reader.fields(each, jobFields, row.data());
            static const Json none = Json::object();
            arguments(each.find("arguments") ? object(each, "arguments") : none, m_schema.jobs[job].signature,
                      &row[fixedJobCells]);
            if (!Queue(m_agent).insert(row.data()))
                m_reader.misfit(name, "the brain has no way to do this job");
        }
    }

    void notePassage(const Json& at, Cell passage) {
        if (passage.bits > lastPassage)
            m_reader.fail(at, "the number of the passage is out of range");
        m_latestPassage = std::max(m_latestPassage, passage.bits);
    }

    void trail(const Json& record) {
        if (m_schema.trailCell == nowhere)
            return;
        std::uint64_t before = 0;
        for (const Json& point : m_reader.records(record, "trail", trailLength)) {
            std::array<Cell, trailPointCells> cells{};
            m_reader.fields(point, trailFields, cells.data());
            if (cells[0].bits <= std::exchange(before, cells[0].bits))
                m_reader.fail(point, "the numbers of a trail's passages must rise");
            notePassage(point, cells[0]);
            Trail(m_schema, m_agent).add(cells[0].bits, &cells[1]);
        }
        if (const Json* const looked = record.find("looked_at_passage"))
            notePassage(*looked, m_cells[m_schema.lookedCell] = {m_reader.integer(record, "looked_at_passage")});
    }

    void checkOther(const Json& at, Cell entity, std::set<std::uint64_t>& listed) {
        if (entity.bits == m_agent.entity() || !listed.insert(entity.bits).second)
            m_reader.fail(at, "the entity " + std::to_string(entity.bits) + " is the agent itself, or is listed twice");
    }

    void timers(const Json& record) {
        const TablePlace& place = m_brain.senses.timers;
        std::set<std::uint64_t> listed;
        for (const Json& each : m_reader.records(record, "dwell", place.capacity)) {
            Cell* const timer = m_cells + place.row(static_cast<std::uint32_t>(m_cells[place.cell].bits++));
            m_reader.fields(each, timerFields, timer);
            checkOther(each, timer[timerEntityCell], listed);
        }
    }

    void props(const Json& record) {
        const TablePlace& place = m_brain.props;
        std::set<std::uint64_t> listed;
        for (const Json& each : m_reader.records(record, "props", place.capacity)) {
            const auto row = static_cast<std::uint32_t>(m_cells[place.cell].bits++);
            Cell* const prop = m_cells + place.row(row);
            std::copy(m_schema.newProp.begin(), m_schema.newProp.end(), prop);
            m_reader.fields(each, propFields, prop);
            checkOther(each, prop[propEntityCell], listed);
            if (hasStatus(prop, PropStatus::unacknowledged))
                m_reader.fail(each, "a prop cannot be unacknowledged");
            if (prop[propNewsPositionCell].exists() && !prop[propNewsFlagsCell].exists())
                m_reader.fail(each, "'news' is missing");
            if (prop[propNewsPassageCell].exists())
                notePassage(each, prop[propNewsPassageCell]);
            if (m_brain.senses.watchedCell != nowhere)
                m_reader.member(each, "watched_since", number, prop + m_brain.senses.watchedCell);
            facts(m_reader.required(each, "facts", JsonKind::object), Facts::ofProp(m_schema, prop), false);
            formulas(object(each, "insights"), m_brain.insights, prop);
            columns(object(each, "assessments"), place, row);
        }
    }

    Reader& m_reader;
    const Schema& m_schema;
    const Agent& m_agent;
    const Brain& m_brain;
    Cell* m_cells;
    std::uint64_t m_latestPassage = 0;
};

} // namespace

std::uint64_t readAgent(Reader& reader, const Json& record, const Agent& agent) {
    return AgentReader(reader, agent).run(record);
}

} // namespace nerve::runtime::save
