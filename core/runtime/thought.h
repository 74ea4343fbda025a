// All that one agent's tick works with. It lives on the stack, so agents can think on any threads at once.
#pragma once

#include "core/base/random.h"
#include "core/expr/machine.h"
#include "core/runtime/host.h"

namespace nerve::runtime {

// How often, in one tick, all of an agent's loops together may go round. Past it they give `running` and go on next
// tick.
inline constexpr std::uint32_t maxLoopsATick = 10000;

// The blocks that an agent shares with others.
struct Shared {
    const expr::Cell* world;
    const expr::Cell* team;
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
        : schema(schemaOfProgram), world(shared.world), host(gameHost), agent(thinker), brain(*thinker.brain),
          cells(thinker.cells), traced(thinker.traced), machine(code, thinker.cells, shared.world, shared.team, this),
          m_team(shared.team), m_nodes(brain.nodes.data()), m_settings(brain.settings.data()), m_states(thinker.states),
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
    void settleTakeovers();
    // While it is over, any node gives `running` without being ticked.
    bool isTurnOver() const { return m_turnOver; }
    void setTurnOver(bool over) {
        m_turnOver = over;
        m_detour = traced || over;
    }
    // Traces a result that did not come from tick().
    Result report(const Node& node, Result result);

    std::uint32_t indexOf(const Node& node) const { return static_cast<std::uint32_t>(&node - m_nodes); }
    const Node& child(const Node& node, std::uint32_t index) const { return m_nodes[node.firstChild + index]; }
    const Node& parent(const Node& node) const { return m_nodes[node.parent]; }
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

    const Schema& schema;
    const expr::Cell* const world;
    Host& host;
    const Agent& agent;
    const Brain& brain;
    expr::Cell* const cells;
    const bool traced;
    bool posted = false;       // something waits in the agent's outbox
    std::uint32_t effects = 0; // spawns, items, despawns and jobs asked for so far
    expr::Machine machine;

private:
    Result tickByDetour(const Node& node);
    // Aborts only the actions below the node, so that the rest can go on later.
    void pause(const Node& node);

    const expr::Cell* m_team;
    const Node* m_nodes;
    const NodeSetting* m_settings;
    NodeState* m_states;
    const Takeover* m_takeover = nullptr;
    std::uint32_t m_loops = 0;
    bool m_turnOver = false;
    bool m_detour; // one test for both rare cases, as every tick of a node pays for it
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
