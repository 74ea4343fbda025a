#include "core/runtime/assessment/assess.h"

#include "core/expr/columns/column_machine.h"

namespace nerve::runtime {
namespace {

// The formula may give the very cells that it is stored in, as `previous` does.
inline void store(Thought& thought, const Formula& formula, expr::Cell* base) {
    const expr::Cell* value = thought.machine.evaluate(formula.expression);
    base[formula.cell] = *value;
    for (std::uint32_t i = 1; i < formula.width; ++i)
        base[formula.cell + i] = value[i];
}

// The columns lie side by side after the member's cell, but for a prop's salience.
inline void leaveOut(const Assessment& assessment, expr::Cell* row) {
    row[assessment.memberCell] = expr::boolCell(false);
    std::fill(row + assessment.memberCell + 1, row + assessment.endCell, expr::absent);
    if (assessment.scoresProps)
        row[propSalienceCell] = expr::absent;
}

void storeColumns(Thought& thought, const Assessment& assessment, expr::ColumnMachine& machine,
                  const expr::RowBatch& members) {
    if (members.count == 0)
        return;
    const expr::ColumnCode& code = assessment.whole->columns;
    machine.run(code, members);
    // Four rows at a time, as loops of many lengths are hard to predict. The last may be stored more than once.
    for (std::uint32_t first = 0; first < members.count; first += 4) {
        const auto lane = [&](std::uint32_t i) { return std::min(first + i, members.count - 1); };
        const std::array lanes{lane(0), lane(1), lane(2), lane(3)};
        const auto row = [&](std::uint32_t i) { return thought.cells + members.cells[lanes[i]]; };
        const std::array rows{row(0), row(1), row(2), row(3)};
        for (expr::Cell* const cells : rows)
            cells[assessment.memberCell] = expr::boolCell(true);
        for (const auto [cell, at] : code.results) {
            rows[0][cell] = machine.at(at, lanes[0]);
            rows[1][cell] = machine.at(at, lanes[1]);
            rows[2][cell] = machine.at(at, lanes[2]);
            rows[3][cell] = machine.at(at, lanes[3]);
        }
    }
}

void assessByColumns(Thought& thought, const Assessment& assessment, std::uint32_t rowCount) {
    const WholeColumns& whole = *assessment.whole;
    expr::ColumnMachine machine(thought.machine);
    expr::RowBatch members;
    for (std::uint32_t first = 0; first < rowCount; first += expr::laneCount) {
        const expr::RowBatch rows(assessment.table.row(first), assessment.table.stride, rowCount - first);
        machine.run(whole.filter, rows);
        std::uint32_t passed = machine.lanesWhere(whole.filter.results[0].at, rows);
        for (std::uint32_t failed = rows.lanes() & ~passed; failed != 0; failed &= failed - 1) {
            leaveOut(assessment, thought.cells + rows.cells[std::countr_zero(failed)]);
        }
        for (; passed != 0; passed &= passed - 1) {
            members.add(rows.cells[std::countr_zero(passed)]);
            if (members.isFull()) {
                storeColumns(thought, assessment, machine, members);
                members.count = 0;
            }
        }
    }
    storeColumns(thought, assessment, machine, members);
}

} // namespace

void assessRow(Thought& thought, const Assessment& assessment, std::uint32_t row) {
    expr::Cell* const cells = thought.cells + row;
    thought.machine.setRow(expr::address(expr::Space::agent, row));
    if (!thought.evaluate(assessment.filter).isTrue())
        return leaveOut(assessment, cells);
    cells[assessment.memberCell] = expr::boolCell(true);
    for (const Formula& column : assessment.columns)
        store(thought, column, cells);
}

void assess(Thought& thought, const Assessment& assessment) {
    if (assessment.search)
        return;
    const TablePlace& table = assessment.table;
    const auto rowCount = static_cast<std::uint32_t>(table.stride > 0 ? thought.cells[table.cell].bits : 0);
    if (assessment.whole)
        assessByColumns(thought, assessment, rowCount);
    else
        for (std::uint32_t row = 0; row < rowCount; ++row)
            assessRow(thought, assessment, table.row(row));
    summarise(thought, assessment);
}

void summarise(Thought& thought, const Assessment& assessment) {
    for (const Formula& summary : assessment.summaries)
        store(thought, summary, thought.cells);
}

} // namespace nerve::runtime
