// Restores an agent's places and caches, and finds the questions that no longer have an asker.
#include "core/runtime/save/questions.h"
#include "core/runtime/save/read_agent.h"

namespace nerve::runtime::save {
namespace {

using expr::Cell;
using JsonKind = Json::Kind;

// A place that has passed or failed keeps what it can. Any other row holds work that only the same form can go on with.
void readRows(Reader& reader, const Json& given, const Agent& agent, const KeptTable& table) {
    const TableName name = nameOf(*agent.brain, table);
    const Assessment* const places = placesOf(*agent.brain, table);
    const bool sameForm =
        reader.required(given, "form", JsonKind::text).asText() == formOf(reader.schema, *agent.brain, table);
    const auto drop = [&](std::string why) {
        reader.misfit(given, why);
        reader.report.addOnce(Carry::dropped, name.what, name.name, std::move(why));
    };
    std::uint64_t& count = agent.cells[table.place.cell].bits;
    for (const Json& each : reader.records(given, "rows")) {
        if (count == table.place.capacity)
            return drop(reason::noRoom(table.place.capacity));
        if (!sameForm && !(places && each["@passed"].isBool())) {
            drop(places ? reason::otherSteps : reason::otherQuery);
            continue;
        }
        Cell* const row = agent.cells + table.place.row(static_cast<std::uint32_t>(count));
        Section section(reader, each, {.what = name.what, .prefix = name.name, .asOne = true});
        for (const Kept& field : table.fields)
            section.valueIfSaved(field.name, typeOf(field), row + field.cell);
        // The first cell is where the place is, or when the query was asked.
        if (!row->exists())
            reader.fail(each, quote(table.fields[0].name) + " is missing");
        if (places || !section.hasLost())
            ++count;
        else
            std::fill_n(row, table.place.stride, expr::absent);
    }
}

void orphan(Reader& reader, const Json& question) {
    const std::string& name = reader.required(question, "query", JsonKind::text).asText();
    const int query = indexOfNamed(reader.schema.scope.queries, name);
    const bool canTell = query >= 0 && reader.schema.scope.queries[query].isSlow;
    reader.report.add(Carry::dropped, "question", name,
                      canTell ? "it is withdrawn, as nothing waits for it" : "the export has no such slow query");
    if (!canTell)
        return;
    const expr::Signature& signature = reader.schema.scope.queries[query];
    OrphanQuestion lost{reader.report.entity(), static_cast<std::uint32_t>(query), reader.integer(question, "ticket"),
                        std::vector<Cell>(signature.width(), expr::absent)};
    for (Cell* cells = lost.arguments.data(); const expr::Argument& parameter : signature.parameters) {
        reader.value(question["arguments"][parameter.name], parameter.type, cells);
        cells += parameter.type.width();
    }
    reader.orphanQuestions.push_back(std::move(lost));
}

} // namespace

void readKeptTables(Reader& reader, Section& record, const Agent& agent) {
    Section places(reader, record.object("places"), {"places", "", reason::notKept});
    Section caches(reader, record.object("caches"), {"cache", "", reason::notKept});
    for (const KeptTable& table : agent.brain->keptTables)
        if (const Json& given =
                (placesOf(*agent.brain, table) ? places : caches).object(nameOf(*agent.brain, table).name);
            given.isObject())
            readRows(reader, given, agent, table);
}

void readQuestions(Reader& reader, Section& record, const Agent& agent) {
    forgetIdleQuestions(reader.schema, agent);
    std::set<std::uint64_t> awaited;
    for (const Question& question : questionsOf(agent))
        awaited.insert(question.cells->bits);
    for (const Json& question : record.records("questions")) {
        if (awaited.contains(reader.integer(question, "ticket"))) {
            reader.report.add(Carry::kept, "question", question["query"].asText());
        } else {
            reader.misfit(question, "nothing waits for the answer to this");
            orphan(reader, question);
        }
    }
}

void orphanQuestions(Reader& reader, const Json& record) {
    for (const Json& question : reader.records(record, "questions"))
        orphan(reader, question);
}

} // namespace nerve::runtime::save
