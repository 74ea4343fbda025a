// Fills an assessment's table with places.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

class PlaceList {
public:
    // `declared` are the fields of the query that gives the places.
    PlaceList(expr::Cell* cells, const TablePlace& table, std::span<const expr::Argument> declared)
        : fields(declared), m_cells(cells), m_table(table) {}

    // Gives the row, whose fields have their defaults; null if there is no room.
    expr::Cell* add(const expr::Cell* at);
    void clear();
    // Adds a ring or a grid, across the axis that is up.
    void generate(Thought& thought, const Call& generator);

    const std::span<const expr::Argument> fields;

private:
    expr::Cell* m_cells;
    const TablePlace& m_table;
};

} // namespace nerve::runtime
