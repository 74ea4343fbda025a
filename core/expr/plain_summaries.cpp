#include "core/expr/plain_summaries.h"

#include <algorithm>

namespace nerve::expr {
namespace {

// Up to 64 rows, as the cells of one field.
struct FieldOfRows {
    const Cell* first;
    std::size_t stride;
    std::size_t count;

    Cell operator[](std::size_t row) const { return first[row * stride]; }

    template <class Test>
    std::uint64_t where(Test test) const {
        std::uint64_t rows = 0;
        for (std::size_t row = count; row > 0; --row)
            rows = 2 * rows + (test((*this)[row - 1]) ? 1 : 0);
        return rows;
    }
};

// A bit for each row that the test does not drop. It finds the field in the cell `at`.
std::uint64_t rowsPassing(const Machine& machine, const Instruction& test, Address at, const FieldOfRows& field) {
    const bool isFirst = test.a == at;
    const double other = machine.at(isFirst ? test.b : test.a).number();
    const auto compare = [&](auto holds) {
        return isFirst ? field.where([&](Cell cell) { return holds(cell.number(), other); })
                       : field.where([&](Cell cell) { return holds(other, cell.number()); });
    };
    const std::uint64_t rows = test.op == Op::equal    ? compare(std::equal_to())
                               : test.op == Op::exists ? field.where([](Cell cell) { return cell.exists(); })
                               : test.op == Op::isTrue ? field.where([](Cell cell) { return cell.isTrue(); })
                               : test.op == Op::less   ? compare(std::less())
                                                       : compare(std::less_equal());
    return test.sense ? ~rows : rows;
}

} // namespace

bool arePlainTests(std::span<const Instruction> tests, std::uint32_t top, Address cursor) {
    const auto isOfLoop = [&](Address at) { return spaceOf(at) == Space::scratch && at >= cursor; };
    for (std::size_t i = 0; i < tests.size(); ++i) {
        const Instruction& get = tests[i];
        if (get.op == Op::isTrue && get.to == top && !isOfLoop(get.a))
            continue;
        if (get.op != Op::field || get.a != cursor || ++i == tests.size())
            return false;
        const Instruction& test = tests[i];
        if (test.op < Op::isTrue || test.op > Op::equal || test.to != top ||
            !(test.a == get.to ? !isOfLoop(test.b) : test.b == get.to && !isOfLoop(test.a)))
            return false;
    }
    return true;
}

void runPlainly(const Machine& machine, const Instruction* loop, Cell* scratch) {
    const auto kind = static_cast<Plain>(loop->b);
    const Address stride = advance(0, loop->stride);
    const Cell* const cursor = scratch + indexOf(loop->a);
    for (std::uint64_t first = cursor[0].bits + stride; first < cursor[1].bits; first += 64 * std::uint64_t{stride}) {
        const Cell* const cells = &machine.at(static_cast<Address>(first));
        FieldOfRows field{cells, loop->stride,
                          std::min<std::size_t>(64, static_cast<Address>(cursor[1].bits - first) / stride)};
        std::uint64_t rows = ~std::uint64_t{0} >> (64 - field.count);
        const Instruction* step = loop + 1;
        for (; step->op == Op::field || step->op == Op::isTrue; ++step) {
            if (step->op == Op::isTrue) {
                rows = machine.at(step->a).isTrue() == step->sense ? 0 : rows;
                continue;
            }
            field.first = cells + step->b;
            rows &= rowsPassing(machine, step[1], step->to, field);
            ++step;
        }

        // The last test was that the term exists.
        const auto result = [&](std::size_t after) -> Cell& { return scratch[indexOf(step[after].to)]; };
        if (kind == Plain::count || kind == Plain::mean) {
            Cell& count = result(kind == Plain::mean ? 1 : 0);
            count = numberCell(count.number() + std::popcount(rows));
        }
        if (kind == Plain::sum || kind == Plain::mean) {
            double total = result(0).number();
            for (; rows != 0; rows &= rows - 1)
                total += field[std::countr_zero(rows)].number();
            result(0) = numberCell(total);
        } else if (kind != Plain::count && rows != 0) {
            const double sign = kind == Plain::highest ? 1 : -1;
            int winner = std::countr_zero(rows);
            double most = sign * field[winner].number();
            while ((rows &= rows - 1) != 0) {
                const int row = std::countr_zero(rows);
                const double score = sign * field[row].number();
                winner += (row - winner) & -static_cast<int>(score > most);
                most = std::max(most, score);
            }
            if (most <= sign * result(1).number())
                continue;
            result(1) = field[winner];
            if (step[2].op == Op::move)
                result(2) = {first + std::uint64_t{stride} * static_cast<std::uint64_t>(winner)};
        }
    }
}

} // namespace nerve::expr
