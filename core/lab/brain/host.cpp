#include "core/lab/brain/host.h"

#include "core/api/owned.h"
#include "core/lab/brain/cast.h"

#include <fmt/format.h>

namespace nerve::lab::brain {
namespace {

class Host {
public:
    Host(const Plan& plan, const NerveProgram& program, NerveWorld& world, NerveAgent agent)
        : m_plan(plan), m_program(program), m_world(&world), m_agent(agent), m_cast(plan, program, world),
          m_calls(maxCallsInTick) {}

    Checked<Play> run() {
        for (const Expected& expected : m_plan.expected) {
            Checked<api::Owned<NerveWatch>> watch{nullptr};
            if (!expected.expression.empty())
                watch = api::createWatch(m_program, expected.expression);
            if (!watch)
                return {std::nullopt, watch.diagnostics};
            m_watches.push_back(std::move(*watch));
        }
        m_play.truths.resize(m_plan.expected.size());
        setUp();
        auto step = m_plan.steps.begin();
        for (int tick = 0; tick < m_plan.test->ticks && m_play.unanswered.empty(); ++tick) {
            m_play.lastTick = tick;
            m_cast.beginTick(tick, m_activity);
            for (; step != m_plan.steps.end() && step->tick == tick; ++step)
                std::visit([&](const auto& change) { apply(change); }, step->change);
            keepInView();
            takeTurn(tick);
            observe();
            if (!m_fault.empty())
                return Checked<Play>::failure({}, fmt::format("at tick {}: {}", tick, m_fault));
            m_play.unanswered = m_cast.unanswered();
        }
        return {std::move(m_play)};
    }

private:
    void require(NerveStatus status, const std::string& about) {
        if (status != NERVE_OK && m_fault.empty())
            m_fault = about + ": " + nerve_status_text(status);
    }

    NerveFact fact(const std::string& name) const { return nerve_find_fact(&m_program, name.c_str()); }

    void setUp() {
        // Without a position every distance would be absent.
        NerveValue position{};
        nerve_get(m_world, m_agent, fact("position"), &position);
        if (position.type == NERVE_ABSENT)
            nerve_set(m_world, m_agent, fact("position"), nerve_vector(0, 0, 0));
        for (NerveEntity id = 0; const std::string& name : m_plan.wording.entities) {
            if (m_plan.mentioned.contains(name))
                require(nerve_set(m_world, m_agent, fact(name), nerve_entity(id)), name);
            ++id;
        }
        // Only the trace has the reasons for which stand-ins fail.
        nerve_bind_trace(
            m_world,
            [](void* reasons, const NerveTraceEvent* event) {
                if (event->kind == NERVE_TRACE_ACTED)
                    static_cast<std::vector<NerveValue>*>(reasons)->push_back(event->label);
            },
            &m_reasons);
        nerve_trace_agent(m_world, m_agent, true);
    }

    void apply(const SetFacts& change) {
        for (const NamedFact& given : change.facts)
            require(nerve_set_field(m_world, m_agent, fact(given.name), given.row, given.value), given.name);
    }

    void apply(const WriteProp& change) {
        const NerveEntity entity = change.prop.entity;
        require(nerve_prop_write(m_world, m_agent, change.prop), m_plan.wording.entities[entity]);
        for (const NamedFact& given : change.facts)
            require(nerve_prop_set(m_world, m_agent, entity, fact(given.name), given.row, given.value), given.name);
        m_inView.erase(entity);
        if (change.prop.status == NERVE_ACKNOWLEDGED)
            m_inView[entity] = change.prop;
    }

    void apply(const Notice& change) {
        const NerveEvent what = change.what.empty() ? NerveEvent{} : nerve_find_event(&m_program, change.what.c_str());
        require(nerve_notice(m_world, m_agent, change.id, change.at, what), m_plan.wording.entities[change.id]);
    }

    void apply(const SendEvent& change) {
        require(nerve_post_event(m_world, m_agent, nerve_find_event(&m_program, change.name.c_str()),
                                 change.arguments.data(), change.arguments.size()),
                change.name);
    }

    void apply(const PostJob& change) {
        // A full queue's refusal is something that a test may want to see.
        if (const NerveStatus status =
                nerve_post_job(m_world, m_agent, nerve_find_job(&m_program, change.name.c_str()), change.priority,
                               change.arguments.data(), change.arguments.size());
            status != NERVE_ERROR_RANGE)
            require(status, change.name);
    }

    void apply(const AnswerQuery& change) { m_cast.add(change); }
    void apply(const ScriptAction& change) { m_cast.add(change); }

    // As a game's own perception would. One that the agent has evicted stays out until a step brings it back.
    void keepInView() {
        const NerveFact alive = fact("alive");
        for (const auto& [entity, prop] : m_inView)
            if (NerveValue unused{}; nerve_prop_get(m_world, m_agent, entity, alive, 0, &unused) == NERVE_OK)
                nerve_prop_write(m_world, m_agent, prop);
    }

    void takeTurn(int tick) {
        std::size_t count = 0;
        m_reasons.clear();
        const NerveStatus status = nerve_take_turn(m_world, m_agent, std::int64_t{tick} * m_plan.test->timeStep,
                                                   m_calls.data(), m_calls.size(), &count);
        if (count > m_calls.size()) {
            m_fault = fmt::format("the brain makes more calls in one tick than the limit of {}", maxCallsInTick);
            return;
        }
        require(status, "the agent's turn");
        for (std::size_t acted = 0; const NerveTurnEvent& call : std::span(m_calls).first(count)) {
            if (call.action.id == 0)
                noteEvent(call, tick);
            else
                noteAction(call, acted++ < m_reasons.size() ? m_reasons[acted - 1] : nerve_absent(), tick);
        }
        if (m_play.log.size() > maxLogEntries)
            m_fault = fmt::format("the log is longer than the limit of {}; run fewer ticks", maxLogEntries);
    }

    void noteEvent(const NerveTurnEvent& call, int tick) {
        const expr::Signature& event = m_plan.wording.schema->events[call.event.id - 1].signature;
        m_play.log.push_back(
            {.tick = tick, .text = m_plan.wording.call(event, {call.arguments, call.argument_count}) + " is emitted"});
    }

    void noteAction(const NerveTurnEvent& call, const NerveValue& reason, int tick) {
        const expr::Signature& action = m_plan.wording.schema->actions[call.action.id - 1];
        const Underway& underway =
            note(m_activity, action, call.node, call.phase, {call.arguments, call.argument_count}, tick);
        const bool ends = call.result != NERVE_RUNNING;
        const auto log = [&](Entry::What what, const std::string& verb) {
            m_play.log.push_back({tick, what, &action, underway.arguments,
                                  m_plan.wording.call(action, underway.arguments) + " " + verb});
        };
        const std::string end = call.result == NERVE_SUCCESS  ? "succeeds"
                                : reason.type == NERVE_MEMBER ? "fails: " + m_plan.wording.value(reason)
                                                              : "fails";
        if (call.phase == NERVE_START)
            log(Entry::started, ends ? "starts and " + end : "starts");
        else if (call.phase == NERVE_ABORT)
            log(Entry::aborted, ends ? "is aborted" : "is aborted, and winds down");
        else if (ends)
            log(Entry::other, underway.windingDown ? "has wound down" : end);
        if (ends)
            m_activity.erase(call.node);
    }

    bool isRunning(const CallPattern& calls) const {
        return std::any_of(m_activity.begin(), m_activity.end(), [&](const auto& entry) {
            return !entry.second.windingDown && calls.fits(entry.second.action->name, entry.second.arguments);
        });
    }

    void observe() {
        for (std::size_t i = 0; const Expected& expected : m_plan.expected) {
            NerveValue value{};
            // Outside its range an expression must not ask the queries that it names.
            if (m_watches[i] && m_play.lastTick >= expected.from && m_play.lastTick <= expected.by)
                require(nerve_watch_read(m_world, m_agent, m_watches[i].get(), &value, 1, nullptr),
                        expected.expression);
            m_play.truths[i++].push_back(expected.form == Expected::running
                                             ? isRunning(expected.calls)
                                             : value.type == NERVE_BOOL && value.as.boolean);
        }
    }

    const Plan& m_plan;
    const NerveProgram& m_program;
    NerveWorld* m_world;
    NerveAgent m_agent;
    Cast m_cast;
    std::vector<NerveTurnEvent> m_calls;
    std::vector<NerveValue> m_reasons;             // of this tick's calls of actions
    std::vector<api::Owned<NerveWatch>> m_watches; // by expectation; null without an expression
    std::map<NerveEntity, NerveProp> m_inView;
    Activity m_activity;
    Play m_play;
    std::string m_fault;
};

} // namespace

Checked<Play> play(const Plan& plan, const NerveProgram& program, std::uint64_t seed) {
    const NerveWorldConfig config{.size = sizeof(NerveWorldConfig), .seed = seed};
    NerveWorld* world = nullptr;
    NerveAgent agent{};
    NerveStatus status = nerve_world_create(&program, &config, &world);
    const api::Owned<NerveWorld> owner(world);
    if (status == NERVE_OK)
        status = nerve_agent_create(world, nerve_find_kind(&program, plan.test->kind.c_str()), theAgent, &agent);
    if (status != NERVE_OK)
        return Checked<Play>::failure({}, nerve_status_text(status));
    return Host(plan, program, *world, agent).run();
}

} // namespace nerve::lab::brain
