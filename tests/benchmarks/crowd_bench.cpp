// A small crowd and a large one of the same density.
#include "tests/benchmarks/crowd.h"

#include <benchmark/benchmark.h>

namespace nerve::bench {
namespace {

// The two take turns, so that whatever else the machine is doing slows both. Both are as old at each turn, as a crowd's
// shape changes with time, and the first round of a turn is not timed, as it only takes the cache over.
void crowds(benchmark::State& state) {
    Crowd small(1000);
    Crowd large(10000);
    state.counters["bytes_1000"] = small.bytesPerAgent;
    state.counters["bytes_10000"] = large.bytesPerAgent;
    if (large.bytesPerAgent > 1.05 * small.bytesPerAgent)
        return state.SkipWithError("an agent takes more memory in the large crowd");
    if (small.propsPerAgent() < 4 || large.propsPerAgent() < small.propsPerAgent() * 0.9)
        return state.SkipWithError("the agents perceive too little");
    std::vector<double> smallTimes;
    std::vector<double> largeTimes;
    std::vector<double> ratios;
    const auto timeOf = [](Crowd& crowd) {
        constexpr int rounds = 3;
        crowd.play(1);
        return crowd.play(rounds) * 1e9 / rounds / static_cast<double>(crowd.agents.size());
    };
    while (state.KeepRunning()) {
        smallTimes.push_back(timeOf(small));
        largeTimes.push_back(timeOf(large));
        ratios.push_back(largeTimes.back() / smallTimes.back());
    }
    state.counters["ns_1000"] = medianOf(smallTimes);
    state.counters["ns_10000"] = medianOf(largeTimes);
    state.counters["props_1000"] = small.propsPerAgent();
    state.counters["props_10000"] = large.propsPerAgent();
    state.counters["ratio"] = medianOf(ratios);
}

BENCHMARK(crowds)->Name("crowd")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace nerve::bench
