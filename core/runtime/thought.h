// All that one agent's tick works with. It lives on the stack, so agents can think on any threads at once.
#pragma once

#include "core/base/random.h"
#include "core/expr/machine.h"
#include "core/runtime/host.h"

namespace nerve::runtime {

// How often, in one tick, all of an agent's loops together may go round. Past it they give `running` and go on next
// tick.
inline constexpr std::uint32_t maxLoopsATick = 10000;

class Ledger;

// What an agent shares with others.
struct Shared {
    const expr::Cell* world;
    const expr::Cell* team;
    const Ledger* ledger;
};

class Thought final : public expr::QueryAnswerer {
public:
    // While it lives, a running branch is aborted just before any action starts. A node holds one while it tries the
    // children that come before its running one.
    class Takeover {
    public:
        Takeover(Thought& thought, const Node& running)
            : m_thought(thought), m_running(running), m_outer(thought.m_takeover) {
            thought.m_takeover = this;
        }
        Takeover(const Takeover&) = delete;
        Takeover& operator=(const Takeover&) = delete;
        ~Takeover() { m_thought.m_takeover = m_outer; }

    private:
        friend class Thought;

        Thought& m_thought;
        const Node& m_running;
        const Takeover* m_outer;
    };

    // `code` is the brain's own unless a later expression is to be evaluated.
    Thought(const Schema& schemaOfProgram, Shared shared, Host& gameHost, const Agent& thinker, const expr::Code& code)
        : schema(schemaOfProgram), world(shared.world), ledger(*shared.ledger), host(gameHost), agent(thinker),
          brain(*thinker.brain), cells(thinker.cells), traced(thinker.traced),
          machine(code, thinker.cells, shared.world, shared.team, this), m_team(shared.team),
          m_nodes(brain.nodes.data()), m_settings(brain.settings.data()), m_states(thinker.states),
          m_detour(thinker.traced) {}

    Result tick(const Node& node) {
        if (m_detour) [[unlikely]]
            return tickByDetour(node);
        if (node.gated && !(machine.at(node.gateLow).number() < machine.at(node.gateHigh).number()) && state(node) == 0)
            return Result::failure;
        return node.tick(*this, node);
    }
    // Depth first; nothing happens to a node that is not running. A job keeps its place.
    void abort(const Node& node);
    void abortChildren(const Node& node);
    // Where the project aborts last, only those that the successor might have to wait for, unless `always`.
    void settleTakeovers(bool always = false);
    bool isBeingTakenOver(const Node& node) const;
    // While it is over, any node gives `running` without being ticked.
    bool isTurnOver() const { return m_turnOver; }
    void setTurnOver(bool over) {
        m_turnOver = over;
        chooseRoute();
    }
    // From here on, leaves wait for the aborts that are not over.
    void noteWindDown() {
        m_windingDown = true;
        chooseRoute();
    }
    bool isWindingDown() const { return m_windingDown; }
    // While these are given, the nodes above those of them that run only pass the tick on.
    void holdFor(const Commitments* commitments) {
        m_held = commitments;
        chooseRoute();
    }

    // Traces a result that did not come from tick().
    Result report(const Node& node, Result result);
    // The same for an entry.
    void announce(const Node& node, bool starts = true) {
        if (traced && host.tracesEntries) [[unlikely]]
            host.trace(agent, {.kind = TraceEvent::Kind::entered,
                               .node = indexOf(node),
                               .phase = starts ? ActionPhase::start : ActionPhase::update});
    }

    std::uint32_t indexOf(const Node& node) const { return static_cast<std::uint32_t>(&node - m_nodes); }
    const Node& child(const Node& node, std::uint32_t index) const { return m_nodes[node.firstChild + index]; }
    const Node& parent(const Node& node) const { return m_nodes[node.parent]; }
    // The lowest node that both are, or lie below; null if they are in different graphs of the brain.
    const Node* commonAncestor(const Node& a, const Node& b) const;
    bool isAtOrBelow(const Node& node, const Node& top) const { return commonAncestor(node, top) == &top; }
    NodeState& state(const Node& node) const { return m_states[node.state]; }
    expr::Cell& memory(const Node& node, std::uint32_t index = 0) const { return cells[node.memory + index]; }
    const NodeSetting& setting(const Node& node, std::uint32_t index) const {
        return m_settings[node.firstSetting + index];
    }

    expr::Cell evaluate(expr::Expression expression) { return *machine.evaluate(expression); }
    // Absent if the setting is not given and has no fallback.
    expr::Cell evaluate(const Node& node, std::uint32_t index) { return evaluate(setting(node, index).expression); }
    double number(const Node& node, std::uint32_t index) { return evaluate(node, index).number(); }
    double now() const { return world[expr::timeCell].number(); }
    // From 0 up to but not including 1, out of the agent's own stream.
    double random();
    bool mayLoop() { return m_loops++ < maxLoopsATick; }

    // Evaluates the arguments into packed cells.
    void pack(const NodeSetting& arguments, const expr::Signature& signature, expr::Cell* to);
    void assign(const Assignment& assignment, const expr::Cell* value);
    void assign(Range assignments);

    // For each row, `bind(address)` puts it where its code looks for it; `visit(index)` follows if it passes the
    // filter, and gives whether to go on.
    template <class Bind, class Visit>
    void forEachRow(const expr::Rows& rows, Bind bind, Visit visit, std::uint32_t first = 0) {
        const expr::Cell table = evaluate(rows.table);
        const auto start = static_cast<expr::Address>(table.bits);
        for (std::uint32_t row = first, count = machine.rowCount(table); row < count; ++row) {
            bind(expr::advance(start, 1 + row * rows.stride));
            if (evaluate(rows.filter).isTrue() && !visit(row))
                return;
        }
    }

    // Notes whether the node is running, and passes its result on.
    Result finish(const Node& node, Result result, std::uint32_t runningState = 1) const {
        state(node) = result == Result::running ? static_cast<NodeState>(runningState) : NodeState{0};
        return result;
    }
    // Ticks a decorator's child.
    Result passOn(const Node& node) { return finish(node, tick(child(node, 0))); }

    void answer(std::uint32_t query, const expr::Cell* arguments, expr::Cell* answer) override;
    // Past the cache: the host, or else the stand-in. False if it is one of places, and the host leaves it unanswered.
    bool askHost(std::uint32_t query, const expr::Cell* arguments, expr::Cell* answer, Asking& asking);

    const Schema& schema;
    const expr::Cell* const world;
    const Ledger& ledger;
    Host& host;
    const Agent& agent;
    const Brain& brain;
    expr::Cell* const cells;
    const bool traced;
    bool posted = false;  // something waits in the agent's outbox, or its claims have changed
    bool ownTick = false; // otherwise it is only being read, and its caches must stay as they are
    bool dying = false;   // no abort may take time
    bool inHook = false;  // what runs has one chance, so it does not wait
    std::uint32_t queriesAsked = 0;
    std::uint32_t budgetSpent = 0;
    std::uint32_t ticketsTaken = 0;
    std::uint32_t effects = 0; // spawns, items, despawns and jobs asked for so far
    expr::Machine machine;

private:
    void chooseRoute() { m_detour = traced || m_turnOver || m_windingDown || m_held; }
    Result tickByDetour(const Node& node);
    // Aborts only the actions and whatever else holds something, so that the rest can go on later.
    void pause(const Node& node);

    const expr::Cell* m_team;
    const Node* m_nodes;
    const NodeSetting* m_settings;
    NodeState* m_states;
    const Takeover* m_takeover = nullptr;
    const Commitments* m_held = nullptr;
    std::uint32_t m_loops = 0;
    bool m_windingDown = false;
    bool m_turnOver = false;
    bool m_detour; // one test for all rare cases, as every tick of a node pays for it
};

// A count in a memory cell, which is absent before the first.
inline double countIn(expr::Cell cell) {
    return cell.exists() ? cell.number() : 0;
}

// The bits that a node keeps for its children.
class ChildBits {
public:
    ChildBits(expr::Cell* cells, const Node& node)
        : m_words(cells + node.memory + node.behaviour->memory.size()), m_count(node.childCount) {}
    ChildBits(Thought& thought, const Node& node) : ChildBits(thought.cells, node) {}

    bool isSet(std::uint32_t child) const { return (m_words[child / 64].bits >> (child % 64) & 1U) != 0; }
    void clear(std::uint32_t child) { m_words[child / 64].bits &= ~(std::uint64_t{1} << (child % 64)); }
    void setAll() { std::fill_n(m_words, (m_count + 63) / 64, expr::absent); }

private:
    expr::Cell* m_words;
    std::uint32_t m_count;
};

} // namespace nerve::runtime
