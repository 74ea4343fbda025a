// Turns lane values into steps on registers.
#include "core/expr/columns/lane_values.h"

#include <algorithm>

namespace nerve::expr {
namespace {

using LaneId = LaneValues::Id;
using LaneResults = std::span<const std::pair<std::uint32_t, LaneId>>;

bool isLoaded(const LaneValues::Value& value) {
    return value.op >= LaneOp::constant && value.op != LaneOp::reserved;
}

// What is loaded comes first.
std::vector<LaneId> neededInOrder(const LaneValues& values, LaneResults results) {
    std::vector<bool> isNeeded(values.size());
    std::vector<LaneId> open;
    for (const auto& result : results)
        open.push_back(result.second);
    while (!open.empty()) {
        const LaneId id = open.back();
        open.pop_back();
        if (id == LaneValues::none || isNeeded[id])
            continue;
        isNeeded[id] = true;
        open.insert(open.end(), values[id].operands.begin(), values[id].operands.end());
        open.push_back(values[id].next);
    }
    std::vector<LaneId> order;
    for (const bool loads : {true, false})
        for (const LaneId id : values.order())
            if (isNeeded[id] && id != LaneValues::row && isLoaded(values[id]) == loads)
                order.push_back(id);
    return order;
}

// By place in the order: the values that are not needed after it. What a loop reads from outside lasts to its end.
std::vector<std::vector<LaneId>> lastUses(const LaneValues& values, const std::vector<LaneId>& order,
                                          LaneResults results) {
    std::vector<std::size_t> made(values.size());
    std::vector<std::size_t> last(values.size());
    for (std::size_t at = 0; at < order.size(); ++at) {
        const LaneValues::Value& value = values[order[at]];
        made[order[at]] = at;
        const std::size_t top = value.op == LaneOp::nextRow ? made[value.into] + 1 : at;
        for (std::size_t user = top; user <= at; ++user)
            for (const LaneId id : values[order[user]].operands)
                if (id != LaneValues::none && made[id] < top)
                    last[id] = at;
    }
    for (const auto& result : results)
        last[result.second] = order.size();
    std::vector<std::vector<LaneId>> ending(order.size() + 1);
    for (const LaneId id : order)
        if (values[id].into == LaneValues::none)
            ending[last[id]].push_back(id);
    return ending;
}

} // namespace

std::optional<ColumnCode> schedule(const LaneValues& values, LaneResults results) {
    const std::vector<LaneId> order = neededInOrder(values, results);
    const std::vector<std::vector<LaneId>> ending = lastUses(values, order, results);
    std::vector<Register> registers(values.size(), rowRegister);
    const auto registerOf = [&](LaneId id) { return id == LaneValues::none ? rowRegister : registers[id]; };
    std::vector<Register> spare;
    for (std::uint32_t i = registerCount - 1; i > rowRegister; --i)
        spare.push_back(static_cast<Register>(i * laneCount));

    ColumnCode code;
    std::vector<std::uint32_t> loops;
    for (std::size_t at = 0; at < order.size(); ++at) {
        const LaneValues::Value& value = values[order[at]];
        if (spare.empty())
            return std::nullopt;
        const Register to = registers[order[at]] =
            value.into == LaneValues::none ? spare.back() : registers[value.into];
        if (value.into == LaneValues::none)
            spare.pop_back();
        for (const LaneId id : ending[at])
            spare.push_back(registers[id]);

        const auto number = static_cast<std::uint32_t>(value.number);
        const auto here = static_cast<std::uint32_t>(code.steps.size());
        if (value.op == LaneOp::constant)
            code.constants.push_back({{value.number}, to});
        else if (value.op == LaneOp::shared)
            code.shared.push_back({LaneValues::expressionOf(value), to});
        else if (value.op == LaneOp::ownField)
            code.fields.push_back({number, to});
        else if (value.op != LaneOp::reserved)
            code.steps.push_back({value.op, to, registerOf(value.operands[0]), registerOf(value.operands[1]),
                                  registerOf(value.operands[2]), static_cast<std::uint16_t>(number), number});
        if (value.op == LaneOp::firstRow) {
            loops.push_back(here);
        } else if (value.op == LaneOp::nextRow) {
            code.steps[here].number = loops.back() + 1;
            code.steps[loops.back()].number = here + 1;
            loops.pop_back();
        }
    }
    code.steps.emplace_back();
    for (const auto& [cell, id] : results)
        code.results.push_back({cell, registers[id]});
    return code;
}

} // namespace nerve::expr
