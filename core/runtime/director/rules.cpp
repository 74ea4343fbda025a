#include "core/runtime/director/rules.h"

#include "core/runtime/families.h"
#include "core/runtime/thought.h"

namespace nerve::runtime {
namespace {

enum RuleSetting { whenSetting, eventSetting, firesSetting, cooldownSetting, offSetting };
enum RuleMemory { firedAt, switchedOn };
constexpr std::uint32_t firesOnce = 1;

bool isReady(Thought& thought, const Node& rule) {
    const expr::Cell switched = thought.memory(rule, switchedOn);
    if (switched.exists() ? !switched.isTrue() : thought.setting(rule, offSetting).index != 0)
        return false;
    const expr::Cell last = thought.memory(rule, firedAt);
    return !last.exists() || (thought.setting(rule, firesSetting).index != firesOnce &&
                              !(thought.now() - last.number() < thought.number(rule, cooldownSetting)));
}

// A rule that may not fire at this tick is skipped.
Result tryRule(Thought& thought, const Node& rule) {
    if (!isReady(thought, rule))
        return Result::skipped;
    const NodeSetting& event = thought.setting(rule, eventSetting);
    if ((event.given && !thought.cells[thought.schema.events[event.index].arrived].isTrue()) ||
        (thought.setting(rule, whenSetting).given && !thought.evaluate(rule, whenSetting).isTrue()))
        return Result::failure;
    thought.announce(rule);
    const std::uint32_t effectsBefore = thought.effects;
    for (std::uint32_t i = 0; i < rule.childCount; ++i) {
        const Result result = thought.tick(thought.child(rule, i));
        thought.abort(thought.child(rule, i));
        if (result != Result::failure)
            continue;
        // What has been asked for cannot be taken back, and must not be asked for again at every tick.
        if (thought.effects == effectsBefore)
            return result;
        break;
    }
    thought.memory(rule, firedAt) = expr::numberCell(thought.now());
    if (thought.traced)
        thought.host.trace(thought.agent, {TraceEvent::Kind::fired, thought.indexOf(rule)});
    return Result::success;
}

Result tickRules(Thought& thought, const Node& node) {
    for (std::uint32_t i = 0; i < node.childCount && !thought.isTurnOver(); ++i)
        thought.report(thought.child(node, i), tryRule(thought, thought.child(node, i)));
    return thought.finish(node, Result::running);
}

} // namespace

bool switchRule(const Agent& agent, std::string_view graph, std::string_view id, bool on) {
    bool found = false;
    for (std::size_t i = 0; i < agent.brain->nodes.size(); ++i) {
        const Node& node = agent.brain->nodes[i];
        if (node.role == Role::rule && agent.brain->sources[i].graph == graph && agent.brain->sources[i].id == id) {
            agent.cells[node.memory + switchedOn] = expr::boolCell(on);
            found = true;
        }
    }
    return found;
}

Family rules() {
    static constexpr Memory memory[] = {{"fired_at"}, {"switched_on", Memory::flag}};
    static constexpr NamedBehaviour family[] = {{"rules", {tickRules}}, {"rule", {.memory = memory}}};
    return family;
}

} // namespace nerve::runtime
