#include "core/compile/whole_columns.h"

#include <algorithm>
#include <set>

namespace nerve::compile {

void compileWholeColumns(runtime::Assessment& assessment, const expr::Code& code) {
    std::vector<expr::Column> columns;
    std::set<std::uint32_t> written{assessment.memberCell};
    for (const runtime::Formula& column : assessment.columns) {
        columns.push_back({column.expression, column.cell, column.width});
        for (std::uint32_t i = 0; i < column.width; ++i)
            written.insert(column.cell + i);
    }
    // Another table's cell of that number is taken for a column.
    const auto readsOtherRows = [&](const expr::Column& column) {
        const std::span<const expr::Instruction> steps = code.instructionsOf(column.expression);
        return std::any_of(steps.begin(), steps.end(), [&](const expr::Instruction& step) {
            return step.op == expr::Op::field && step.a != expr::currentRow && written.contains(step.b);
        });
    };
    const expr::Column filter{assessment.filter};
    if (assessment.table.stride == 0 || readsOtherRows(filter) ||
        std::any_of(columns.begin(), columns.end(), readsOtherRows))
        return;
    std::optional<expr::ColumnCode> filterCode = expr::compileColumns(code, expr::currentRow, {&filter, 1});
    std::optional<expr::ColumnCode> columnCode = expr::compileColumns(code, expr::currentRow, columns);
    if (filterCode && columnCode)
        assessment.whole = {std::move(*filterCode), std::move(*columnCode)};
}

} // namespace nerve::compile
