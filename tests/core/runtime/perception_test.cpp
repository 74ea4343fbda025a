#include "tests/core/fixtures.h"

#include <cmath>

using namespace nerve;
using namespace nerve::test;

namespace {

Project project() {
    return projectFrom(R"(
        `vocabulary`: {`attributes`: [{`name`: `health`, `default`: 100}, {`name`: `max_health`, `default`: 100},
                                      {`name`: `energy`}, {`name`: `max_energy`}, {`name`: `tank`, `type`: `bool`}]},
        `teams`: [{`name`: `us`}, {`name`: `them`, `enemies`: [`us`]}, {`name`: `others`}],
        `assessments`: [{`name`: `salience`, `preset`: `salience`}],
        `brains`: [{`name`: `b`, `assessments`: [`salience`],
                    `senses`: {`cones`: [{`range`: 10, `half_angle`: 45}, {`range`: 2}],
                               `forget_orphaned`: 3, `forget_assumed`: 6}}],
        `kinds`: [{`name`: `it`, `brain`: `b`, `prop_capacity`: 4}, {`name`: `thing`}])");
}

struct Scene : Game {
    Scene() : Game(project()), me(spawn(1, "it", "us", 0, 0)) {}

    void face(double x) { set(me, "facing", nerve_vector(x, 0, 0)); }
    std::string status() {
        tick(me);
        return read(me, "status", "props");
    }

    NerveAgent me;
};

} // namespace

class PerceptionTest : public QObject {
    Q_OBJECT

private slots:
    void seesWithinRangeAndAngleOnly() {
        Scene scene;
        const double spots[][2] = {{10, 0}, {10.01, 0}, {5, 5}, {5, 5.01}, {-2, 0}, {-2.01, 0}};
        for (NerveEntity entity = 2; const auto& spot : spots)
            scene.spawn(entity++, "thing", "them", spot[0], spot[1]);
        scene.tick(scene.me);
        QCOMPARE(scene.read(scene.me, "it", "props"), "#2 #4 #6"s);
    }

    void theHostsWallsBlockSight() {
        Scene scene;
        scene.spawn(2, "thing", "them", 5, 0);
        nerve_bind_query(
            scene.world.get(), nerve_find_query(scene.program.get(), "line_of_sight"),
            [](void*, const NerveQueryCall* call) { return nerve_bool(call->arguments[1].as.vector.x < 4); }, nullptr);
        scene.spawn(3, "thing", "us", 3, 0);
        scene.spawn(4, "thing", "others", 3, 1);
        scene.tick(scene.me);
        QCOMPARE(scene.read(scene.me, "faction", "props"), "friend neutral"s);
    }

    void oneThatGetsAwayIsOrphanedStaleAndThenForgotten() {
        Scene scene;
        const NerveAgent other = scene.spawn(2, "thing", "them", 5, 0);
        QCOMPARE(scene.status(), "acknowledged"s);
        scene.set(other, "position", nerve_vector(50, 0, 0));
        scene.set(other, "health", 1);
        scene.set(other, "alive", nerve_bool(false));
        for (int tick = 0; tick < 3; ++tick) {
            QCOMPARE(scene.status(), "orphaned"s);
            QCOMPARE(scene.read(scene.me, "vec(distance, health, status_time)", "hostiles"),
                     "5,100," + std::to_string(tick));
        }
        QCOMPARE(scene.status(), ""s);
    }

    void oneThatITurnFromIsAssumedUntilISeeThePlaceEmpty() {
        Scene scene;
        const NerveAgent other = scene.spawn(2, "thing", "them", 5, 0);
        scene.status();
        scene.face(-1);
        QCOMPARE(scene.status(), "assumed"s);
        scene.face(1);
        QCOMPARE(scene.status(), "acknowledged"s);
        scene.face(-1);
        scene.status();
        scene.set(other, "position", nerve_vector(50, 0, 0));
        QCOMPARE(scene.status(), "assumed"s);
        scene.face(1);
        QCOMPARE(scene.status(), "orphaned"s);
    }

    void anAssumedPropLastsLongerAndADeletedOneGoesAtOnce() {
        Scene scene;
        scene.spawn(2, "thing", "them", 5, 0);
        const NerveAgent deleted = scene.spawn(3, "thing", "them", 6, 0);
        scene.status();
        scene.face(-1);
        nerve_agent_destroy(scene.world.get(), deleted);
        for (int tick = 0; tick < 6; ++tick)
            QCOMPARE(scene.status(), "assumed"s);
        QCOMPARE(scene.status(), ""s);
    }

    void hearsayIsOrphanedAndNeverReplacesSight() {
        Scene scene;
        const NerveAgent scout = scene.spawn(2, "it", "us", 40, 0);
        scene.spawn(3, "thing", "them", 45, 0);
        scene.tick(scout);
        QCOMPARE(nerve_prop_tell(scene.world.get(), scout, scene.me, 3), NERVE_OK);
        QCOMPARE(nerve_prop_tell(scene.world.get(), scene.me, scout, 3), NERVE_OK);
        QCOMPARE(scene.read(scout, "status", "hostiles"), "acknowledged"s);
        QCOMPARE(scene.status(), "orphaned"s);
        QCOMPARE(scene.read(scene.me, "distance", "hostiles where flags has told and not flags has ever_seen"), "45"s);
    }

    void salienceIsTheMeanOfTheTermsThatExist() {
        Scene scene;
        scene.set(scene.spawn(2, "thing", "them", 4, 0), "health", 25);
        const NerveAgent tank = scene.spawn(3, "thing", "others", 8, 0);
        scene.set(tank, "health", nerve_absent());
        scene.set(tank, "tank", nerve_bool(true));
        scene.set(tank, "energy", 9);
        scene.set(tank, "max_energy", 10);
        scene.tick(scene.me);
        COMPARE_NEAR(scene.number(scene.me, "salience.enemy.salience"), (0.6 + 0.75 + 1) / 3, 1e-12);
        COMPARE_NEAR(scene.number(scene.me, "salience.neutral.salience"), (0.2 + 0.9 + 1) / 3, 1e-12);
        scene.face(-1);
        scene.tick(scene.me);
        COMPARE_NEAR(scene.number(scene.me, "salience.enemy.salience"), (0.6 + 0.75 + 0.75) / 3, 1e-12);
    }

    void corpsesDoNotCrowdOutTheLiving() {
        Scene scene;
        for (NerveEntity entity = 2; entity < 6; ++entity) {
            const NerveAgent corpse = scene.spawn(entity, "thing", "them", 1, 0);
            scene.set(corpse, "health", 0);
            scene.set(corpse, "alive", nerve_bool(false));
        }
        scene.tick(scene.me);
        scene.spawn(6, "thing", "them", 10, 0);
        scene.tick(scene.me);
        QCOMPARE(scene.read(scene.me, "it", "hostiles"), "#6"s);
    }

    void aFullTableKeepsTheMostSalientAndCountsTheRest() {
        Scene scene;
        for (NerveEntity entity = 2; const double x : {9, 3, 8, 4, 7, 1})
            scene.spawn(entity++, "thing", "them", x, 0);
        scene.tick(scene.me);
        QCOMPARE(scene.read(scene.me, "evicted_props"), "2"s);
        for (int tick = 0; tick < 3; ++tick, scene.tick(scene.me))
            QCOMPARE(scene.read(scene.me, "distance", "props"), "3 4 7 1"s);
    }
};

NERVE_TEST(PerceptionTest)
#include "perception_test.moc"
