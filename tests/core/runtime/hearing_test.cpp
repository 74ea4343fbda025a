#include "tests/core/runtime/senses.h"

#include <cmath>

using namespace nerve;
using namespace nerve::test;

namespace {

constexpr const char* ahead = "`cones`: [{`range`: 10, `half_angle`: 45}], `forget_orphaned`: 3, `hearing`: `ears`";

// Whether the watcher hears a sound from 8 behind it.
bool hears(Watcher& scene, double radius, double muffling = 0) {
    const NerveAgent source = scene.spawn(9, "thing", "them", -8, 0);
    scene.sound({source, {-8, 0, 0}, radius, muffling});
    const bool heard = !scene.belief().empty();
    nerve_prop_write(scene.world.get(), scene.me, {9, NERVE_ENEMY, NERVE_UNACKNOWLEDGED});
    nerve_agent_destroy(scene.world.get(), source);
    return heard;
}

} // namespace

class HearingTest : public QObject {
    Q_OBJECT

private slots:
    void alliesAreFriendsBothWaysAndCannotBeEnemies() {
        Watcher scene(ahead);
        const NerveAgent ally = scene.spawn(2, "it", "allies", 3, 0);
        scene.set(ally, "facing", nerve_vector(-1, 0, 0));
        scene.spawn(3, "thing", "them", 1, 0);
        scene.look();
        scene.tick(ally);
        QCOMPARE(scene.ofProps("faction"), "friend enemy"s);
        QCOMPARE(scene.read(ally, "faction", "props"), "friend neutral"s);
        Project project = sensing(ahead);
        project.teams[0].allies = {"them", "alies"};
        VERIFY_CONTAINS(problemsOf(project), "'them' cannot be both an ally and an enemy of 'us'");
        VERIFY_CONTAINS(problemsOf(project), "did you mean 'allies'?");
    }

    void theRadiusIsScaledByHearing() {
        for (const std::string name : {"ears", "quiet", "ears * quiet", "ears + walls_between(position, position)"}) {
            Watcher scene("`hearing`: `" + name + "`");
            QVERIFY(hears(scene, 8) && !hears(scene, 7.99));
            scene.set(scene.me, name == "quiet" ? "quiet" : "ears", 4);
            QVERIFY(hears(scene, 2) && !hears(scene, 1.99));
            scene.set(scene.me, name == "quiet" ? "quiet" : "ears", 0);
            scene.move(scene.me, -8, 0);
            QVERIFY(!hears(scene, HUGE_VAL));
        }
        Watcher growing("`hearing`: `1 + (dt ?? 0)`");
        growing.look();
        QVERIFY(!hears(growing, 4));
        growing.look();
        QVERIFY(hears(growing, 4));
        growing.set(growing.me, "alive", nerve_bool(false));
        QVERIFY(!hears(growing, 100));
    }

    void wallsShortenItAndAreAskedForOnlyIfTheyMatter() {
        Watcher scene(ahead);
        QVERIFY(hears(scene, 8, 100));
        scene.answer("line_of_sight", [](NerveVector, NerveVector) { return nerve_bool(false); });
        QVERIFY(hears(scene, 11, 3) && !hears(scene, 10.99, 3));
        int asked = 0;
        scene.answer("walls_between", [&](NerveVector from, NerveVector to) {
            ++asked;
            return nerve_number(from.x == 0 && to.x == -8 ? 2 : 0);
        });
        QVERIFY(hears(scene, 8) && !hears(scene, 7, 3));
        QCOMPARE(asked, 0);
        QVERIFY(hears(scene, 14, 3) && !hears(scene, 13.99, 3));
    }

    void aSoundGivesItsPlaceAndTheTeamAndLastsItsTimeout() {
        Watcher scene(ahead);
        const NerveAgent source = scene.spawn(2, "thing", "them", -8, 0);
        scene.time = 10;
        scene.look();
        scene.sound({source, {3, 1, 0}, 5});
        QCOMPARE(scene.look(), "orphaned 3,1,0"s);
        QCOMPARE(scene.read(scene.me, "last_heard", "hostiles where flags has heard and not exists(health)"), "10"s);
        QCOMPARE(scene.look(), "orphaned 3,1,0"s);
        QCOMPARE(scene.look(), ""s);
        scene.sound({source, {3, 1, 0}, 5});
        scene.time = 100;
        QCOMPARE(scene.look(), "orphaned 3,1,0"s);
        QCOMPARE(scene.look(), ""s);
    }

    void aSoundDoesNotSpoilSightButCountsOnceSightIsLost() {
        Watcher scene(ahead);
        const NerveAgent source = scene.spawn(2, "thing", "them", 5, 0);
        scene.look();
        scene.sound({source, {-1, 0, 0}, 5});
        QCOMPARE(scene.belief(), "acknowledged 5,0,0"s);
        QCOMPARE(scene.look(), "acknowledged 5,0,0"s);
        QCOMPARE(scene.ofProps("status_time == 1 and last_heard == 0 and not flags has heard"), "true"s);
        scene.move(source, -2, 0);
        scene.sound({source, {-2, 0, 0}, 5});
        QCOMPARE(scene.look(), "orphaned -2,0,0"s);
        QCOMPARE(scene.ofProps("flags has heard and health == 100"), "true"s);
    }

    void theLaterOfASoundAndAGlimpseGivesThePlace() {
        for (const bool soundFirst : {true, false}) {
            Watcher scene(ahead);
            const NerveAgent source = scene.spawn(2, "thing", "them", 5, -9);
            if (soundFirst)
                scene.sound({source, {5, -9, 0}, 50});
            scene.walk(source, {{5, 0}, {5, 9}});
            if (!soundFirst)
                scene.sound({source, {5, 9, 0}, 50});
            QCOMPARE(scene.look(), soundFirst ? "orphaned 5,0,0"s : "orphaned 5,9,0"s);
            QCOMPARE(scene.ofProps("flags has tags(heard, glimpsed)"), "true"s);
        }
    }

    void aCallIsAnEventAndStaysOnTheProp() {
        Watcher scene(ahead);
        const NerveAgent caller = scene.spawn(2, "it", "allies", -8, 0);
        const NerveValue urgency = nerve_number(3);
        scene.time = 20;
        scene.look();
        scene.sound({caller, {-8, 0, 0}, 9, 0, nerve_find_event(scene.program.get(), "need_repair"), &urgency, 1});
        scene.look();
        QCOMPARE(scene.read(scene.me, "need_repair and need_repair.urgency == 3"), "true"s);
        scene.sound({caller, {-8, 0, 0}, 9});
        QCOMPARE(scene.read(scene.me, "any(friends where call == need_repair and time - call_time < 5)"), "true"s);
        QCOMPARE(scene.ofProps("vec(call_time, last_heard)"), "20,21,0"s);
        scene.tick(caller);
        QCOMPARE(scene.read(caller, "need_repair"), "false"s);
    }

    void aSoundOfNoOnePostsItsCallOnly() {
        Watcher scene(ahead);
        scene.sound({{}, {1, 0, 0}, 9, 0, nerve_find_event(scene.program.get(), "alarm")});
        QCOMPARE(scene.look(), ""s);
        QCOMPARE(scene.read(scene.me, "alarm"), "true"s);
    }

    void onlyFriendsAreToldWhatItIsAbout() {
        Watcher scene(ahead);
        const NerveAgent scout = scene.spawn(2, "it", "allies", 20, 0);
        const NerveAgent stranger = scene.spawn(3, "it", "others", 0, 1);
        scene.set(scene.spawn(4, "thing", "them", 25, 0), "health", 40);
        scene.tick(scout);
        const NerveEntity about[] = {4, 1, 77};
        scene.sound({.source = scout, .position = {20, 0, 0}, .radius = 30, .about = about, .about_count = 3});
        QCOMPARE(scene.read(scene.me, "vec(distance, health)", "hostiles where flags has told"), "25,40,0"s);
        QCOMPARE(scene.read(stranger, "it", "props"), "#2"s);
    }

    void hearsayOfASoundKeepsWhatWasSeen() {
        Watcher scene(ahead);
        const NerveAgent scout = scene.spawn(2, "it", "us", 40, 0);
        const NerveAgent enemy = scene.spawn(3, "thing", "them", 5, 0);
        scene.look();
        scene.move(enemy, 38, 0);
        scene.look();
        scene.sound({enemy, {38, 0, 0}, 5});
        QCOMPARE(nerve_prop_tell(scene.world.get(), scout, scene.me, 3), NERVE_OK);
        QCOMPARE(scene.ofProps("vec(distance, health)"), "38,100,0"s);
        QCOMPARE(nerve_prop_tell(scene.world.get(), scene.me, scout, 3), NERVE_OK);
        QCOMPARE(scene.read(scout, "vec(distance, health)", "props"), "2,100,0"s);
    }

    void eventIsATypeEvenWithoutMembers() {
        const std::string uses =
            "`attributes`: [{`name`: `last`, `type`: `Event`}, {`name`: `all`, `type`: `set of Event`}]";
        Game none(projectFrom("`vocabulary`: {" + uses + "}, `kinds`: [{`name`: `it`}]"));
        QCOMPARE(none.read(none.spawn(1), "last"), "none"s);
        Game some(projectFrom("`vocabulary`: {`events`: [{`name`: `a`}, {`name`: `b`}], " + uses +
                              "}, `kinds`: [{`name`: `it`, `facts`: {`last`: `b`}}]"));
        QCOMPARE(some.read(some.spawn(1), "last == b and last != Event.a"), "true"s);
        VERIFY_CONTAINS(problemsOf(projectFrom("`vocabulary`: {`enumerations`: [{`name`: `Event`}]}")), "built in");
    }

    void misuseIsAnError() {
        Watcher scene(ahead);
        NerveWorld* const world = scene.world.get();
        const auto statusOf = [&](const NerveSound& sound) { return nerve_make_sound(world, &sound); };
        NerveAgent found{};
        QCOMPARE(nerve_find_agent(world, 1, &found), NERVE_OK);
        QCOMPARE(scene.read(found, "self"), "#1"s);
        QCOMPARE(nerve_find_agent(world, 2, &found), NERVE_ERROR_NOT_FOUND);
        QCOMPARE(nerve_make_sound(world, nullptr), NERVE_ERROR_ARGUMENT);
        QCOMPARE(statusOf({.source = {5, 1}}), NERVE_ERROR_STALE);
        QCOMPARE(statusOf({.radius = -1}), NERVE_ERROR_RANGE);
        QCOMPARE(statusOf({.muffling = std::nan("")}), NERVE_ERROR_RANGE);
        QCOMPARE(statusOf({.call = {3}}), NERVE_ERROR_ARGUMENT);
        QCOMPARE(statusOf({.about_count = 1}), NERVE_ERROR_ARGUMENT);
        QCOMPARE(nerve_pass_through(world, scene.me, {HUGE_VAL, 0, 0}), NERVE_ERROR_RANGE);
        nerve_begin(world, 0);
        QCOMPARE(statusOf({}), NERVE_ERROR_PHASE);
        QCOMPARE(nerve_pass_through(world, scene.me, {}), NERVE_ERROR_PHASE);
    }
};

NERVE_TEST(HearingTest)
#include "hearing_test.moc"
