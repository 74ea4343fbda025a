#include "core/runtime/grid/search.h"
#include "tests/core/fixtures.h"

#include <random>

using namespace nerve;
using namespace nerve::test;

namespace {

using grid::Grid;
using grid::Spot;

Grid randomMap(std::mt19937& random, bool tileDistance) {
    Grid map(12, 10, tileDistance);
    for (std::uint32_t tile = 1; tile < map.size(); ++tile)
        if (random() % 7 == 0)
            map.setWall(map.spotAt(tile));
    return map;
}

// A segment meets a closed square unless an axis or the segment's own line separates them.
bool touches(Spot a, Spot b, Spot tile) {
    if (tile.x < std::min(a.x, b.x) || tile.x > std::max(a.x, b.x) || tile.y < std::min(a.y, b.y) ||
        tile.y > std::max(a.y, b.y))
        return false;
    const int cross = (b.x - a.x) * (tile.y - a.y) - (b.y - a.y) * (tile.x - a.x);
    return 2 * std::abs(cross) <= std::abs(b.x - a.x) + std::abs(b.y - a.y);
}

} // namespace

class GridTest : public QObject {
    Q_OBJECT

private slots:
    void sightIsBlockedExactlyWhenTheLineTouchesAWall() {
        std::mt19937 random(5);
        int clear = 0;
        for (int round = 0; round < 40; ++round) {
            const Grid map = randomMap(random, true);
            for (int i = 0; i < 200; ++i) {
                const Spot from = map.spotAt(static_cast<std::uint32_t>(random() % map.size()));
                const Spot to = map.spotAt(static_cast<std::uint32_t>(random() % map.size()));
                bool touched = false;
                for (std::uint32_t tile = 0; tile < map.size(); ++tile)
                    touched = touched || (map.isWall(map.spotAt(tile)) && touches(from, to, map.spotAt(tile)));
                QCOMPARE(map.lineOfSight(from, to), !touched);
                clear += touched ? 0 : 1;
            }
        }
        QVERIFY(clear > 1000);
    }

    void walksAreAsShortAsRelaxingEveryStepFindsThem() {
        std::mt19937 random(6);
        for (int round = 0; round < 40; ++round) {
            const Grid map = randomMap(random, round % 2 == 0);
            std::vector<double> costs(map.size(), grid::unreachable);
            costs[0] = 0;
            for (std::uint32_t i = 0; i < map.size() * 40; ++i)
                for (const Spot from = map.spotAt(static_cast<std::uint32_t>(i % map.size()));
                     const Spot step : grid::steps)
                    if (map.canStep(from, step))
                        costs[map.indexOf(from + step)] =
                            std::min(costs[map.indexOf(from + step)], costs[map.indexOf(from)] + map.stepLength(step));
            grid::Search search(map);
            for (std::uint32_t tile = 0; tile < map.size(); tile += 7) {
                const Spot goal = map.spotAt(tile);
                const auto found = search.run(
                    {0, 0}, [&](Spot spot, double) { return spot == goal; }, [](Spot, double) { return 0.0; },
                    [&](Spot spot) { return map.walkingDistance(spot, goal); }, [](Spot) { return 0.0; });
                QCOMPARE(found ? search.costTo(goal) : grid::unreachable, costs[tile]);
            }
        }
    }

    void aSpreadFindsTheCostsThatTheHeapDoes() {
        std::mt19937 random(7);
        for (int round = 0; round < 60; ++round) {
            const Grid map = randomMap(random, round % 2 == 0);
            const Spot start = map.spotAt(static_cast<std::uint32_t>(random() % map.size()));
            // Some tiles open late, and some close early.
            std::vector<double> opens(map.size());
            for (double& cost : opens)
                cost = random() % 4 == 0 ? static_cast<double>(random() % 16) - 8 : 0;
            const auto isOpen = [&](Spot spot, double cost) {
                return cost >= opens[map.indexOf(spot)] && cost <= opens[map.indexOf(spot)] + 10;
            };
            const auto never = [](Spot, double) { return false; };
            const auto nothing = [](Spot) { return 0.0; };
            grid::Search plain(map);
            plain.run(
                start, never, [&](Spot spot, double cost) { return isOpen(spot, cost) ? 0 : grid::unreachable; },
                nothing, nothing);
            grid::Search search(map);
            search.spread({0, 0}, never, isOpen);
            search.spread(start, never, isOpen);
            for (std::uint32_t tile = 0; tile < map.size(); ++tile) {
                const Spot spot = map.spotAt(tile);
                QVERIFY(search.costTo(spot) == plain.costTo(spot));
                QCOMPARE(std::ranges::count(search.reached(), spot), plain.costTo(spot) < grid::unreachable ? 1 : 0);
            }
            QVERIFY(std::ranges::is_sorted(search.reached(), {},
                                           [&](Spot spot) { return static_cast<int>(search.costTo(spot)); }));
        }
    }
};

NERVE_TEST(GridTest)
#include "grid_test.moc"
