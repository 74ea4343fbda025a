// Writes instructions: it hands out scratch cells and constants, and joins jumps to their targets.
#pragma once

#include "core/expr/plain_summaries.h"

#include <algorithm>
#include <array>
#include <span>

namespace nerve::expr {

// The jumps that wait for one target.
using Label = std::vector<std::size_t>;

class Assembler {
public:
    Assembler(Code& code, std::uint32_t parameterCells)
        : m_code(code), m_entry(here()), m_used(indexOf(firstParameter) + parameterCells) {}

    std::uint32_t here() const { return static_cast<std::uint32_t>(m_code.instructions.size()); }

    Address constant(std::span<const Cell> cells) {
        const auto index = static_cast<std::uint32_t>(m_code.constants.size());
        m_code.constants.insert(m_code.constants.end(), cells.begin(), cells.end());
        return address(Space::constants, index);
    }
    Address word(std::uint64_t bits) { return constant(std::array{Cell{bits}}); }
    Address number(double value) { return word(numberCell(value).bits); }
    void noteClaimKey(std::array<std::uint32_t, 3> use) { m_code.claimKeys.push_back(use); }
    static Address nothing() { return Expression().result; }

    // Scratch cells are a stack: release() frees all that were taken since the mark.
    Address scratch(std::uint32_t cells) {
        m_used += cells;
        m_mostUsed = std::max(m_mostUsed, m_used);
        return address(Space::scratch, m_used - cells);
    }
    std::uint32_t mark() const { return m_used; }
    void release(std::uint32_t mark) { m_used = mark; }
    bool overflowed() const { return m_mostUsed > scratchCells; }

    void emit(Op op, std::uint32_t to, Address a, Address b = 0, std::uint32_t stride = 0) {
        m_code.instructions.push_back({op, false, static_cast<std::uint16_t>(stride), to, a, b});
    }

    void move(Address to, Address from, std::uint32_t cells = 1) {
        for (std::uint32_t i = 0; i < cells && to != from; ++i)
            emit(Op::move, advance(to, i), advance(from, i));
    }

    void jumpIf(bool sense, Op test, Address a, Address b, Label& target, std::uint32_t stride = 0) {
        target.push_back(here());
        emit(test, 0, a, b, stride);
        m_code.instructions.back().sense = sense;
    }
    void jump(Label& target) { jumpIf(true, Op::jump, 0, 0, target); }

    void aim(const Label& label, std::uint32_t target) {
        for (const std::size_t jump : label)
            m_code.instructions[jump].to = target;
    }
    void place(const Label& label) { aim(label, here()); }

    // Of the loop just written, whose firstRow is at `first`, and whose tests end at `last`.
    void markIfPlain(std::uint32_t first, std::uint32_t last, Plain kind) {
        Instruction& loop = m_code.instructions[first + 1];
        if (arePlainTests({&loop + 1, last - first - 2}, first + 1, loop.a))
            loop.b = static_cast<Address>(kind);
    }

    // Ends the expression, and begins the next.
    Expression finish(Address result) {
        if (here() == m_entry)
            return {0, result};
        emit(Op::stop, 0, 0);
        const Expression expression{m_entry, result};
        m_entry = here();
        return expression;
    }

    void discard() { m_code.instructions.resize(m_entry); }

private:
    Code& m_code;
    std::uint32_t m_entry;
    std::uint32_t m_used;
    std::uint32_t m_mostUsed = 0;
};

} // namespace nerve::expr
