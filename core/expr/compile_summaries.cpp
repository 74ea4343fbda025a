// Loops over the rows of tables.
#include "core/expr/compiler.h"

namespace nerve::expr {
namespace {

constexpr Type number{Type::number};

bool picksRows(const Syntax& syntax) {
    return syntax.form == Syntax::Form::rows;
}

std::string rowName(const Syntax& rows) {
    return picksRows(rows) ? rows.text : std::string();
}

} // namespace

CompiledRows Compiler::compileRows(const Syntax& syntax, Address at) {
    CompiledRows compiled;
    const Value source = table(syntax);
    if (source.valid()) {
        const TableType& type = m_scope.tables[source.type.id];
        compiled.binding = {rowName(syntax), source.type.id, at};
        compiled.rows.table = m_out.finish(source.at);
        compiled.rows.stride = type.stride;
        m_rows.push_back(compiled.binding);
        compiled.rows.filter = m_out.finish(truth([&](Label& no) { filter(syntax, compiled.binding, no); }).at);

        const Symbol* label = nullptr;
        for (const auto& [fieldName, symbol] : m_scope.tables[type.base].fields)
            if ((symbol.type.kind == Type::entity || symbol.type.kind == Type::enumeration) && symbol.barred.empty() &&
                (!label || symbol.at < label->at))
                label = &symbol;
        if (label) {
            compiled.rows.label = m_out.finish(field(at, *label, syntax).at);
            compiled.rows.labelType = label->type;
        }
    }
    compiled.error = m_error;
    return compiled;
}

Value Compiler::table(const Syntax& rows) {
    const Syntax& source = picksRows(rows) ? rows.operands[0] : rows;
    Value found = value(source);
    // Beside a row, an assessment's name means that row; here only the whole table makes sense.
    if (found.type.kind == Type::row && source.form == Syntax::Form::name)
        if (const auto whole = m_scope.names.find(source.text); whole != m_scope.names.end())
            found = global(whole->second, source);
    if (found.type.kind != Type::table)
        return fail("this is " + m_scope.describe(found.type) + ", but a table is needed", source.span);
    if (m_scope.tables[found.type.id].stride == 0)
        return fail("this assessment has summaries only, and no rows", source.span);
    return found;
}

void Compiler::filter(const Syntax& rows, const RowBinding& row, Label& rejected) {
    for (const TableType::Requirement& requirement : m_scope.tables[row.table].requirements) {
        const std::uint32_t mark = m_out.mark();
        const Value cell = result(mark, number, Op::field, row.at, requirement.field);
        if (requirement.test == TableType::Requirement::hasTags)
            m_out.jumpIf(false, Op::contains, cell.at, m_out.word(static_cast<std::uint64_t>(requirement.value)),
                         rejected);
        else
            m_out.jumpIf(requirement.test == TableType::Requirement::isNot, Op::equal, cell.at,
                         m_out.number(requirement.value), rejected);
        m_out.release(mark);
    }
    if (picksRows(rows) && rows.operands.size() == 2)
        branch(rows.operands[1], false, rejected);
}

void Compiler::forEachRow(const Syntax& rows, Value source, const std::function<void(Address, Label&)>& body) {
    if (++m_openSummaries > maxSummaryNesting)
        fail("summaries nest deeper than the limit of " + std::to_string(maxSummaryNesting), rows.span);
    const std::uint32_t mark = m_out.mark();
    const std::uint32_t stride = m_scope.tables[source.type.id].stride;
    const RowBinding row{rowName(rows), source.type.id, m_out.scratch(2)};
    Label finished;
    Label next;
    m_out.emit(Op::firstRow, row.at, source.at, 0, stride);
    const std::uint32_t top = m_out.here();
    m_out.jumpIf(true, Op::nextRow, row.at, 0, finished, stride);
    m_rows.push_back(row);
    filter(rows, row, next);
    body(row.at, next);
    m_rows.pop_back();
    m_out.jump(next);
    m_out.aim(next, top);
    m_out.place(finished);
    m_out.release(mark);
    --m_openSummaries;
}

Value Compiler::summary(const Syntax& call, Value source) {
    const std::string& text = call.text;
    if (!source.valid())
        return {};
    if (text == "count" || text == "sum" || text == "mean")
        return accumulate(call, source);
    return text == "first" || text == "any" || text == "all" ? search(call, source) : pick(call, source);
}

Value Compiler::accumulate(const Syntax& call, Value source) {
    const Address total = m_out.scratch(1);
    const std::uint32_t mark = m_out.mark();
    const Address count = call.text == "count" ? total : m_out.scratch(1);
    m_out.move(total, m_out.number(0));
    if (call.text == "mean")
        m_out.move(count, total);
    const Plain kind = call.text == "count" ? Plain::count : call.text == "sum" ? Plain::sum : Plain::mean;
    const std::uint32_t first = m_out.here();
    std::uint32_t tested = 0;
    forEachRow(call.operands[0], source, [&](Address, Label& next) {
        const Address term = kind == Plain::count ? 0 : typed(call.operands[1], number).at;
        if (kind != Plain::count)
            m_out.jumpIf(false, Op::exists, term, 0, next);
        else if (call.operands.size() == 2)
            branch(call.operands[1], false, next);
        tested = m_out.here();
        if (kind != Plain::count)
            m_out.emit(Op::add, total, total, term);
        if (kind != Plain::sum)
            m_out.emit(Op::add, count, count, m_out.number(1));
    });
    m_out.markIfPlain(first, tested, kind);
    if (call.text == "mean")
        m_out.emit(Op::divide, total, total, count);
    m_out.release(mark);
    return {number, total};
}

// min, max, best and least. Among equals the first row wins.
Value Compiler::pick(const Syntax& call, Value source) {
    const bool highest = call.text == "max" || call.text == "best";
    const bool givesRow = call.text == "best" || call.text == "least";
    const Address extreme = m_out.scratch(1);
    const Address winner = givesRow ? m_out.scratch(1) : extreme;
    m_out.move(extreme, Assembler::nothing());
    m_out.move(winner, extreme);
    const std::uint32_t first = m_out.here();
    std::uint32_t tested = 0;
    forEachRow(call.operands[0], source, [&](Address row, Label& next) {
        const Address score = typed(call.operands[1], number).at;
        m_out.jumpIf(false, Op::exists, score, 0, next);
        tested = m_out.here();
        m_out.jumpIf(true, Op::lessOrEqual, highest ? score : extreme, highest ? extreme : score, next);
        m_out.move(extreme, score);
        if (givesRow)
            m_out.move(winner, row);
    });
    m_out.markIfPlain(first, tested, highest ? Plain::highest : Plain::lowest);
    return {givesRow ? Type{Type::row, source.type.id} : number, winner};
}

// first, any and all, which stop at the row that settles them.
Value Compiler::search(const Syntax& call, Value source) {
    const bool givesRow = call.text == "first";
    const bool all = call.text == "all";
    const Address answer = m_out.scratch(1);
    Label settled;
    m_out.move(answer, givesRow ? Assembler::nothing() : m_out.number(all ? 1 : 0));
    forEachRow(call.operands[0], source, [&](Address row, Label& next) {
        if (call.operands.size() == 2)
            branch(call.operands[1], all, next);
        m_out.move(answer, givesRow ? row : m_out.number(all ? 0 : 1));
        m_out.jump(settled);
    });
    m_out.place(settled);
    return {givesRow ? Type{Type::row, source.type.id} : Type{Type::boolean}, answer};
}

} // namespace nerve::expr
