#include "core/debug/why/explanation.h"

#include "core/base/text.h"
#include "core/debug/history.h"
#include "core/debug/replay.h"
#include "core/debug/usual_names.h"
#include "core/debug/why/verdicts.h"

#include <fmt/format.h>

#include <set>

namespace nerve::debug {
namespace {

constexpr std::size_t mostUntriedNamed = 4;

class Composer {
public:
    Composer(Probe& probe, Witness& witness, Explanation& out)
        : m_probe(probe), m_witness(witness), m_out(out), m_agent(out.question.agent), m_map(probe.mapOf(m_agent)),
          m_visits(witness.visits()), m_verdicts(m_map, m_visits) {}

    void run() {
        m_out.decision = m_witness.decisions().decision(m_agent);
        for (const int site : m_witness.decisions().sites(m_agent))
            m_out.paths.push_back(pathTo(site));
        for (const int root : m_map.roots())
            walk(root, true);
        addAssessments();
        if (!m_out.question.node.empty())
            answer();
        rankLevers();
    }

private:
    int add(Reason reason) {
        m_out.reasons.push_back(std::move(reason));
        return static_cast<int>(m_out.reasons.size()) - 1;
    }

    Reason reasonAt(int site, std::string detail, std::vector<int> parts, std::optional<NodeResult> result) const {
        return {m_map.captionOf(site), std::move(detail),   std::move(parts), result,
                m_map[site].graph,     m_map[site].node->id};
    }

    std::string pathTo(int site) const {
        std::vector<std::string> titles;
        for (; site >= 0; site = m_map[site].parent)
            if (titles.empty() || titles.front() != m_map[site].title)
                titles.insert(titles.begin(), m_map[site].title);
        return join(titles, " › ");
    }

    int addOption(const ScoredOption& option) {
        std::vector<int> parts;
        for (const ScoredOption::Consideration& each : option.considerations) {
            const bool vetoes = option.vetoed && &each == &option.considerations.back();
            Reason reason = reasonAt(each.site, each.evidence.gist, each.evidence.reasons,
                                     vetoes ? std::optional(NodeResult::failure) : std::nullopt);
            reason.title += ": " + describe(each.appraisal, vetoes);
            parts.push_back(add(std::move(reason)));
        }
        parts.insert(parts.end(), option.evidence.reasons.begin(), option.evidence.reasons.end());
        Reason reason = reasonAt(option.choice, m_verdicts.of(option), std::move(parts),
                                 option.chosen   ? NodeResult::success
                                 : option.vetoed ? NodeResult::failure
                                                 : NodeResult::skipped);
        reason.title = option.name + ": " + (option.vetoed ? "veto" : displayNumber(option.utility));
        return add(std::move(reason));
    }

    int stepOf(int site) {
        const auto [known, isNew] = m_steps.try_emplace(site);
        if (!isNew)
            return known->second;
        const Visit& visit = m_visits[site];
        std::vector<int> parts = visit.guard.reasons;
        std::vector<std::string> details;
        if (!visit.guard.gist.empty())
            details.push_back("guard: " + visit.guard.gist);
        const bool hasTicked =
            std::ranges::any_of(m_map[site].children, [&](int child) { return m_visits[child].isReached; });
        if (!visit.guardFailed) {
            parts.insert(parts.end(), visit.settings.reasons.begin(), visit.settings.reasons.end());
            if (visit.result == NodeResult::failure && !hasTicked)
                details.push_back(m_verdicts.failureOf(site));
            else if (visit.result == NodeResult::skipped)
                details.push_back(m_verdicts.of(site));
            else if (!visit.settings.gist.empty())
                details.push_back(visit.settings.gist);
            // What it read let it run, and would otherwise pass for the reason of its failure.
            if (visit.result == NodeResult::failure && hasTicked && !details.empty())
                details.push_back("then " + m_verdicts.failureInBrief(site));
        }
        const int exit = m_verdicts.exitFrom(site);
        if (exit >= 0)
            details.push_back("left at this tick, by " + m_map[exit].title);
        std::vector<const ScoredOption*> options;
        for (const ScoredOption& option : visit.options)
            options.push_back(&option);
        std::ranges::stable_sort(options, std::greater(), [](const ScoredOption* each) {
            return std::tuple(each->chosen, !each->vetoed, each->priority, each->utility);
        });
        for (const ScoredOption* option : options) {
            parts.push_back(addOption(*option));
            if (option->chosen)
                details.push_back(option->name + " is " + m_verdicts.of(*option));
        }
        Reason reason = reasonAt(site, join(details, "; "), std::move(parts),
                                 exit >= 0 ? NodeResult::success : visit.result.value_or(NodeResult::running));
        if (!options.empty())
            reason.series = std::string(scoresPrefix) + m_map[site].path();
        return known->second = add(std::move(reason));
    }

    void addUntried(std::vector<int>& sites) {
        if (sites.empty())
            return;
        const bool wasAborted = m_visits[sites.front()].wasAborted;
        Reason reason =
            reasonAt(sites.front(), (wasAborted ? "aborted: " : "not tried: ") + m_verdicts.obstacleTo(sites.front()),
                     {}, wasAborted ? NodeResult::aborted : NodeResult::skipped);
        for (std::size_t i = 1; i < std::min(sites.size(), mostUntriedNamed); ++i)
            reason.title += ", " + m_map.captionOf(sites[i]);
        if (sites.size() > mostUntriedNamed)
            reason.title += fmt::format(" and {} more", sites.size() - mostUntriedNamed);
        m_out.steps.push_back(add(std::move(reason)));
        sites.clear();
    }

    // Whether the node's children are alternatives to each other, and not steps of one plan.
    bool choosesAmong(const Site& site, int child) const {
        const Role role = m_map[child].role;
        return site.node->type.ends_with("selector") || role == Role::switchCase || role == Role::state ||
               role == Role::job || role == Role::rule || role == Role::choice ||
               ((site.is("if_then_else") || site.is("while_do_else")) && child != site.children.front());
    }

    void reject(int site) {
        m_out.rejected.push_back({m_map.captionOf(site), m_map[site].path(), m_verdicts.of(site)});
    }

    // `isOpen` while nothing above it has been rejected.
    void walk(int site, bool isOpen) {
        const Site& own = m_map[site];
        const Visit& visit = m_visits[site];
        if (isOpen && own.parent < 0 && !m_verdicts.holds(site) &&
            !(own.node->type.ends_with("selector") && !visit.guardFailed) && visit.options.empty()) {
            reject(site);
            isOpen = false;
        }
        if (!visit.isReached)
            return;
        const bool hasTicked = std::ranges::any_of(own.children, [&](int child) { return m_visits[child].isReached; });
        if (!hasTicked || !visit.guard.gist.empty() || !visit.settings.reasons.empty() || !visit.options.empty() ||
            own.role == Role::state || own.role == Role::job || own.role == Role::rule)
            m_out.steps.push_back(stepOf(site));
        if (visit.guardFailed)
            return;
        for (const ScoredOption& option : visit.options)
            if (isOpen && !option.chosen)
                m_out.rejected.push_back({option.name, m_map[option.choice].path(), m_verdicts.of(option)});
        std::vector<int> untried;
        for (const int child : own.children) {
            const bool isScored =
                std::ranges::count(visit.options, child, &ScoredOption::choice) > 0 && !m_visits[child].isReached;
            const bool isRejected = choosesAmong(own, child) && !m_verdicts.holds(child);
            if (isOpen && isRejected && !isScored)
                reject(child);
            if (m_visits[child].isReached) {
                addUntried(untried);
                walk(child, isOpen && !isRejected);
            } else if (!isScored &&
                       (m_visits[child].wasAborted || (isRejected && isOpen && m_map[child].role == Role::behaviour))) {
                if (!untried.empty() && (m_visits[child].wasAborted || m_visits[untried.back()].wasAborted))
                    addUntried(untried);
                untried.push_back(child);
            }
        }
        addUntried(untried);
    }

    void addAssessments() {
        const Assessment* threat = threatAmong(m_probe.assessmentsOf(m_agent));
        if (const Formula* danger = threat ? findNamed(threat->summaries, "danger") : nullptr) {
            const Terms::Opened opened = m_witness.terms().openSummary(*threat, *danger);
            Reason reason = m_out.reasons[opened.reason];
            reason.title = "Danger " + m_probe.wordsFor(opened.value);
            if (const std::size_t colon = opened.gist.find(": "); colon != std::string::npos)
                reason.detail = opened.gist.substr(colon + 2);
            m_out.assessments.push_back(add(std::move(reason)));
        }
        Reason all{"Assessments"};
        for (const Assessment* assessment : m_probe.assessmentsOf(m_agent))
            for (const Formula& summary : assessment->summaries)
                all.parts.push_back(m_witness.terms().openSummary(*assessment, summary).reason);
        if (!all.parts.empty())
            m_out.assessments.push_back(add(std::move(all)));
    }

    std::string whyNotInBrain() const {
        const std::string& name = m_out.question.node;
        for (const Graph& graph : m_probe.project().graphs) {
            for (const Node& node : graph.nodes) {
                if (name != node.id && name != graph.name + '/' + node.id)
                    continue;
                for (int site = 0; site < m_map.size(); ++site)
                    if (m_map[site].graph == graph.name)
                        return "it is switched off, or is not connected to its graph's root";
                return fmt::format("{}'s brain does not use the graph {}", m_probe.nameOf(m_agent), graph.name);
            }
        }
        return "the project that is running has no such node";
    }

    void answer() {
        const std::vector<int> sites = m_map.find(m_out.question.node);
        if (sites.empty()) {
            m_out.answer = add({.title = m_out.question.node, .detail = whyNotInBrain()});
            return;
        }
        // Of several uses, the one that came nearest to running.
        const auto nearness = [&](int site) {
            int steps = 0;
            for (int above = site; above >= 0 && !m_visits[above].isReached; above = m_map[above].parent)
                ++steps;
            return std::pair(m_verdicts.holds(site), -steps);
        };
        const int site = *std::ranges::max_element(sites, {}, nearness);
        std::vector<int> parts;
        for (const int cause : m_verdicts.causesOf(site))
            parts.push_back(stepOf(cause));
        m_out.isAnsweredNodeIdle = !m_verdicts.holds(site) && m_map[site].role != Role::consideration;
        m_out.answer =
            add(reasonAt(site, m_verdicts.of(site), std::move(parts),
                         m_visits[site].isReached ? m_visits[site].result : std::optional(NodeResult::skipped)));
    }

    // Breadth first from the steps. What the senses reach counts too, though no expression of a node names it.
    void rankLevers() {
        std::vector<int> queue = m_out.steps;
        if (m_out.answer >= 0)
            queue.insert(queue.begin(), m_out.answer);
        std::vector<int> senses;
        for (const Cone& cone : m_probe.brainOf(m_agent)->senses.cones)
            for (const std::string* text : {&cone.range, &cone.halfAngle})
                senses.push_back(m_witness.terms().openAtNode(-1, {}, *text).reason);
        std::erase(senses, -1);
        std::set<int> seen;
        std::vector<int> ranks(m_out.levers.size(), -1);
        std::vector<Lever> ranked;
        for (std::size_t next = 0; next < queue.size() || !senses.empty(); ++next) {
            if (next == queue.size())
                std::ranges::copy(std::exchange(senses, {}), std::back_inserter(queue));
            if (!seen.insert(queue[next]).second)
                continue;
            const Reason& reason = m_out.reasons[queue[next]];
            queue.insert(queue.end(), reason.parts.begin(), reason.parts.end());
            if (reason.lever >= 0 && ranks[reason.lever] < 0) {
                ranks[reason.lever] = static_cast<int>(ranked.size());
                ranked.push_back(m_out.levers[reason.lever]);
            }
        }
        for (Reason& reason : m_out.reasons)
            reason.lever = reason.lever < 0 ? -1 : ranks[reason.lever];
        m_out.levers = std::move(ranked);
    }

    Probe& m_probe;
    Witness& m_witness;
    Explanation& m_out;
    int m_agent;
    const BrainMap& m_map;
    const std::vector<Visit>& m_visits;
    Verdicts m_verdicts;
    std::map<int, int> m_steps; // by site
};

std::string silenceOf(Replay& replay, int agent) {
    const EntityInfo& who = replay.info().entities[agent];
    const std::vector<sim::Body>& bodies = replay.run().state().bodies;
    return who.name + (who.brain.empty()                                       ? " has no brain"
                       : agent >= std::ssize(bodies) || !bodies[agent].present ? " is not on the map at this tick"
                       : !bodies[agent].alive                                  ? " is dead"
                                                                               : " has no turn at this tick");
}

} // namespace

Explanation explain(Replay& replay, const Question& question) {
    Explanation explanation{question};
    replay.seek(question.tick);
    Witness witness(replay.run(), replay.probe(), question.agent, explanation);
    replay.step(witness);
    if (witness.end())
        Composer(replay.probe(), witness, explanation).run();
    else
        explanation.silence = silenceOf(replay, question.agent);
    return explanation;
}

std::string describePast(const History& history, int agent, int tick) {
    const Lane& lane = history.lane(agent);
    const Lane::Bar* bar = tick <= history.lastTick() ? lane.barAt(tick) : nullptr;
    if (!bar)
        return {};
    const Lane::Bar* before = lane.barAt(bar->tick - 1);
    const std::string since = bar->tick < tick ? fmt::format("since tick {}", bar->tick) : std::string();
    if (!before || history.decision(*before).key.empty())
        return since.empty() ? "its first decision" : since;
    const int ticks = bar->tick - before->tick;
    return fmt::format("{}{}was: {}, for {} {}", since, since.empty() ? "" : " · ", history.decision(*before).text(),
                       ticks, ticks == 1 ? "tick" : "ticks");
}

} // namespace nerve::debug
