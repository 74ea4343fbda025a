#include "core/compile/alike_columns.h"

#include <algorithm>

namespace nerve::compile {
namespace {

using expr::Op;

bool readsB(Op op) {
    constexpr Op unary[] = {Op::move,     Op::function, Op::makeVector, Op::length, Op::field, Op::locate,
                            Op::firstRow, Op::jump,     Op::nextRow,    Op::isTrue, Op::exists};
    return std::find(std::begin(unary), std::end(unary), op) == std::end(unary);
}

bool mayDiffer(const expr::Instruction& step, const runtime::Assessment& assessment) {
    if (step.op != Op::field && step.op != Op::locate)
        return step.op == Op::query || (step.op != Op::jump && step.a == expr::currentRow) ||
               (readsB(step.op) && step.b == expr::currentRow);
    const auto column = std::find_if(assessment.columns.begin(), assessment.columns.end(),
                                     [&](const runtime::Formula& each) { return step.b - each.cell < each.width; });
    const bool isColumn = column != assessment.columns.end();
    // The other rows' columns change as they are assessed. Another table's cell of that number is taken for one.
    return step.a == expr::currentRow ? step.op == Op::locate || !isColumn || !column->isAlike
                                      : isColumn || step.b == assessment.memberCell;
}

} // namespace

void markAlikeColumns(runtime::Assessment& assessment, const expr::Code& code) {
    for (runtime::Formula& column : assessment.columns) {
        std::size_t next = column.expression.entry;
        while (code.instructions[next].op != Op::stop && !mayDiffer(code.instructions[next], assessment))
            ++next;
        column.isAlike = code.instructions[next].op == Op::stop && column.expression.result != expr::currentRow;
    }
}

} // namespace nerve::compile
