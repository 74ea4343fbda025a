// All that one agent's tick works with. It lives on the stack, so agents can think on any threads at once.
#pragma once

#include "core/expr/machine.h"
#include "core/runtime/host.h"

namespace nerve::runtime {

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
    Thought(const Schema& schemaOfProgram, const expr::Cell* worldCells, Host& gameHost, const Agent& thinker,
            const expr::Code& code)
        : schema(schemaOfProgram), world(worldCells), host(gameHost), agent(thinker), brain(*thinker.brain),
          cells(thinker.cells), machine(code, thinker.cells, worldCells, this), m_nodes(brain.nodes.data()),
          m_states(thinker.states) {}

    Result tick(const Node& node) {
        const Result result = node.behaviour.tick(*this, node);
        if (agent.traced) [[unlikely]]
            host.trace(agent, {TraceEvent::Kind::ticked, indexOf(node), result});
        return result;
    }
    // Depth first; nothing happens to a node that is not running.
    void abort(const Node& node);
    void settleTakeovers();

    std::uint32_t indexOf(const Node& node) const { return static_cast<std::uint32_t>(&node - m_nodes); }
    const Node& child(const Node& node, std::uint32_t index) const { return m_nodes[node.firstChild + index]; }
    NodeState& state(const Node& node) const { return m_states[indexOf(node)]; }
    const NodeSetting& setting(const Node& node, std::uint32_t index) const {
        return brain.settings[node.firstSetting + index];
    }
    expr::Cell evaluate(expr::Expression expression) { return *machine.evaluate(expression); }
    double now() const { return world[expr::timeCell].number(); }

    // For each row, `bind(address)` puts it where its code looks for it; `visit(index)` follows if it passes the
    // filter.
    template <class Bind, class Visit>
    void forEachRow(const expr::Rows& rows, Bind bind, Visit visit) {
        const expr::Cell table = evaluate(rows.table);
        const auto start = static_cast<expr::Address>(table.bits);
        for (std::uint32_t row = 0; table.exists() && row < machine.at(start).bits; ++row) {
            bind(expr::advance(start, 1 + row * rows.stride));
            if (evaluate(rows.filter).isTrue())
                visit(row);
        }
    }

    // Notes whether the node is running, and passes its result on.
    Result finish(const Node& node, Result result, std::uint32_t runningState = 1) const {
        state(node) = result == Result::running ? static_cast<NodeState>(runningState) : NodeState{0};
        return result;
    }

    void answer(std::uint32_t query, const expr::Cell* arguments, expr::Cell* answer) override;

    const Schema& schema;
    const expr::Cell* const world;
    Host& host;
    const Agent& agent;
    const Brain& brain;
    expr::Cell* const cells;
    expr::Machine machine;

private:
    const Node* m_nodes;
    NodeState* m_states;
    const Takeover* m_takeover = nullptr;
};

} // namespace nerve::runtime
