// Runs bytecode. It allocates nothing and writes only to its own scratch cells.
#pragma once

#include "core/expr/bytecode.h"

#include <array>
#include <span>
#include <string_view>

namespace nerve::expr {

struct NumberFunction {
    std::string_view name;
    double (*apply)(double);
};

// The functions of one number.
std::span<const NumberFunction> numberFunctions();

// Between two vectors that exist.
double distance(const Cell* from, const Cell* to, bool byTiles);

class QueryAnswerer {
public:
    // `answer` may overlap `arguments`.
    virtual void answer(std::uint32_t query, const Cell* arguments, Cell* answer) = 0;

protected:
    ~QueryAnswerer() = default;
};

class Machine {
public:
    Machine(const Code& code, const Cell* agent, const Cell* world, const Cell* team, QueryAnswerer* queries)
        : m_instructions(code.instructions.data()), m_spaces{m_scratch.data(), code.constants.data(), agent, world,
                                                             team},
          m_queries(queries) {}
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    // The result holds until the next evaluation.
    const Cell* evaluate(Expression expression) {
        if (expression.entry != 0)
            run(expression.entry);
        return &at(expression.result);
    }

    void setRow(Address row) { m_scratch[indexOf(currentRow)] = {row}; }

    Cell* parameters() { return &m_scratch[indexOf(firstParameter)]; }

    const Cell& at(Address where) const { return m_spaces[where % 8][indexOf(where)]; }
    // Of the table that the cell points to. One in the row of a prop that is gone has none.
    std::uint32_t rowCount(Cell table) const {
        const Cell count = table.exists() ? at(static_cast<Address>(table.bits)) : absent;
        return count.exists() ? static_cast<std::uint32_t>(count.bits) : 0;
    }
    // The address of the row about the entity, in the table that the cell points to.
    Cell findProp(Cell table, std::uint32_t stride, Cell entity) const;

private:
    void run(std::uint32_t entry);

    std::array<Cell, scratchCells> m_scratch;
    const Instruction* m_instructions;
    std::array<const Cell*, spaceCount> m_spaces;
    QueryAnswerer* m_queries;
};

} // namespace nerve::expr
