// Batches of the fight `standoff`, with all metrics and detectors, as `nerve batch` runs them.
#include "core/batch/batch.h"
#include "core/batch/results_file.h"
#include "core/includes/join.h"
#include "tests/benchmarks/crowd.h"

#include <benchmark/benchmark.h>

#include <chrono>
#include <filesystem>
#include <utility>

namespace nerve::bench {
namespace {

batch::Batch standoffs(int runs, std::optional<int> ticks = std::nullopt) {
    const auto project =
        std::make_shared<const Project>(*loadWholeProject(NERVE_SOURCE_DIR "/resources/examples/ambush.nerve.json"));
    Checked<batch::Batch> ready =
        batch::Batch::prepare({.arms = {{project, {.scenario = "standoff", .ticks = ticks}}}, .runs = runs});
    return std::move(*ready);
}

batch::Summary summaryOf(const batch::Batch& fights, int jobs, batch::ResultsWriter* file = nullptr) {
    batch::Summary summary(fights.outline());
    const auto take = [&](const batch::RunResult& result) {
        summary.add(result);
        return !file || !file->add(result).hasErrors();
    };
    fights.run(take, jobs);
    return summary;
}

// One thread and two take turns, by the clock on the wall.
void threads(benchmark::State& state) {
    constexpr int runs = 200;
    const batch::Batch fights = standoffs(runs);
    std::vector<double> alone;
    std::vector<double> ratios;
    while (state.KeepRunning()) {
        const auto start = std::chrono::steady_clock::now();
        const batch::Summary one = summaryOf(fights, 1);
        const auto middle = std::chrono::steady_clock::now();
        const batch::Summary two = summaryOf(fights, 2);
        const std::chrono::duration<double> first = middle - start;
        ratios.push_back(first / (std::chrono::steady_clock::now() - middle));
        alone.push_back(runs / first.count());
        if (one.runs() != runs || one.hash() != two.hash())
            return state.SkipWithError("two threads give other results than one");
    }
    state.counters["fights_a_second"] = medianOf(alone);
    state.counters["two_threads"] = medianOf(ratios);
}

BENCHMARK(threads)->Name("lab/threads")->Unit(benchmark::kMillisecond)->UseRealTime();

#ifdef __linux__
// In kB; 0 if a run is missing. Only the first `ticks` of each fight are played.
double peakOf(int runs, int ticks) {
    std::ofstream("/proc/self/clear_refs") << "5";
    const std::string path = std::filesystem::temp_directory_path() / "nerve-bench.nerve-results";
    const batch::Batch fights = standoffs(runs, ticks);
    Checked<batch::ResultsWriter> file = batch::ResultsWriter::open(path, *fights.outline(), {}, true, {});
    const bool isWhole = file && std::cmp_equal(summaryOf(fights, 2, &*file).runs(), runs);
    std::filesystem::remove(path);
    std::ifstream status("/proc/self/status");
    double peak = 0;
    for (std::string word; isWhole && status >> word;)
        if (word == "VmHWM:")
            status >> peak;
    return peak;
}

void memory(benchmark::State& state) {
    while (state.KeepRunning()) {
        const double few = peakOf(5000, static_cast<int>(state.range()));
        const double many = peakOf(50000, static_cast<int>(state.range()));
        if (few == 0 || many == 0)
            return state.SkipWithError("a batch was cut short");
        state.counters["kB_5000"] = few;
        state.counters["kB_50000"] = many;
        state.counters["ratio"] = many / few;
    }
}

BENCHMARK(memory)->Name("lab/memory")->ArgName("ticks")->Arg(5)->Arg(100)->Unit(benchmark::kSecond)->Iterations(1);
#endif

} // namespace
} // namespace nerve::bench
