// Reads and writes the slots of an agent's block, or of one of its props.
#pragma once

#include "core/runtime/program.h"

namespace nerve::runtime {

// The value of a table is its number of rows, as a number.
class Facts {
public:
    static Facts ofAgent(const Schema& schema, const Brain& brain, expr::Cell* cells) {
        return {schema, &brain, cells};
    }
    static Facts ofProp(const Schema& schema, expr::Cell* prop) { return {schema, nullptr, prop}; }

    // A prop lacks parameters and whatever is private.
    bool has(const Slot& slot) const { return m_brain || slot.propCell != nowhere; }
    // False if the row is not in the table, or the table has no room for so many.
    bool get(const Slot& slot, std::uint32_t row, expr::Cell* value) const;
    bool set(const Slot& slot, std::uint32_t row, const expr::Cell* value) const;

private:
    Facts(const Schema& schema, const Brain* brain, expr::Cell* cells)
        : m_schema(schema), m_brain(brain), m_cells(cells) {}

    TablePlace placeOf(std::uint32_t table) const;
    expr::Cell* locate(const Slot& slot, std::uint32_t row) const;
    bool resize(std::uint32_t table, double rows) const;

    const Schema& m_schema;
    const Brain* m_brain;
    expr::Cell* m_cells;
};

} // namespace nerve::runtime
