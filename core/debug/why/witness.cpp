#include "core/debug/why/witness.h"

#include "core/base/text.h"
#include "core/debug/capture/playback.h"

#include <fmt/format.h>

namespace nerve::debug {
namespace {

// A loop may tick a node thousands of times. Past this, the values are those of an earlier round.
constexpr int mostReadings = 200;

bool isUnbound(const std::string& name, const sim::Run& run) {
    const Action* declared = findNamed(run.prepared().project.vocabulary.actions, name);
    const auto* game = dynamic_cast<const Playback*>(&run);
    return game && declared && !declared->standIn && !game->hasBound(name);
}

// The consideration that a `use` names, with the settings of the `use` over its own.
Node resolved(const Project& project, const Site& site) {
    const auto named = std::ranges::find(project.considerations, site.setting("name"), &Node::id);
    if (!site.is("use") || named == project.considerations.end())
        return *site.node;
    Node node = *named;
    for (const std::string& key : site.node->settings.keys())
        if (key != "name" && !site.setting(key).empty())
            node.settings.set(key, site.node->settings[key]);
    return node;
}

} // namespace

Witness::Witness(sim::Run& run, Probe& probe, int agent, Explanation& out)
    : m_run(run), m_probe(probe), m_agent(agent), m_out(out) {
    m_decisions.begin(probe);
    if (agent < std::ssize(run.state().bodies) && probe.thinks(agent))
        m_remembered = readRemembered(probe, agent);
}

void Witness::hear(const NerveTraceEvent& event) {
    if (m_isReading || static_cast<int>(event.entity) != m_agent || event.kind == NERVE_TRACE_ASKED)
        return;
    m_decisions.hear(event);
    m_isReading = true;
    m_run.aside([&] {
        if (event.kind == NERVE_TRACE_ASSESSED)
            beginTurn();
        else if (m_terms)
            note(event);
    });
    m_isReading = false;
}

bool Witness::end() {
    m_decisions.end();
    return m_terms.has_value();
}

void Witness::beginTurn() {
    m_map = &m_probe.mapOf(m_agent);
    m_visits.assign(m_map->size(), {});
    m_readings.assign(m_map->size(), 0);
    m_isEntered.assign(m_map->size(), false);
    m_out.reasons.clear();
    m_out.levers.clear();
    m_terms.emplace(m_probe, m_agent, std::exchange(m_remembered, readRemembered(m_probe, m_agent)), m_out);
    m_terms->openAssessments();
}

void Witness::reach(int site) {
    for (; site >= 0 && !m_visits[site].isReached; site = (*m_map)[site].parent)
        m_visits[site].isReached = true;
}

void Witness::note(const NerveTraceEvent& event) {
    const int site = m_map->shown(event.site);
    const Site& own = (*m_map)[site];
    Visit& visit = m_visits[site];
    const bool mayRead = m_readings[site] < mostReadings;
    if (event.kind == NERVE_TRACE_ENTERED) {
        reach(site);
        m_isEntered[site] = true;
        visit.wasRunning = event.phase != NERVE_START;
        visit.guardFailed = false;
        const std::string aborts = own.setting("guard_aborts");
        if (mayRead && own.guard >= 0 && (!visit.wasRunning || aborts == "self" || aborts == "both"))
            visit.guard = read(site, true);
        if (mayRead)
            visit.settings = read(site, false);
    } else if (event.kind == NERVE_TRACE_TICKED) {
        reach(site);
        visit.result = static_cast<NodeResult>(event.result);
        visit.guardFailed = site != static_cast<int>(event.site);
        if (mayRead && (visit.guardFailed || !m_isEntered[site]))
            (visit.guardFailed ? visit.guard : visit.settings) = read(site, visit.guardFailed);
        m_isEntered[site] = false;
        visit.isUnbound = event.result == NERVE_FAILURE && own.is("action") && isUnbound(own.setting("action"), m_run);

    } else if (event.kind == NERVE_TRACE_ABORTED) {
        visit.wasAborted = true;
        if (visit.result == NodeResult::running)
            visit.result = NodeResult::aborted;
    } else if (event.kind == NERVE_TRACE_ACTED) {
        visit.failure = m_probe.reading(event.label).text;
    } else if (event.kind == NERVE_TRACE_APPRAISED) {
        m_appraised.push_back({site,
                               {event.node, numberIn(event.base), numberIn(event.multiplier), numberIn(event.priority)},
                               mayRead ? read(site, false) : Evidence()});
    } else if (event.kind == NERVE_TRACE_SCORED || event.kind == NERVE_TRACE_CHOSEN) {
        noteScore(site, event);
    }
}

void Witness::noteScore(int site, const NerveTraceEvent& event) {
    std::vector<ScoredOption>& options = m_visits[(*m_map)[site].parent].options;
    const auto same = std::ranges::find_if(
        options, [&](const ScoredOption& option) { return option.choice == site && option.row == event.row; });
    if (event.kind == NERVE_TRACE_CHOSEN) {
        if (same != options.end())
            same->chosen = true;
        return;
    }
    std::string row = m_probe.reading(event.label).text;
    if (row.empty() && event.row >= 0)
        row = fmt::format("row {}", event.row + 1);
    ScoredOption option{site,
                        event.row,
                        (*m_map)[site].title + (row.empty() ? "" : " (" + row + ")"),
                        event.utility,
                        event.priority.as.number,
                        event.vetoed,
                        same != options.end() && same->chosen,
                        std::exchange(m_appraised, {}),
                        m_readings[site] < mostReadings ? read(site, false) : Evidence()};
    if (same == options.end())
        options.push_back(std::move(option));
    else
        *same = std::move(option);
}

std::vector<Terms::Binding> Witness::rowsAt(int site) const {
    std::vector<Terms::Binding> rows;
    // The rows end at the graph's root, as a subtree sees none of its user's.
    for (int above = site; above >= 0; above = (*m_map)[above].parent) {
        const Site& each = (*m_map)[above];
        if (above != site && (each.is("subtree") || each.is("slot")))
            break;
        if (each.role == Role::job)
            rows.insert(rows.begin(), {each.setting("job"), {}});
        else if (!each.setting("each").empty() && (above != site || each.role == Role::choice))
            rows.insert(rows.begin(), Terms::bindingOf(each.setting("each")));
    }
    return rows;
}

Evidence Witness::read(int site, bool onlyGuard) {
    const Site& own = (*m_map)[site];
    const Node node = resolved(m_probe.project(), own);
    const NodeDescriptor* type = findDescriptor(node.type);
    Evidence evidence;
    std::vector<std::string> gists;
    ++m_readings[site];
    const auto add = [&](std::string_view name, const std::string& text, bool isTest, bool isNamed) {
        if (trim(text).empty())
            return;
        const Terms::Opened opened = m_terms->openAtNode(onlyGuard ? own.guard : site, rowsAt(site), text);
        if (opened.reason >= 0)
            evidence.reasons.push_back(opened.reason);
        const std::string value = opened.value.type == NERVE_ABSENT && opened.reason < 0
                                      ? std::string(trim(text))
                                      : m_probe.wordsFor(opened.value);
        if (isTest || (own.role == Role::consideration && opened.reason >= 0))
            gists.push_back(opened.gist);
        else if (opened.reason >= 0 || isNamed)
            gists.push_back(fmt::format("{}: {}", name, value));
    };
    for (const Setting& setting : type ? std::span(type->settings) : std::span<const Setting>()) {
        const Json& given = node.settings[setting.name];
        if ((setting.name == "guard") != onlyGuard)
            continue;
        if (setting.kind == SettingKind::expression)
            add(setting.name, settingText(given), setting.type == "bool" && setting.name != "open",
                own.role != Role::consideration || setting.name == "low" || setting.name == "high");
        else if (setting.kind == SettingKind::event && own.role != Role::behaviour)
            add(setting.name, settingText(given), true, true);
        else if (setting.kind == SettingKind::arguments || setting.kind == SettingKind::ports)
            for (const std::string& name : given.keys())
                add(name, settingText(given[name]), false, true);
        else if ((setting.kind == SettingKind::assignments || setting.kind == SettingKind::question) &&
                 setting.required)
            gists.push_back(settingText(given));
    }
    evidence.gist = join(gists, "; ");
    if (!onlyGuard && own.is("condition") && own.setting("negate") == "true")
        evidence.gist += ", and the test is negated";
    return evidence;
}

} // namespace nerve::debug
