#include "core/runtime/thought.h"
#include "core/runtime/places/cache.h"
#include "core/runtime/squads/ledger.h"
#include "core/runtime/tree/commitments.h"
#include "core/runtime/tree/wind_down.h"

#include <algorithm>
#include <utility>

namespace nerve::runtime {

Result Thought::tickByDetour(const Node& node) {
    if (m_turnOver)
        return Result::running;
    const bool isIdleLeaf = node.childCount == 0 && state(node) == 0 && !node.behaviour->onlyLooks;
    if (!node.quiet)
        announce(node, state(node) == 0);
    Result result = Result::running;
    if (m_held && isHeld(*this, *m_held, node))
        holdOn(*this, *m_held, node);
    else if (!isIdleLeaf || !mustWait(*this, node))
        result = node.tick(*this, node);
    return node.quiet ? result : report(node, result);
}

Result Thought::report(const Node& node, Result result) {
    if (traced)
        host.trace(agent, {TraceEvent::Kind::ticked, indexOf(node), result});
    return result;
}

void Thought::abort(const Node& node) {
    const NodeState before = node.role == Role::consideration ? 0 : std::exchange(state(node), 0);
    if (before == 0)
        return;
    // An action that starts on the way out, as a state's exit may, takes nothing over.
    const Takeover* const takeovers = std::exchange(m_takeover, nullptr);
    if (node.behaviour->rebind)
        node.behaviour->rebind(*this, node);
    if (node.role == Role::job)
        pause(node);
    else
        abortChildren(node);
    // For the host, an action that ended the turn is over already.
    if (node.behaviour->abort && !(before == endedTurn && node.behaviour->running == Running::action))
        node.behaviour->abort(*this, node);
    m_takeover = takeovers;
    if (traced && !node.quiet)
        host.trace(agent, {TraceEvent::Kind::aborted, indexOf(node)});
}

void Thought::abortChildren(const Node& node) {
    for (std::uint32_t i = 0; i < node.childCount; ++i)
        abort(child(node, i));
}

void Thought::pause(const Node& node) {
    for (std::uint32_t i = 0; i < node.childCount; ++i) {
        const Node& below = child(node, i);
        if (below.role == Role::consideration || state(below) == 0)
            continue;
        const bool isAction = below.behaviour->running == Running::action;
        if (below.behaviour->endsOnPause || (isAction && state(below) != endedTurn)) {
            abort(below);
        } else if (!isAction) {
            if (below.behaviour->rebind)
                below.behaviour->rebind(*this, below);
            pause(below);
        }
    }
}

void Thought::settleTakeovers(bool always) {
    for (const Takeover* takeover = m_takeover; takeover; takeover = takeover->m_outer)
        if (always || schema.abortFirst || runsSlowAction(*this, takeover->m_running))
            abort(takeover->m_running);
}

bool Thought::isBeingTakenOver(const Node& node) const {
    for (const Takeover* takeover = m_takeover; takeover; takeover = takeover->m_outer)
        if (isAtOrBelow(node, takeover->m_running))
            return true;
    return false;
}

const Node* Thought::commonAncestor(const Node& a, const Node& b) const {
    const Node* upper = &a;
    for (const Node* lower = &b; lower != upper; lower = &parent(*lower)) {
        if (lower->state < upper->state)
            std::swap(lower, upper);
        if (&parent(*lower) == lower)
            return nullptr;
    }
    return upper;
}

double Thought::random() {
    Random stream{cells[randomCell].bits};
    const double fraction = stream.fraction();
    cells[randomCell] = {stream.state};
    return fraction;
}

void Thought::pack(const NodeSetting& arguments, const expr::Signature& signature, expr::Cell* to) {
    for (std::uint32_t i = 0; i < arguments.count; ++i)
        to = std::copy_n(machine.evaluate(brain.arguments[arguments.index + i]), signature.parameters[i].type.width(),
                         to);
}

void Thought::assign(const Assignment& assignment, const expr::Cell* value) {
    std::array<expr::Cell, 3> copy{};
    std::copy_n(value, assignment.width, copy.begin());
    std::copy_n(copy.begin(), assignment.width, cells + assignment.cell);
    if (assignment.flag != nowhere) {
        cells[assignment.flag] = expr::boolCell(true);
        posted = true;
    }
}

void Thought::assign(Range assignments) {
    for (std::uint32_t i = 0; i < assignments.count; ++i) {
        const Assignment& assignment = brain.assignments[assignments.first + i];
        assign(assignment, machine.evaluate(assignment.value));
    }
}

void Thought::answer(std::uint32_t query, const expr::Cell* arguments, expr::Cell* answer) {
    if (query == expr::randomQuery) {
        *answer = expr::numberCell(arguments[0].number() + random() * (arguments[1].number() - arguments[0].number()));
        return;
    }
    if (query == expr::claimedQuery) {
        const auto claim = static_cast<std::uint32_t>(arguments[0].number());
        *answer = expr::numberCell(
            ledger.heldByOthers(poolOf(schema, cells, claim, arguments + 2), agent.entity(), arguments[1].isTrue()));
        return;
    }
    Asking asking;
    if (!cacheOf(brain, query)) {
        askHost(query, arguments, answer, asking);
        return;
    }
    if (recall(*this, query, arguments, answer))
        return;
    std::array<expr::Cell, 3> fresh{};
    askHost(query, arguments, fresh.data(), asking);
    remember(*this, query, arguments, fresh.data());
    std::copy_n(fresh.begin(), schema.scope.queries[query].result.width(), answer);
}

bool Thought::askHost(std::uint32_t query, const expr::Cell* arguments, expr::Cell* answer, Asking& asking) {
    const expr::Signature& signature = schema.scope.queries[query];
    queriesAsked += asking.phase == ActionPhase::start ? 1 : 0;
    if (traced)
        host.trace(agent, {.kind = TraceEvent::Kind::asked, .name = signature.name.c_str(), .phase = asking.phase});
    if (host.answer(agent, query, arguments, answer, asking))
        return true;
    if (signature.givesPlaces || asking.phase == ActionPhase::abort)
        return false;
    // A machine of its own, as the caller's is in the middle of an expression.
    expr::Machine inner(brain.code, cells, world, m_team, this);
    std::copy_n(arguments, signature.width(), inner.parameters());
    std::copy_n(inner.evaluate(brain.queryStandIns[query]), signature.result.width(), answer);
    return true;
}

} // namespace nerve::runtime
