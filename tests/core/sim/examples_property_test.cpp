#include "core/debug/recording.h"
#include "core/project/project_file.h"
#include "core/sim/simulation.h"
#include "tests/core/fixtures.h"

#include <QDir>
#include <QTemporaryDir>

#include <cmath>
#include <random>

using namespace nerve;
using namespace nerve::test;

namespace {

constexpr int mostTicks = 60;

} // namespace

class ExamplesPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void aRunSavedAsJsonAtAnyTickAndRestoredElsewhereEndsWithTheSameHash() {
        std::mt19937 random(3);
        int midAction = 0;
        for (const Project& project : examples()) {
            for (const Scenario& scenario : project.scenarios) {
                const auto prepared =
                    sim::prepare(project, {.scenario = scenario.name, .ticks = std::min(mostTicks, scenario.end.ticks)})
                        .value.value();
                const std::uint64_t seed = random();
                sim::Simulation whole(prepared, seed);
                while (!whole.finished())
                    whole.step();
                // It is handed from one new simulation to the next, every few ticks.
                auto relay = std::make_unique<sim::Simulation>(prepared, seed);
                while (!relay->finished()) {
                    for (auto ticks = 1 + random() % 12; ticks > 0 && !relay->finished(); --ticks)
                        relay->step();
                    const std::string save = relay->saveMinds();
                    midAction += save.find("\"action\":") != std::string::npos ? 1 : 0;
                    auto next = std::make_unique<sim::Simulation>(prepared, seed);
                    QCOMPARE(next->restore(relay->state(), save).errorText(), ""s);
                    relay = std::move(next);
                }
                QVERIFY2(relay->hash() == whole.hash(), (project.name + " " + scenario.name).c_str());
            }
        }
        QVERIFY(midAction > 100);
    }

    void whateverIsSeenIsInSightAndEveryValueIsFinite() {
        int seen = 0;
        for (const Project& project : examples()) {
            const sim::RunSetup setup{.seed = 4, .ticks = mostTicks / 2};
            auto recording = debug::Recording::start(project, setup, {.everySeries = true});
            const grid::Grid map = sim::prepare(project, setup).value.value()->stage.grid;
            while (!recording->finished()) {
                const debug::TickReport report = recording->extend();
                for (const debug::Sample& sample : report.samples)
                    QVERIFY2(std::isfinite(sample.value), sample.series.c_str());
                for (const debug::EntityView& agent : recording->frame(report.tick).entities) {
                    // One who takes turns by speed has moved on since he looked.
                    if (!agent.mind || agent.mind->cones.empty() || recording->info().bySpeed)
                        continue;
                    for (const debug::PropView& prop : agent.mind->props) {
                        seen += prop.status == "acknowledged" ? 1 : 0;
                        QVERIFY(prop.status != "acknowledged" ||
                                map.lineOfSight(sim::spotOf({agent.position.x, agent.position.y}),
                                                sim::spotOf({prop.position.x, prop.position.y})));
                    }
                }
            }
        }
        QVERIFY(seen > 500);
    }

    void theCommandWritesASaveThatAGameRestores() {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("save.json").toStdString();
        QCOMPARE(runProgram("nerve", {"run", sourcePath("resources/examples/ambush.nerve.json"), "--scenario",
                                      "standoff", "--ticks", "1", "--save", file})
                     .status,
                 0);
        Game game(ambush());
        const std::string save = contentsOf(file);
        QCOMPARE(nerve_world_restore(game.world.get(), save.data(), save.size(), nullptr), NERVE_OK);
        NerveAgent archer{};
        QCOMPARE(nerve_find_agent(game.world.get(), 0, &archer), NERVE_OK);
        VERIFY_CONTAINS(game.tick(archer), "attack(#5)(crossbow). ");
    }
};

NERVE_TEST(ExamplesPropertyTest)
#include "examples_property_test.moc"
