// The kinds of consideration. They keep no memory of their own, so they can come and go while a game runs.
#include "core/expr/math.h"
#include "core/runtime/families.h"
#include "core/runtime/thought.h"
#include "core/runtime/utility/options.h"

namespace nerve::runtime {
namespace {

// Those that can count as different parts have that setting first.
enum CurveSetting {
    curveInput = 1,
    curveLow,
    curveHigh,
    curveShape,
    curveSlope,
    curveExponent,
    curveXShift,
    curveYShift,
    curvePoints
};
enum RangeSetting { rangeInput = 1, rangeLow, rangeHigh, rangeInside, rangeOutside, rangeMargin };
enum BonusSetting { bonusAmount = 1, noisePeriod };

template <Part part>
void givesPart(Brain& /*brain*/, Node& node) {
    node.part = part;
}

void givesChosenPart(Brain& brain, Node& node) {
    node.part = static_cast<Part>(brain.settings[node.firstSetting].index);
}

void givesBonus(Brain& brain, Node& node) {
    node.part = brain.settings[node.firstSetting].index == 0 ? Part::bonus : Part::multiplier;
}

double asBonus(const Node& node, double bonus) {
    return node.part == Part::multiplier ? 1 + bonus : bonus;
}

double appraiseSetting(Thought& thought, const Node& node, const Option& /*option*/) {
    return thought.number(node, node.prepared);
}

void prepareWrittenOut(Brain& brain, Node& node) {
    const NodeSetting* given = &brain.settings[node.firstSetting];
    node.part = given[0].given + given[1].given + given[2].given != 1 ? Part::several
                : given[0].given                                      ? Part::base
                : given[1].given                                      ? Part::multiplier
                                                                      : Part::priority;
    node.prepared = given[0].given ? 0 : given[1].given ? 1 : 2;
}

template <class Read>
Curve readCurve(Read read) {
    return {read(curveLow),      read(curveHigh),   read(curveSlope),
            read(curveExponent), read(curveXShift), read(curveYShift)};
}

double appraiseCurve(Thought& thought, const Node& node, const Option& /*option*/) {
    const NodeSetting* settings = &thought.setting(node, 0);
    const Curve curve = readCurve([&](std::uint32_t index) { return thought.number(node, index); });
    return respond(static_cast<Shape>(settings[curveShape].index), curve, thought.number(node, curveInput),
                   std::span(thought.brain.points).subspan(settings[curvePoints].index, settings[curvePoints].count));
}

// An action that succeeds at once never runs, but is as much the current one at the next tick.
bool isCurrent(const Thought& thought, const Option& option) {
    const expr::Cell succeeded = thought.memory(*option.choice, choiceSucceededAtTick);
    return thought.memory(*option.choice, choiceKey) == option.key &&
           (thought.state(*option.choice) != 0 ||
            (succeeded.exists() && succeeded.bits + 1 == thought.cells[tickCountCell].bits));
}

double appraiseRange(Thought& thought, const Node& node, const Option& option) {
    const double margin =
        thought.setting(node, rangeMargin).given && isCurrent(thought, option) ? thought.number(node, rangeMargin) : 0;
    const double input = thought.number(node, rangeInput);
    const bool outside = std::isnan(input) || input < thought.number(node, rangeLow) - margin ||
                         input > thought.number(node, rangeHigh) + margin;
    return thought.number(node, outside ? rangeOutside : rangeInside);
}

double appraiseInertia(Thought& thought, const Node& node, const Option& option) {
    return asBonus(node, isCurrent(thought, option) ? thought.number(node, bonusAmount) : 0);
}

void prepareNoise(Brain& brain, Node& node) {
    givesBonus(brain, node);
    const NodeSource& source = brain.sourceOf(node);
    Hash salt;
    salt.addText(source.graph);
    salt.addText(source.id);
    node.prepared = static_cast<std::uint32_t>(salt.value());
}

double appraiseNoise(Thought& thought, const Node& node, const Option& option) {
    const double period = thought.number(node, noisePeriod);
    Hash draw;
    for (const std::uint64_t word :
         {thought.world[expr::seedCell].bits, thought.agent.entity(), std::uint64_t{node.prepared}, option.key.bits})
        draw.add(word);
    draw.addNumber(period > 0 ? std::floor(thought.now() / period)
                              : countIn(thought.memory(thought.parent(*option.choice), endings)));
    return asBonus(node, Random{draw.value()}.fraction() * thought.number(node, bonusAmount));
}

double appraiseCooldown(Thought& thought, const Node& node, const Option& option) {
    const double rested = thought.now() - thought.memory(*option.choice, choiceEndedAt).number();
    return thought.state(*option.choice) == 0 && rested < thought.number(node, 0) ? 0 : 1;
}

double appraiseDoOnce(Thought& thought, const Node& /*node*/, const Option& option) {
    return thought.memory(*option.choice, choiceSucceededAtTick).exists() ? 0 : 1;
}

double appraiseRepeatPenalty(Thought& thought, const Node& node, const Option& option) {
    const Node& chooser = thought.parent(*option.choice);
    const bool endedLast = thought.memory(chooser, lastEndedChoice) == expr::Cell{option.choice->state};
    // Capped, so that a choice without a rival is never worn down to a veto.
    constexpr double mostRepeats = 64;
    return endedLast ? math::pow(thought.number(node, 0),
                                 std::min(mostRepeats, countIn(thought.memory(chooser, endingsInARow))))
                     : 1;
}

double appraiseSuccessChance(Thought& thought, const Node& node, const Option& /*option*/) {
    const double chance = clampToUnit(thought.number(node, 0));
    const double gain = thought.number(node, 1);
    const double successCost = thought.number(node, 2);
    return chance * (gain - successCost) - (1 - chance) * thought.number(node, 3);
}

double appraiseTimeToReach(Thought& thought, const Node& node, const Option& /*option*/) {
    const double distance = thought.number(node, 0);
    if (distance <= 0)
        return 1;
    const double speed = thought.number(node, 1);
    const double patience = thought.number(node, 2);
    return speed > 0 ? patience / (patience + distance / speed) : 0;
}

} // namespace

Appraiser appraiserOf(const Brain& brain, const Node& node) {
    const NodeSetting* settings = &brain.settings[node.firstSetting];
    bool fixed = true;
    const auto constant = [&](std::uint32_t index) {
        const expr::Expression& expression = settings[index].expression;
        fixed = fixed && expression.entry == 0 && expr::spaceOf(expression.result) == expr::Space::constants;
        return fixed ? brain.code.constants[expr::indexOf(expression.result)].number() : 0;
    };
    Appraiser quick{Appraiser::call, node.part};
    if (node.weight != 0 || node.part == Part::several) {
        quick.form = Appraiser::full;
    } else if (node.appraise == appraiseSetting) {
        quick = {Appraiser::input, node.part, {}, settings[node.prepared].expression};
    } else if (node.appraise == appraiseRange) {
        quick = {Appraiser::range,
                 node.part,
                 {},
                 settings[rangeInput].expression,
                 {constant(rangeLow), constant(rangeHigh)},
                 {constant(rangeOutside), constant(rangeInside)}};
        fixed = constant(rangeMargin) == 0 && fixed;
    } else if (node.appraise == appraiseCurve) {
        quick = {Appraiser::curve, node.part, static_cast<Shape>(settings[curveShape].index),
                 settings[curveInput].expression, readCurve(constant)};
        fixed = fixed && quick.shape != Shape::points;
        if (quick.shape == Shape::linear || (quick.shape == Shape::polynomial && quick.numbers.exponent == 2))
            quick.form = quick.shape == Shape::linear ? Appraiser::linear : Appraiser::square;
    }
    return fixed ? quick : Appraiser{Appraiser::call, node.part};
}

Family considerations() {
    static constexpr NamedBehaviour family[] = {
        {"consideration", {.prepare = prepareWrittenOut, .appraise = appraiseSetting}},
        {"tuning", {.prepare = givesPart<Part::base>, .appraise = appraiseSetting}},
        {"curve", {.prepare = givesChosenPart, .appraise = appraiseCurve}},
        {"range", {.prepare = givesChosenPart, .appraise = appraiseRange}},
        {"inertia", {.prepare = givesBonus, .appraise = appraiseInertia}},
        {"noise", {.prepare = prepareNoise, .appraise = appraiseNoise}},
        {"choice_cooldown", {.appraise = appraiseCooldown}},
        {"do_once", {.appraise = appraiseDoOnce}},
        {"repeat_penalty", {.appraise = appraiseRepeatPenalty}},
        {"success_chance", {.prepare = givesPart<Part::base>, .appraise = appraiseSuccessChance}},
        {"time_to_reach", {.appraise = appraiseTimeToReach}},
    };
    return family;
}

} // namespace nerve::runtime
