#include "core/runtime/utility/options.h"

#include "core/expr/columns/column_machine.h"
#include "core/expr/math.h"

#include <limits>

namespace nerve::runtime {
namespace {

using expr::Cell;
using expr::numberCell;

// The settings of the consideration that may give several parts.
constexpr Part partsInOrder[] = {Part::base, Part::multiplier, Part::priority};

// Of RowsSetting::inputs.
enum InputColumn : std::uint32_t { filterColumn, labelColumn, firstInputColumn };

class Appraisals {
public:
    explicit Appraisals(double compensation) : m_compensation(compensation) {}

    // False for a veto.
    bool add(Part part, double value) {
        if (part == Part::multiplier) {
            m_product *= m_compensation != 0 && value <= 1 ? value + (1 - value) * m_compensation * value : value;
            return value > 0;
        }
        if (part != Part::priority) {
            m_hasBase = m_hasBase || part == Part::base;
            m_bases += std::isnan(value) ? 0 : value;
        } else if (value > m_priority) {
            m_priority = value;
        }
        return true;
    }

    double utility() const { return (m_hasBase ? m_bases : 1 + m_bases) * m_product; }
    double priority() const { return m_priority == noPriority ? 0 : m_priority; }

private:
    static constexpr double noPriority = -std::numeric_limits<double>::infinity();

    double m_compensation;
    double m_bases = 0;
    double m_product = 1;
    double m_priority = noPriority;
    bool m_hasBase = false;
};

double weigh(Part part, double value, double weight) {
    if (part == Part::multiplier)
        return weight == 0 ? 1 : value > 0 ? math::pow(value, weight) : value;
    return part == Part::priority ? value : value * weight;
}

// For a consideration that is traced, weighted or gives several parts.
[[gnu::noinline]] bool appraiseInFull(Thought& thought, const Node& consideration, const Option& option,
                                      Appraisals& appraisals) {
    const double weight = consideration.weight == 0
                              ? 1
                              : thought.evaluate(thought.brain.settings[consideration.weight].expression).number();
    TraceEvent event{TraceEvent::Kind::appraised, thought.indexOf(consideration)};
    bool passes = true;
    for (std::uint32_t i = 0; i < std::size(partsInOrder); ++i) {
        const Part part = i == 0 && consideration.part == Part::bonus ? Part::bonus : partsInOrder[i];
        const bool several = consideration.part == Part::several;
        if (several ? !thought.setting(consideration, i).given : consideration.part != part)
            continue;
        const double value = weigh(
            part, several ? thought.number(consideration, i) : consideration.appraise(thought, consideration, option),
            weight);
        event.numbers[i] = numberCell(value);
        passes = appraisals.add(part, value) && passes;
    }
    if (thought.traced)
        thought.host.trace(thought.agent, event);
    return passes;
}

inline double appraiseQuickly(Thought& thought, const Appraiser& appraiser, std::uint32_t index, const Option& option,
                              double input) {
    if (appraiser.form == Appraiser::linear)
        return respondLinearly(appraiser.numbers, input);
    if (appraiser.form == Appraiser::square)
        return respondSquarely(appraiser.numbers, input);
    if (appraiser.form == Appraiser::input)
        return input;
    if (appraiser.form == Appraiser::range)
        return appraiser
            .levels[std::isnan(input) + (input < appraiser.numbers.low) + (input > appraiser.numbers.high) == 0];
    if (appraiser.form == Appraiser::curve)
        return respond(appraiser.shape, appraiser.numbers, input);
    const Node& consideration = thought.child(*option.choice, index);
    return consideration.appraise(thought, consideration, option);
}

// `inputOf(appraiser, index)` gives the value of its source.
template <class InputOf>
void scoreWith(Thought& thought, Option& option, bool compensate, InputOf inputOf) {
    const Node& choice = *option.choice;
    Appraisals appraisals(compensate && choice.multipliers > 0 ? 1 - 1.0 / choice.multipliers : 0);
    const Appraiser* appraiser = thought.brain.appraisers.data() + choice.prepared;
    for (std::uint32_t i = 0, count = choice.childCount - 1; i < count; ++i, ++appraiser) {
        bool passes = true;
        if (appraiser->form == Appraiser::full || thought.traced) {
            // Through a copy, so that the usual way keeps its sums in registers.
            Appraisals copy = appraisals;
            passes = appraiseInFull(thought, thought.child(choice, i), option, copy);
            appraisals = copy;
        } else {
            passes = appraisals.add(appraiser->part,
                                    appraiseQuickly(thought, *appraiser, i, option, inputOf(*appraiser, i)));
        }
        if (!passes) {
            option.vetoed = true;
            return;
        }
    }
    const NodeSetting& weight = thought.setting(choice, choiceWeightSetting);
    const double utility = weight.given
                               ? appraisals.utility() * std::max(thought.evaluate(weight.expression).number(), 0.0)
                               : appraisals.utility();
    option.utility = numberCell(utility).exists() ? utility : 0;
    option.priority = appraisals.priority();
}

} // namespace

void score(Thought& thought, Option& option, bool compensate) {
    scoreWith(thought, option, compensate,
              [&](const Appraiser& appraiser, std::uint32_t) { return thought.evaluate(appraiser.source).number(); });
}

void scoreByColumns(Thought& thought, const Node& choice, bool compensate, void* taker,
                    void (*offer)(void* taker, const Option& option)) {
    const RowsSetting& each = *rowsOf(thought, choice);
    const Cell table = thought.evaluate(each.rows.table);
    const TablePlace place{expr::indexOf(static_cast<expr::Address>(table.bits)), each.rows.stride};
    expr::ColumnMachine machine(thought.machine);
    const auto result = [&](std::uint32_t column, std::uint32_t lane) {
        return machine.at(each.inputs->results[column].at, lane);
    };
    for (std::uint32_t first = 0, count = thought.machine.rowCount(table); first < count; first += expr::laneCount) {
        const expr::RowBatch rows(place.row(first), place.stride, count - first);
        machine.run(*each.inputs, rows);
        for (std::uint32_t lanes = machine.lanesWhere(each.inputs->results[filterColumn].at, rows); lanes != 0;
             lanes &= lanes - 1) {
            const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes));
            thought.cells[each.cell] = {address(expr::Space::agent, rows.cells[lane])};
            Option option{&choice, first + lane, each.overProps ? result(labelColumn, lane) : Cell{first + lane}};
            scoreWith(thought, option, compensate, [&](const Appraiser&, std::uint32_t index) {
                return result(firstInputColumn + index, lane).number();
            });
            if (option.utility > 0)
                offer(taker, option);
        }
    }
}

void traceOption(Thought& thought, TraceEvent::Kind kind, const Option& option) {
    TraceEvent event{kind, thought.indexOf(*option.choice)};
    event.numbers = {numberCell(option.utility), expr::boolCell(option.vetoed), numberCell(option.priority)};
    event.reasoner = option.choice->parent;
    event.row = option.row;
    if (const RowsSetting* each = rowsOf(thought, *option.choice);
        each && each->rows.labelType.kind != expr::Type::invalid) {
        event.label = thought.evaluate(each->rows.label);
        event.labelType = each->rows.labelType;
    }
    thought.host.trace(thought.agent, event);
}

Result runOption(Thought& thought, const Option& option) {
    const Node& choice = *option.choice;
    if (thought.state(choice) != 0 && !isRunning(thought, option) && resumeChoice(thought, choice))
        thought.abort(choice);
    thought.memory(choice, choiceKey) = option.key;
    if (const RowsSetting* rows = rowsOf(thought, choice))
        bindRow(thought, *rows, option.key);
    if (thought.traced) [[unlikely]]
        traceOption(thought, TraceEvent::Kind::chosen, option);
    return thought.tick(choice);
}

bool resumeChoice(Thought& thought, const Node& choice) {
    const RowsSetting* rows = rowsOf(thought, choice);
    if (!rows || bindRow(thought, *rows, thought.memory(choice, choiceKey)) != nowhere)
        return true;
    thought.abort(choice);
    return false;
}

Result tickChoice(Thought& thought, const Node& choice) {
    const Result result = thought.finish(choice, thought.tick(thought.child(choice, choice.childCount - 1)));
    if (result == Result::success)
        thought.memory(choice, choiceSucceededAtTick) = thought.cells[tickCountCell];
    if (result == Result::success || result == Result::failure)
        endChoice(thought, choice);
    return result;
}

void endChoice(Thought& thought, const Node& choice) {
    const Node& chooser = thought.parent(choice);
    const bool again = thought.memory(chooser, lastEndedChoice) == Cell{choice.state};
    thought.memory(choice, choiceEndedAt) = numberCell(thought.now());
    thought.memory(chooser, endings) = numberCell(countIn(thought.memory(chooser, endings)) + 1);
    thought.memory(chooser, endingsInARow) =
        numberCell(again ? countIn(thought.memory(chooser, endingsInARow)) + 1 : 1);
    thought.memory(chooser, lastEndedChoice) = {choice.state};
}

void prepareChoice(Brain& brain, Node& choice) {
    choice.prepared = static_cast<std::uint32_t>(brain.appraisers.size());
    for (std::uint32_t i = 0; i + 1 < choice.childCount; ++i) {
        const Node& each = brain.nodes[choice.firstChild + i];
        if (each.part == Part::multiplier ||
            (each.part == Part::several && brain.settings[each.firstSetting + 1].given))
            ++choice.multipliers;
        brain.appraisers.push_back(appraiserOf(brain, each));
    }
    if (const NodeSetting& setting = brain.settings[choice.firstSetting + eachSetting]; setting.given) {
        RowsSetting& each = brain.rows[setting.index];
        std::vector<expr::Column> columns{{each.rows.filter}, {each.rows.label}};
        for (const Appraiser& appraiser : std::span(brain.appraisers).subspan(choice.prepared))
            columns.push_back({appraiser.source});
        each.inputs = expr::compileColumns(brain.code, address(expr::Space::agent, each.cell), columns);
    }
}

} // namespace nerve::runtime
