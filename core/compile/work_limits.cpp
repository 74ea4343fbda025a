#include "core/compile/work_limits.h"

#include "core/base/text.h"
#include "core/compile/places.h"

#include <algorithm>

namespace nerve::compile {
namespace {

using expr::Syntax;

// 0 if it is no table.
double capacityOf(const BrainBuilder& builder, const std::string& name) {
    const runtime::Brain& brain = builder.brain;
    const auto symbol = brain.scope.names.find(name);
    if (symbol == brain.scope.names.end() || symbol->second.type.kind != expr::Type::table)
        return 0;
    const std::uint32_t base = brain.scope.tables[symbol->second.type.id].base;
    const std::string& baseName = brain.scope.tables[base].name;
    if (base == expr::propsTable)
        return brain.props.capacity;
    if (base == builder.jobTable)
        return brain.jobs.table.capacity;
    if (const runtime::Table* table = findNamed(builder.schema.tables, baseName))
        return table->capacity;
    const Assessment* places = findNamed(builder.project.assessments, baseName);
    return places ? places->capacity.value_or(defaultPlaceCapacity) : 0;
}

// A prop's copy of a table goes by the name of the agent's own.
double rowsVisitedBy(const BrainBuilder& builder, const Syntax& syntax) {
    double inner = 1;
    for (const Syntax& operand : syntax.operands)
        inner = std::max(inner, rowsVisitedBy(builder, operand));
    if (syntax.form != Syntax::Form::call || syntax.operands.empty())
        return inner;
    const Syntax& first = syntax.operands.front();
    const Syntax& table = first.form == Syntax::Form::rows ? first.operands.front() : first;
    const bool isNamed = table.form == Syntax::Form::name || table.form == Syntax::Form::member;
    return inner * std::max(1.0, isNamed ? capacityOf(builder, table.text) : 0);
}

int callsInText(std::string_view text) {
    int calls = 0;
    for (std::size_t at = text.find('('); at != std::string_view::npos; at = text.find('(', at + 1))
        if (const std::string_view before = trim(text.substr(0, at)); !before.empty())
            calls += before.back() >= 'a' && before.back() <= 'z' ? 1 : 0;
    return calls;
}

} // namespace

void weigh(BrainBuilder& builder, const std::string& text, const Place& place, const std::string& rowsOf) {
    builder.compiledBytes += text.size();
    // No two tables multiply to the limit, so most texts need no second parsing.
    static_assert(double{maxPropCapacity} * maxPropCapacity <= maxRowsVisited);
    if (callsInText(text) + (rowsOf.empty() ? 0 : 1) < 3)
        return;
    const expr::Parsed parsed = expr::parse(text);
    if (!parsed.error &&
        rowsVisitedBy(builder, parsed.syntax) * std::max(1.0, capacityOf(builder, rowsOf)) > maxRowsVisited)
        builder.report(place, "with full tables, these nested summaries pass the limit of " +
                                  std::to_string(static_cast<std::uint64_t>(maxRowsVisited)) +
                                  " rows; lower the capacities, or keep an inner summary in an assessment");
}

void weigh(BrainBuilder& builder, const Assessment& assessment) {
    const Place place{"assessment", assessment.name};
    weigh(builder, "count(" + assessment.over + ")", place.at("over"));
    for (const auto& [formulas, part] :
         {std::pair(&assessment.inputs, "input"), std::pair(&assessment.columns, "column"),
          std::pair(&assessment.filters, "filter")})
        for (const Formula& formula : *formulas)
            weigh(builder, formula.value, place.in(part, formula.name), assessment.name);
    for (const Formula& formula : assessment.summaries)
        weigh(builder, formula.value, place.in("summary", formula.name));
}

} // namespace nerve::compile
