#include "core/runtime/assessment/assess.h"

namespace nerve::runtime {
namespace {

// The formula may give the very cells that it is stored in, as `previous` does.
inline void store(Thought& thought, const Formula& formula, expr::Cell* base) {
    const expr::Cell* value = thought.machine.evaluate(formula.expression);
    base[formula.cell] = *value;
    for (std::uint32_t i = 1; i < formula.width; ++i)
        base[formula.cell + i] = value[i];
}

// `model` is a row that has just been assessed, or null. Gives the one for the next row.
const expr::Cell* assessLike(Thought& thought, const Assessment& assessment, std::uint32_t row,
                             const expr::Cell* model) {
    expr::Cell* const cells = thought.cells + row;
    thought.machine.setRow(expr::address(expr::Space::agent, row));
    const bool member = thought.evaluate(assessment.filter).isTrue();
    cells[assessment.memberCell] = expr::boolCell(member);
    for (const Formula& column : assessment.columns) {
        if (member && !(model && column.isAlike)) {
            store(thought, column, cells);
            continue;
        }
        cells[column.cell] = member ? model[column.cell] : expr::absent;
        for (std::uint32_t i = 1; i < column.width; ++i)
            cells[column.cell + i] = member ? model[column.cell + i] : expr::absent;
    }
    return member ? cells : model;
}

} // namespace

void assessRow(Thought& thought, const Assessment& assessment, std::uint32_t row) {
    assessLike(thought, assessment, row, nullptr);
}

void assess(Thought& thought, const Assessment& assessment) {
    if (assessment.search)
        return;
    const expr::Cell* model = nullptr;
    if (assessment.table.stride > 0)
        for (std::uint32_t row = 0; row < thought.cells[assessment.table.cell].bits; ++row)
            model = assessLike(thought, assessment, assessment.table.row(row), model);
    summarise(thought, assessment);
}

void summarise(Thought& thought, const Assessment& assessment) {
    for (const Formula& summary : assessment.summaries)
        store(thought, summary, thought.cells);
}

} // namespace nerve::runtime
