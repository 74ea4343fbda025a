#include "core/debug/hit_finder.h"

#include "core/base/text.h"
#include "core/debug/breakpoint_check.h"
#include "core/debug/narration.h"

#include <fmt/format.h>

namespace nerve::debug {
namespace {

// What happened to the node, in words; null if that is not the trigger.
const char* happening(Trigger trigger, const NerveTraceEvent& event, const Site& site) {
    const bool isAppraised = event.kind == NERVE_TRACE_APPRAISED;
    // An absent multiplier is a veto too, but cannot be told from a consideration that gives none.
    const bool vetoes = isAppraised && numberIn(event.multiplier).value_or(1) <= 0;
    const auto gave = [&](NerveResult result) { return event.kind == NERVE_TRACE_TICKED && event.result == result; };
    // These are tested, and never entered.
    const bool isTested = site.role == Role::transition || site.role == Role::nextJob || site.role == Role::enterHook ||
                          site.role == Role::exitHook;
    if (trigger == Trigger::enters)
        return (event.kind == NERVE_TRACE_ENTERED && event.phase == NERVE_START) || isAppraised ||
                       (isTested && gave(NERVE_SUCCESS))
                   ? "was entered"
                   : nullptr;
    if (trigger == Trigger::succeeds)
        return gave(NERVE_SUCCESS) || (isAppraised && !vetoes) ? "succeeded" : nullptr;
    if (trigger == Trigger::fails)
        return gave(NERVE_FAILURE) ? "failed" : vetoes ? "vetoed its choice" : nullptr;
    return event.kind == NERVE_TRACE_ABORTED ? "was aborted" : nullptr;
}

} // namespace

void HitFinder::begin(Probe& probe) {
    m_probe = &probe;
    if (std::exchange(m_armedFor, probe.serial()) != probe.serial())
        arm();
}

void HitFinder::arm() {
    m_armed.clear();
    m_listens = false;
    for (int i = 0; i < std::ssize(m_breakpoints); ++i) {
        const Breakpoint& breakpoint = m_breakpoints[i];
        if (!breakpoint.enabled || !refusalOf(breakpoint, *m_probe).empty())
            continue;
        m_armed.push_back({i, &breakpoint, triggerOf(breakpoint, *m_probe), std::string(trim(breakpoint.subject)),
                           agentsOf(breakpoint)});
        m_listens = m_listens || infoOf(breakpoint.trigger).subject == TriggerInfo::node;
    }
}

bool HitFinder::concerns(const Armed& armed, int entity) const {
    const sim::Body& body = m_probe->run().state().bodies[entity];
    return armed.agents.empty() || std::ranges::any_of(armed.agents, [&](const std::string& name) {
               return name == body.name || name == m_probe->project().kinds[body.kind].name ||
                      name == m_probe->run().stage().teamName(body.team);
           });
}

bool HitFinder::isAbout(Armed& armed, const BrainMap& map, int site) const {
    const auto [entry, isNew] = armed.sites.try_emplace(&map);
    if (isNew)
        entry->second = map.find(armed.subject);
    return std::ranges::binary_search(entry->second, site);
}

// A breakpoint is hit once a tick for an agent at most.
void HitFinder::add(const Armed& armed, int entity, const std::string& headline, const Site* site) {
    if (!m_hits.empty() && m_hits.back().breakpoint == armed.index && m_hits.back().agent == entity)
        return;
    m_hits.push_back({.tick = m_probe->run().state().tick,
                      .agent = entity,
                      .breakpoint = armed.index,
                      .stops = !armed.source->logsOnly,
                      .headline = headline,
                      .graph = site ? site->graph : std::string(),
                      .node = site ? site->node->id : std::string()});
}

void HitFinder::hear(const NerveTraceEvent& event) {
    if (event.site == NERVE_NO_SITE)
        return;
    for (Armed& armed : m_armed)
        if (infoOf(armed.trigger).subject == TriggerInfo::node)
            hearOfNode(armed, event);
}

void HitFinder::hearOfNode(Armed& armed, const NerveTraceEvent& event) {
    const auto entity = static_cast<int>(event.entity);
    const BrainMap& map = m_probe->mapOf(entity);
    const int site = map.shown(event.site);
    if (armed.trigger == Trigger::choice || armed.trigger == Trigger::state) {
        const bool selects = armed.trigger == Trigger::choice
                                 ? event.kind == NERVE_TRACE_CHOSEN
                                 : event.kind == NERVE_TRACE_ENTERED && map[site].role == Role::state;
        if (!selects || !concerns(armed, entity))
            return;
        const std::string row = m_probe->reading(event.label).text;
        auto& selected = m_selections[{armed.index, entity, map[site].parent}];
        // Only an allocation has several at once.
        if (map[map[site].parent].setting("select") != "allocation")
            selected.clear();
        selected.emplace_back(site, map[site].title + (row.empty() ? "" : " (" + row + ")"));
    } else if (const char* words = happening(armed.trigger, event, map[site]);
               words && isAbout(armed, map, site) && concerns(armed, entity)) {
        add(armed, entity, fmt::format("{} {} for {}", map[site].title, words, m_probe->nameOf(entity)), &map[site]);
    }
}

void HitFinder::checkSelections(Armed& armed) {
    for (const auto& [key, selected] : m_selections) {
        const auto [index, entity, parent] = key;
        if (index != armed.index)
            continue;
        const BrainMap& map = m_probe->mapOf(entity);
        std::vector<std::string> titles;
        bool isWanted = armed.subject.empty() || isAbout(armed, map, parent);
        for (const auto& [site, title] : selected) {
            titles.push_back(title);
            isWanted = isWanted || isAbout(armed, map, site);
        }
        const std::string now = join(titles, " + ");
        const std::string before = std::exchange(memory.seen[{index, entity}].texts[map.keyOf(parent)], now);
        if (isWanted && before != now && (!before.empty() || armed.trigger == Trigger::state))
            add(armed, entity,
                fmt::format("{} {} {}{}", m_probe->nameOf(entity),
                            armed.trigger == Trigger::state ? "entered the state" : "chose", now,
                            before.empty() ? "" : ", after " + before),
                &map[selected.front().first]);
    }
}

void HitFinder::checkValue(const Armed& armed, int entity) {
    const NerveValue now = m_probe->value(entity, armed.subject);
    const std::optional<NerveValue> before = std::exchange(memory.seen[{armed.index, entity}].value, now);
    if (armed.trigger == Trigger::becomesTrue && isTrue(now) && !(before && isTrue(*before)))
        add(armed, entity, fmt::format("{} became true for {}", armed.subject, m_probe->nameOf(entity)));
    if (armed.trigger == Trigger::changes && before && !areEqual(*before, now)) {
        const auto [old, fresh] = m_probe->tellApart(*before, now);
        add(armed, entity,
            fmt::format("{} changed from {} to {} for {}", armed.subject, old, fresh, m_probe->nameOf(entity)));
    }
}

void HitFinder::checkProps(const Armed& armed, int entity) {
    const std::vector<NerveValue> statuses = m_probe->values(entity, "status", "props");
    const std::vector<Probe::Subject> props = m_probe->subjects(entity, "props");
    std::map<std::string, std::string> now;
    for (std::size_t i = 0; i < statuses.size(); ++i)
        now[props[i].name] = m_probe->reading(statuses[i]).text;
    std::map<std::string, std::string> before = std::exchange(memory.seen[{armed.index, entity}].texts, now);
    // To have no prop is to have none that is acknowledged.
    const std::string unknown = "unacknowledged";
    for (const auto& entry : before)
        now.emplace(entry.first, unknown);
    std::vector<std::string> changes;
    for (const auto& [name, status] : now)
        if (const std::string& old = before.emplace(name, unknown).first->second;
            old != status && (armed.subject.empty() || armed.subject == name || armed.subject == status))
            changes.push_back(fmt::format("{} went from {} to {}", name, old, status));
    if (changes.empty())
        return;
    add(armed, entity, fmt::format("for {}, {}", m_probe->nameOf(entity), changes.front()));
    m_hits.back().detail = join({changes.begin() + 1, changes.end()}, ", ");
}

void HitFinder::checkEvents(const Armed& armed) {
    const sim::State& state = m_probe->run().state();
    for (const sim::Event& event : state.events) {
        const bool isClaim = event.kind == sim::EventKind::claim || event.kind == sim::EventKind::release;
        if (armed.trigger == Trigger::claim ? !isClaim || !(armed.subject.empty() || armed.subject == event.thing)
                                            : armed.subject != sim::eventNames[static_cast<int>(event.kind)])
            continue;
        const bool byActor = event.actor >= 0 && concerns(armed, event.actor);
        if (!byActor && (event.target < 0 || !concerns(armed, event.target)))
            continue;
        const int entity = byActor ? event.actor : event.target;
        const std::string told = narrate(event, state);
        add(armed, entity, told.empty() ? m_probe->nameOf(entity) + " makes a sound" : told);
    }
}

void HitFinder::checkAgent(const Armed& armed, int entity, const Turnout& turnout) {
    const std::string& name = m_probe->nameOf(entity);
    const bool hasSwitched = turnout.before != turnout.now && !turnout.before->key.empty();
    switch (armed.trigger) {
    case Trigger::becomesTrue:
    case Trigger::changes:
        return checkValue(armed, entity);
    case Trigger::propStatus:
        return checkProps(armed, entity);
    case Trigger::emergencyBegins:
    case Trigger::emergencyEnds:
        if (turnout.isInEmergency != turnout.wasInEmergency &&
            turnout.isInEmergency == (armed.trigger == Trigger::emergencyBegins)) {
            const auto [figures, shares] = describeDanger(*m_probe, entity);
            add(armed, entity,
                name + (turnout.isInEmergency ? " entered an emergency" : "'s emergency ended") +
                    (figures.empty() ? "" : " (" + figures + ")"));
            m_hits.back().detail = shares;
        }
        return;
    case Trigger::target:
        if (const int target = turnout.now->target; target != turnout.before->target) {
            const std::string now = target < 0 ? "nobody" : m_probe->nameOf(target);
            if (armed.subject.empty() || armed.subject == now)
                add(armed, entity,
                    fmt::format("{}'s target changed from {} to {}", name,
                                turnout.before->target < 0 ? "nobody" : m_probe->nameOf(turnout.before->target), now));
        }
        return;
    case Trigger::event:
        if (findNamed(m_probe->project().vocabulary.events, armed.subject) &&
            isTrue(m_probe->value(entity, armed.subject)))
            add(armed, entity, fmt::format("{} got the event {}", name, armed.subject));
        return;
    case Trigger::dithers:
        if (hasSwitched) {
            const int tick = m_probe->run().state().tick;
            std::vector<int>& switches = memory.seen[{armed.index, entity}].switches;
            switches.push_back(tick);
            std::erase_if(switches, [&](int old) { return old <= tick - armed.source->window; });
            if (std::ssize(switches) <= armed.source->switches)
                return;
            add(armed, entity,
                fmt::format("{} dithers: {} changes of decision in {} ticks", name, switches.size(),
                            tick - switches.front() + 1));
            m_hits.back().detail = fmt::format("from {} to {}", turnout.before->text(), turnout.now->text());
            switches.clear();
        }
        return;
    default:
        return;
    }
}

std::vector<Hit> HitFinder::end(const std::vector<Turnout>& turnouts) {
    for (Armed& armed : m_armed) {
        if (armed.trigger == Trigger::choice || armed.trigger == Trigger::state)
            checkSelections(armed);
        if (armed.trigger == Trigger::claim || armed.trigger == Trigger::event)
            checkEvents(armed);
        for (int entity = 0; entity < std::ssize(turnouts); ++entity)
            if (m_probe->thinks(entity) && concerns(armed, entity))
                checkAgent(armed, entity, turnouts[entity]);
    }
    m_selections.clear();
    std::vector<Hit> found = std::exchange(m_hits, {});
    const auto order = [](const Hit& hit) { return std::pair(hit.agent, hit.breakpoint); };
    std::ranges::stable_sort(found, {}, order);
    std::vector<Hit> hits;
    std::pair last(-1, -1);
    for (Hit& hit : found) {
        const Breakpoint& source = m_breakpoints[hit.breakpoint];
        if (std::exchange(last, order(hit)) != order(hit) &&
            (trim(source.condition).empty() || isTrue(m_probe->value(hit.agent, source.condition))) &&
            ++memory.counts[hit.breakpoint] >= source.fromHit)
            hits.push_back(std::move(hit));
    }
    return hits;
}

} // namespace nerve::debug
