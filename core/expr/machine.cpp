#include "core/expr/machine.h"

#include "core/expr/math.h"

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

// Has the sign of the divisor, so that `time % 4` and angles wrap as people expect.
double wrap(double x, double divisor) {
    const double rest = std::fmod(x, divisor);
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

Cell findProp(const Cell* table, Address tableAddress, std::uint32_t stride, Cell entity) {
    for (std::uint32_t offset = 1, left = static_cast<std::uint32_t>(table->bits); left > 0; --left, offset += stride)
        if (table[offset] == entity)
            return {advance(tableAddress, offset)};
    return absent;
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

void Machine::run(std::uint32_t entry) {
    for (const Instruction* next = m_instructions + entry;;) {
        const Instruction& now = *next++;
        const Cell* const a = &at(now.a);
        const auto b = [&] { return &at(now.b); };
        const auto to = [&] { return &m_scratch[indexOf(now.to)]; };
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
            *to() = numberCell(a->number() + b()->number());
            break;
        case Op::subtract:
            *to() = numberCell(a->number() - b()->number());
            break;
        case Op::multiply:
            *to() = numberCell(a->number() * b()->number());
            break;
        case Op::divide:
            *to() = numberCell(a->number() / b()->number());
            break;
        case Op::remainder:
            *to() = numberCell(wrap(a->number(), b()->number()));
            break;
        case Op::power:
            *to() = numberCell(math::pow(a->number(), b()->number()));
            break;
        case Op::minimum:
            *to() = !a->exists() || a->number() <= b()->number() ? *a : *b();
            break;
        case Op::maximum:
            *to() = !a->exists() || a->number() >= b()->number() ? *a : *b();
            break;
        case Op::atan2:
            *to() = numberCell(math::atan2(a->number(), b()->number()));
            break;
        case Op::function:
            *to() = numberCell(functions[now.b].apply(a->number()));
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
            *to() = numberCell(dot(a, b()));
            break;
        case Op::length:
            *to() = numberCell(std::sqrt(dot(a, a)));
            break;
        case Op::distance:
            *to() = a->exists() && b()->exists()
                        ? numberCell(distance(a, b(), at(address(Space::world, tileDistanceCell)).isTrue()))
                        : absent;
            break;
        case Op::unite:
            *to() = {a->bits | b()->bits};
            break;
        case Op::field:
            *to() = a->exists() ? at(advance(static_cast<Address>(a->bits), now.b)) : absent;
            break;
        case Op::locate:
            *to() = a->exists() ? Cell{advance(static_cast<Address>(a->bits), now.b)} : absent;
            break;
        case Op::findProp: {
            const auto table = static_cast<Address>(b()->bits);
            *to() = findProp(&at(table), table, now.stride, *a);
            break;
        }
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
            if ((m_scratch[indexOf(now.a)].bits += advance(0, now.stride)) >= a[1].bits)
                next = m_instructions + now.to;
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
