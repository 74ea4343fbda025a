// Each step is a loop of fixed length without branches, which compilers turn into vector instructions.
#include "core/expr/columns/column_machine.h"

#include "core/expr/math.h"

#include <cmath>
#include <utility>

// GCC for Windows does not align the stack for AVX. AVX-512 is left out, as it slows the whole core of some processors.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define NERVE_HAS_AVX2_COLUMNS
#endif

namespace nerve::expr {
namespace {

using Bits = std::uint64_t;

inline double numberIn(Bits bits) {
    return std::bit_cast<double>(bits);
}

inline Bits maskOf(bool test) {
    return test ? absent.bits : 0;
}

// The same for a comparison of numbers. With SSE2, GCC makes vector instructions only of a choice between numbers.
inline Bits maskOfNumbers(bool test) {
    return std::bit_cast<Bits>(test ? absent.number() : 0.0);
}

inline Bits finiteOrAbsent(double number) {
    return std::bit_cast<Bits>(number) | maskOfNumbers(std::isnan(number * 0));
}

inline bool isEmpty(const Bits* mask) {
    Bits any = 0;
    for (std::size_t i = 0; i < laneCount; ++i)
        any |= mask[i];
    return any == 0;
}

// The result may go where an operand is, as no lane reads another. Only GCC can be told so, and only it copies badly.
template <class Make>
inline void fill(Bits* to, Make make) {
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC ivdep
#pragma GCC unroll 4
    for (std::size_t i = 0; i < laneCount; ++i)
        to[i] = make(i);
#else
    Bits made[laneCount];
    for (std::size_t i = 0; i < laneCount; ++i)
        made[i] = make(i);
    std::copy_n(made, laneCount, to);
#endif
}

inline void spread(Bits* to, Cell value) {
    fill(to, [&](std::size_t) { return value.bits; });
}

// All at once, so that it is stored whole: a vector load would have to wait for narrower stores.
template <class Get>
inline void gather(Bits* to, Get get) {
    [&]<std::size_t... lane>(std::index_sequence<lane...>) {
        const Bits all[] = {get(lane)...};
        ((to[lane] = all[lane]), ...);
    }
    (std::make_index_sequence<laneCount>());
}

// Of the rows that the lanes point to. A lane that points nowhere reads the agent's first cell, and drops it.
inline void fetch(Bits* to, const Cell* agent, const Bits* rows, Bits cell) {
    Bits indices[laneCount];
    fill(indices, [&](std::size_t i) { return (rows[i] / 8 + cell) & maskOf(rows[i] != absent.bits); });
    gather(to, [&](std::size_t i) { return agent[indices[i]].bits; });
    fill(to, [&](std::size_t i) { return to[i] | maskOf(rows[i] == absent.bits); });
}

// For what has no vector instruction, and is too dear to work out for lanes without a row.
[[gnu::noinline]] void runOneByOne(const LaneStep& now, std::uint32_t rows, const Machine& machine, Bits* registers) {
    Bits* const to = registers + now.to;
    for (std::size_t i = 0; i < rows; ++i) {
        const Cell a{registers[now.a + i]};
        const Cell b{registers[now.b + i]};
        to[i] = (now.op == LaneOp::findProp    ? machine.findProp(b, now.number, a)
                 : now.op == LaneOp::function  ? numberCell(numberFunctions()[now.number].apply(a.number()))
                 : now.op == LaneOp::remainder ? numberCell(math::wrap(a.number(), b.number()))
                 : now.op == LaneOp::power     ? numberCell(math::pow(a.number(), b.number()))
                                               : numberCell(math::atan2(a.number(), b.number())))
                    .bits;
    }
    std::fill(to + rows, to + laneCount, to[0]);
}

inline void runSteps(const ColumnCode& code, const RowBatch& rows, const Machine& machine, const Cell* shared,
                     Bits* registers) {
    const Cell* const agent = &machine.at(address(Space::agent, 0));
    const auto own = [&](std::size_t i) -> Bits { return rows.cells[i < rows.count ? i : 0]; };
    const Bits cells[] = {own(0), own(1), own(2), own(3), own(4), own(5), own(6), own(7)};
    gather(registers + rowRegister, [&](std::size_t i) { return cells[i] * 8 + address(Space::agent, 0); });
    for (const auto& [value, at] : code.constants)
        spread(registers + at, value);
    for (const auto& [expression, at] : code.shared)
        spread(registers + at, expression.entry == 0 ? machine.at(expression.result) : *shared++);
    for (const auto& [cell, at] : code.fields)
        gather(registers + at, [&, field = agent + cell](std::size_t i) { return field[cells[i]].bits; });

    const LaneStep* const steps = code.steps.data();
    for (const LaneStep* next = steps;;) {
        const LaneStep& now = *next++;
        Bits* const to = registers + now.to;
        const Bits* const a = registers + now.a;
        const Bits* const b = registers + now.b;
        const auto x = [&](std::size_t i) { return numberIn(a[i]); };
        const auto y = [&](std::size_t i) { return numberIn(b[i]); };
        switch (now.op) {
        case LaneOp::move:
            fill(to, [&](std::size_t i) { return a[i]; });
            break;
        case LaneOp::add:
            fill(to, [&](std::size_t i) { return finiteOrAbsent(x(i) + y(i)); });
            break;
        case LaneOp::subtract:
            fill(to, [&](std::size_t i) { return finiteOrAbsent(x(i) - y(i)); });
            break;
        case LaneOp::multiply:
            fill(to, [&](std::size_t i) { return finiteOrAbsent(x(i) * y(i)); });
            break;
        case LaneOp::divide:
            fill(to, [&](std::size_t i) { return finiteOrAbsent(x(i) / y(i)); });
            break;
        case LaneOp::minimum:
            fill(to, [&](std::size_t i) {
                return std::bit_cast<Bits>(y(i) < x(i) ? y(i) : x(i)) | maskOfNumbers(std::isnan(y(i)));
            });
            break;
        case LaneOp::maximum:
            fill(to, [&](std::size_t i) {
                return std::bit_cast<Bits>(y(i) > x(i) ? y(i) : x(i)) | maskOfNumbers(std::isnan(y(i)));
            });
            break;
        case LaneOp::remainder:
        case LaneOp::power:
        case LaneOp::atan2:
        case LaneOp::function:
        case LaneOp::findProp:
            runOneByOne(now, rows.count, machine, registers);
            break;
        case LaneOp::unite:
            fill(to, [&](std::size_t i) { return a[i] | b[i]; });
            break;
        case LaneOp::exists:
            fill(to, [&](std::size_t i) { return maskOf(a[i] != absent.bits); });
            break;
        case LaneOp::less:
            fill(to, [&](std::size_t i) { return maskOfNumbers(x(i) < y(i)); });
            break;
        case LaneOp::lessOrEqual:
            fill(to, [&](std::size_t i) { return maskOfNumbers(x(i) <= y(i)); });
            break;
        case LaneOp::equal:
            fill(to, [&](std::size_t i) { return maskOfNumbers(x(i) == y(i)); });
            break;
        case LaneOp::identical:
            fill(to, [&](std::size_t i) { return maskOf(a[i] == b[i]) & maskOf(a[i] != absent.bits); });
            break;
        case LaneOp::contains:
            fill(to, [&](std::size_t i) { return maskOf((a[i] & b[i]) == b[i]) & maskOf(a[i] != absent.bits); });
            break;
        case LaneOp::select: {
            const Bits* const c = registers + now.c;
            fill(to, [&](std::size_t i) { return (a[i] & b[i]) | (~a[i] & c[i]); });
            break;
        }
        case LaneOp::orElse:
            fill(to, [&](std::size_t i) { return a[i] & (b[i] | maskOf(a[i] != absent.bits)); });
            break;
        case LaneOp::field:
            fetch(to, agent, a, now.number);
            break;
        case LaneOp::alikeField:
            spread(to, a[0] == absent.bits ? absent : agent[a[0] / 8 + now.number]);
            break;
        case LaneOp::locate:
            fill(to, [&, by = Bits{advance(0, now.number)}](std::size_t i) {
                return (a[i] + by) | maskOf(a[i] == absent.bits);
            });
            break;
        case LaneOp::firstRow: {
            // An absent count is -1.
            Bits* const left = registers + now.c;
            fetch(left, agent, a, 0);
            Bits goes[laneCount];
            fill(goes, [&](std::size_t i) { return maskOf(static_cast<std::int64_t>(left[i]) > 0); });
            fill(to, [&](std::size_t i) { return (a[i] + advance(0, 1)) | ~goes[i]; });
            fill(goes, [&](std::size_t i) { return goes[i] & b[i]; });
            if (isEmpty(goes))
                next = steps + now.number;
            break;
        }
        case LaneOp::nextRow: {
            Bits* const left = registers + now.c;
            Bits goes[laneCount];
            fill(left, [&](std::size_t i) { return left[i] - 1; });
            fill(goes, [&](std::size_t i) { return maskOf(static_cast<std::int64_t>(left[i]) > 0); });
            fill(to, [&, by = Bits{advance(0, now.stride)}](std::size_t i) { return (a[i] + by) | ~goes[i]; });
            if (!isEmpty(goes))
                next = steps + now.number;
            break;
        }
        default:
            return;
        }
    }
}

[[gnu::flatten]] void runCommonly(const ColumnCode& code, const RowBatch& rows, const Machine& machine,
                                  const Cell* shared, Bits* registers) {
    runSteps(code, rows, machine, shared, registers);
}

#ifdef NERVE_HAS_AVX2_COLUMNS
[[gnu::flatten, gnu::target("avx2")]] void runWithAvx2(const ColumnCode& code, const RowBatch& rows,
                                                       const Machine& machine, const Cell* shared, Bits* registers) {
    runSteps(code, rows, machine, shared, registers);
}
#endif

} // namespace

void ColumnMachine::run(const ColumnCode& code, const RowBatch& rows) {
    if (m_sharedOf != &code) {
        for (Cell* next = m_shared.data(); const auto& each : code.shared) {
            if (each.from.entry != 0) {
                *next++ = *m_machine.evaluate(each.from);
                m_sharedOf = &code;
            }
        }
    }
#ifdef NERVE_HAS_AVX2_COLUMNS
    if (m_instructions == Instructions::widest && __builtin_cpu_supports("avx2"))
        return runWithAvx2(code, rows, m_machine, m_shared.data(), m_registers.data());
#endif
    runCommonly(code, rows, m_machine, m_shared.data(), m_registers.data());
}

} // namespace nerve::expr
