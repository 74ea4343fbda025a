// Keeps hold of one row of a table from tick to tick.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

// Of the bound row. Props change places as others come and go, so theirs is the entity; any other's is its index.
inline expr::Cell keyOf(Thought& thought, const RowsSetting& rows, std::uint32_t index) {
    return rows.overProps ? thought.evaluate(rows.rows.label) : expr::Cell{index};
}

// Binds each row from `first` on that passes the filter, until `visit(index)` gives false.
template <class Visit>
void bindEachRow(Thought& thought, const RowsSetting& rows, Visit visit, std::uint32_t first = 0) {
    thought.forEachRow(
        rows.rows, [&](expr::Address row) { thought.cells[rows.cell] = {row}; }, visit, first);
}

// Binds the row with this key and gives its index; `nowhere` if it is gone or fails the filter.
inline std::uint32_t bindRow(Thought& thought, const RowsSetting& rows, expr::Cell key) {
    std::uint32_t found = nowhere;
    std::uint32_t first = rows.overProps ? 0 : static_cast<std::uint32_t>(key.bits);
    // A filter that has this form asks no query, so nobody can tell that it was not tried on the props before.
    if (rows.overProps && rows.inputs)
        for (const TablePlace& props = thought.brain.props;
             first < thought.cells[props.cell].bits && thought.cells[props.row(first) + propEntityCell] != key;)
            ++first;
    const auto look = [&](std::uint32_t index) {
        found = keyOf(thought, rows, index) == key ? index : nowhere;
        return found == nowhere;
    };
    bindEachRow(thought, rows, look, first);
    if (found == nowhere)
        thought.cells[rows.cell] = expr::absent;
    return found;
}

} // namespace nerve::runtime
