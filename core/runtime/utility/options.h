// Scores choices, for reasoners and for the selectors that hold choices.
#pragma once

#include "core/runtime/rows.h"

namespace nerve::runtime {

// A choice's children are its considerations and, last, what it runs.
enum ChoiceSetting { eachSetting, choiceWeightSetting, costSetting };
enum ChoiceMemory { choiceKey, choiceEndedAt, choiceSucceededAtTick };
inline constexpr Memory choiceMemory[] = {
    {"key", Memory::integer}, {"ended_at"}, {"succeeded_at_tick", Memory::integer}};
// Of the parent of choices.
enum ChooserMemory { endings, lastEndedChoice, endingsInARow };
inline constexpr Memory chooserMemory[] = {
    {"endings", Memory::count}, {"last_ended", Memory::childState}, {"endings_in_a_row", Memory::count}};

// A choice, for one row if it is scored for each.
struct Option {
    const Node* choice = nullptr;
    std::uint32_t row = nowhere;
    expr::Cell key = expr::absent;
    double utility = 0;
    double priority = 0;
    bool vetoed = false;

    // By priority, then utility; any option beats none.
    bool beats(const Option& other) const {
        return !other.choice || priority > other.priority || (priority == other.priority && utility > other.utility);
    }
};

// The option's row must be bound.
void score(Thought& thought, Option& option, bool compensate);
// Binds and scores each row of a choice whose inputs can be had a column at a time, and offers those that are not
// dropped. The agent must not be traced.
void scoreByColumns(Thought& thought, const Node& choice, bool compensate, void* taker,
                    void (*offer)(void* taker, const Option& option));
void traceOption(Thought& thought, TraceEvent::Kind kind, const Option& option);

inline const RowsSetting* rowsOf(const Thought& thought, const Node& choice) {
    const NodeSetting& each = thought.setting(choice, eachSetting);
    return each.given ? &thought.brain.rows[each.index] : nullptr;
}

// Scores the choice, or each of its rows, and calls `visit(option)` for those that are not dropped.
template <class Visit>
void forEachOption(Thought& thought, const Node& choice, bool compensate, Visit visit) {
    const auto consider = [&](Option option) {
        score(thought, option, compensate);
        if (thought.traced) [[unlikely]]
            traceOption(thought, TraceEvent::Kind::scored, option);
        if (option.utility > 0)
            visit(option);
        return true;
    };
    const RowsSetting* const rows = rowsOf(thought, choice);
    if (rows && rows->inputs && !thought.traced)
        scoreByColumns(thought, choice, compensate, &visit,
                       [](void* taker, const Option& option) { (*static_cast<Visit*>(taker))(option); });
    else if (rows)
        bindEachRow(thought, *rows, [&](std::uint32_t row) {
            return consider({&choice, row, keyOf(thought, *rows, row)});
        });
    else
        consider({&choice});
}

// Draws one of the options of the highest priority, in proportion to utility, as they are offered.
class Draw {
public:
    void offer(Thought& thought, const Option& option) {
        if (drawn.choice && option.priority < drawn.priority)
            return;
        m_total = (drawn.choice && option.priority == drawn.priority ? m_total : 0) + option.utility;
        if (m_total == option.utility || thought.random() * m_total < option.utility)
            drawn = option;
    }

    Option drawn;

private:
    double m_total = 0;
};

inline bool isRunning(const Thought& thought, const Option& option) {
    return thought.state(*option.choice) != 0 && thought.memory(*option.choice, choiceKey) == option.key;
}

// Ticks the option that was just selected. If its choice runs for another row, that is aborted first.
Result runOption(Thought& thought, const Option& option);
// Binds the row of a running choice again. If that is gone, it aborts the choice and gives false.
bool resumeChoice(Thought& thought, const Node& choice);

Result tickChoice(Thought& thought, const Node& choice);
void endChoice(Thought& thought, const Node& choice);
// Lists its appraisers, and counts its multipliers, for compensation.
void prepareChoice(Brain& brain, Node& choice);
Appraiser appraiserOf(const Brain& brain, const Node& consideration);

} // namespace nerve::runtime
