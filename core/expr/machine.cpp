#include "core/expr/machine.h"

#include "core/expr/math.h"
#include "core/expr/plain_summaries.h"

#include <algorithm>
#include <cmath>

namespace nerve::expr {
namespace {

constexpr NumberFunction functions[] = {
    {"abs", [](double x) { return std::abs(x); }},
    {"sign", [](double x) { return x > 0   ? 1
                                   : x < 0 ? -1
                                           : x; }},
    {"floor", [](double x) { return std::floor(x); }},
    {"ceil", [](double x) { return std::ceil(x); }},
    {"round", [](double x) { return std::round(x); }},
    {"sqrt", [](double x) { return std::sqrt(x); }},
    {"exp", math::exp},
    {"log", math::log},
    {"sin", math::sin},
    {"cos", math::cos},
    {"harmonic", math::harmonic},
};

double dot(const Cell* a, const Cell* b) {
    return a[0].number() * b[0].number() + a[1].number() * b[1].number() + a[2].number() * b[2].number();
}

// A field is often fetched only for one of these, which then goes without a dispatch of its own.
inline bool isTestOf(const Instruction& test, const Instruction& fetch) {
    return test.a == fetch.to && (test.op == Op::equal || test.op == Op::isTrue || test.op == Op::exists);
}

inline bool jumps(const Machine& machine, const Instruction& test, Cell value) {
    return (test.op == Op::equal    ? value.number() == machine.at(test.b).number()
            : test.op == Op::isTrue ? value.isTrue()
                                    : value.exists()) == test.sense;
}

// Gives the instruction to go on with. Even a loop that is not plain mostly begins by testing fields of the row, and
// drops most rows by that, which is all done here.
const Instruction* nextRow(const Machine& machine, const Instruction* code, const Instruction& loop, Cell* scratch) {
    Cell* const cursor = scratch + indexOf(loop.a);
    const auto afterTests = [&](const Cell* row) {
        const Instruction* get = &loop + 1;
        for (; get->op == Op::field && get->a == loop.a && isTestOf(get[1], *get); get += 2) {
            scratch[indexOf(get->to)] = row[get->b];
            if (jumps(machine, get[1], row[get->b]))
                return code + get[1].to;
        }
        return get;
    };
    const std::uint64_t end = cursor[1].bits;
    const Address stride = advance(0, loop.stride);
    for (std::uint64_t row = cursor->bits + stride; row < end; row += stride) {
        if (const Instruction* next = afterTests(&machine.at(static_cast<Address>(row))); next != &loop) {
            *cursor = {row};
            return next;
        }
    }
    return code + loop.to;
}

} // namespace

std::span<const NumberFunction> numberFunctions() {
    return functions;
}

double distance(const Cell* from, const Cell* to, bool byTiles) {
    const double x = std::abs(from[0].number() - to[0].number());
    const double y = std::abs(from[1].number() - to[1].number());
    const double z = std::abs(from[2].number() - to[2].number());
    return byTiles ? std::max({x, y, z}) : std::sqrt(x * x + y * y + z * z);
}

Cell Machine::findProp(Cell table, std::uint32_t stride, Cell entity) const {
    const Cell* const cells = &at(static_cast<Address>(table.bits));
    for (std::uint32_t offset = 1, left = static_cast<std::uint32_t>(cells->bits); left > 0; --left, offset += stride)
        if (cells[offset] == entity)
            return {advance(static_cast<Address>(table.bits), offset)};
    return absent;
}

void Machine::run(std::uint32_t entry) {
    for (const Instruction* next = m_instructions + entry;;) {
        const Instruction& now = *next++;
        const Cell* const a = &at(now.a);
        const auto b = [&] { return &at(now.b); };
        const auto to = [&] { return &m_scratch[indexOf(now.to)]; };
        // As numberCell(), but the next instruction need not wait for the check.
        const auto put = [&](double number) {
            Cell* const cell = to();
            *cell = std::bit_cast<Cell>(number);
            if (!std::isfinite(number)) [[unlikely]]
                *cell = absent;
        };
        const auto test = [&](bool outcome) {
            if (outcome == now.sense)
                next = m_instructions + now.to;
        };
        switch (now.op) {
        case Op::stop:
            return;
        case Op::move:
            *to() = *a;
            break;
        case Op::add:
            put(a->number() + b()->number());
            break;
        case Op::subtract:
            put(a->number() - b()->number());
            break;
        case Op::multiply:
            put(a->number() * b()->number());
            break;
        case Op::divide:
            put(a->number() / b()->number());
            break;
        case Op::remainder:
            put(math::wrap(a->number(), b()->number()));
            break;
        case Op::power:
            put(math::pow(a->number(), b()->number()));
            break;
        case Op::minimum:
            *to() = !a->exists() || a->number() <= b()->number() ? *a : *b();
            break;
        case Op::maximum:
            *to() = !a->exists() || a->number() >= b()->number() ? *a : *b();
            break;
        case Op::atan2:
            put(math::atan2(a->number(), b()->number()));
            break;
        case Op::function:
            put(functions[now.b].apply(a->number()));
            break;
        case Op::addVectors:
        case Op::subtractVectors: {
            const double sign = now.op == Op::addVectors ? 1 : -1;
            storeVector(to(), a[0].number() + sign * b()[0].number(), a[1].number() + sign * b()[1].number(),
                        a[2].number() + sign * b()[2].number());
            break;
        }
        case Op::scaleVector: {
            const double by = b()->number();
            storeVector(to(), a[0].number() * by, a[1].number() * by, a[2].number() * by);
            break;
        }
        case Op::divideVector: {
            const double by = b()->number();
            storeVector(to(), a[0].number() / by, a[1].number() / by, a[2].number() / by);
            break;
        }
        case Op::makeVector:
            storeVector(to(), a[0].number(), a[1].number(), a[2].number());
            break;
        case Op::dot:
            put(dot(a, b()));
            break;
        case Op::length:
            put(std::sqrt(dot(a, a)));
            break;
        case Op::distance:
            *to() = a->exists() && b()->exists()
                        ? numberCell(distance(a, b(), at(address(Space::world, tileDistanceCell)).isTrue()))
                        : absent;
            break;
        case Op::unite:
            *to() = {a->bits | b()->bits};
            break;
        case Op::field: {
            const Cell value = *to() = a->exists() ? at(advance(static_cast<Address>(a->bits), now.b)) : absent;
            if (isTestOf(*next, now))
                next = jumps(*this, *next, value) ? m_instructions + next->to : next + 1;
            break;
        }
        case Op::locate:
            *to() = a->exists() ? Cell{advance(static_cast<Address>(a->bits), now.b)} : absent;
            break;
        case Op::findProp:
            *to() = findProp(*b(), now.stride, *a);
            break;
        case Op::firstRow: {
            const auto table = static_cast<Address>(a->bits);
            const std::uint32_t rows = rowCount(*a);
            const std::uint64_t first = a->exists() ? advance(table, 1) : 0;
            // One row early, as nextRow moves before it looks.
            to()[0] = {first - advance(0, now.stride)};
            to()[1] = {first + advance(0, rows * now.stride)};
            break;
        }
        case Op::query:
            m_queries->answer(now.b, a, to());
            break;
        case Op::jump:
            next = m_instructions + now.to;
            break;
        case Op::nextRow:
            if (static_cast<Plain>(now.b) == Plain::no) {
                next = nextRow(*this, m_instructions, now, m_scratch.data());
            } else {
                runPlainly(*this, &now, m_scratch.data());
                next = m_instructions + now.to;
            }
            break;
        case Op::isTrue:
            test(a->isTrue());
            break;
        case Op::exists:
            test(a->exists());
            break;
        case Op::less:
            test(a->number() < b()->number());
            break;
        case Op::lessOrEqual:
            test(a->number() <= b()->number());
            break;
        case Op::equal:
            test(a->number() == b()->number());
            break;
        case Op::identical:
            test(*a == *b() && a->exists());
            break;
        case Op::contains:
            test(a->exists() && b()->exists() && (a->bits & b()->bits) == b()->bits);
            break;
        }
    }
}

} // namespace nerve::expr
