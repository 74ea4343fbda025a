// Reasoners. Unless it allocates, a reasoner's state is the running choice + 1.
#include "core/runtime/families.h"
#include "core/runtime/thought.h"
#include "core/runtime/tree/commitments.h"
#include "core/runtime/utility/allocation.h"
#include "core/runtime/utility/options.h"

namespace nerve::runtime {
namespace {

enum ReasonerSetting { selectSetting, withinSetting, budgetSetting, compensateSetting, everySetting, triggerSetting };
enum Selection : std::uint32_t { highest, first, weighted, allocation };

bool thinksOnEveryTick(const Thought& thought, const Node& node) {
    return !thought.setting(node, everySetting).given && !thought.setting(node, triggerSetting).given;
}

bool isTimeToThink(Thought& thought, const Node& node) {
    if (thought.state(node) == 0 || thinksOnEveryTick(thought, node) || thought.evaluate(node, triggerSetting).isTrue())
        return true;
    const double every = thought.number(node, everySetting);
    if (!(every >= 2 && every < 1e15))
        return every < 2;
    // Entities may well be multiples of 8, so they are scrambled to spread the agents over the ticks.
    const std::uint64_t offset = scramble(thought.agent.entity()) >> 16U;
    return (thought.cells[tickCountCell].bits + offset) % static_cast<std::uint64_t>(every) == 0;
}

template <class Visit>
void forEachOptionOf(Thought& thought, const Node& node, Visit visit) {
    const bool compensate = thought.setting(node, compensateSetting).index != 0;
    for (std::uint32_t i = 0; i < node.childCount; ++i)
        forEachOption(thought, thought.child(node, i), compensate, visit);
}

Option selectBest(Thought& thought, const Node& node, bool byUtility) {
    Option best;
    forEachOptionOf(thought, node, [&](const Option& option) {
        if (byUtility ? option.beats(best) : !best.choice || option.priority > best.priority)
            best = option;
    });
    return best;
}

// A draw on every tick would never settle, so then the running option stays for as long as it could be drawn.
Option selectAtRandom(Thought& thought, const Node& node) {
    const double fraction = thought.number(node, withinSetting);
    const double least = fraction > 0 ? std::min(fraction, 1.0) * selectBest(thought, node, true).utility : 0;
    Draw draw;
    Option running;
    forEachOptionOf(thought, node, [&](const Option& option) {
        if (option.utility < least)
            return;
        draw.offer(thought, option);
        running = isRunning(thought, option) ? option : running;
    });
    return running.choice && running.priority == draw.drawn.priority && thinksOnEveryTick(thought, node) ? running
                                                                                                         : draw.drawn;
}

// Running while any runs; then a success if any that ended at this tick was one.
Result combine(Result so, Result next) {
    return so == Result::running || next == Result::running ? Result::running : next == Result::success ? next : so;
}

// One that cannot be interrupted goes on even if its row is gone.
Result tickRunningChoices(Thought& thought, const Node& node) {
    Result result = Result::failure;
    for (std::uint32_t i = 0; i < node.childCount; ++i)
        if (const Node& choice = thought.child(node, i);
            thought.state(choice) != 0 && (isHeld(thought, choice) || resumeChoice(thought, choice)))
            result = combine(result, thought.tick(choice));
    return result;
}

Result tickAllocation(Thought& thought, const Node& node) {
    if (!isTimeToThink(thought, node))
        return thought.finish(node, tickRunningChoices(thought, node));

    // The best row of each choice of the highest priority.
    std::array<Option, maxAllocatedChoices> options;
    std::array<Bid, maxAllocatedChoices> bids{};
    std::size_t count = 0;
    forEachOptionOf(thought, node, [&](const Option& option) {
        const double cost = thought.number(*option.choice, costSetting);
        if (std::isnan(cost) || (count > 0 && option.priority < options[0].priority))
            return;
        if (count > 0 && option.priority > options[0].priority)
            count = 0;
        const bool sameChoice = count > 0 && options[count - 1].choice == option.choice;
        if (sameChoice && !option.beats(options[count - 1]))
            return;
        count += sameChoice ? 0 : 1;
        options[count - 1] = option;
        bids[count - 1] = {option.utility, std::max(0.0, cost)};
    });
    const std::uint32_t taken = allocate({bids.data(), count}, thought.number(node, budgetSetting));
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < count; ++i)
        if ((taken >> i & 1U) != 0 && isRunning(thought, options[i]))
            kept |= 1U << (options[i].choice - &thought.child(node, 0));
    for (std::uint32_t i = 0; i < node.childCount; ++i)
        if (const Node& choice = thought.child(node, i);
            (kept >> i & 1U) == 0 && thought.state(choice) != 0 && resumeChoice(thought, choice))
            thought.abort(choice);
    Result result = Result::failure;
    for (std::size_t i = 0; i < count; ++i)
        if ((taken >> i & 1U) != 0)
            result = combine(result, runOption(thought, options[i]));
    return thought.finish(node, result);
}

Result tickReasoner(Thought& thought, const Node& node) {
    const std::uint32_t selection = thought.setting(node, selectSetting).index;
    if (selection == allocation)
        return tickAllocation(thought, node);
    const std::uint32_t state = thought.state(node);
    const Node* const running = state == 0 ? nullptr : &thought.child(node, state - 1);
    if (running && !isTimeToThink(thought, node) && resumeChoice(thought, *running))
        return thought.finish(node, thought.tick(*running), state);

    const Option best =
        selection == weighted ? selectAtRandom(thought, node) : selectBest(thought, node, selection == highest);
    if (running && running != best.choice && resumeChoice(thought, *running))
        thought.abort(*running);
    if (!best.choice)
        return thought.finish(node, Result::failure);
    return thought.finish(node, runOption(thought, best), thought.indexOf(*best.choice) - node.firstChild + 1);
}

void prepareReasoner(Brain& brain, Node& node) {
    if (brain.settings[node.firstSetting + selectSetting].index == allocation)
        brain.sourceOf(node).running = Running::plain;
}

void rebindChoice(Thought& thought, const Node& choice) {
    if (const RowsSetting* rows = rowsOf(thought, choice))
        bindRow(thought, *rows, thought.memory(choice, choiceKey));
}

} // namespace

Family reasoners() {
    static constexpr NamedBehaviour family[] = {
        {"reasoner",
         {.tick = tickReasoner,
          .memory = chooserMemory,
          .prepare = prepareReasoner,
          .running = Running::child,
          .holdOn = [](Thought& thought, const Node& node) { tickRunningChoices(thought, node); }}},
        {"choice",
         {.tick = tickChoice,
          .abort = endChoice,
          .memory = choiceMemory,
          .prepare = prepareChoice,
          .rebind = rebindChoice}},
    };
    return family;
}

} // namespace nerve::runtime
