#include "tests/core/runtime/senses.h"

using namespace nerve;
using namespace nerve::test;

namespace {

constexpr const char* ahead = "`cones`: [{`range`: 10, `half_angle`: 45}], `forget_orphaned`: 3";
// It enters the cone at (5, -5) and leaves it at (5, 5).
const std::vector<NerveVector> across{{5, -7}, {5, -3}, {5, 0}, {5, 4}, {5, 7}};

} // namespace

class GlimpseTest : public QObject {
    Q_OBJECT

private slots:
    void aPassageGivesTheLastVisiblePointAndTheTeamOnly() {
        Watcher scene(ahead);
        const NerveAgent runner = scene.spawn(2, "thing", "them", 5, -9);
        scene.set(runner, "bag", 2);
        QCOMPARE(scene.look(), ""s);
        scene.walk(runner, across);
        QCOMPARE(scene.look(), "orphaned 5,4,0"s);
        QCOMPARE(scene.read(scene.me, "flags has glimpsed and not flags has ever_seen", "hostiles"), "true"s);
        QCOMPARE(scene.ofProps("exists(health) or exists(facing) or exists(last_seen) or any(bag)"), "false"s);
    }

    void aWallHidesItsPartOfThePath() {
        Watcher scene(ahead);
        scene.answer("line_of_sight", [](NerveVector, NerveVector to) { return nerve_bool(to.y < 0); });
        scene.walk(scene.spawn(2, "thing", "them", 5, -9), across);
        QCOMPARE(scene.look(), "orphaned 5,-3,0"s);
    }

    void oneThatWasSeenIsLeftWhereItVanishedWithStaleAttributes() {
        Watcher scene(ahead);
        const NerveAgent runner = scene.spawn(2, "thing", "them", 5, 0);
        scene.look();
        scene.set(runner, "health", 7);
        scene.walk(runner, {{5, 2}, {5, 4}, {5, 7}, {500, 700}});
        QCOMPARE(scene.look(), "orphaned 5,4,0"s);
        QCOMPARE(scene.ofProps("vec(health, last_seen)"), "100,0,0"s);
    }

    void aGlimpseResetsTheTimeoutOnce() {
        Watcher scene(ahead);
        const NerveAgent runner = scene.spawn(2, "thing", "them", 5, -9);
        for (int passage = 0; passage < 2; ++passage) {
            scene.walk(runner, across);
            for (int age = 0; age < 3; ++age) {
                scene.look();
                QCOMPARE(scene.ofProps("status_time"), std::to_string(age));
            }
        }
        QCOMPARE(scene.look(), ""s);
        QCOMPARE(scene.look(), ""s);
    }

    void turnsAtOneTimeCountEachPassageOnceForEachObserver() {
        Watcher scene(ahead);
        const NerveAgent second = scene.spawn(3, "it", "us", -1, 0);
        const NerveAgent runner = scene.spawn(2, "thing", "them", 5, -9);
        const auto turn = [&](NerveAgent agent) {
            scene.time = 4;
            scene.tick(agent);
            const std::string where = scene.read(agent, "position", "hostiles");
            nerve_prop_write(scene.world.get(), agent, {2, NERVE_ENEMY, NERVE_UNACKNOWLEDGED});
            return where;
        };
        QCOMPARE(turn(scene.me), ""s);
        turn(runner);
        scene.walk(runner, across);
        turn(runner);
        scene.walk(runner, {{5, 20}, {5, 30}});
        QCOMPARE(turn(scene.me), "5,4,0"s);
        QCOMPARE(turn(scene.me), ""s);
        QCOMPARE(turn(second), "5,4,0"s);
        QCOMPARE(turn(second), ""s);
    }

    void onlyTheLastPointsAreKept() {
        for (const int later : {NERVE_TRAIL_LENGTH - 1, NERVE_TRAIL_LENGTH}) {
            Watcher scene(ahead);
            const NerveAgent runner = scene.spawn(2, "thing", "them", 5, -9);
            scene.walk(runner, {{5, 0}});
            scene.walk(runner, std::vector<NerveVector>(later, {5, 50}));
            QCOMPARE(scene.look(), later < NERVE_TRAIL_LENGTH ? "orphaned 5,0,0"s : ""s);
        }
    }

    void aNewcomerDoesNotGlimpseThePast() {
        Watcher scene(ahead);
        scene.walk(scene.spawn(2, "thing", "them", 5, -9), across);
        const NerveAgent late = scene.spawn(3, "it", "us", 0, 0);
        scene.tick(late);
        QCOMPARE(scene.read(late, "count(hostiles)"), "0"s);
    }

    void withoutConesThereIsNoTrail() {
        const auto bytesOf = [](const char* senses) {
            Game game(sensing(senses));
            nerve_pass_through(game.world.get(), game.spawn(1, "thing"), {1, 2, 3});
            std::size_t size = 0;
            nerve_world_snapshot(game.world.get(), nullptr, 0, &size);
            return size;
        };
        QCOMPARE(bytesOf(ahead) - bytesOf(""), std::size_t{(1 + NERVE_TRAIL_LENGTH * 4) * 8});
    }

    void aDwellIsServedExactlyAndShowsNothingBefore() {
        Watcher scene("`cones`: [{`range`: 10, `half_angle`: 90, `dwell`: 3}, {`range`: 4, `dwell`: 1}, {`range`: 1}]");
        const NerveAgent other = scene.spawn(2, "thing", "them", 8, 0);
        for (int tick = 0; tick < 3; ++tick)
            QCOMPARE(scene.look(), ""s);
        QCOMPARE(scene.look(), "acknowledged 8,0,0"s);
        scene.move(other, 0, 9);
        QCOMPARE(scene.look(), "acknowledged 0,9,0"s);
        scene.move(other, 0, 11);
        QCOMPARE(scene.look(), "orphaned 0,9,0"s);
        scene.move(other, 3, 0);
        QCOMPARE(scene.look(), "orphaned 0,9,0"s);
        QCOMPARE(scene.look(), "acknowledged 3,0,0"s);
        scene.spawn(3, "thing", "them", 1, 0);
        scene.look();
        QCOMPARE(scene.ofProps("it"), "#2 #3"s);
    }

    void anyBreakStartsTheDwellAgain() {
        for (int way = 0; way < 3; ++way) {
            Watcher scene("`cones`: [{`range`: 10, `half_angle`: 45, `dwell`: 2}]");
            bool clear = true;
            scene.answer("line_of_sight", [&](NerveVector, NerveVector) { return nerve_bool(clear); });
            const NerveAgent other = scene.spawn(2, "thing", "them", 5, 0);
            scene.look();
            clear = way != 0;
            scene.face(way == 1 ? -1 : 1);
            scene.look();
            clear = true;
            scene.face(1);
            if (way == 2)
                scene.walk(other, {{5, 9}, {5, 0}});
            QCOMPARE(scene.look(), ""s);
            QCOMPARE(scene.look(), ""s);
            QCOMPARE(scene.look(), "acknowledged 5,0,0"s);
        }
    }

    void aConeWithADwellFollowsButDoesNotGlimpse() {
        Watcher scene("`cones`: [{`range`: 10, `half_angle`: 45, `dwell`: 1}]");
        const NerveAgent runner = scene.spawn(2, "thing", "them", 5, -9);
        scene.walk(runner, across);
        QCOMPARE(scene.look(), ""s);
        scene.move(runner, 5, 0);
        scene.look();
        scene.look();
        scene.walk(runner, {{5, 4}, {5, 7}});
        QCOMPARE(scene.look(), "orphaned 5,4,0"s);
        QCOMPARE(scene.ofProps("flags has glimpsed"), "false"s);
    }

    void aPlaceTakesAsLongToFindEmptyAsToFindTaken() {
        std::string flags[2];
        for (const bool gone : {false, true}) {
            Watcher scene("`cones`: [{`range`: 10, `half_angle`: 45, `dwell`: 2}]");
            const NerveAgent other = scene.spawn(2, "thing", "them", 5, 0);
            for (int tick = 0; tick < 3; ++tick)
                scene.look();
            scene.face(-1);
            scene.look();
            scene.move(other, gone ? 50 : 5, 0);
            scene.face(1);
            QCOMPARE(scene.look(), "assumed 5,0,0"s);
            QCOMPARE(scene.look(), "assumed 5,0,0"s);
            flags[gone ? 1 : 0] = scene.ofProps("flags");
            QCOMPARE(scene.look(), gone ? "orphaned 5,0,0"s : "acknowledged 5,0,0"s);
        }
        QCOMPARE(flags[0], flags[1]);
    }

    void inACrowdTheNearestIsNoticedOnTime() {
        Watcher scene("`cones`: [{`range`: 100, `dwell`: 2}]");
        for (NerveEntity entity = 2; entity <= 40; ++entity)
            scene.spawn(entity, "thing", "them", 50.0 - static_cast<double>(entity), 0);
        for (int tick = 0; tick < 3; ++tick)
            scene.look();
        QCOMPARE(scene.ofProps("it"), "#37 #38 #39 #40"s);
    }
};

NERVE_TEST(GlimpseTest)
#include "glimpse_test.moc"
