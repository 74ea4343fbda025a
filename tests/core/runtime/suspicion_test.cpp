#include "tests/core/fixtures.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// The meter gains 1 a tick in view and loses 1 out of it. The graph marks the first stimulus.
Project project() {
    return projectFrom(R"(
`vocabulary`: {`events`: [{`name`: `crash`}], `marks`: [{`name`: `searched`, `type`: `bool`, `default`: false}]},
`teams`: [{`name`: `us`}, {`name`: `them`, `enemies`: [`us`]}],
`assessments`: [{`name`: `doubt`, `over`: `props where faction == enemy`,
                 `columns`: [{`name`: `level`, `value`: `clamp((previous ?? 0) + if(in_view, 1, -1), 0, 3)`}]}],
`graphs`: [{`name`: `g`, `root`: `m`, `nodes`: [{`id`: `m`, `type`: `mark`, `mark`: `searched`, `target`: `first(stimuli)`}]}],
`brains`: [{`name`: `b`, `assessments`: [`doubt`], `graphs`: [`g`], `senses`: {`cones`: [{`range`: 5}], `forget_orphaned`: 6,
            `acknowledge`: `faction != enemy or doubt.level >= 2`, `forget`: `doubt.level == 0`}}],
`kinds`: [{`name`: `it`, `brain`: `b`}, {`name`: `thing`}])");
}

struct Guard : Game {
    Guard() : Game(project()), me(spawn(1, "it", "us", 0, 0)) {}

    // As in "unacknowledged 1 0": the status, the meter and the number of hostiles.
    std::string look() {
        tick(me);
        return read(me, "status", "props") + " " + read(me, "level", "doubt") + " " + read(me, "count(hostiles)");
    }
    void sound(NerveEntity stimulus) {
        const NerveSound made{.position = {3, 0, 0},
                              .radius = 10,
                              .call = nerve_find_event(program.get(), "crash"),
                              .stimulus = stimulus};
        QCOMPARE(nerve_make_sound(world.get(), &made), NERVE_OK);
    }

    NerveAgent me;
};

} // namespace

class SuspicionTest : public QObject {
    Q_OBJECT

private slots:
    void aPropIsAcknowledgedAndForgottenByItsMeter() {
        Guard guard;
        const NerveAgent thief = guard.spawn(9, "thing", "them", 3, 0);
        QCOMPARE(guard.look(), "unacknowledged 1 0"s);
        QCOMPARE(guard.look(), "unacknowledged 2 0"s);
        QCOMPARE(guard.look(), "acknowledged 3 1"s);
        guard.set(thief, "position", nerve_vector(30, 0, 0));
        QCOMPARE(guard.look(), "orphaned 2 1"s);
        QCOMPARE(guard.look(), "orphaned 1 1"s);
        QCOMPARE(guard.look(), "orphaned 0 1"s);
        QCOMPARE(guard.look(), "  0"s);
    }

    void oneWhoDucksInTimeIsNeverAHostileAndIsNotPassedOn() {
        Guard guard;
        const NerveAgent other = guard.spawn(2, "it", "us", 90, 0);
        const NerveAgent thief = guard.spawn(9, "thing", "them", 3, 0);
        guard.look();
        QCOMPARE(nerve_prop_tell(guard.world.get(), guard.me, other, 9), NERVE_OK);
        QCOMPARE(guard.read(other, "count(props)"), "0"s);
        nerve_pass_through(guard.world.get(), thief, {4, 0, 0});
        guard.set(thief, "position", nerve_vector(30, 0, 0));
        QCOMPARE(guard.look(), "unacknowledged 0 0"s);
        QCOMPARE(guard.read(guard.me, "position", "props"), "4,0,0"s);
        QCOMPARE(guard.look(), "  0"s);
    }

    void theTestCanLetFriendsThroughAtOnce() {
        Guard guard;
        guard.spawn(2, "thing", "us", 3, 0);
        QCOMPARE(guard.look(), "acknowledged  0"s);
    }

    void itHoldsForAGameWithItsOwnSight() {
        Guard guard;
        const auto write = [&](NervePropStatus status) {
            nerve_prop_write(guard.world.get(), guard.me, {9, NERVE_ENEMY, status});
        };
        write(NERVE_ACKNOWLEDGED);
        QCOMPARE(guard.look(), "unacknowledged 1 0"s);
        write(NERVE_ORPHANED);
        QCOMPARE(guard.look(), "unacknowledged 0 0"s);
        write(NERVE_ACKNOWLEDGED);
        guard.look();
        guard.look();
        QCOMPARE(guard.look(), "acknowledged 3 1"s);
    }

    void aSoundWithoutASourceIsAStimulusUntilItTimesOut() {
        Guard guard;
        guard.sound(0);
        QCOMPARE(guard.read(guard.me, "count(props)"), "0"s);
        guard.sound(77);
        QCOMPARE(guard.read(guard.me, "vec(distance, count(neutrals), if(call == crash, 1, 0))", "stimuli"), "3,0,1"s);
        const std::int64_t heard = std::stoll(guard.read(guard.me, "time"));
        while (guard.read(guard.me, "count(stimuli)") == "1" && guard.time < 20)
            guard.tick(guard.me);
        QCOMPARE(guard.number(guard.me, "time"), static_cast<double>(heard + 6));
    }

    void noisesDoNotCrowdOutOneWhoIsSeen() {
        Guard guard;
        guard.spawn(9, "thing", "them", 5, 0);
        guard.look();
        for (NerveEntity id = 100; id < 140; ++id)
            nerve_notice(guard.world.get(), guard.me, id, {1, 0, 0}, {});
        QCOMPARE(guard.read(guard.me, "id", "doubt"), "#9"s);
    }

    void thePresetTakesALongGapBeforeTheFirstSightForAGlance() {
        Project sleepy = project();
        sleepy.assessments = {{.name = "doubt", .preset = "suspicion"}};
        Game game(sleepy);
        const NerveAgent guard = game.spawn(1, "it", "us", 0, 0);
        game.tick(guard);
        game.spawn(9, "thing", "them", 0, 0);
        game.time += 1000;
        game.tick(guard);
        QCOMPARE(game.read(guard, "level", "doubt"), "0.25"s);
    }

    void aMeterThatCouldNeverFillIsWarnedOf() {
        Project blind = project();
        blind.assessments[0].over = "hostiles";
        VERIFY_CONTAINS(problemsOf(blind), "holds only what is acknowledged already");
    }

    void aMarkIsTheAgentsOwnAndANewNoticeClearsIt() {
        Guard guard;
        const NerveAgent other = guard.spawn(2, "it", "us", 90, 0);
        QCOMPARE(guard.tick(guard.me), "=F"s);
        QCOMPARE(nerve_notice(guard.world.get(), guard.me, 2, {1, 1, 0}, {}), NERVE_ERROR_DUPLICATE);
        QCOMPARE(nerve_notice(guard.world.get(), guard.me, 77, {1, 1, 0}, {}), NERVE_OK);
        QCOMPARE(guard.tick(guard.me), "=S"s);
        QCOMPARE(guard.read(guard.me, "searched", "stimuli"), "true"s);
        nerve_prop_tell(guard.world.get(), guard.me, other, 77);
        QCOMPARE(guard.read(other, "searched", "stimuli"), "false"s);
        nerve_notice(guard.world.get(), guard.me, 77, {2, 2, 0}, {});
        QCOMPARE(guard.read(guard.me, "position", "stimuli where not searched"), "2,2,0"s);
    }
};

NERVE_TEST(SuspicionTest)
#include "suspicion_test.moc"
