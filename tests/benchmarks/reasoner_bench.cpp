// A reasoner of 20 choices with 5 considerations each, in Nerve and written by hand.
#include "core/base/random.h"
#include "tests/benchmarks/hosted.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>

namespace nerve::bench {
namespace {

constexpr int choiceCount = 20;
constexpr int inputCount = 10;
constexpr std::size_t agentCount = 100;

using Inputs = std::array<double, inputCount>;

// Each choice has a tuning, a range and three curves: linear, quadratic, and a third that is logistic or, in the cheap
// variant, linear again. Nothing vetoes, so all are evaluated.
struct Tuning {
    double base;
    std::array<int, 4> inputs;
    double low;
    double high;
};

constexpr Tuning tuningOf(int choice) {
    return {1 + 0.01 * choice,
            {choice % 10, (choice + 3) % 10, (choice * 3 + 1) % 10, (choice * 7 + 2 + choice / 10) % 10},
            10.0 + choice,
            70.0 + choice};
}

Project reasonerProject(bool cheap) {
    Project project{
        .graphs = {{"main"}}, .brains = {{.name = "brain", .graphs = {"main"}}}, .kinds = {{"agent", "brain"}}};
    for (int i = 0; i < inputCount; ++i)
        project.vocabulary.attributes.push_back({"x" + std::to_string(i), "number", 50});
    Graph& graph = project.graphs[0];
    const std::string root = addNode(graph, {}, "reasoner");
    for (int i = 0; i < choiceCount; ++i) {
        const Tuning tuning = tuningOf(i);
        const auto over = [&](int input) {
            return Json()
                .set("input", "x" + std::to_string(tuning.inputs[input]))
                .set("low", tuning.low)
                .set("high", tuning.high);
        };
        const std::string choice = addNode(graph, root, "choice");
        addNode(graph, choice, "tuning", Json().set("value", tuning.base));
        addNode(graph, choice, "range", over(0).set("outside", 0.5));
        addNode(graph, choice, "curve", over(1).set("slope", -0.8).set("y_shift", 1));
        addNode(graph, choice, "curve",
                over(2).set("shape", "polynomial").set("exponent", 2).set("slope", 0.9).set("y_shift", 0.1));
        addNode(graph, choice, "curve",
                cheap ? over(3).set("slope", 0.7).set("y_shift", 0.3) : over(3).set("shape", "logistic"));
        project.vocabulary.actions.push_back({std::to_string(i)});
        addNode(graph, choice, "action", Json().set("action", std::to_string(i)));
    }
    return project;
}

template <bool cheap>
class NerveReasoners : public Hosted {
public:
    NerveReasoners() : Hosted(reasonerProject(cheap), agentCount) {
        for (int i = 0; i < inputCount; ++i)
            m_facts[i] = nerve_find_fact(program.get(), ("x" + std::to_string(i)).c_str());
        for (int i = 0; i < choiceCount; ++i) {
            m_actions[i] = {this, i};
            nerve_bind_action(world.get(), nerve_find_action(program.get(), std::to_string(i).c_str()), act,
                              &m_actions[i]);
        }
    }

    void set(std::size_t agent, int input, double value) {
        nerve_set_number(world.get(), agents[agent], m_facts[input], value);
    }

    std::uint64_t checksum = 0;

private:
    using Bound = std::pair<NerveReasoners*, int>;

    static NerveResult act(void* user, const NerveActionCall* call) {
        const Bound& action = *static_cast<Bound*>(user);
        action.first->checksum += call->phase == NERVE_ABORT ? 0 : action.second;
        return call->phase == NERVE_ABORT ? NERVE_SUCCESS : NERVE_RUNNING;
    }

    std::array<NerveFact, inputCount> m_facts{};
    std::array<Bound, choiceCount> m_actions{};
};

template <bool cheap>
class HandReasoners {
public:
    HandReasoners() {
        for (Inputs& inputs : m_agents)
            inputs.fill(50);
    }

    void set(std::size_t agent, int input, double value) { m_agents[agent][input] = value; }

    void tickAll(std::int64_t /*time*/) {
        for (const Inputs& inputs : m_agents) {
            const auto utilities = scoreAll(inputs, std::make_integer_sequence<int, choiceCount>());
            checksum += std::max_element(utilities.begin(), utilities.end()) - utilities.begin();
        }
    }

    std::uint64_t checksum = 0;

private:
    // A function for each choice, with its constants built in.
    template <int choice>
    static double score(const Inputs& inputs) {
        constexpr Tuning tuning = tuningOf(choice);
        const auto x = [&](int input) {
            return std::clamp((inputs[tuning.inputs[input]] - tuning.low) * (1 / (tuning.high - tuning.low)), 0.0, 1.0);
        };
        const double ranged = inputs[tuning.inputs[0]];
        return tuning.base * (ranged < tuning.low || ranged > tuning.high ? 0.5 : 1) * (1 - 0.8 * x(1)) *
               (0.9 * x(2) * x(2) + 0.1) * (cheap ? 0.7 * x(3) + 0.3 : 1 / (1 + std::exp(-10 * (x(3) - 0.5))));
    }

    template <int... choices>
    static std::array<double, choiceCount> scoreAll(const Inputs& inputs, std::integer_sequence<int, choices...>) {
        return {score<choices>(inputs)...};
    }

    std::array<Inputs, agentCount> m_agents{};
};

// Before each tick one input of each agent takes a new value.
template <class Reasoners>
struct Session {
    void round() {
        for (std::size_t agent = 0; agent < agentCount; ++agent)
            reasoners.set(agent, static_cast<int>(time % inputCount), random.fraction() * 100);
        reasoners.tickAll(time++);
    }

    Reasoners reasoners;
    Random random;
    std::int64_t time = 0;
};

template <template <bool> class Reasoners, bool cheap>
void runReasoners(benchmark::State& state) {
    Session<Reasoners<cheap>> session;
    Session<HandReasoners<cheap>> reference;
    for (int round = 0; round < 200; ++round) {
        session.round();
        reference.round();
    }
    state.counters["checksum"] = static_cast<double>(session.reasoners.checksum);
    if (session.reasoners.checksum != reference.reasoners.checksum)
        return state.SkipWithError("it chooses otherwise than the one written by hand");
    while (state.KeepRunningBatch(agentCount))
        session.round();
    benchmark::DoNotOptimize(session.reasoners.checksum);
}

BENCHMARK(runReasoners<NerveReasoners, false>)->Name("reasoner/nerve");
BENCHMARK(runReasoners<HandReasoners, false>)->Name("reasoner/hand");
BENCHMARK(runReasoners<NerveReasoners, true>)->Name("cheap-reasoner/nerve");
BENCHMARK(runReasoners<HandReasoners, true>)->Name("cheap-reasoner/hand");

} // namespace
} // namespace nerve::bench
