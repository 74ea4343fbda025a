#include "core/base/text.h"
#include "core/sim/simulation.h"
#include "tests/core/fixtures.h"

#include <random>

using namespace nerve;
using namespace nerve::test;

namespace {

using sim::Spot;

// The ambush example's brains and kinds on another map.
Project stage(std::vector<std::string> map, std::vector<Placement> agents) {
    Project project = ambush();
    project.scenarios = {{.name = "test", .distance = "tile", .map = std::move(map), .agents = std::move(agents)}};
    return project;
}

void disarm(Project& project, const char* kind) {
    findNamed(project.kinds, kind)->brain.clear();
}

// At tick 0.
std::unique_ptr<sim::Simulation> start(const Project& project) {
    auto simulation = sim::Simulation::create(project, {});
    if (!simulation)
        throw std::runtime_error(simulation.diagnostics.errorText());
    (*simulation)->step();
    return std::move(*simulation);
}

} // namespace

class SandboxTest : public QObject {
    Q_OBJECT

private slots:
    void damageGoesThroughArmourAtTheWeaponsRateUntilTheAmmunitionEnds() {
        Project project =
            stage({"......"}, {{"shooter", "bandit", "raiders", {0, 0}}, {"post", "archer", "party", {5, 0}}});
        disarm(project, "archer");
        findNamed(project.kinds, "bandit")
            ->facts.set("weapons",
                        jsonFrom(R"([{"name": "rifle", "range": 9, "damage": 30, "rate": 0.5, "ammo": 2}])"));
        const auto simulation = start(project);
        std::vector<double> health;
        for (int tick = 0; tick < 8; ++tick, simulation->step())
            health.push_back(std::round(*simulation->state().bodies[1].health * 1000) / 1000);
        QCOMPARE(health, (std::vector<double>{100, 100, 90, 90, 80, 80, 80, 80}));
    }

    void hitsComeAtTheirChance() {
        Project project = stage({".."}, {{"biter", "dog", "raiders", {0, 0}},
                                         {"post", "archer", "party", {1, 0}, 0, Json().set("health", 1e6)}});
        disarm(project, "archer");
        const auto simulation = start(project);
        for (int tick = 0; tick < 900; ++tick)
            simulation->step();
        // 900 bites at one in two: the standard deviation is 15.
        COMPARE_NEAR((1e6 - *simulation->state().bodies[1].health) / (4.0 / 3), 450, 60);
    }

    void speedIsTilesATurnAndADiagonalCostsWhatTheMetricSays() {
        for (const bool tiles : {true, false}) {
            Project project =
                stage(std::vector(20, std::string(20, '.')),
                      {{"walker", "zombie", "raiders", {0, 0}, 0, jsonFrom(R"({"destination": [19, 19]})")}});
            project.scenarios[0].distance = tiles ? "tile" : "straight";
            const auto simulation = start(project);
            for (int tick = 0; tick < 10; ++tick)
                simulation->step();
            QVERIFY(simulation->state().bodies[0].spot == (tiles ? Spot{7, 7} : Spot{4, 4}));
        }
    }

    void aWallHidesAndIsWalkedRound() {
        const auto simulation =
            start(stage({"..#..", "..#..", "....."},
                        {{"walker", "thug", "raiders", {0, 0}, 0, jsonFrom(R"({"destination": [4, 0]})")},
                         {"hider", "archer", "party", {3, 0}, 180}}));
        QVERIFY(simulation->minds().threatsTo(0, simulation->state()).empty() &&
                simulation->minds().threatsTo(1, simulation->state()).empty());
        for (int tick = 0; tick < 6; ++tick)
            simulation->step();
        QVERIFY(simulation->state().bodies[0].spot.x >= 3 &&
                simulation->minds().threatsTo(1, simulation->state()).size() == 1);
    }

    void anItemGivesItsAmmunitionWeaponsAndHealingOnce() {
        Project project = stage({"........"}, {{"a", "archer", "party", {0, 0}, 0, Json().set("health", 80)},
                                               {"b", "pikeman", "party", {7, 0}, 180}});
        project.scenarios[0].items = {
            {"bolts", "quiver", "", {2, 0}}, {"kit", "first_aid", "", {1, 0}}, {"spare", "quiver", "", {6, 0}}};
        const auto simulation = start(project);
        for (int tick = 0; tick < 6; ++tick)
            simulation->step();
        const std::vector<sim::Body>& bodies = simulation->state().bodies;
        QCOMPARE(*bodies[0].health, 100.0);
        QCOMPARE(*bodies[0].weapons[0].ammo, 30.0);
        QVERIFY(!bodies[2].present && !bodies[3].present && !bodies[4].present);
        const auto ammo = api::createWatch(simulation->minds().program(),
                                           "first(weapons where name == crossbow and range == 25).ammo");
        QCOMPARE(api::readWatch(simulation->minds().world(), simulation->minds().agent(1), ammo->get()).at(0).as.number,
                 10.0);
    }

    void aWarningReachesFriendsInEarshotWhoHaveSeenNothing() {
        const auto simulation = start(stage({std::string(70, '.')}, {{"lookout", "pikeman", "party", {40, 0}},
                                                                     {"near", "archer", "party", {25, 0}, 180},
                                                                     {"far", "archer", "party", {15, 0}, 180},
                                                                     {"foe", "thug", "raiders", {58, 0}}}));
        QVERIFY(simulation->minds().threatsTo(1, simulation->state()).empty());
        simulation->step();
        QCOMPARE(simulation->minds().threatsTo(1, simulation->state()).size(), 1U);
        QVERIFY(simulation->minds().threatsTo(2, simulation->state()).empty());
    }

    void escapeNeedsRoomAndNoFasterPursuer() {
        const auto canEscape = [](int room, int gap, double speed) {
            const sim::Stage corridor{.grid = {room + 1 + gap, 1, true}};
            return sim::Navigator(corridor).canEscape({room, 0}, 1, 30, {{1, {room + gap, 0}, speed}});
        };
        QVERIFY(canEscape(30, 5, 1));
        QVERIFY(!canEscape(29, 5, 1));
        QVERIFY(canEscape(30, 1, 1));
        QVERIFY(!canEscape(30, 1, 1.1));
        // Twice as fast, he gains 30 tiles on the way.
        QVERIFY(!canEscape(30, 31, 2));
        QVERIFY(canEscape(30, 32, 2));
    }

    void aRunEndsByVictoryByGettingClearOrByTime() {
        const auto outcomeOf = [](const char* hostile, int ticks) {
            Project project = stage({std::string(200, '.')},
                                    {{"p", "pikeman", "party", {150, 0}}, {"h", hostile, "raiders", {169, 0}, 180}});
            project.scenarios[0].end = {ticks, 30};
            project.scenarios[0].parameters.set("threshold", 0.6);
            const auto simulation = start(project);
            while (!simulation->finished())
                simulation->step();
            return describe(simulation->state().outcome);
        };
        QCOMPARE(outcomeOf("dog", 100), "party won"s);
        QCOMPARE(outcomeOf("acid_zombie", 100), "the sides are clear of each other"s);
        QCOMPARE(outcomeOf("dog", 2), "time is up"s);
    }

    void onRandomMapsNobodyStandsInAWallOrOnAnother() {
        std::mt19937 random(7);
        const Project example = ambush();
        for (int round = 0; round < 20; ++round) {
            std::vector map(14, std::string(20, '.'));
            for (int wall = 0; wall < 50; ++wall)
                map[random() % 14][random() % 20] = '#';
            std::vector<Placement> agents = example.scenarios[1].agents;
            for (int i = 0; Placement & agent : agents) {
                agent.at = {2 * i++, static_cast<int>(random() % 14)};
                map[agent.at.y][agent.at.x] = '.';
            }
            Project project = stage(map, agents);
            project.scenarios[0].distance = round % 2 == 0 ? "tile" : "straight";
            const auto simulation = start(project);
            for (int tick = 0; tick < 60 && !simulation->finished(); ++tick) {
                simulation->step();
                std::set<std::pair<int, int>> taken;
                for (const sim::Body& body : simulation->state().bodies)
                    QVERIFY(!simulation->stage().grid.isWall(body.spot) &&
                            (!body.alive || taken.emplace(body.spot.x, body.spot.y).second));
            }
        }
    }
};

NERVE_TEST(SandboxTest)
#include "sandbox_test.moc"
