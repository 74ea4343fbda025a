#include "core/expr/columns/lane_values.h"

#include <algorithm>

namespace nerve::expr {

using Id = LaneValues::Id;

void LaneValues::Loop::appendTo(std::vector<Id>& order) const {
    order.insert(order.end(), before.begin(), before.end());
    order.push_back(cursor);
    order.insert(order.end(), body.begin(), body.end());
    order.insert(order.end(), updates.begin(), updates.end());
    order.push_back(end);
}

LaneValues::LaneValues() {
    add({});
    constant(absent);
    constant({0});
}

std::vector<Id> LaneValues::order() const {
    std::vector<Id> all;
    for (std::size_t stage = 0; stage < m_stages.size(); ++stage) {
        all.insert(all.end(), m_stages[stage].begin(), m_stages[stage].end());
        if (stage < m_loops.size())
            m_loops[stage].appendTo(all);
    }
    return all;
}

Id LaneValues::add(const Value& value) {
    m_values.push_back(value);
    return static_cast<Id>(m_values.size() - 1);
}

Id LaneValues::make(LaneOp op, Id a, Id b, Id c, std::uint64_t number) {
    const auto pair = [](std::uint64_t high, std::uint64_t low) { return high << 32U | low; };
    const auto [known, isNew] = m_known.emplace(std::array{pair(std::uint64_t(op), a), pair(b, c), number}, none);
    if (!isNew)
        return known->second;
    Value value{op, {a, b, c}, number, 0, op != LaneOp::ownField};
    for (const Id operand : value.operands) {
        if (operand != none) {
            value.depth = std::max(value.depth, m_values[operand].depth);
            value.stage = std::max(value.stage, m_values[operand].stage);
            value.isCarried = value.isCarried || m_values[operand].isCarried;
            value.isAlike = value.isAlike && m_values[operand].isAlike;
        }
    }
    std::vector<Id>& block = value.depth == 0 ? m_stages[value.stage] : m_open[value.depth - 1].body;
    return known->second = block.emplace_back(add(value));
}

Id LaneValues::shared(Expression expression) {
    return make(LaneOp::shared, none, none, none, std::uint64_t{expression.entry} << 32U | expression.result);
}

Expression LaneValues::expressionOf(const Value& shared) {
    return {static_cast<std::uint32_t>(shared.number >> 32U), static_cast<Address>(shared.number)};
}

Id LaneValues::field(Id of, std::uint32_t cell) {
    return of == row ? make(LaneOp::ownField, none, none, none, cell)
                     : make(m_values[of].isAlike ? LaneOp::alikeField : LaneOp::field, of, none, none, cell);
}

// What presets leave behind where a project does not declare a name.
std::optional<Id> LaneValues::fold(LaneOp op, Id a, Id b) {
    if (!isConstant(a) || !isConstant(b))
        return std::nullopt;
    const Cell x{m_values[a].number};
    const Cell y{b == none ? 0 : m_values[b].number};
    switch (op) {
    case LaneOp::exists:
        return x.exists() ? yes : no;
    case LaneOp::less:
        return x.number() < y.number() ? yes : no;
    case LaneOp::subtract:
        return constant(numberCell(x.number() - y.number()));
    default:
        return std::nullopt;
    }
}

Id LaneValues::compute(LaneOp op, Id a, Id b, std::uint32_t number) {
    if (const std::optional<Id> known = fold(op, a, b))
        return *known;
    if (op == LaneOp::power && b == constant(numberCell(2)))
        return make(LaneOp::multiply, a, a, none);
    return make(op, a, b, none, number);
}

Id LaneValues::select(Id mask, Id then, Id otherwise) {
    if (mask == yes || then == otherwise)
        return then;
    if (mask == no)
        return otherwise;
    const Value test = m_values[mask];
    if (test.op == LaneOp::select && test.operands[1] == no && test.operands[2] == yes)
        return select(test.operands[0], otherwise, then);
    if (then == yes && otherwise == no)
        return mask;
    if (test.op == LaneOp::exists && test.operands[0] == then)
        return otherwise == yes ? then : make(LaneOp::orElse, then, otherwise, none);
    // Tests in a row make one mask, which the next value may share.
    if (const auto [inner, a, b] = m_values[then].operands; m_values[then].op == LaneOp::select && otherwise != no) {
        if (b == otherwise)
            return select(both(inner, mask), a, otherwise);
        if (a == otherwise)
            return select(select(inner, no, mask), b, otherwise);
    }
    return make(LaneOp::select, mask, then, otherwise);
}

// A bool that was made of masks turns back into them.
Id LaneValues::isTrue(Id value) {
    const auto [mask, then, otherwise] = m_values[value].operands;
    if (m_values[value].op == LaneOp::select && isConstant(then) && isConstant(otherwise))
        return select(mask, isTrue(then), isTrue(otherwise));
    return compute(LaneOp::less, no, value);
}

Id LaneValues::openLoop(Id table, Id mask, std::uint32_t stride, std::span<const Id> needs) {
    auto stage = static_cast<std::uint32_t>(m_loops.size());
    if (m_open.empty()) {
        std::uint32_t earliest = 0;
        for (const Id id : needs)
            earliest = std::max(earliest, m_values[id].stage);
        for (std::uint32_t i = earliest; i < m_loops.size(); ++i)
            if (const auto [rows, wanted, count] = m_values[m_loops[i].cursor].operands;
                rows == table && wanted == mask)
                return m_open.emplace_back(std::move(m_loops[i])).cursor;
        m_loops.emplace_back();
        m_stages.emplace_back();
    } else {
        stage = m_values[m_open[0].cursor].stage;
    }
    const Id count = add({});
    const Id cursor = add({.op = LaneOp::firstRow,
                           .operands = {table, mask, count},
                           .number = stride,
                           .depth = depth() + 1,
                           .isAlike = m_values[table].isAlike,
                           .stage = stage});
    const Id end = add({.op = LaneOp::nextRow, .operands = {cursor, none, count}, .number = stride, .into = cursor});
    m_open.push_back({cursor, end, {count}});
    return cursor;
}

Id LaneValues::carry(Id initial) {
    return m_open.back().before.emplace_back(
        add({.op = LaneOp::move, .operands = {initial, none, none}, .depth = depth(), .isCarried = true}));
}

void LaneValues::closeLoop(Id mask, std::span<const std::pair<Id, Id>> successors) {
    for (const auto& [carried, successor] : successors) {
        const Id next = select(mask, successor, carried);
        Value step = m_values[next].op == LaneOp::select ? Value{LaneOp::select, m_values[next].operands}
                                                         : Value{LaneOp::move, {next, none, none}};
        step.into = carried;
        step.next = m_open.back().end;
        const Id update = m_open.back().updates.emplace_back(add(step));
        m_values[carried].next = update;
    }
    // What was worked out from a carried value held for one row only.
    std::erase_if(m_known, [&](const auto& known) {
        return m_values[known.second].isCarried && m_values[known.second].depth == depth();
    });
    Loop loop = std::move(m_open.back());
    m_open.pop_back();
    const std::uint32_t stage = m_values[loop.cursor].stage;
    for (const auto& successor : successors) {
        Value& result = m_values[successor.first];
        result.depth = depth();
        result.stage = stage + 1;
        result.isCarried = false;
    }
    if (m_open.empty())
        m_loops[stage] = std::move(loop);
    else
        loop.appendTo(m_open.back().body);
}

} // namespace nerve::expr
