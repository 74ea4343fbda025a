#include "core/lab/brain/cast.h"

#include "core/base/text.h"

namespace nerve::lab::brain {

Underway& note(Activity& activity, const expr::Signature& action, std::uint32_t node, NervePhase phase,
               std::span<const NerveValue> arguments, int tick) {
    Underway& underway = activity[node];
    underway.action = &action;
    underway.windingDown = phase == NERVE_ABORT || phase == NERVE_WIND_DOWN;
    if (!underway.windingDown)
        underway.arguments.assign(arguments.begin(), arguments.end());
    if (phase == NERVE_START || phase == NERVE_ABORT)
        underway.since = tick;
    return underway;
}

Cast::Cast(const Plan& plan, const NerveProgram& program, NerveWorld& world)
    : m_plan(plan), m_program(program), m_world(world) {
    for (const std::string& name : plan.unplayed)
        bindAction(name);
}

void Cast::bindAction(const std::string& name) {
    nerve_bind_action(
        &m_world, nerve_find_action(&m_program, name.c_str()),
        [](void* cast, const NerveActionCall* call) { return static_cast<Cast*>(cast)->act(*call); }, this);
}

void Cast::add(const ScriptAction& script) {
    m_scripts[script.calls.signature->name].push_back(&script);
    bindAction(script.calls.signature->name);
}

void Cast::add(const AnswerQuery& answer) {
    const std::string& name = answer.calls.signature->name;
    m_answers[name].push_back(&answer);
    nerve_bind_query(
        &m_world, nerve_find_query(&m_program, name.c_str()),
        [](void* cast, const NerveQueryCall* call) { return static_cast<Cast*>(cast)->answer(*call); }, this);
}

void Cast::beginTick(int tick, const Activity& activity) {
    m_tick = tick;
    m_activity = activity;
}

template <class Script>
const Script* Cast::latest(const std::vector<const Script*>& scripts, std::span<const NerveValue> arguments) {
    const expr::Signature& signature = *scripts.front()->calls.signature;
    for (auto script = scripts.rbegin(); script != scripts.rend(); ++script)
        if ((*script)->calls.fits(signature.name, arguments))
            return *script;
    if (m_unanswered.empty())
        m_unanswered = m_plan.wording.call(signature, arguments);
    return nullptr;
}

NerveResult Cast::act(const NerveActionCall& call) {
    // As in the sandbox, an action that nothing plays takes one tick and succeeds.
    static const ScriptAction unscripted{.runs = 1};
    const Underway& underway = note(m_activity, m_plan.wording.schema->actions[call.action.id - 1], call.node,
                                    call.phase, {call.arguments, call.argument_count}, m_tick);
    const auto scripts = m_scripts.find(call.name);
    const ScriptAction* script = scripts == m_scripts.end() ? &unscripted : latest(scripts->second, underway.arguments);
    if (!script)
        return NERVE_FAILURE;
    const int elapsed = m_tick - underway.since;
    if (underway.windingDown)
        return elapsed < script->windsDown && !call.must_end ? NERVE_RUNNING : NERVE_SUCCESS;
    if (elapsed < script->runs)
        return NERVE_RUNNING;
    std::copy_n(script->outputs.begin(), std::min(script->outputs.size(), call.output_count), call.outputs);
    if (call.reason)
        *call.reason = script->reason;
    return script->result;
}

NerveValue Cast::answer(const NerveQueryCall& call) {
    const AnswerQuery* script = call.phase == NERVE_ABORT
                                    ? nullptr
                                    : latest(m_answers.find(call.name)->second, {call.arguments, call.argument_count});
    const std::pair question(call.query.id, call.ticket);
    if (script && script->late > 0 && m_tick - m_askedAt.try_emplace(question, m_tick).first->second < script->late)
        return nerve_pending();
    m_askedAt.erase(question);
    if (!script)
        return nerve_absent();
    for (const GivenPlace& place : script->places)
        nerve_add_place(&call, place.at, place.fields.data(), place.fields.size());
    return script->answer;
}

} // namespace nerve::lab::brain
