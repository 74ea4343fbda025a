// Expressions about a row, in a form that is run for several rows at once. It gives the same bits as their bytecode.
#pragma once

#include "core/expr/bytecode.h"

#include <optional>
#include <span>

namespace nerve::expr {

// A register holds a cell for each of so many rows, its lanes.
inline constexpr std::uint32_t laneCount = 8;
inline constexpr std::uint32_t registerCount = 128;
// The index of its first lane among all.
using Register = std::uint16_t;
// Holds the rows' addresses.
inline constexpr Register rowRegister = 0;

// A test gives a mask: all bits set in the lanes where it holds, and none in the others. Only loops jump.
enum class LaneOp : std::uint8_t {
    stop,
    move,
    add,
    subtract,
    multiply,
    divide,
    minimum,
    maximum,
    remainder,
    power,
    atan2,
    function, // `number` indexes numberFunctions()
    unite,
    exists,
    less,
    lessOrEqual,
    equal,
    identical,
    contains,
    select,     // b where the mask a is set, else c
    orElse,     // a where it exists, else b
    field,      // cell `number` of the rows that a points to
    alikeField, // the same, where all lanes point to one row
    locate,
    findProp, // `number` is the stride of the table b
    // Points to the first row of the tables a, and counts their rows in c. Jumps to `number` if all are empty, or the
    // mask b is. A lane that has run out of rows points nowhere.
    firstRow,
    // Moves the cursor a by `stride` and counts c down. Jumps back to `number` while any lane has rows.
    nextRow,
    // What is loaded before the first step:
    constant,
    shared,
    ownField,
    reserved,
};

struct LaneStep {
    LaneOp op = LaneOp::stop;
    Register to = 0;
    Register a = 0;
    Register b = 0;
    Register c = 0;
    std::uint16_t stride = 0;
    std::uint32_t number = 0;
};

struct ColumnCode {
    template <class From>
    struct Link {
        From from;
        Register at;
    };

    std::vector<Link<Cell>> constants;
    std::vector<Link<Expression>> shared; // the same for all rows
    std::vector<Link<std::uint32_t>> fields;
    std::vector<LaneStep> steps;
    std::vector<Link<std::uint32_t>> results; // one for each cell of each column, with that cell
};

struct Column {
    static constexpr std::uint32_t notStored = ~std::uint32_t{0};

    Expression expression;
    std::uint32_t cell = notStored; // of the row, where later columns find it
    std::uint32_t width = 1;
};

// The expressions find their row's address in the cell `row`, and must not read stored columns through any other.
// Nothing if one asks a query, as the host would notice the other order, or if they are too large.
std::optional<ColumnCode> compileColumns(const Code& code, Address row, std::span<const Column> columns);

} // namespace nerve::expr
