// The 100-node tree in Nerve, and written by hand.
#include "tests/benchmarks/hosted.h"
#include "tests/benchmarks/tree_world.h"

namespace nerve::bench {
namespace {

Project treeProject() {
    Project project{
        .graphs = {{"main"}}, .brains = {{.name = "brain", .graphs = {"main"}}}, .kinds = {{"agent", "brain"}}};
    for (std::size_t i = 0; i < variableNames.size(); ++i)
        project.vocabulary.attributes.push_back({variableNames[i], "number", atRest[i], true});
    Graph& graph = project.graphs[0];
    const auto addAction = [&](const std::string& parent) {
        const std::string name = std::to_string(project.vocabulary.actions.size() + 1);
        project.vocabulary.actions.push_back({name});
        addNode(graph, parent, "action", Json().set("action", name));
    };
    const std::string root = addNode(graph, {}, "reactive_selector");
    for (int branch = 0; branch < branchCount; ++branch) {
        const std::string guarded = addNode(graph, root, "reactive_sequence");
        addNode(graph, guarded, "condition",
                Json().set("test", std::string(variableNames[lowOf(branch)]) + " < 30 and " +
                                       variableNames[highOf(branch)] + " > 5"));
        const std::string steps = addNode(graph, guarded, "sequence");
        for (int step = 0; step < 4; ++step)
            addAction(steps);
    }
    addAction(root);
    return project;
}

class NerveTrees : public Hosted {
public:
    explicit NerveTrees(std::size_t count) : Hosted(treeProject(), count), m_calls(count) {
        for (std::size_t i = 0; i < variableNames.size(); ++i)
            m_facts[i] = nerve_find_fact(program.get(), variableNames[i]);
        for (int id = 1; id <= lastAction; ++id) {
            m_actions[id] = {this, id};
            nerve_bind_action(world.get(), nerve_find_action(program.get(), std::to_string(id).c_str()), act,
                              &m_actions[id]);
        }
    }

    void set(std::uint32_t agent, int variable, double value) {
        nerve_set_number(world.get(), agents[agent], m_facts[variable], value);
    }

    std::uint64_t checksum = 0;

private:
    struct Bound {
        NerveTrees* trees;
        int id;
    };

    static NerveResult act(void* user, const NerveActionCall* call) {
        const Bound& action = *static_cast<Bound*>(user);
        action.trees->checksum += call->phase == NERVE_ABORT ? haltWorth : action.id;
        int& calls = action.trees->m_calls[call->entity];
        calls = call->phase == NERVE_START || action.id == lastAction ? 1 : calls + 1;
        return calls == 3 || call->phase == NERVE_ABORT ? NERVE_SUCCESS : NERVE_RUNNING;
    }

    std::array<NerveFact, variableNames.size()> m_facts{};
    std::array<Bound, lastAction + 1> m_actions{};
    std::vector<int> m_calls;
};

class HandTrees {
public:
    explicit HandTrees(std::size_t count) : m_agents(count) {}

    void set(std::uint32_t agent, int variable, double value) { m_agents[agent].variables[variable] = value; }

    void tickAll(std::uint32_t /*time*/) {
        for (Agent& agent : m_agents)
            tick(agent);
    }

    std::uint64_t checksum = 0;

private:
    struct Agent {
        Variables variables = atRest;
        std::int8_t branch = -1;
        std::uint8_t step = 0;
        std::uint8_t calls = 0;
    };

    // Unrolled, as a chain of ifs would be.
    template <int... branches>
    static int firstOpen(const Variables& variables, std::integer_sequence<int, branches...>) {
        int open = branchCount;
        static_cast<void>(((guardHolds(variables, branches) ? (open = branches, true) : false) || ...));
        return open;
    }

    void tick(Agent& agent) {
        const int branch = firstOpen(agent.variables, std::make_integer_sequence<int, branchCount>());
        if (branch != agent.branch) {
            checksum += agent.branch >= 0 ? haltWorth : 0;
            agent.branch = static_cast<std::int8_t>(branch);
            agent.step = agent.calls = 0;
        }
        checksum += 4 * branch + agent.step + 1;
        if (branch == branchCount || ++agent.calls < 3)
            return;
        agent.calls = 1;
        if (++agent.step == 4)
            agent.branch = -1;
        else
            checksum += 4 * branch + agent.step + 1;
    }

    std::vector<Agent> m_agents;
};

BENCHMARK(runTrees<NerveTrees>)->Name("tree/nerve")->Arg(1)->Arg(1000);
BENCHMARK(runTrees<HandTrees>)->Name("tree/hand")->Arg(1)->Arg(1000);

} // namespace
} // namespace nerve::bench
