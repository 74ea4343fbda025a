#include "core/runtime/utility/reasoner.h"

#include "core/runtime/thought.h"

#include <algorithm>
#include <limits>

namespace nerve::runtime {
namespace {

using expr::absent;
using expr::Cell;

enum ConsiderationSetting { baseSetting, multiplierSetting, prioritySetting, considerationSettings };

// A choice, for one row if it is scored for each.
struct Option {
    std::uint32_t choice = nowhere;
    std::uint32_t row = nowhere;
    Cell rowAddress = absent;
    double utility = 0;
    double priority = 0;
    bool vetoed = false;
};

const RowsSetting* rowsOf(const Thought& thought, const Node& choice) {
    const NodeSetting& each = thought.setting(choice, 0);
    return each.given ? &thought.brain.rows[each.index] : nullptr;
}

void score(Thought& thought, const Node& choice, Option& option) {
    double bases = 0;
    double product = 1;
    bool hasBase = false;
    double priority = -std::numeric_limits<double>::infinity();
    for (std::uint32_t i = 0; i + 1 < choice.childCount && !option.vetoed; ++i) {
        const Node& consideration = thought.child(choice, i);
        const NodeSetting* settings = &thought.setting(consideration, 0);
        std::array<Cell, considerationSettings> parts{absent, absent, absent};
        for (std::uint32_t part = 0; part < considerationSettings; ++part)
            if (settings[part].given)
                parts[part] = thought.evaluate(settings[part].expression);
        hasBase = hasBase || settings[baseSetting].given;
        if (parts[baseSetting].exists())
            bases += parts[baseSetting].number();
        if (parts[prioritySetting].exists())
            priority = std::max(priority, parts[prioritySetting].number());
        if (settings[multiplierSetting].given) {
            option.vetoed = !parts[multiplierSetting].isTrue();
            product *= parts[multiplierSetting].number();
        }
        if (thought.agent.traced) [[unlikely]]
            thought.host.trace(thought.agent, {TraceEvent::Kind::appraised, thought.indexOf(consideration), {}, parts});
    }
    const Cell utility = expr::numberCell((hasBase ? bases : 1) * product);
    option.utility = option.vetoed || !utility.exists() ? 0 : utility.number();
    option.priority = expr::numberCell(priority).exists() ? priority : 0;
}

void trace(Thought& thought, TraceEvent::Kind kind, const Node& reasoner, const Option& option) {
    const Node& choice = thought.child(reasoner, option.choice);
    TraceEvent event{kind, thought.indexOf(choice)};
    event.numbers = {expr::numberCell(option.utility), expr::boolCell(option.vetoed),
                     expr::numberCell(option.priority)};
    event.reasoner = thought.indexOf(reasoner);
    event.row = option.row;
    if (const RowsSetting* each = rowsOf(thought, choice); each && each->rows.labelType.kind != expr::Type::invalid) {
        event.label = thought.evaluate(each->rows.label);
        event.labelType = each->rows.labelType;
    }
    thought.host.trace(thought.agent, event);
}

void consider(Thought& thought, const Node& reasoner, Option option, Option& best) {
    score(thought, thought.child(reasoner, option.choice), option);
    if (thought.agent.traced) [[unlikely]]
        trace(thought, TraceEvent::Kind::scored, reasoner, option);
    if (option.utility > 0 && (best.choice == nowhere || option.priority > best.priority ||
                               (option.priority == best.priority && option.utility > best.utility)))
        best = option;
}

Option choose(Thought& thought, const Node& reasoner) {
    Option best;
    for (std::uint32_t i = 0; i < reasoner.childCount; ++i) {
        const RowsSetting* each = rowsOf(thought, thought.child(reasoner, i));
        if (!each) {
            consider(thought, reasoner, {i}, best);
            continue;
        }
        Cell& bound = thought.cells[each->cell];
        thought.forEachRow(
            each->rows, [&](expr::Address row) { bound = {row}; },
            [&](std::uint32_t row) {
                consider(thought, reasoner, {i, row, bound}, best);
            });
    }
    return best;
}

// Props change rows as others come and go, so they are told apart by their entity.
Cell bind(Thought& thought, const Node& choice, const Option& option) {
    const RowsSetting* each = rowsOf(thought, choice);
    if (!each)
        return absent;
    thought.cells[each->cell] = option.rowAddress;
    return each->overProps ? thought.evaluate(each->rows.label) : Cell{option.row};
}

} // namespace

Result tickReasoner(Thought& thought, const Node& node) {
    const Option best = choose(thought, node);
    const Cell target = best.choice == nowhere ? absent : bind(thought, thought.child(node, best.choice), best);
    const std::uint32_t state = thought.state(node);
    if (state != 0 && (state - 1 != best.choice || target != thought.cells[node.memory]))
        thought.abort(thought.child(node, state - 1));
    thought.cells[node.memory] = target;
    if (best.choice == nowhere)
        return thought.finish(node, Result::failure);
    if (thought.agent.traced) [[unlikely]]
        trace(thought, TraceEvent::Kind::chosen, node, best);
    return thought.finish(node, thought.tick(thought.child(node, best.choice)), best.choice + 1);
}

Result tickChoice(Thought& thought, const Node& node) {
    return thought.finish(node, thought.tick(thought.child(node, node.childCount - 1)));
}

} // namespace nerve::runtime
