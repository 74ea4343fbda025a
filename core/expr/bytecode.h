// The instructions that expressions compile to. Operands are addresses, so a variable or a constant costs no load.
#pragma once

#include "core/expr/cell.h"

#include <array>
#include <span>
#include <vector>

namespace nerve::expr {

// `to` is the address of the result, or for a jump the index of its target.
enum class Op : std::uint8_t {
    stop,
    move,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    power,
    minimum,
    maximum,
    atan2,
    function, // of a; b indexes `functions`
    addVectors,
    subtractVectors,
    scaleVector,
    divideVector,
    makeVector, // a is three numbers
    dot,
    length,
    distance, // by the world's metric
    unite,    // tag sets
    field,    // cell b of the row that a points to
    locate,   // the address of that cell, for a table inside a row
    findProp, // the row about the entity a in the table at the address in b; `stride` is the table's
    firstRow, // to and the next cell become the cursor and the end of the table that a points to
    query,    // b is the query, a its first argument
    jump,
    nextRow, // moves the cursor a by `stride`, and jumps at the end; b is a Plain
    // Each test jumps when its outcome equals `sense`.
    isTrue,
    exists,
    less,
    lessOrEqual,
    equal,
    identical, // the same bits, and not absent
    contains,  // the set a has all of the set b
};

struct Instruction {
    Op op = Op::stop;
    bool sense = false;
    std::uint16_t stride = 0;
    std::uint32_t to = 0;
    Address a = 0;
    Address b = 0;

    // Where a or b is not used, it is 0.
    bool hasAddressInB() const {
        return op != Op::function && op != Op::field && op != Op::locate && op != Op::query && op != Op::nextRow;
    }
    bool reads(Address at) const {
        const bool usesB = op != Op::move && op != Op::makeVector && op != Op::length && op != Op::firstRow &&
                           op != Op::jump && op != Op::isTrue && op != Op::exists;
        return (op != Op::jump && a == at) || (usesB && hasAddressInB() && b == at);
    }
};

inline constexpr std::uint32_t maxStride = 0xFFFF;
// In place of a query: a random number between two others.
inline constexpr std::uint32_t randomQuery = ~std::uint32_t{0};
// In place of a query: how many others hold a claim. Its arguments are the claim, whether any key counts, and three
// cells of a key.
inline constexpr std::uint32_t claimedQuery = randomQuery - 1;
inline constexpr std::uint32_t scratchCells = 512;

struct Expression {
    std::uint32_t entry = 0;                       // 0 for a plain variable or constant, which needs no code
    Address result = address(Space::constants, 0); // absent by default
};

// Many expressions share one Code.
struct Code {
    std::vector<Instruction> instructions{Instruction{}};
    std::vector<Cell> constants{absent, absent, absent};
    // Each claim that `claimed` is asked about with a key, and the kind and id of that key's type.
    std::vector<std::array<std::uint32_t, 3>> claimKeys;

    // Without its `stop`.
    std::span<const Instruction> instructionsOf(Expression expression) const {
        std::size_t count = 0;
        while (instructions[expression.entry + count].op != Op::stop)
            ++count;
        return std::span(instructions).subspan(expression.entry, count);
    }
};

// The first cells of Space::world. The seed and the number of the latest passage through a point are integers.
enum WorldCell : std::uint32_t { timeCell, tileDistanceCell, seedCell, passageCell, worldCellCount };

// Where code finds the row of an assessment. No code overwrites it.
inline constexpr Address currentRow = address(Space::scratch, 0);
// Where a stand-in finds its arguments, and a node an action's outputs. See Context::parameterCells.
inline constexpr Address firstParameter = address(Space::scratch, 1);

} // namespace nerve::expr
