#include "core/runtime/save/read_agent.h"

#include "core/base/text.h"
#include "core/runtime/facts.h"
#include "core/runtime/jobs/queue.h"
#include "core/runtime/perception/prop_rank.h"
#include "core/runtime/perception/trail.h"

#include <algorithm>
#include <utility>

namespace nerve::runtime::save {
namespace {

using expr::Cell;
using JsonKind = Json::Kind;

class AgentReader {
public:
    AgentReader(Reader& reader, const Agent& agent)
        : m_reader(reader), m_schema(reader.schema), m_agent(agent), m_brain(*agent.brain), m_cells(agent.cells) {}

    std::uint64_t run(Section& record) {
        m_cells[randomCell] = {record.integer("random")};
        record.fields(agentFields, m_cells);
        summaries(record.object("summaries"));
        facts(record.required("facts", JsonKind::object), Facts::ofAgent(m_schema, m_brain, m_cells), true);
        parameters(record.object("parameters"));
        Section(m_reader, record.object("variables"), {"variable"}).variables(expr::Space::agent, m_cells);
        events(record.object("events"));
        jobs(record);
        trail(record);
        timers(record);
        props(record);
        return m_latestPassage;
    }

private:
    // A row that is about another entity.
    struct Other {
        const Json* record;
        std::uint64_t entity;
    };

    void parameters(const Json& given) {
        Section section(m_reader, given, {"parameter"});
        for (const Slot& slot : m_schema.factSlots)
            if (slot.form == Slot::Form::parameter)
                section.valueIfSaved(slot.name, slot.type, m_cells + slot.cell);
    }

    static Section::Wording wordingOfFacts(const char* what, std::string prefix, bool own) {
        return {what, std::move(prefix), own ? reason::removed : reason::notPerceived,
                own ? reason::added : reason::newlyPerceived};
    }

    static void fact(Section& owner, std::string_view key, const Facts& target, const Slot& slot, std::uint32_t row) {
        if (std::array<Cell, 3> cells{}; target.has(slot) && owner.value(key, slot.type, cells.data()))
            target.set(slot, row, cells.data());
    }

    void facts(const Json& given, const Facts& target, bool own) {
        Section section(m_reader, given, wordingOfFacts("attribute", {}, own));
        for (const Slot& slot : m_schema.factSlots) {
            if (slot.form == Slot::Form::attribute)
                fact(section, slot.name, target, slot, 0);
            else if (slot.form == Slot::Form::table && target.has(slot))
                rows(section, target, slot, own);
        }
    }

    void rows(Section& owner, const Facts& target, const Slot& table, bool own) {
        const Json* const list = owner.take(table.name);
        if (!list)
            return owner.noteMissing(table.name);
        if (!list->isArray() || (list->size() > 0 && !list->items()[0].isObject())) {
            constexpr const char* why = "a table is a list of rows, each an object";
            m_reader.misfit(*list, why);
            return owner.note(Carry::dropped, table.name, why);
        }
        owner.note(Carry::kept, table.name);
        std::span<const Json> records = owner.records(table.name);
        if (const std::uint32_t capacity = m_schema.tables[table.table].capacity; records.size() > capacity) {
            m_reader.report.addOnce(Carry::dropped, "rows", table.name, m_reader.overflow(*list, capacity));
            records = records.first(capacity);
        }
        // Emptied first, so that the rows start from their defaults, not from the kind's rows.
        for (const Cell count : {expr::numberCell(0), expr::numberCell(static_cast<double>(records.size()))})
            target.set(table, 0, &count);
        for (std::uint32_t row = 0; row < records.size(); ++row) {
            Section section(m_reader, records[row], wordingOfFacts("field", table.name + ".", own));
            for (const Slot& field : fieldsOf(m_schema, table))
                fact(section, fieldName(field), target, field, row);
            if (own)
                columns(section.object(rowAssessmentsKey), m_brain.tables[table.table], row);
        }
    }

    void formulas(const Json& given, Section::Wording wording, const std::vector<Formula>& list, Cell* cells) {
        Section section(m_reader, given, std::move(wording));
        for (const Formula& formula : list)
            section.value(formula.name, formula.type, cells + formula.cell);
    }

    void summaries(const Json& given) {
        Section section(m_reader, given, {"assessment", "", reason::notKept});
        for (const Assessment& assessment : m_brain.assessments) {
            const Json& found = section.object(assessment.name);
            if (!found.isObject()) {
                section.noteMissing(assessment.name);
                continue;
            }
            section.note(Carry::kept, assessment.name);
            formulas(found, {"summary", assessment.name + "."}, assessment.summaries, m_cells);
        }
    }

    void columns(const Json& given, const TablePlace& table, std::uint32_t row) {
        Cell* const cells = m_cells + table.row(row);
        Section section(m_reader, given, {"assessment", "", reason::notOverTable});
        for (const Assessment& assessment : m_brain.assessments) {
            const Json* const found = assessment.isOver(table) ? section.take(assessment.name) : nullptr;
            if (!found)
                continue;
            const bool passed = !(found->isBool() && !found->asBool()) && m_reader.is(*found, JsonKind::object);
            cells[assessment.memberCell] = expr::boolCell(passed);
            if (passed)
                formulas(*found, {"column", assessment.name + "."}, assessment.columns, cells);
        }
    }

    void arguments(const Json& given, const char* what, const expr::Signature& signature, Cell* cells) {
        if (!given.isObject())
            return;
        Section section(m_reader, given, {what, signature.name + "."});
        for (const expr::Argument& parameter : signature.parameters) {
            if (!section.value(parameter.name, parameter.type, cells) && parameter.initial)
                std::copy_n(parameter.initial->begin(), parameter.type.width(), cells);
            cells += parameter.type.width();
        }
    }

    void events(const Json& given) {
        Section section(m_reader, given, {"event"});
        for (const EventPlace& event : m_schema.events) {
            const Json& each = section.object(event.signature.name);
            if (!each.isObject())
                continue;
            section.note(Carry::kept, event.signature.name);
            const bool arrived = m_reader.optional(each, "arrived", JsonKind::boolean).asBool();
            const Json& last = m_reader.optional(each, "arguments", JsonKind::object);
            m_cells[event.arrived] = expr::boolCell(arrived);
            arguments(last, "event argument", event.signature, m_cells + event.arrived + 1);
            m_cells[event.waiting] = expr::boolCell(each.find("waiting") != nullptr);
            arguments(m_reader.optional(each, "waiting", JsonKind::object), "event argument", event.signature,
                      m_cells + event.waiting + 1);
        }
    }

    void jobs(Section& record) {
        for (const auto& [key, cell] :
             {std::pair("posted_jobs", m_brain.jobs.postedCell), {"refused_jobs", m_brain.jobs.refusedCell}})
            if (!m_schema.jobs.empty())
                m_cells[cell] = expr::numberCell(record.optional(key, JsonKind::number).asNumber());
        for (const Json& each : record.records("jobs")) {
            const Json& name = m_reader.required(each, "job", JsonKind::text);
            const int job = indexOfNamed(m_schema.jobs, name.asText());
            std::string why;
            if (job < 0)
                why = noSuch("job", name.asText(), namesOf(m_schema.jobs));
            else if (m_brain.jobs.nodes[job] == nowhere)
                why = reason::noWayToDo;
            else if (Queue(m_agent).size() == m_brain.jobs.table.capacity)
                why = m_reader.overflow(record.json()["jobs"], m_brain.jobs.table.capacity);
            m_reader.report.add(why.empty() ? Carry::kept : Carry::dropped, "job", name.asText(), why);
            if (why.empty())
                queueJob(each, static_cast<std::uint32_t>(job));
            else
                m_reader.misfit(name, why);
        }
    }

    void queueJob(const Json& given, std::uint32_t job) {
        static const Json none = Json::object();
        JobRow row = newJob(m_schema, job, expr::absent);
        Section section(m_reader, given, {"state", "jobs."});
        section.take("job");
        section.fields(jobFields, row.data());
        arguments(given.find("arguments") ? section.object("arguments") : none, "job argument",
                  m_schema.jobs[job].signature, &row[fixedJobCells]);
        Queue(m_agent).insert(row.data());
    }

    void notePassage(const Json& at, Cell passage) {
        if (passage.bits > lastPassage)
            m_reader.fail(at, "the number of the passage is out of range");
        m_latestPassage = std::max(m_latestPassage, passage.bits);
    }

    void trail(Section& record) {
        if (m_schema.trailCell == nowhere)
            return;
        std::uint64_t before = 0;
        const std::span<const Json> points = record.records("trail");
        if (points.size() > trailLength)
            m_reader.fail(record.json()["trail"], "a trail has at most " + std::to_string(trailLength) + " points");
        for (const Json& point : points) {
            std::array<Cell, trailPointCells> cells{};
            Section(m_reader, point, {"state", "trail."}).fields(trailFields, cells.data());
            if (cells[0].bits <= std::exchange(before, cells[0].bits))
                m_reader.fail(point, "the numbers of a trail's passages must rise");
            notePassage(point, cells[0]);
            Trail(m_schema, m_agent).add(cells[0].bits, &cells[1]);
        }
        if (!points.empty())
            record.note(Carry::kept, "trail");
        if (const Json* const looked = record.take("looked_at_passage"))
            notePassage(*looked, m_cells[m_schema.lookedCell] = {record.integer("looked_at_passage")});
    }

    static bool countsMore(const Other& a, const Other& b) {
        const auto rank = [](const Json& row) {
            const auto given = [&](const char* key) {
                return row[key].isNumber() ? std::optional(row[key].asNumber()) : std::nullopt;
            };
            const std::vector<Json>& flags = row["flags"].items();
            const bool isStimulus =
                std::any_of(flags.begin(), flags.end(), [](const Json& flag) { return flag.asText() == "stimulus"; });
            return propRank(given("salience"), isStimulus, given("distance"));
        };
        return rank(*a.record) > rank(*b.record);
    }

    void dropDoubted(const Json& prop, std::uint64_t other) {
        m_reader.misfit(prop, reason::noDoubt);
        m_reader.report.add(Carry::dropped, "prop", std::to_string(other), reason::noDoubt);
    }

    // Those whose entities are still there and for which there is room, in their order.
    std::vector<Other> others(Section& record, const char* key, const char* what, std::uint32_t capacity) {
        std::vector<Other> list;
        std::set<std::uint64_t> listed{m_agent.entity()};
        for (const Json& each : record.records(key)) {
            const Cell other = m_reader.entity(each, "entity");
            const std::string& saved = each["entity"].asText();
            if (!other.exists())
                m_reader.report.add(Carry::dropped, what, saved, reason::gone(saved));
            else if (each["status"].asText() == "unacknowledged" && !m_brain.senses.acknowledge)
                dropDoubted(each, other.bits);
            else if (!listed.insert(other.bits).second)
                m_reader.fail(each, "the entity " + saved + " is the agent itself, or is listed twice");
            else
                list.push_back({&each, other.bits});
        }
        if (list.size() > capacity) {
            const std::string why = m_reader.overflow(record.json()[key], capacity);
            std::stable_sort(list.begin(), list.end(), countsMore);
            for (const Other& other : std::span(list).subspan(capacity))
                m_reader.report.add(Carry::dropped, what, std::to_string(other.entity), why);
            list.resize(capacity);
            std::sort(list.begin(), list.end(), [](const Other& a, const Other& b) { return a.record < b.record; });
        }
        for (const Other& other : list)
            m_reader.report.add(Carry::kept, what, std::to_string(other.entity));
        return list;
    }

    void timers(Section& record) {
        const TablePlace& place = m_brain.senses.timers;
        for (const Other& other : others(record, "dwell", "dwell", place.capacity))
            Section(m_reader, *other.record, {"state", "dwell."})
                .fields(timerFields, m_cells + place.row(static_cast<std::uint32_t>(m_cells[place.cell].bits++)));
    }

    void props(Section& record) {
        std::vector<Other> list = others(record, "props", "prop", m_brain.props.capacity);
        // A director's are in the order of their entities.
        if (m_brain.isDirector && m_reader.remap)
            std::sort(list.begin(), list.end(), [](const Other& a, const Other& b) { return a.entity < b.entity; });
        for (const Other& other : list)
            addProp(*other.record);
    }

    void addProp(const Json& given) {
        const TablePlace& place = m_brain.props;
        const auto row = static_cast<std::uint32_t>(m_cells[place.cell].bits++);
        Cell* const prop = m_cells + place.row(row);
        std::copy(m_schema.newProp.begin(), m_schema.newProp.end(), prop);
        Section section(m_reader, given, {"state", "props.", reason::notKept});
        section.fields(propFields, prop);
        if (prop[propNewsPositionCell].exists() && !prop[propNewsFlagsCell].exists())
            m_reader.fail(given, "'news' is missing");
        if (prop[propNewsPassageCell].exists())
            notePassage(given, prop[propNewsPassageCell]);
        if (m_brain.senses.watchedCell != nowhere)
            section.valueIfSaved("watched_since", number, prop + m_brain.senses.watchedCell);
        facts(section.required("facts", JsonKind::object), Facts::ofProp(m_schema, prop), false);
        if (m_brain.isTeam)
            section.valueIfSaved("member", boolean, prop + m_brain.memberCell);
        formulas(section.object("marks"), {"mark"}, m_schema.marks, prop);
        formulas(section.object("insights"), {"insight"}, m_brain.insights, prop);
        columns(section.object("assessments"), place, row);
    }

    Reader& m_reader;
    const Schema& m_schema;
    const Agent& m_agent;
    const Brain& m_brain;
    Cell* m_cells;
    std::uint64_t m_latestPassage = 0;
};

} // namespace

std::uint64_t readAgent(Reader& reader, Section& record, const Agent& agent) {
    return AgentReader(reader, agent).run(record);
}

} // namespace nerve::runtime::save
