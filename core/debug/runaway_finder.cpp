#include "core/debug/runaway_finder.h"

#include "core/sim/spawn_limits.h"

#include <fmt/format.h>

namespace nerve::debug {
namespace {

// What the runtime promises an agent's loops; limits_test holds the two together.
constexpr std::uint32_t roundsOfATick = 10000;
// A few are normal, as a place may be in a wall or a crowd.
constexpr int refusalsOfARunaway = 1000;

bool isLoop(const runtime::Node& node) {
    static const std::array loops{runtime::behaviourOf("repeat"), runtime::behaviourOf("retry"),
                                  runtime::behaviourOf("for_each")};
    return std::ranges::find(loops, node.behaviour) != loops.end();
}

} // namespace

void RunawayFinder::begin(const Probe& probe) {
    m_probe = &probe;
    if (std::exchange(m_serial, probe.serial()) == probe.serial())
        return;
    m_hasLoops = false;
    for (const runtime::Brain& brain : probe.run().prepared().compiled.brains) {
        m_hasLoops = m_hasLoops || std::ranges::any_of(brain.nodes, isLoop);
        m_rounds.resize(std::max(m_rounds.size(), brain.nodes.size()));
    }
}

void RunawayFinder::hear(const NerveTraceEvent& event) {
    if (event.kind != NERVE_TRACE_TICKED)
        return;
    const sim::Run& run = m_probe->run();
    const runtime::Program& program = run.prepared().compiled;
    const runtime::Brain& brain = program.brains[program.kinds[run.state().bodies[event.entity].kind].brain];
    m_rounds[event.site] = 0;
    // A guard that holds is not traced, so its node stands for it.
    const std::uint32_t above = brain.nodes[event.site].parent;
    const std::uint32_t site = brain.nodes[above].quiet ? above : event.site;
    const std::uint32_t parent = brain.nodes[site].parent;
    if (parent == site) {
        // A loop that goes on from the last tick pays for its first round too.
        if (m_allRounds + 1 >= roundsOfATick)
            report(static_cast<int>(event.entity), brain.sources[m_busiestLoop].graph, brain.sources[m_busiestLoop].id,
                   fmt::format("reaches the limit of {} rounds in one tick", roundsOfATick),
                   "Nothing in the loop takes time. Give it a wait, or an action that runs on.");
        m_allRounds = m_mostRounds = 0;
    } else if (isLoop(brain.nodes[parent])) {
        const std::uint32_t rounds = ++m_rounds[parent];
        m_allRounds += rounds > 1 ? 1 : 0;
        if (rounds > m_mostRounds)
            std::tie(m_mostRounds, m_busiestLoop) = std::tie(rounds, parent);
    }
}

std::vector<Hit> RunawayFinder::end() {
    checkSpawns();
    return std::exchange(m_hits, {});
}

void RunawayFinder::checkSpawns() {
    const sim::State& state = m_probe->run().state();
    std::size_t asked = 0;
    for (const sim::Event& event : state.events) {
        if ((event.kind != sim::EventKind::spawn && event.kind != sim::EventKind::place) || event.key.empty())
            continue;
        const bool isRefused = event.target < 0;
        memory.refusedSpawns += isRefused ? 1 : 0;
        const std::string words =
            ++asked == sim::maxEffectsATick
                ? fmt::format("reaches the limit of {} spawns in one tick", sim::maxEffectsATick)
            : isRefused && state.bodies.size() >= sim::maxEntities
                ? fmt::format("spawns past the limit of {} agents and items in a run", sim::maxEntities)
            : isRefused && memory.refusedSpawns == refusalsOfARunaway
                ? fmt::format("has asked for {} spawns that found no room", refusalsOfARunaway)
                : std::string();
        if (const std::size_t slash = event.key.find(sim::afterGraphName); !words.empty())
            report(event.actor, event.key.substr(0, slash), event.key.substr(slash + 1), words,
                   "Further spawns fail. Give its rule a condition or a cooldown, or lower the count.");
    }
}

void RunawayFinder::report(int entity, const std::string& graph, const std::string& node, const std::string& words,
                           std::string advice) {
    const std::string path = graph + '/' + node;
    if (memory.reported.insert(path).second)
        m_hits.push_back({.tick = m_probe->run().state().tick,
                          .agent = entity,
                          .breakpoint = runawayHit,
                          .headline = fmt::format("{} {}, at {}", m_probe->nameOf(entity), words, path),
                          .detail = std::move(advice),
                          .graph = graph,
                          .node = node});
}

} // namespace nerve::debug
