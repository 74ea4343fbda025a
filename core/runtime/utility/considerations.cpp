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
    node.part = brain.settings[node.firstSetting].index == 0 ? Part::base : Part::multiplier;
}

double asBonus(const Node& node, double bonus) {
    return node.part == Part::multiplier ? 1 + bonus : bonus;
}

template <std::uint32_t index>
double settingValue(Thought& thought, const Node& node, const Option& /*option*/) {
    return thought.number(node, index);
}

void prepareWrittenOut(Brain& brain, Node& node) {
    const NodeSetting* given = &brain.settings[node.firstSetting];
    node.part = given[0].given + given[1].given + given[2].given != 1 ? Part::several
                : given[0].given                                      ? Part::base
                : given[1].given                                      ? Part::multiplier
                                                                      : Part::priority;
    node.appraise = given[0].given ? settingValue<0> : given[1].given ? settingValue<1> : settingValue<2>;
}

template <class Read>
Curve readCurve(const NodeSetting* settings, Read read) {
    return {settings[curveInput].expression,
            read(curveLow),
            read(curveHigh),
            read(curveSlope),
            read(curveExponent),
            read(curveXShift),
            read(curveYShift)};
}

double appraiseCurve(Thought& thought, const Node& node, const Option& /*option*/) {
    const NodeSetting* settings = &thought.setting(node, 0);
    const Curve curve = readCurve(settings, [&](std::uint32_t index) { return thought.number(node, index); });
    return respond(static_cast<Shape>(settings[curveShape].index), curve, thought.evaluate(curve.input).number(),
                   std::span(thought.brain.points).subspan(settings[curvePoints].index, settings[curvePoints].count));
}

template <Shape shape>
double appraiseFixedCurve(Thought& thought, const Node& node, const Option& /*option*/) {
    const Curve& curve = thought.brain.curves[node.prepared];
    return respond(shape, curve, thought.evaluate(curve.input).number());
}

// A curve whose settings are all constants need not read them again.
void prepareCurve(Brain& brain, Node& node) {
    constexpr decltype(Node::appraise) fixed[] = {
        appraiseFixedCurve<Shape::linear>, appraiseFixedCurve<Shape::polynomial>, appraiseFixedCurve<Shape::logistic>,
        appraiseFixedCurve<Shape::logit>,  appraiseFixedCurve<Shape::bell>,       appraiseFixedCurve<Shape::sine>,
        appraiseFixedCurve<Shape::step>};
    givesChosenPart(brain, node);
    const NodeSetting* settings = &brain.settings[node.firstSetting];
    bool constant = settings[curveShape].index < std::size(fixed);
    const Curve curve = readCurve(settings, [&](std::uint32_t index) {
        const expr::Expression& expression = settings[index].expression;
        constant = constant && expression.entry == 0 && expr::spaceOf(expression.result) == expr::Space::constants;
        return constant ? brain.code.constants[expr::indexOf(expression.result)].number() : 0;
    });
    if (!constant)
        return;
    node.appraise = fixed[settings[curveShape].index];
    node.prepared = static_cast<std::uint32_t>(brain.curves.size());
    brain.curves.push_back(curve);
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
    const NodeSource& source = brain.sources[static_cast<std::size_t>(&node - brain.nodes.data())];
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

Family considerations() {
    static constexpr NamedBehaviour family[] = {
        {"consideration", {.prepare = prepareWrittenOut}},
        {"tuning", {.prepare = givesPart<Part::base>, .appraise = settingValue<0>}},
        {"curve", {.prepare = prepareCurve, .appraise = appraiseCurve}},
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
