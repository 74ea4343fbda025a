#include "core/base/text.h"
#include "tests/core/sim/scenes.h"

#include <random>

using namespace nerve;
using namespace nerve::test;

namespace {

using sim::Spot;

struct Trip {
    Tile from;
    Tile to;
    double speed = 1;
};

Project walkers(std::vector<std::string> map, const std::vector<Trip>& trips) {
    Project project = sceneOf({{"walker", "move_to(to: goal)"}, {"holder", "hold()"}}, "`parameters`: {`sight`: 0}");
    Scenario& scenario = project.scenarios[0];
    scenario.map = std::move(map);
    for (const Trip& trip : trips)
        scenario.agents.push_back(
            {std::to_string(scenario.agents.size()), "walker", "us", trip.from, 0,
             Json().set("speed", trip.speed).set("goal", Json().push(trip.to.x).push(trip.to.y))});
    return project;
}

// The tick at which the last has been at its goal, or -1. Throws if any share a tile, jump, or change places.
int arrivalOfAll(const Project& project, const std::vector<Trip>& trips, int limit) {
    const Run run(project);
    std::set<std::size_t> arrived;
    for (int tick = 1; tick <= limit; ++tick) {
        const std::vector<sim::Body> before = run.simulation->state().bodies;
        run.runTo(tick);
        const std::vector<sim::Body>& bodies = run.simulation->state().bodies;
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            std::vector<Spot> way = bodies[i].trail;
            way.push_back(bodies[i].spot);
            bool isLawful = way.front() == before[i].spot;
            for (std::size_t k = 1; k < way.size(); ++k)
                isLawful = isLawful && sim::squaredDistance(way[k - 1], way[k]) <= 2 &&
                           run.simulation->stage().grid.canStep(way[k - 1],
                                                                {way[k].x - way[k - 1].x, way[k].y - way[k - 1].y});
            for (std::size_t k = 0; k < i; ++k) {
                const bool swapped = way.size() == 2 && bodies[k].trail.size() == 1 &&
                                     bodies[i].spot == before[k].spot && bodies[k].spot == before[i].spot;
                isLawful = isLawful && bodies[k].spot != bodies[i].spot && !swapped;
            }
            if (!isLawful)
                throw std::runtime_error("agent " + bodies[i].name + " moved wrongly at tick " + std::to_string(tick));
            if (i < trips.size() && std::count(way.begin(), way.end(), Spot{trips[i].to.x, trips[i].to.y}) > 0)
                arrived.insert(i);
        }
        if (arrived.size() == trips.size())
            return tick;
    }
    return -1;
}

} // namespace

class MovementTest : public QObject {
    Q_OBJECT

private slots:
    void aQueueMovesUpTogetherWhateverItsOrder() {
        const std::vector<Trip> trips{{{0, 0}, {7, 0}}, {{1, 0}, {8, 0}}, {{2, 0}, {9, 0}}};
        QCOMPARE(arrivalOfAll(walkers({".........."}, trips), trips, 20), 7);
    }

    void ofTwoInACorridorOneBacksOut() {
        const std::vector<Trip> trips{{{2, 1}, {9, 0}}, {{7, 1}, {0, 0}}};
        const int tick = arrivalOfAll(walkers({"..######..", "..........", "..######.."}, trips), trips, 40);
        // The second is pushed back for six ticks, and has nine steps to go after that.
        QVERIFY2(tick >= 15 && tick <= 18, std::to_string(tick).c_str());
    }

    void anIdlerInTheDoorGivesWayButNotOneWhoHoldsItNorAnEnemy() {
        const auto passes = [](const char* kind, const char* team) {
            const std::vector<Trip> trips{{{0, 1}, {4, 1}}};
            Project project = walkers({"..#..", ".....", "..#.."}, trips);
            project.scenarios[0].agents.push_back({"doorman", kind, team, {2, 1}});
            return arrivalOfAll(project, trips, 20) > 0;
        };
        QVERIFY(passes("idler", "us") && !passes("holder", "us") && !passes("idler", "them"));
    }

    void anIdlerGivesWayEvenIfTheGoalIsTaken() {
        Project project = walkers({"..#.....", "........", "..#....."}, {{{0, 1}, {7, 1}}});
        project.scenarios[0].agents.push_back({"doorman", "idler", "us", {2, 1}});
        project.scenarios[0].agents.push_back({"squatter", "idler", "us", {7, 1}});
        const Run run(project);
        run.runTo(12);
        QVERIFY(run["0"].spot.x == 6 && run["squatter"].spot == (Spot{7, 1}));
    }

    void crowdsCrossThroughOneDoorBothWays() {
        std::mt19937 random(11);
        for (int round = 0; round < 60; ++round) {
            const int depth = 1 + static_cast<int>(random() % 5);
            std::vector map(7, "......" + std::string(depth, '#') + "......");
            map[random() % 7] = std::string(12 + depth, '.');
            std::vector<Tile> left, right;
            for (int i = 0; i < 28; ++i) {
                left.push_back({i % 4, i / 4});
                right.push_back({8 + depth + i % 4, i / 4});
            }
            const auto take = [&](std::vector<Tile>& tiles) {
                std::swap(tiles[random() % tiles.size()], tiles.back());
                const Tile tile = tiles.back();
                tiles.pop_back();
                return tile;
            };
            std::vector<Trip> trips;
            for (std::uint_fast32_t count = 2 + random() % 13; count > 0; --count) {
                const Tile west = take(left), east = take(right);
                const double speed = std::array{0.5, 1.0, 1.0, 2.0}[random() % 4];
                trips.push_back(random() % 2 == 0 ? Trip{west, east, speed} : Trip{east, west, speed});
            }
            Project project = walkers(map, trips);
            project.scenarios[0].turns = round % 2 == 0 ? "together" : "by_speed";
            project.scenarios[0].distance = round % 3 == 0 ? "straight" : "tile";
            QVERIFY2(arrivalOfAll(project, trips, 250) > 0, ("round " + std::to_string(round)).c_str());
        }
    }

    void walkersGoRoundHazardsAndWaterButSeeAcross() {
        const std::vector<Trip> trips{{{0, 0}, {6, 0}}};
        Project project = walkers({"..~....", "..~....", "......."}, trips);
        project.scenarios[0].hazards = {{"acid", {4, 0}, {1, 2}, 10}};
        const Run run(project);
        QCOMPARE(run.read("0", "line_of_sight(position, goal)"), 1.0);
        run.runTo(3);
        QVERIFY(run["0"].spot == (Spot{2, 2}));
        run.runTo(10);
        QVERIFY(run["0"].spot == (Spot{6, 0}) && run["0"].health == 100);
    }

    void whatLiesAcrossWaterIsReachedOnlyByRange() {
        const Run run(walkers({"..~~."}, {{{0, 0}, {0, 0}}}));
        QCOMPARE(run.read("0", "can_reach(vec(4, 0), 2)"), 0.0);
        QCOMPARE(run.read("0", "can_reach(vec(4, 0), 3)"), 1.0);
    }

    void hidingEndsOutOfSightAndWanderingStaysNear() {
        const Run run(sceneOf(
            {{"hider", "hide(it: first(hostiles))"}, {"rover", "wander(radius: 2)"}, {"turner", "turn(by: 90)"}},
            R"(`map`: [`..........`, `......#...`, `..........`, `..........`],
`agents`: [{`name`: `a`, `kind`: `hider`, `team`: `us`, `at`: [4, 2]}, {`name`: `b`, `kind`: `turner`, `team`: `them`, `at`: [0, 1]},
{`name`: `c`, `kind`: `rover`, `team`: `us`, `at`: [1, 3]}])"));
        QCOMPARE(run.follow("b", "facing.y", 2), "0 1"s);
        QVERIFY(run["c"].spot != (Spot{1, 3}) && run.simulation->stage().grid.distance(run["c"].spot, {1, 3}) <= 2);
        run.runTo(4);
        QVERIFY(run["a"].spot.x == 7 && !run.simulation->stage().grid.lineOfSight(run["a"].spot, run["b"].spot));
    }

    void onlyAFasterPursuerCatchesARunner() {
        const auto wounds = [](double speed) {
            Project project = sceneOf(
                {{"runner", "move_to(to: vec(39, 0))"}, {"hunter", "attack(it: first(hostiles))"}},
                R"(`agents`: [{`name`: `a`, `kind`: `hunter`, `team`: `us`, `at`: [0, 0], `facts`: {`weapons`: [{`range`: 1}]}},
{`name`: `b`, `kind`: `runner`, `team`: `them`, `at`: [3, 0]}])");
            project.scenarios[0].map = {std::string(40, '.')};
            project.scenarios[0].agents[0].facts.set("speed", speed);
            const Run run(project);
            run.runTo(11);
            return 100 - *run["b"].health;
        };
        QCOMPARE(wounds(1), 0.0);
        // He closes the gap in two ticks, and then bites and catches up by turns.
        QCOMPARE(wounds(2), 5.0);
    }

    void aRunnerIsCorneredRatherThanEnterAHazard() {
        sim::Stage corridor{.grid = {9, 1, true}};
        corridor.hazards = {{"fire", {2, 0}, {1, 1}, 1000}};
        sim::Navigator navigator(corridor);
        navigator.survey({.tick = 0});
        const std::vector<sim::Threat> threats{{1, {5, 0}, 1}};
        QVERIFY(!navigator.flight({3, 0}, 1, threats, {5, 0}) && !navigator.flightWithin({3, 0}, {{0, 0}, 1}, threats));
        QVERIFY(navigator.backAway({3, 0}, 1, {5, 0}).empty());
        QCOMPARE(navigator.backAway({4, 0}, 3, {5, 0}).size(), 1U);
    }

    void aLeadIsGainedOnlyFromTheSlowerAndWithRoom() {
        const auto canOutrun = [](int room, double speed) {
            const sim::Stage corridor{.grid = {room + 11, 1, true}};
            return sim::Navigator(corridor).canOutrun({room, 0}, 1, 30, {{1, {room + 10, 0}, speed}});
        };
        // At half my speed he loses 20 tiles in 40.
        QVERIFY(canOutrun(40, 0.5) && !canOutrun(39, 0.5));
        QVERIFY(canOutrun(20, 0) && !canOutrun(400, 1));
    }
};

NERVE_TEST(MovementTest)
#include "movement_test.moc"
