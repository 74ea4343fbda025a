#include "core/debug/why/verdicts.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace nerve::debug {
namespace {

constexpr std::size_t mostFailuresNamed = 3;

std::string withReason(const std::string& claim, const std::string& reason) {
    return reason.empty() ? claim : claim + ": " + reason;
}

bool isSelector(const Site& site) {
    return site.node->type.ends_with("selector");
}

const ScoredOption* bestOf(const std::vector<ScoredOption>& options, int choice) {
    const ScoredOption* best = nullptr;
    const auto rank = [](const ScoredOption& option) {
        return std::tuple(option.chosen, !option.vetoed && option.utility > 0, option.priority, option.utility);
    };
    for (const ScoredOption& option : options)
        if ((choice < 0 || option.choice == choice) && (!best || rank(option) > rank(*best)))
            best = &option;
    return best;
}

} // namespace

std::string describe(const Appraisal& appraisal, bool vetoes) {
    std::vector<std::string> parts;
    if (appraisal.base)
        parts.push_back((*appraisal.base < 0 ? "" : "+") + displayNumber(*appraisal.base));
    if (vetoes || appraisal.multiplier)
        parts.push_back(vetoes ? "veto" : "×" + displayNumber(*appraisal.multiplier));
    if (appraisal.priority)
        parts.push_back("priority " + displayNumber(*appraisal.priority));
    return parts.empty() ? "absent" : join(parts, ", ");
}

bool Verdicts::holds(int site) const {
    const Visit& visit = m_visits[site];
    return visit.isReached &&
           (!visit.result || visit.result == NodeResult::running || visit.result == NodeResult::success);
}

int Verdicts::lastChildOf(int site) const {
    int last = -1;
    for (const int child : m_map[site].children)
        if (m_visits[child].isReached && (last < 0 || m_visits[last].result != NodeResult::running))
            last = child;
    return last;
}

int Verdicts::outermostUnreached(int site) const {
    while (m_map[site].parent >= 0 && !m_visits[m_map[site].parent].isReached)
        site = m_map[site].parent;
    return site;
}

std::string Verdicts::of(int site) const {
    const Visit& visit = m_visits[site];
    if (m_map[site].role == Role::consideration)
        return ofConsideration(site);
    if (!visit.isReached) {
        const int top = outermostUnreached(site);
        const std::string obstacle =
            top == site ? obstacleTo(top) : fmt::format("it lies below {}, and {}", m_map[top].title, obstacleTo(top));
        return (visit.wasAborted ? "it was aborted: " : "") + obstacle;
    }
    switch (visit.result.value_or(NodeResult::running)) {
    case NodeResult::success:
        return withReason("it succeeded", visit.settings.gist);
    case NodeResult::running:
        return withReason("it is running", visit.settings.gist);
    case NodeResult::aborted:
        return "it ran, and was aborted within the tick";
    case NodeResult::skipped:
        return withReason("it was skipped", ownRefusal(site));
    case NodeResult::failure:
        break;
    }
    return failureOf(site);
}

std::vector<int> Verdicts::causesOf(int site) const {
    const int top = m_visits[site].isReached ? site : outermostUnreached(site);
    const int parent = m_map[top].parent;
    if (!m_visits[top].isReached && parent >= 0 && m_map[top].role == Role::state) {
        std::vector<int> transitions = transitionsTo(top, parent);
        std::erase_if(transitions, [&](int each) { return !m_visits[each].isReached; });
        return transitions;
    }
    if (!m_visits[top].isReached && parent >= 0 && m_map[top].role == Role::choice)
        return {parent};
    int cause = m_visits[top].isReached ? top : parent;
    // Down to what settled it: the first test of a branch that runs, and the last of one that failed.
    while (cause >= 0 && m_visits[cause].options.empty() && !m_visits[cause].guardFailed && lastChildOf(cause) >= 0 &&
           (cause != site || !holds(site))) {
        const std::vector<int>& children = m_map[cause].children;
        const bool isTestedFirst =
            holds(cause) && !isSelector(m_map[cause]) && cause != parent && m_visits[children.front()].isReached;
        cause = isTestedFirst ? children.front() : lastChildOf(cause);
    }
    return cause < 0 ? std::vector<int>() : std::vector{cause};
}

// Why a node has ticked none of its children.
std::string Verdicts::ownRefusal(int site) const {
    const Site& own = m_map[site];
    const Visit& visit = m_visits[site];
    const std::string& gist = visit.settings.gist;
    if (visit.guardFailed)
        return withReason("its guard fails", visit.guard.gist);
    if (own.role == Role::rule)
        return visit.result == NodeResult::skipped ? "it is switched off, is cooling down, or may fire only once"
                                                   : gist;
    if (visit.isUnbound)
        return fmt::format("the game has not bound the action {}, and it has no stand-in", own.setting("action"));
    if (own.is("action"))
        return fmt::format("the action {} failed{}{}", own.setting("action"),
                           visit.failure.empty() ? "" : " with " + visit.failure,
                           gist.empty() ? "" : " (" + gist + ")");
    if (const ScoredOption* best = bestOf(visit.options, -1))
        return fmt::format("no choice is left; {} is {}", best->name, of(*best));
    const NodeDescriptor* const type = findDescriptor(own.node->type);
    return !type || type->refusal.empty() ? gist : std::string(type->refusal) + (gist.empty() ? "" : " (" + gist + ")");
}

std::string Verdicts::failureOf(int site) const {
    const Site& own = m_map[site];
    const int last = lastChildOf(site);
    if (last < 0 || m_visits[site].guardFailed) {
        const std::string refusal = ownRefusal(site);
        return refusal.empty() ? "it failed" : refusal;
    }
    const auto failing = [&](int child) {
        return m_map[child].title == own.title ? failureOf(child)
                                               : withReason(m_map[child].title + " fails", failureOf(child));
    };
    std::vector<std::string> failures;
    for (const int child : own.children)
        if (m_visits[child].result == NodeResult::failure && m_map[child].role != Role::transition)
            failures.push_back(failures.size() < mostFailuresNamed ? failing(child) : std::string());
    if (failures.empty())
        return m_visits[last].result == NodeResult::success
                   ? withReason(m_map[last].title + " succeeds", m_visits[last].settings.gist)
                   : "it failed";
    if (const std::size_t count = failures.size(); count > mostFailuresNamed) {
        failures.resize(mostFailuresNamed);
        failures.push_back(fmt::format("{} more fail", count - mostFailuresNamed));
    }
    return join(failures, "; ");
}

std::string Verdicts::failureInBrief(int site) const {
    const int last = lastChildOf(site);
    return m_map[last].title + (m_visits[last].result == NodeResult::failure ? " fails" : " ends");
}

int Verdicts::exitFrom(int state) const {
    if (m_map[state].role != Role::state)
        return -1;
    const int machine = m_map[state].parent;
    const auto isTaken = [&](int each) {
        return m_map[each].role == Role::transition && m_visits[each].result == NodeResult::success;
    };
    if (std::ranges::any_of(transitionsTo(state, machine), isTaken))
        return -1;
    for (const int owner : {state, machine})
        for (const int child : m_map[owner].children)
            if (isTaken(child))
                return child;
    return -1;
}

std::string Verdicts::obstacleTo(int site) const {
    const Site& own = m_map[site];
    if (own.parent < 0)
        return "an earlier graph ended the turn";
    const Site& parent = m_map[own.parent];
    const int last = lastChildOf(own.parent);
    if (!m_visits[own.parent].guardFailed) {
        if (own.role == Role::choice)
            return obstacleToChoice(site, own.parent);
        if (own.role == Role::state)
            return obstacleToState(site, own.parent);
        if (own.role == Role::transition || own.role == Role::nextJob)
            return "it was not due, or an earlier one was taken";
        if (own.role == Role::enterHook || own.role == Role::exitHook)
            return fmt::format("{} was not {} at this tick", parent.title,
                               own.role == Role::enterHook ? "entered" : "left");
        if (const int exit = exitFrom(own.parent); exit >= 0)
            return fmt::format("{} was left, by {}", parent.title, m_map[exit].title);
        if (own.role == Role::job && last >= 0 && m_map[last].role == Role::job)
            return "the first job of the queue is " + m_map[last].title;
    }
    if (last < 0 || m_visits[own.parent].guardFailed)
        return withReason(parent.title + " does not let it run", ownRefusal(own.parent));
    if (parent.is("switch"))
        return withReason(parent.title + " takes another case", m_visits[own.parent].settings.gist);
    if (parent.is("slot"))
        return "another graph is bound to the slot";
    if (const int test = parent.children.front();
        (parent.is("if_then_else") || parent.is("while_do_else")) && m_visits[test].isReached)
        return withReason(m_map[test].title + (holds(test) ? " holds" : " fails"),
                          holds(test) ? m_visits[test].settings.gist : failureOf(test));
    return obstacleInRow(site, own.parent);
}

std::string Verdicts::obstacleInRow(int site, int parent) const {
    const int last = lastChildOf(parent);
    const std::string& other = m_map[last].title;
    const std::vector<int>& row = m_map[parent].children;
    if (m_map[parent].is("random_selector"))
        return other + " was drawn";
    if (m_map[parent].node->type.starts_with("parallel"))
        return fmt::format("it has ended already, or {} was settled before its turn", m_map[parent].title);
    if (std::ranges::find(row, site) < std::ranges::find(row, last))
        return fmt::format("{} has gone on to {}, and does not look back", m_map[parent].title, other);
    if (m_visits[last].result == NodeResult::failure)
        return withReason(other + " fails before it", failureOf(last));
    return other + (isSelector(m_map[parent]) ? " comes first" : " comes first, and is still running");
}

std::string Verdicts::obstacleToChoice(int site, int parent) const {
    const Visit& chooser = m_visits[parent];
    if (const ScoredOption* best = bestOf(chooser.options, site))
        return (best->row < 0 ? "it is " : best->name + " is ") + of(*best);
    if (const int last = lastChildOf(parent); chooser.options.empty() && last >= 0)
        return fmt::format("{} did not think at this tick, and {} goes on", m_map[parent].title, m_map[last].title);
    return m_map[site].setting("each").empty() ? "it was tried already"
                                               : "it has no row: " + m_map[site].setting("each");
}

std::string Verdicts::of(const ScoredOption& option) const {
    if (option.vetoed && !option.considerations.empty()) {
        const ScoredOption::Consideration& veto = option.considerations.back();
        return withReason("vetoed by " + m_map[veto.site].title, veto.evidence.gist);
    }
    if (option.utility <= 0)
        return "out, with a utility of " + displayNumber(option.utility);
    const Site& chooser = m_map[m_map[option.choice].parent];
    const std::vector<ScoredOption>& options = m_visits[m_map[option.choice].parent].options;
    const ScoredOption* rival = nullptr;
    for (const ScoredOption& other : options)
        if (&other != &option && !other.vetoed && other.utility > 0 &&
            (!rival || std::tuple(other.chosen, other.priority, other.utility) >
                           std::tuple(rival->chosen, rival->priority, rival->utility)))
            rival = &other;
    const std::string select = chooser.is("weighted_selector") ? "weighted" : chooser.setting("select");
    if (!rival)
        return option.chosen ? "chosen, as the only one left" : "over the budget";
    if (rival->priority != option.priority && (rival->priority < option.priority) == option.chosen)
        return fmt::format("{} priority {} against {} of {}", option.chosen ? "chosen, with" : "outranked, with",
                           displayNumber(option.priority), displayNumber(rival->priority), rival->name);
    if (select == "weighted")
        return option.chosen ? "drawn at random" : "not drawn; " + rival->name + " was";
    if (select == "allocation")
        return option.chosen ? "chosen, within the budget" : "not in the best set that fits the budget";
    if (select == "first")
        return option.chosen ? "chosen, as the first" : "after " + rival->name;
    const double margin = option.utility - rival->utility;
    if (margin == 0)
        return fmt::format("{}level with {}, and the earlier wins", option.chosen ? "chosen: " : "", rival->name);
    return fmt::format("{}{} {} {} ({} against {})", option.chosen ? "chosen, " : "", displayNumber(std::abs(margin)),
                       margin > 0 ? "ahead of" : "behind", rival->name, displayNumber(option.utility),
                       displayNumber(rival->utility));
}

std::string Verdicts::ofConsideration(int site) const {
    const int choice = m_map[site].parent;
    const ScoredOption* option = bestOf(m_visits[m_map[choice].parent].options, choice);
    if (!option)
        return withReason(m_map[choice].title + " was not scored", of(choice));
    for (const ScoredOption::Consideration& each : option->considerations)
        if (each.site == site)
            return withReason(
                fmt::format("it gives {} to {}",
                            describe(each.appraisal, option->vetoed && &each == &option->considerations.back()),
                            option->name),
                each.evidence.gist);
    return fmt::format("it was not asked, as {} is {}", option->name, of(*option));
}

std::vector<int> Verdicts::transitionsTo(int state, int machine) const {
    std::vector<int> owners{machine};
    for (const int child : m_map[machine].children)
        if (m_map[child].role == Role::state && m_visits[child].isReached)
            owners.push_back(child);
    std::vector<int> found;
    for (const int owner : owners)
        for (const int child : m_map[owner].children)
            if (m_map[child].role == Role::transition && m_map[child].setting("to") == m_map[state].node->id)
                found.push_back(child);
    return found;
}

std::string Verdicts::obstacleToState(int site, int machine) const {
    const int current = lastChildOf(machine);
    const std::string place =
        fmt::format("{} is in {}", m_map[machine].title, current < 0 ? "no state" : m_map[current].title);
    const std::vector<int> transitions = transitionsTo(site, machine);
    std::vector<std::string> failures;
    for (const int transition : transitions)
        if (m_visits[transition].result == NodeResult::failure)
            failures.push_back(m_visits[transition].settings.gist);
    if (transitions.empty())
        return place + ", and no transition leads from there to this state";
    return failures.empty() ? place + ", and the transition to this state is not due"
                            : withReason(place + ", and the way here is shut", join(failures, "; "));
}

} // namespace nerve::debug
