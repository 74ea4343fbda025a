// Follows every path through bytecode, with lane values in its scratch cells. Where paths meet, it selects by their
// tests.
#include "core/expr/columns/lane_values.h"
#include "core/expr/machine.h"

#include <algorithm>

namespace nerve::expr {
namespace {

// Far above any preset. They keep the cost of translating in proportion.
constexpr std::size_t mostLaneValues = 8192;
constexpr std::size_t mostInstructionsOfAColumn = 1024;

class Translator {
public:
    using Id = LaneValues::Id;

    Translator(const Code& code, Address row) : m_code(code), m_row(row) {}

    bool add(const Column& column) {
        const std::span<const Instruction> all = m_code.instructionsOf(column.expression);
        const auto has = [&](auto test) { return std::any_of(all.begin(), all.end(), test); };
        if (all.size() > mostInstructionsOfAColumn || has([](const Instruction& each) { return each.op == Op::query; }))
            return false;
        // A summary that ignores the row is quicker in bytecode, which drops most of its rows early.
        const bool isShared = has([](const Instruction& each) { return each.op == Op::firstRow; }) &&
                              !has([&](const Instruction& each) { return each.reads(m_row); });
        Path path;
        if (!isShared)
            path = follow(column.expression.entry, column.expression.entry + all.size(), {});
        for (std::uint32_t i = 0; i < column.width; ++i) {
            const Address at = advance(column.expression.result, i);
            m_results.emplace_back(column.cell + i,
                                   isShared ? m_values.shared({column.expression.entry, at}) : read(path, at));
        }
        if (column.cell != Column::notStored)
            m_stored.insert(m_results.end() - column.width, m_results.end());
        return !isTooLarge();
    }

    std::optional<ColumnCode> finish() const { return schedule(m_values, m_results); }

private:
    struct Path {
        std::vector<Id> tests; // the masks that all hold on it
        std::map<Address, Id> scratch;
        Id staysInLoop = LaneValues::yes;
    };
    using Vector = std::array<Id, 3>;

    bool isTooLarge() const { return m_values.size() > mostLaneValues; }

    Id read(const Path& path, Address at) {
        if (at == m_row)
            return LaneValues::row;
        if (spaceOf(at) == Space::scratch)
            return path.scratch.contains(at) ? path.scratch.find(at)->second : LaneValues::yes;
        return spaceOf(at) == Space::constants ? m_values.constant(m_code.constants[indexOf(at)])
                                               : m_values.shared({0, at});
    }

    Vector readVector(const Path& path, Address at) {
        return {read(path, at), read(path, advance(at, 1)), read(path, advance(at, 2))};
    }

    Id allOf(const std::vector<Id>& tests, std::size_t first) {
        Id mask = LaneValues::yes;
        for (; first < tests.size(); ++first)
            mask = m_values.both(mask, tests[first]);
        return mask;
    }

    // No lane is on both.
    Path join(Path one, const Path& other) {
        const auto fork = static_cast<std::size_t>(
            std::mismatch(one.tests.begin(), one.tests.end(), other.tests.begin(), other.tests.end()).first -
            one.tests.begin());
        const bool areOpposed = fork < std::min(one.tests.size(), other.tests.size()) &&
                                one.tests[fork] == m_values.negate(other.tests[fork]);
        const Id isOne = areOpposed ? one.tests[fork] : allOf(one.tests, fork);
        const Id rest = areOpposed ? allOf(one.tests, fork + 1) : LaneValues::yes;
        const Id either = m_values.select(isOne, rest, allOf(other.tests, areOpposed ? fork + 1 : fork));
        one.tests.resize(fork);
        if (either != LaneValues::yes)
            one.tests.push_back(either);
        // A cell that only one has written is not read again.
        std::erase_if(one.scratch, [&](const auto& cell) { return !other.scratch.contains(cell.first); });
        for (auto& [at, id] : one.scratch)
            id = m_values.select(isOne, id, other.scratch.find(at)->second);
        one.staysInLoop = m_values.select(isOne, one.staysInLoop, other.staysInLoop);
        return one;
    }

    // In the body of a loop, a jump backwards goes on with the next row, and one past the end leaves the loop.
    Path follow(std::size_t first, std::size_t end, Path start) {
        std::map<std::size_t, std::vector<Path>> waiting;
        const auto send = [&](std::size_t target, Path path) {
            if (target > end)
                path.staysInLoop = LaneValues::no;
            waiting[target < first ? end : std::min(target, end)].push_back(std::move(path));
        };
        for (send(first, std::move(start)); !isTooLarge();) {
            auto meeting = waiting.extract(waiting.begin());
            const std::size_t at = meeting.key();
            Path path = std::move(meeting.mapped().back());
            for (std::size_t i = meeting.mapped().size() - 1; i > 0 && !isTooLarge(); --i)
                path = join(std::move(meeting.mapped()[i - 1]), path);
            if (at == end)
                return path;
            const Instruction& now = m_code.instructions[at];
            if (now.op == Op::firstRow) {
                loop(at, path);
                send(m_code.instructions[at + 1].to, std::move(path));
            } else if (now.op < Op::jump) {
                compute(now, path);
                send(at + 1, std::move(path));
            } else {
                const Id jumps = now.op == Op::jump ? LaneValues::yes : test(now, path);
                for (const auto& [mask, target] :
                     {std::pair<Id, std::size_t>{jumps, now.to}, {m_values.negate(jumps), at + 1}}) {
                    Path branch = path;
                    if (mask != LaneValues::yes)
                        branch.tests.push_back(mask);
                    if (mask != LaneValues::no)
                        send(target, std::move(branch));
                }
            }
        }
        return {};
    }

    // At least the earlier columns that these steps read. Nothing else that was worked out can get into a summary.
    std::vector<Id> needsOf(std::span<const Instruction> steps) const {
        std::vector<Id> needs;
        for (const Instruction& each : steps)
            if (const auto stored = m_stored.find(each.b); each.op == Op::field && stored != m_stored.end())
                needs.push_back(stored->second);
        return needs;
    }

    // A loop is firstRow, nextRow, its body, and a jump back. What it adds up lies in cells before its cursor.
    void loop(std::size_t at, Path& path) {
        const Instruction& opening = m_code.instructions[at];
        const std::size_t end = m_code.instructions[at + 1].to - 1;
        const auto steps = std::span(m_code.instructions).subspan(at + 2, end - at - 2);
        const Id table = read(path, opening.a);
        const Id cursor = m_values.openLoop(table, allOf(path.tests, 0), opening.stride, needsOf(steps));
        std::map<Address, Id> carried;
        for (const Instruction& each : steps)
            if (each.op < Op::jump && each.to < opening.to && !carried.contains(each.to))
                path.scratch[each.to] = carried[each.to] = m_values.carry(read(path, each.to));
        const Id stays = m_values.carry(LaneValues::yes);
        Path body{{}, path.scratch};
        body.scratch[opening.to] = cursor;
        body = follow(at + 2, end, std::move(body));

        Id goes = m_values[table].isAlike ? LaneValues::yes : m_values.compute(LaneOp::exists, cursor);
        std::vector<std::pair<Id, Id>> successors;
        for (const auto& [cell, id] : carried)
            successors.emplace_back(id, read(body, cell));
        if (body.staysInLoop != LaneValues::yes) {
            goes = m_values.both(stays, goes);
            successors.emplace_back(stays, body.staysInLoop);
        }
        m_values.closeLoop(goes, successors);
    }

    // The lanes that jump.
    Id test(const Instruction& now, const Path& path) {
        const Id a = read(path, now.a);
        const Id holds = now.op == Op::isTrue   ? m_values.isTrue(a)
                         : now.op == Op::exists ? m_values.compute(LaneOp::exists, a)
                                                : m_values.compute(laneOpOf(now.op), a, read(path, now.b));
        return now.sense ? holds : m_values.negate(holds);
    }

    static LaneOp laneOpOf(Op op) {
        constexpr std::pair<Op, LaneOp> pairs[] = {
            {Op::add, LaneOp::add},
            {Op::addVectors, LaneOp::add},
            {Op::subtract, LaneOp::subtract},
            {Op::subtractVectors, LaneOp::subtract},
            {Op::multiply, LaneOp::multiply},
            {Op::scaleVector, LaneOp::multiply},
            {Op::divide, LaneOp::divide},
            {Op::divideVector, LaneOp::divide},
            {Op::remainder, LaneOp::remainder},
            {Op::power, LaneOp::power},
            {Op::minimum, LaneOp::minimum},
            {Op::maximum, LaneOp::maximum},
            {Op::atan2, LaneOp::atan2},
            {Op::unite, LaneOp::unite},
            {Op::findProp, LaneOp::findProp},
            {Op::less, LaneOp::less},
            {Op::lessOrEqual, LaneOp::lessOrEqual},
            {Op::equal, LaneOp::equal},
            {Op::identical, LaneOp::identical},
            {Op::contains, LaneOp::contains},
        };
        return std::find_if(std::begin(pairs), std::end(pairs), [&](auto pair) { return pair.first == op; })->second;
    }

    Vector combine(LaneOp op, Vector a, const Vector& b) {
        for (std::size_t i = 0; i < a.size(); ++i)
            a[i] = m_values.compute(op, a[i], b[i]);
        return a;
    }

    Id fold(LaneOp op, const Vector& parts) {
        return m_values.compute(op, m_values.compute(op, parts[0], parts[1]), parts[2]);
    }

    Id apply(std::string_view function, Id value) {
        const auto all = numberFunctions();
        const auto found = std::find_if(all.begin(), all.end(), [&](auto each) { return each.name == function; });
        return m_values.compute(LaneOp::function, value, LaneValues::none,
                                static_cast<std::uint32_t>(found - all.begin()));
    }

    Id lengthOf(const Vector& vector) {
        return apply("sqrt", fold(LaneOp::add, combine(LaneOp::multiply, vector, vector)));
    }

    Id distance(const Path& path, const Instruction& now) {
        const Vector gap = combine(LaneOp::subtract, readVector(path, now.a), readVector(path, now.b));
        const Id tiles = fold(LaneOp::maximum, {apply("abs", gap[0]), apply("abs", gap[1]), apply("abs", gap[2])});
        return m_values.select(m_values.isTrue(read(path, address(Space::world, tileDistanceCell))), tiles,
                               lengthOf(gap));
    }

    void storeWhole(Path& path, Address to, const Vector& parts) {
        Id isWhole = LaneValues::yes;
        for (const Id part : parts)
            isWhole = m_values.both(isWhole, m_values.compute(LaneOp::exists, part));
        for (std::uint32_t i = 0; i < parts.size(); ++i)
            path.scratch[advance(to, i)] = m_values.select(isWhole, parts[i], LaneValues::yes);
    }

    void compute(const Instruction& now, Path& path) {
        const Id a = read(path, now.a);
        const auto give = [&](Id value) { path.scratch[now.to] = value; };
        switch (now.op) {
        case Op::move:
            return give(a);
        case Op::function:
            return give(m_values.compute(LaneOp::function, a, LaneValues::none, now.b));
        case Op::addVectors:
        case Op::subtractVectors:
            return storeWhole(path, now.to,
                              combine(laneOpOf(now.op), readVector(path, now.a), readVector(path, now.b)));
        case Op::scaleVector:
        case Op::divideVector: {
            const Id by = read(path, now.b);
            return storeWhole(path, now.to, combine(laneOpOf(now.op), readVector(path, now.a), {by, by, by}));
        }
        case Op::makeVector:
            return storeWhole(path, now.to, readVector(path, now.a));
        case Op::dot:
            return give(fold(LaneOp::add, combine(LaneOp::multiply, readVector(path, now.a), readVector(path, now.b))));
        case Op::length:
            return give(lengthOf(readVector(path, now.a)));
        case Op::distance:
            return give(distance(path, now));
        case Op::field: {
            const auto stored = a == LaneValues::row ? m_stored.find(now.b) : m_stored.end();
            return give(stored == m_stored.end() ? m_values.field(a, now.b) : stored->second);
        }
        case Op::locate:
            return give(m_values.compute(LaneOp::locate, a, LaneValues::none, now.b));
        default:
            return give(m_values.compute(laneOpOf(now.op), a, read(path, now.b), now.stride));
        }
    }

    const Code& m_code;
    Address m_row;
    LaneValues m_values;
    std::map<std::uint32_t, Id> m_stored; // by cell of the row
    std::vector<std::pair<std::uint32_t, Id>> m_results;
};

} // namespace

std::optional<ColumnCode> compileColumns(const Code& code, Address row, std::span<const Column> columns) {
    Translator translator(code, row);
    for (const Column& column : columns)
        if (!translator.add(column))
            return std::nullopt;
    return translator.finish();
}

} // namespace nerve::expr
