#include "core/debug/decision_tracker.h"

#include "core/base/hash.h"
#include "core/base/text.h"

namespace nerve::debug {
namespace {

constexpr std::size_t mostCompleted = 4;

} // namespace

void DecisionTracker::begin(Probe& probe) {
    m_probe = &probe;
    m_entity = -1;
    for (Turn& turn : m_turns)
        turn.isTaken = false;
}

void DecisionTracker::hear(const NerveTraceEvent& event) {
    const auto entity = static_cast<int>(event.entity);
    if (event.kind == NERVE_TRACE_ASSESSED) {
        end();
        m_entity = entity;
        m_map = &m_probe->mapOf(entity);
        m_turns.resize(std::max<std::size_t>(m_turns.size(), entity + 1));
        m_turns[entity].isTaken = true;
        m_turns[entity].doings.clear();
        m_runsBelow.resize(std::max<std::size_t>(m_runsBelow.size(), m_map->size()));
        m_completed.clear();
        m_called.site = -1;
        ++m_turn;
    } else if (entity != m_entity) {
        return;
    } else if (event.kind == NERVE_TRACE_TICKED) {
        noteResult(m_map->shown(event.site), event.result);
    } else if (event.kind == NERVE_TRACE_ABORTED) {
        std::erase_if(m_turns[entity].doings,
                      [&](const Doing& doing) { return doing.site == m_map->shown(event.site); });
    } else if (event.kind == NERVE_TRACE_ACTED && event.arguments) {
        m_called.site = static_cast<int>(event.site);
        m_called.count = 0;
        for (const NerveValue& argument : std::span(event.arguments, event.argument_count))
            if ((argument.type == NERVE_ENTITY || argument.type == NERVE_MEMBER) &&
                m_called.count < std::ssize(m_called.about))
                m_called.about[m_called.count++] = argument;
    }
}

void DecisionTracker::noteResult(int site, NerveResult result) {
    const Site& own = (*m_map)[site];
    const bool wasCalled = m_called.site == site;
    const auto add = [&](std::vector<Doing>& list) {
        if (std::ranges::find(list, site, &Doing::site) == list.end())
            list.push_back(wasCalled ? m_called : Doing{site});
    };
    if (result == NERVE_RUNNING) {
        if (m_runsBelow[site] != m_turn && !own.idles)
            add(m_turns[m_entity].doings);
        if (own.parent >= 0)
            m_runsBelow[own.parent] = m_turn;
        // An action that ended the last turn only says now that it succeeded.
    } else if (result == NERVE_SUCCESS && own.acts && (wasCalled || !own.is("action")) &&
               m_completed.size() < mostCompleted) {
        add(m_completed);
    }
}

void DecisionTracker::end() {
    if (m_entity >= 0 && m_turns[m_entity].doings.empty())
        m_turns[m_entity].doings = m_completed;
    m_entity = -1;
}

std::uint64_t DecisionTracker::fingerprint(int entity) const {
    Hash hash;
    hash.add(1);
    for (const Doing& doing : m_turns[entity].doings) {
        hash.add(static_cast<std::uint64_t>(doing.site));
        for (const NerveValue& value : std::span(doing.about).first(doing.count))
            hash.add(value.type == NERVE_ENTITY ? value.as.entity : ~std::uint64_t{value.as.member});
    }
    return hash.value();
}

Decision DecisionTracker::decision(int entity) const {
    const std::vector<Doing>& doings = m_turns[entity].doings;
    if (doings.empty())
        return {"idle", "idle"};
    const BrainMap& map = m_probe->mapOf(entity);
    const int first = doings.front().site;
    Decision decision{.graph = map[first].graph, .node = map[first].node->id};
    for (const Doing& doing : doings) {
        std::vector<std::string> names;
        for (const NerveValue& value : std::span(doing.about).first(doing.count)) {
            const Reading reading = m_probe->reading(value);
            names.push_back(reading.text);
            decision.target = decision.target < 0 ? reading.entity : decision.target;
        }
        const std::string about = names.empty() ? std::string() : " (" + join(names, ", ") + ")";
        decision.key += map.keyOf(doing.site) + about + '\t';
        decision.title += (decision.title.empty() ? "" : " + ") + map[doing.site].title + about;
    }
    int branch = first;
    while (map[branch].depth > 1)
        branch = map[branch].parent;
    // A whole reasoner or state machine in a graph of its own says less than the choice or state that it is in.
    if (map[branch].is("subtree"))
        for (int site = first; site != branch; site = map[site].parent)
            if (map[site].depth == 3 && map[site].role != Role::behaviour && !map[site].node->label.empty() &&
                map[site].title != map[first].title)
                decision.branch = map[site].title;
    const bool isNamed =
        !map[branch].node->label.empty() || map[branch].role != Role::behaviour || map[branch].is("subtree");
    if (decision.branch.empty() && isNamed && map[branch].title != map[first].title)
        decision.branch = map[branch].title;
    return decision;
}

std::vector<int> DecisionTracker::sites(int entity) const {
    std::vector<int> sites;
    for (const Doing& doing : m_turns[entity].doings)
        sites.push_back(doing.site);
    return sites;
}

} // namespace nerve::debug
