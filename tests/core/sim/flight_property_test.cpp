#include "core/sim/navigator.h"
#include "tests/core/fixtures.h"

#include <cmath>
#include <random>
#include <thread>

using namespace nerve;
using namespace nerve::test;

namespace {

using grid::Spot;
using grid::unreachable;
using sim::tolerance;

double nothing(Spot /*spot*/) {
    return 0;
}

Spot anySpot(std::mt19937& random, const grid::Grid& map) {
    return map.spotAt(static_cast<std::uint32_t>(random() % map.size()));
}

// Some are longer than a flight. They have none, some or many walls.
sim::Stage randomStage(std::mt19937& random, int round) {
    sim::Stage stage{.grid = {round % 4 < 2 ? 70 : 18, round % 4 < 2 ? 5 : 14, round % 2 == 0}};
    for (std::size_t walls = stage.grid.size() * (round % 3) / 10; walls > 0; --walls)
        stage.grid.setWall(anySpot(random, stage.grid));
    for (int i = 0; i < 3; ++i) {
        const Spot at = anySpot(random, stage.grid);
        stage.hazards.push_back({"fire", {at.x, at.y}, {1, 1}, 1});
    }
    return stage;
}

struct Chase {
    Spot from;
    double speed = 0;
    double length = 0;
    Spot awayFrom;
    std::vector<sim::Threat> threats;
};

Chase randomChase(std::mt19937& random, const grid::Grid& map) {
    constexpr double speeds[] = {0, 0.3, 0.7, 1, 1, 1, 1.5, 2, 9};
    Chase chase{anySpot(random, map), speeds[1 + random() % 7], static_cast<double>(random() % 60) / 2,
                anySpot(random, map)};
    for (auto count = random() % 12 == 0 ? 10 : random() % 4; count > 0; --count)
        chase.threats.push_back({1, anySpot(random, map), speeds[random() % 9]});
    return chase;
}

// The rules, by the heap alone and with a number for every tile of the map.
class Plain {
public:
    Plain(const grid::Grid& map, const sim::Navigator& floors, const Chase& chase)
        : m_map(map), m_floors(floors), m_chase(chase), m_search(map) {}

    bool canEscape() {
        mapSafety(m_chase.length);
        return finds([&](Spot, double walked) { return walked >= m_chase.length; }, unreachable);
    }

    bool canOutrun(double lead) {
        const double longest = lead * 10;
        mapSafety(longest);
        std::vector<double> ahead(m_map.size(), unreachable);
        for (const sim::Threat& threat : m_chase.threats)
            pursue(ahead, threat, std::floor(lead + threat.speed * longest / m_chase.speed) + 3, lead);
        return finds(
            [&](Spot spot, double walked) { return walked / m_chase.speed <= ahead[m_map.indexOf(spot)] + tolerance; },
            longest);
    }

    // None where the runner has to make do with a single step.
    std::optional<std::vector<Spot>> flight() {
        const Spot from = m_chase.from;
        double x = 0;
        double y = 0;
        const auto shun = [&](Spot spot, double weight) {
            const double length = std::max(1.0, std::sqrt(sim::squaredDistance(from, spot)));
            x += weight * (from.x - spot.x) / length;
            y += weight * (from.y - spot.y) / length;
        };
        shun(m_chase.awayFrom, std::max(1.0, static_cast<double>(m_chase.threats.size())));
        for (const sim::Threat& threat : m_chase.threats)
            shun(threat.spot, 1);
        mapSafety(30);
        const auto progress = [&](Spot spot) { return x * (spot.x - from.x) + y * (spot.y - from.y); };
        const auto merit = [&](Spot spot) { return std::pair(m_safeUntil[m_map.indexOf(spot)], progress(spot)); };
        Spot best = from;
        m_search.run(
            from,
            [&](Spot spot, double) {
                best = merit(spot) > merit(best) ? spot : best;
                return false;
            },
            [&](Spot spot, double walked) {
                const bool isTaken = walked < m_chase.speed + 1 && m_floors.isOccupied(spot);
                return walked <= 30 && isSafe(spot, walked) && !isTaken ? 0 : unreachable;
            },
            nothing, [&](Spot spot) { return -progress(spot) / std::sqrt(sim::squaredDistance(from, spot)); });
        return best != from || merit(from).first >= 3 ? std::optional(m_search.pathTo(best)) : std::nullopt;
    }

private:
    void pursue(std::vector<double>& times, const sim::Threat& threat, double reach, double margin) {
        const auto note = [&](Spot spot, double walk) {
            double& time = times[m_map.indexOf(spot)];
            time = std::min(time, walk < margin ? -1 : threat.speed > 0 ? (walk - margin) / threat.speed : unreachable);
            return false;
        };
        m_search.run(
            threat.spot, note, [&](Spot, double walk) { return walk > reach ? unreachable : 0; }, nothing, nothing);
    }

    void mapSafety(double length) {
        const double adjacent = m_map.stepLength({1, 1});
        const double radius = std::floor(length) + 2;
        m_safeUntil.assign(m_map.size(), unreachable);
        for (const sim::Threat& threat : m_chase.threats) {
            const double gap = m_map.walkingDistance(threat.spot, m_chase.from);
            if (const double reach = std::floor(threat.speed * radius / m_chase.speed) + 3; gap <= reach + radius)
                pursue(m_safeUntil, threat, reach, gap <= adjacent ? gap - tolerance : adjacent + tolerance);
        }
    }

    bool isSafe(Spot spot, double walked) const {
        return walked / m_chase.speed <= m_safeUntil[m_map.indexOf(spot)] &&
               (!m_floors.isHarmful(spot) || m_floors.isHarmful(m_chase.from));
    }

    bool finds(const std::function<bool(Spot, double)>& arrived, double longest) {
        const auto toll = [&](Spot spot, double walked) {
            return walked <= longest && isSafe(spot, walked) ? 0 : unreachable;
        };
        return m_search.run(m_chase.from, arrived, toll, nothing, nothing).has_value();
    }

    const grid::Grid& m_map;
    const sim::Navigator& m_floors;
    const Chase& m_chase;
    grid::Search m_search;
    std::vector<double> m_safeUntil;
};

} // namespace

class FlightPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void flightsAndEscapesAreThoseOfThePlainSearchHoweverFloodsAreKept() {
        std::mt19937 random(8);
        int flights = 0;
        int escapes = 0;
        for (int round = 0; round < 24; ++round) {
            const sim::Stage stage = randomStage(random, round);
            sim::SharedFloods ample;
            sim::SharedFloods scant(std::size_t{24} << 10U);
            for (int i = 0; i < 12; ++i) {
                const Chase chase = randomChase(random, stage.grid);
                sim::Navigator navigator(stage, std::array<sim::SharedFloods*, 4>{&ample, &ample, &scant}[i % 4]);
                navigator.survey({.tick = 0});
                for (const Spot step : grid::steps)
                    if (random() % 3 == 0 && stage.grid.contains(chase.from + step))
                        navigator.setOccupant(chase.from + step, 2);
                Plain plain(stage.grid, navigator, chase);
                const auto way = navigator.flight(chase.from, chase.speed, chase.threats, chase.awayFrom);
                const auto expected = plain.flight();
                QVERIFY(expected ? way == expected : !way || way->size() == 1);
                const bool canEscape = plain.canEscape();
                QCOMPARE(navigator.canEscape(chase.from, chase.speed, chase.length, chase.threats), canEscape);
                QCOMPARE(navigator.canOutrun(chase.from, chase.speed, chase.length, chase.threats),
                         plain.canOutrun(chase.length));
                flights += expected && expected->size() > 1 ? 1 : 0;
                escapes += canEscape ? 1 : 0;
            }
        }
        QVERIFY(flights > 100 && escapes > 60 && escapes < 230);
    }

    void threadsThatShareFloodsEachGetTheRightOnes() {
        const grid::Grid corridor(200, 1, true);
        // It has room for 128 of them.
        sim::SharedFloods shared(std::size_t{64} << 10U);
        std::atomic<int> right = 0;
        std::atomic<int> lasting = 0;
        const auto ask = [&] {
            grid::Search search(corridor);
            sim::FloodStore store(corridor, &shared);
            for (int x = 0; x < 200; ++x) {
                const sim::FloodStore::Found found = store.around(search, {x, 0}, 200);
                right += found.flood[{0, 0}] == x ? 1 : 0;
                lasting += found.isLasting ? 1 : 0;
            }
        };
        std::thread other(ask);
        ask();
        other.join();
        QCOMPARE(right.load(), 400);
        QVERIFY(lasting > 100 && lasting <= 2 * 128);
    }

    void onlyMapsThatAreWalkedAlikeShareFloods() {
        sim::FloodShelf shelf;
        grid::Grid map(4, 3, true);
        const auto open = shelf.of(map);
        QVERIFY(shelf.of(map) == open && shelf.of({4, 3, false}) != open && shelf.of({3, 4, true}) != open);
        map.setGap({1, 1});
        QVERIFY(shelf.of(map) != open);
    }
};

NERVE_TEST(FlightPropertyTest)
#include "flight_property_test.moc"
