// A long fight of 50 agents: what recording it costs, seeking and scrubbing in it; and a slider on `ambush`.
#include "core/base/text.h"
#include "core/debug/replay.h"
#include "core/sim/simulation.h"
#include "widgets/document/file_bytes.h"
#include "widgets/plots/plots_panel.h"
#include "widgets/window/main_window.h"
#include "widgets/window/project_files.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFile>
#include <QSlider>

#include <benchmark/benchmark.h>

#include <chrono>
#include <ctime>
#include <random>

namespace nerve::bench {
namespace {

constexpr int agentsASide = 25;
constexpr const char* watchedAgent = "party1";
const std::vector<std::string> eightSeries{"threat.danger", "threat.emergency", "threat.priority", "salience",
                                           "threat.ottk",   "health",           "count(hostiles)", "count(friends)"};

// Nobody can die, so the fight goes on for as long as is asked.
Project war(int ticks) {
    Project project = *ui::readProjectFile(ui::firstExample).read;
    Scenario scenario{
        .name = "war", .end = {.ticks = ticks, .victory = false}, .map = std::vector(60, std::string(80, '.'))};
    const std::array party{"archer", "pikeman", "survivor", "pikeman", "pikeman"};
    const std::array raiders{"dog", "zombie", "bandit", "thug", "acid_zombie"};
    for (int i = 0; i < agentsASide; ++i) {
        const auto facts = [](int x) { return Json().set("health", 1e9).set("destination", Json().push(x).push(30)); };
        scenario.agents.push_back(
            {"party" + std::to_string(i), party[i % 5], "party", {20 + i % 5 * 2, 20 + i / 5 * 4}, 0, facts(60)});
        scenario.agents.push_back({"raider" + std::to_string(i),
                                   raiders[i % 5],
                                   "raiders",
                                   {50 + i % 5 * 2, 20 + i / 5 * 4},
                                   180,
                                   facts(20)});
    }
    project.scenarios = {scenario};
    return project;
}

template <class Work>
double millisecondsOf(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double threadMilliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

// Of the whole process; 0 where the system does not tell.
double peakMegabytes() {
    QFile status("/proc/self/status");
    const QString text = status.open(QIODevice::ReadOnly) ? QString(status.readAll()) : QString();
    return text.section("VmHWM:", 1).section("kB", 0, 0).toDouble() / 1024;
}

void report(benchmark::State& state, const std::string& name, std::vector<double> times) {
    std::ranges::sort(times);
    state.counters[name + "_median_ms"] = times[times.size() / 2];
    state.counters[name + "_worst_ms"] = times.back();
}

// The runs take turns of 100 ticks, so that a change in the machine's speed meets all alike.
void record(benchmark::State& state) {
    const int ticks = static_cast<int>(state.range(0));
    const Project project = war(ticks);
    const auto plain = std::move(*sim::Simulation::create(project, {}));
    debug::Recording bare = std::move(*debug::Recording::start(project, {}, {}));
    debug::Recording watched = std::move(*debug::Recording::start(
        project, {},
        {.series = {"threat.danger", "threat.emergency", "threat.priority", "salience", "threshold"},
         .breakpoints = {{.trigger = debug::Trigger::emergencyBegins}},
         .focus = std::vector<std::string>{watchedAgent},
         .decisions = true}));
    debug::History history;
    std::array<double, 3> times{};
    for ([[maybe_unused]] auto once : state) {
        for (int done = 0; done < ticks; done += 100) {
            const auto turn = [&](auto step) {
                return millisecondsOf([&] {
                    for (int tick = done; tick < std::min(done + 100, ticks); ++tick)
                        step();
                });
            };
            times[0] += turn([&] { plain->step(); });
            times[1] += turn([&] { bare.extend(); });
            times[2] += turn([&] { history.append(watched.extend()); });
        }
    }
    if (bare.hash() != plain->hash() || watched.hash() != plain->hash())
        return state.SkipWithError("recording changed the run");
    state.counters["plain_ms_a_tick"] = times[0] / ticks;
    state.counters["recorded_ratio"] = times[1] / times[0];
    state.counters["watched_ratio"] = times[2] / times[0];
    state.counters["keyframes_MB"] = static_cast<double>(bare.replay().keyframeBytes()) / (1 << 20);
}

// Until all that was asked for has been painted.
void settle(ui::Playhead& playhead) {
    while (!playhead.isSettled())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    for (int round = 0; round < 3; ++round)
        QApplication::processEvents();
}

void seekAndScrub(benchmark::State& state) {
    const int ticks = static_cast<int>(state.range(0));
    ui::MainWindow window;
    window.resize(1600, 960);
    window.show();
    ui::Playhead& playhead = window.workspace().playhead();
    window.workspace().document().reset(war(ticks), "war.nerve.json");
    settle(playhead);
    window.workspace().selection().selectAgent(watchedAgent);
    playhead.setSeries(eightSeries);
    playhead.seek(ticks - 1);
    settle(playhead);
    const ui::ChartData& charts = window.findChild<ui::PlotsPanel*>()->view().data();
    if (!playhead.isAtEnd() || charts.charts.size() + charts.bands.size() != eightSeries.size())
        return state.SkipWithError("the run or its plots are not whole");
    std::mt19937 random(1);
    std::vector<double> seeks;
    std::vector<double> frames;
    for ([[maybe_unused]] auto once : state) {
        for (int left = std::min(ticks / 20, 300); left > 0; --left) {
            const int tick = static_cast<int>(random() % ticks);
            const double before = threadMilliseconds();
            seeks.push_back(millisecondsOf([&] {
                playhead.seek(tick);
                settle(playhead);
            }));
            frames.push_back(threadMilliseconds() - before);
            if (playhead.tick() != tick)
                return state.SkipWithError("the seek went elsewhere");
        }
    }
    report(state, "seek", seeks);
    report(state, "frame", frames);
    state.counters["peak_MB"] = peakMegabytes();
}

// From a step of the slider until both futures are simulated to their ends and painted.
void slider(benchmark::State& state) {
    ui::MainWindow window;
    window.resize(1600, 960);
    window.show();
    ui::Playhead& playhead = window.workspace().playhead();
    window.files().open(ui::firstExample);
    playhead.continueToHit();
    settle(playhead);
    window.findChild<QAction*>("whatIf")->trigger();
    window.findChild<QComboBox*>("changeWhom")->setCurrentIndex(1);
    window.findChild<QComboBox*>("changeWhen")->setCurrentIndex(1);
    QSlider& handle = *window.findChild<QSlider*>("changeSlider");
    handle.setSliderDown(true);
    std::vector<double> times;
    for ([[maybe_unused]] auto once : state) {
        for (int step = 42; step < 200; step += 4) {
            times.push_back(millisecondsOf([&] {
                handle.setValue(step);
                settle(playhead);
            }));
            const ui::Chart& danger = window.findChild<ui::PlotsPanel*>()->view().data().charts.at(0);
            if (!playhead.outcome() ||
                formatNumber(danger.threshold.values.back()) != playhead.branch().alterations.at(0).value)
                return state.SkipWithError("the plot does not show the slider's value");
        }
    }
    report(state, "redraw", times);
}

void ofRuns(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgName("ticks")->Arg(300)->Arg(100'000)->Iterations(1)->Unit(benchmark::kMillisecond);
}

BENCHMARK(seekAndScrub)->Apply(ofRuns);
BENCHMARK(record)->Apply(ofRuns);
BENCHMARK(slider)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace nerve::bench
