#include "core/runtime/facts.h"

#include <algorithm>
#include <cmath>

namespace nerve::runtime {

using expr::Cell;

TablePlace Facts::placeOf(std::uint32_t table) const {
    const Table& declared = m_schema.tables[table];
    return m_brain ? m_brain->tables[table] : TablePlace{declared.propCell, declared.propStride, declared.capacity};
}

Cell* Facts::locate(const Slot& slot, std::uint32_t row) const {
    const std::uint32_t cell = m_brain ? slot.cell : slot.propCell;
    if (slot.form != Slot::Form::field)
        return row == 0 ? m_cells + cell : nullptr;
    const TablePlace place = placeOf(slot.table);
    return row < m_cells[place.cell].bits ? m_cells + place.row(row) + cell : nullptr;
}

bool Facts::get(const Slot& slot, std::uint32_t row, Cell* value) const {
    if (slot.form == Slot::Form::table) {
        *value = expr::numberCell(static_cast<double>(m_cells[placeOf(slot.table).cell].bits));
        return true;
    }
    const Cell* const cells = locate(slot, row);
    if (cells)
        std::copy_n(cells, slot.type.width(), value);
    return cells != nullptr;
}

bool Facts::set(const Slot& slot, std::uint32_t row, const Cell* value) const {
    if (slot.form == Slot::Form::table)
        return resize(slot.table, value->number());
    Cell* const cells = locate(slot, row);
    if (cells)
        std::copy_n(value, slot.type.width(), cells);
    return cells != nullptr;
}

bool Facts::resize(std::uint32_t table, double rows) const {
    const TablePlace place = placeOf(table);
    if (!(rows >= 0 && rows <= place.capacity) || rows != std::floor(rows))
        return false;
    const auto before = static_cast<std::uint32_t>(m_cells[place.cell].bits);
    const auto after = static_cast<std::uint32_t>(rows);
    const Table& declared = m_schema.tables[table];
    std::fill(m_cells + place.row(std::min(before, after)), m_cells + place.row(std::max(before, after)), expr::absent);
    for (std::uint32_t row = before; row < after; ++row) {
        Cell* const cells = m_cells + place.row(row);
        if (m_brain)
            std::copy(declared.newRow.begin(), declared.newRow.end(), cells);
        else
            copyRuns(declared.perceived, declared.newRow.data(), cells);
    }
    m_cells[place.cell] = {after};
    return true;
}

} // namespace nerve::runtime
