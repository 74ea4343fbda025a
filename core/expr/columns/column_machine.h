// Runs column code on rows of an agent's block. It allocates nothing and writes only to its own registers.
#pragma once

#include "core/expr/columns/column_code.h"
#include "core/expr/machine.h"

#include <algorithm>

namespace nerve::expr {

// Up to laneCount rows, each by its first cell in the agent's block.
struct RowBatch {
    std::array<std::uint32_t, laneCount> cells{};
    std::uint32_t count = 0;

    RowBatch() = default;
    // The first of so many rows that follow each other.
    RowBatch(std::uint32_t first, std::uint32_t stride, std::uint32_t rows) : count(std::min(rows, laneCount)) {
        for (std::uint32_t lane = 0; lane < laneCount; ++lane)
            cells[lane] = first + lane * stride;
    }

    void add(std::uint32_t cell) { cells[count++] = cell; }
    std::uint32_t lanes() const { return (1U << count) - 1; }
    bool isFull() const { return count == laneCount; }
};

class ColumnMachine {
public:
    // The instructions of every processor of the platform, or the widest that this one has. Both give the same bits.
    enum class Instructions { common, widest };

    explicit ColumnMachine(Machine& machine, Instructions instructions = Instructions::widest)
        : m_machine(machine), m_instructions(instructions) {}

    // There must be a row. The results hold until the next run. What is the same for all rows must stay so while this
    // lives.
    void run(const ColumnCode& code, const RowBatch& rows);
    Cell at(Register which, std::uint32_t lane) const { return {m_registers[which + lane]}; }
    // A bit for each of the rows for which the register is true.
    std::uint32_t lanesWhere(Register which, const RowBatch& rows) const {
        std::uint32_t lanes = 0;
        for (std::uint32_t lane = 0; lane < laneCount; ++lane)
            lanes |= std::uint32_t{at(which, lane).isTrue()} << lane;
        return lanes & rows.lanes();
    }

private:
    alignas(64) std::array<std::uint64_t, std::size_t{registerCount} * laneCount> m_registers;
    // The summaries among the shared values of that code, which must not cost by the row.
    std::array<Cell, registerCount> m_shared;
    const ColumnCode* m_sharedOf = nullptr;
    Machine& m_machine;
    Instructions m_instructions;
};

} // namespace nerve::expr
