#include "core/debug/observer.h"

#include "core/debug/narration.h"

namespace nerve::debug {
namespace {

const std::shared_ptr<const Decision>& noDecision() {
    static const auto none = std::make_shared<const Decision>();
    return none;
}

} // namespace

Observer::Observer(const Watching& watching)
    : m_watching(watching),
      m_tracksDecisions(watching.decisions || std::ranges::any_of(watching.breakpoints,
                                                                  [](const Breakpoint& each) {
                                                                      return each.trigger == Trigger::target ||
                                                                             each.trigger == Trigger::dithers;
                                                                  })),
      m_tracksEmergencies(watching.decisions || !watching.breakpoints.empty()), m_hits(watching.breakpoints),
      m_sampler(watching) {}

Observer::Memory Observer::memory() const {
    Memory all = m_memory;
    all.hits = m_hits.memory;
    all.runaways = m_runaways.memory;
    return all;
}

void Observer::recall(Memory memory) {
    m_hits.memory = std::exchange(memory.hits, {});
    m_runaways.memory = std::exchange(memory.runaways, {});
    m_memory = std::move(memory);
    m_serial = 0;
}

void Observer::hear(const NerveTraceEvent& event) {
    if (m_tracksDecisions)
        m_decisions.hear(event);
    if (m_hits.listens())
        m_hits.hear(event);
    if (m_runaways.listens())
        m_runaways.hear(event);
    if (m_sampler.listens())
        m_sampler.hear(event);
    if (m_watching.coverage)
        m_coverage.hear(event);
}

bool Observer::isRead(const RunInfo& info, int entity) const {
    return !m_watching.focus || isAlwaysRead(info, entity) ||
           std::ranges::count(*m_watching.focus, info.entities[entity].name) > 0;
}

TickReport Observer::observe(Replay& replay) {
    replay.seek(m_memory.tick);
    Probe& probe = replay.probe();
    if (std::exchange(m_serial, probe.serial()) != probe.serial())
        for (Memory::Agent& agent : m_memory.agents)
            agent.fingerprint = 0;
    m_decisions.begin(probe);
    m_hits.begin(probe);
    m_runaways.begin(probe);
    m_sampler.begin(probe);
    m_coverage.begin(probe);
    if (m_tracksDecisions || m_hits.listens() || m_runaways.listens() || m_sampler.listens() || m_watching.coverage)
        replay.step(*this);
    else
        replay.step();
    m_decisions.end();

    const sim::State& state = replay.run().state();
    TickReport report{m_memory.tick++};
    m_memory.agents.resize(state.bodies.size(), {noDecision()});
    m_replaced.clear();
    std::vector<Turnout> turnouts;
    turnouts.reserve(state.bodies.size());
    const bool samples = m_watching.everySeries || !m_watching.series.empty();
    for (int entity = 0; entity < std::ssize(state.bodies); ++entity) {
        turnouts.push_back(followAgent(probe, entity, report));
        if (samples && probe.thinks(entity) && isRead(replay.info(), entity))
            m_sampler.sample(entity, report.samples);
        if (!m_watching.watches.empty() && isRead(replay.info(), entity))
            readWatches(probe, entity, report);
    }
    report.hits = m_hits.end(turnouts);
    std::ranges::move(m_runaways.end(), std::back_inserter(report.hits));
    for (const sim::Event& event : state.events)
        if (std::string text = narrate(event, state); !text.empty())
            report.log.push_back({event, std::move(text)});
    return report;
}

Turnout Observer::followAgent(Probe& probe, int entity, TickReport& report) {
    Memory::Agent& agent = m_memory.agents[entity];
    Turnout turnout{agent.decision.get(), agent.decision.get(), agent.isInEmergency};
    const bool thinks = probe.thinks(entity);
    const auto changeTo = [&](std::shared_ptr<const Decision> decision) {
        m_replaced.push_back(std::exchange(agent.decision, std::move(decision)));
        turnout.now = agent.decision.get();
        if (m_watching.decisions)
            report.decisions.push_back({entity, agent.decision});
    };
    if (!thinks && !agent.decision->key.empty()) {
        agent.fingerprint = 0;
        changeTo(noDecision());
    } else if (thinks && m_decisions.hadTurn(entity)) {
        const std::uint64_t fingerprint = m_decisions.fingerprint(entity);
        if (std::exchange(agent.fingerprint, fingerprint) != fingerprint)
            if (Decision now = m_decisions.decision(entity); now.key != agent.decision->key)
                changeTo(std::make_shared<const Decision>(std::move(now)));
    }
    agent.isInEmergency = turnout.isInEmergency = m_tracksEmergencies && thinks && probe.isInEmergency(entity);
    if (m_watching.decisions && turnout.isInEmergency != turnout.wasInEmergency)
        report.emergencies.push_back(entity);
    return turnout;
}

void Observer::readWatches(Probe& probe, int entity, TickReport& report) {
    std::vector<std::optional<NerveValue>>& watched = m_memory.agents[entity].watched;
    watched.resize(m_watching.watches.size());
    for (int i = 0; i < std::ssize(watched); ++i) {
        const std::vector<NerveValue> found =
            probe.thinks(entity) ? probe.values(entity, m_watching.watches[i]) : std::vector<NerveValue>();
        if (found.empty() ? !watched[i] : watched[i] && areEqual(*watched[i], found.front()))
            continue;
        watched[i] = found.empty() ? std::nullopt : std::optional(found.front());
        report.changes.push_back({entity, i, watched[i] ? probe.wordsFor(*watched[i]) : std::string()});
    }
}

} // namespace nerve::debug
