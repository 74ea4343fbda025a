#include "core/batch/detectors.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace nerve::batch {
namespace {

constexpr std::size_t ditheringReversals = 6;
constexpr int ditheringTicks = 12;
constexpr int stuckTicks = 20;
constexpr int idleHits = 3;
constexpr double escapeLength = 10;
constexpr int ticksBeforeDeath = 5;

// A brain holds every graph that a game may bind to its slots, but in the sandbox only the kind's own can run.
bool isBound(const Project& project, const Kind& kind, const debug::BrainMap& map, int site) {
    for (; map[site].parent >= 0; site = map[site].parent) {
        const debug::Site& above = map[map[site].parent];
        const GraphSlot* slot = above.is("slot") ? findNamed(project.graphSlots, above.setting("slot")) : nullptr;
        const Json* own = slot ? kind.boundGraphs.find(slot->name) : nullptr;
        if (slot && map[site].graph != (own ? settingText(*own) : slot->initial))
            return false;
    }
    return true;
}

} // namespace

std::string Detectors::nodeOf(int entity) const {
    const std::vector<int> sites = m_decisions.hadTurn(entity) ? m_decisions.sites(entity) : std::vector<int>();
    return sites.empty() ? std::string() : m_probe.mapOf(entity)[sites.front()].path();
}

void Detectors::report(Fault fault, int entity, int tick, std::string node, const std::string& words) {
    const sim::Body& body = m_simulation.state().bodies[entity];
    const std::string& kind = m_probe.project().kinds[body.kind].name;
    if (std::ranges::none_of(
            m_findings, [&](const Finding& old) { return old.fault == fault && old.kind == kind && old.node == node; }))
        m_findings.push_back({fault, kind, std::move(node), body.name, tick, body.name + ' ' + words});
}

void Detectors::readEvents(const std::vector<debug::Hit>& runaways) {
    for (const debug::Hit& hit : runaways) {
        const sim::Body& body = m_simulation.state().bodies[hit.agent];
        m_findings.push_back({Fault::endless, m_probe.project().kinds[body.kind].name, hit.graph + '/' + hit.node,
                              body.name, hit.tick, hit.headline});
    }
    m_agents.resize(m_simulation.state().bodies.size());
    for (const sim::Event& event : m_simulation.state().events) {
        if (event.kind == sim::EventKind::hit && event.target >= 0)
            m_agents[event.target].hitAt = now();
        if (event.kind != sim::EventKind::death)
            continue;
        const Agent& agent = m_agents[event.target];
        if (agent.escapeAt >= std::max(0, now() - ticksBeforeDeath) &&
            agent.fledAt < std::max(0, now() - ticksBeforeDeath))
            report(Fault::diesWithEscape, event.target, agent.escapeAt, agent.escapeNode,
                   fmt::format("dies at tick {} without fleeing, and here has a way out", now()));
    }
}

void Detectors::follow(int entity, const Moment& moment) {
    Agent& agent = m_agents[entity];
    checkDithering(entity, agent, moment);
    checkStuck(entity, agent);
    checkHit(entity, agent);
}

// To take turns at two things that each get finished is a plan, and no dithering.
void Detectors::checkDithering(int entity, Agent& agent, const Moment& moment) {
    if (!moment.hasSwitched) {
        if (agent.lastDecisions[0] == 0 && m_decisions.hadTurn(entity))
            agent.lastDecisions[0] = m_decisions.fingerprint(entity);
        return;
    }
    const std::uint64_t decision = m_decisions.fingerprint(entity);
    const bool isReversal = decision == agent.lastDecisions[1] && moment.wasInterrupted;
    agent.lastDecisions = {decision, agent.lastDecisions[0]};
    std::erase_if(agent.reversals, [&](int tick) { return !isReversal || tick <= now() - ditheringTicks; });
    if (!isReversal)
        return;
    agent.reversals.push_back(now());
    if (agent.reversals.size() + 1 < ditheringReversals)
        return;
    const std::string title = m_decisions.decision(entity).title;
    if (agent.reversals.size() < ditheringReversals) {
        agent.abandoned = title;
        return;
    }
    report(Fault::dithers, entity, agent.reversals.front(), nodeOf(entity),
           fmt::format("goes back and forth between {} and {}, {} times in {} ticks", agent.abandoned, title,
                       ditheringReversals, now() - agent.reversals.front() + 1));
    agent.reversals.clear();
}

void Detectors::checkStuck(int entity, Agent& agent) {
    const sim::Body& body = m_simulation.state().bodies[entity];
    const bool hasMoved = std::exchange(agent.spot, body.spot) != body.spot;
    // A slow one has not been stuck until it could have taken two steps.
    agent.stuckFor = hasMoved || body.intent.path.empty() || body.speed * stuckTicks < 2 ? 0 : agent.stuckFor + 1;
    if (agent.stuckFor == stuckTicks)
        report(Fault::stuck, entity, now() - stuckTicks + 1, nodeOf(entity),
               fmt::format("means to walk, and does not leave ({}, {}) for {} ticks", body.spot.x, body.spot.y,
                           stuckTicks));
}

bool Detectors::canFlee(int entity) {
    const auto [entry, isNew] = m_fleeingKinds.try_emplace(m_simulation.state().bodies[entity].kind);
    const debug::BrainMap& map = m_probe.mapOf(entity);
    const Project& project = m_probe.project();
    for (int site = 0; isNew && site < map.size() && !entry->second; ++site)
        entry->second = map[site].is("action") && map[site].setting("action") == "flee" &&
                        isBound(project, project.kinds[entry->first], map, site);
    return entry->second;
}

void Detectors::checkHit(int entity, Agent& agent) {
    using sim::Deed;
    const sim::Body& body = m_simulation.state().bodies[entity];
    const Deed deed = body.intent.deed;
    const bool isPlayed = body.control.command != sim::Control::release;
    const bool isIdle =
        body.aim.deed == Deed::none && (deed == Deed::none || deed == Deed::wait || deed == Deed::hold) && !isPlayed;
    agent.fledAt = deed == Deed::flee ? now() : agent.fledAt;
    agent.idleHits = isIdle ? agent.idleHits : 0;
    if (agent.hitAt != now() || isPlayed)
        return;
    if (isIdle && (body.speed > 0 || !body.weapons.empty()) && ++agent.idleHits == idleHits)
        report(Fault::idlesWhileHit, entity, now(), nodeOf(entity),
               fmt::format("is hit at {} ticks, and neither moves nor fights", idleHits));
    if (deed != Deed::flee && canFlee(entity) && m_simulation.canEscape(entity, escapeLength)) {
        agent.escapeAt = now();
        agent.escapeNode = nodeOf(entity);
    }
}

} // namespace nerve::batch
