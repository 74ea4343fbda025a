#include "core/debug/recording.h"
#include "tests/core/sim/scenes.h"

#include <random>

using namespace nerve;
using namespace nerve::test;

namespace {

using sim::Spot;

// The brain of `me` would walk to the right. `foe` attacks whom it knows of, but cannot walk.
Project hall(const std::string& more = "") {
    Project project =
        sceneOf({{"walker", "move_to(to: vec(9, 0))"},
                 {"shooter", "attack(it: first(hostiles))"},
                 {"searcher", "search(it: first(props where closet))"}},
                more + R"(`end`: {`ticks`: 60}, `map`: [`..........`, `..........`, `#####.####`, `..........`],
`agents`: [{`name`: `me`, `kind`: `walker`, `team`: `us`, `at`: [2, 0], `facts`: {`weapons`: [{`range`: 2, `damage`: 10}]}},
{`name`: `foe`, `kind`: `shooter`, `team`: `them`, `at`: [9, 1], `facts`: {`speed`: 0, `weapons`: [{}]}}],
`items`: [{`name`: `locker`, `kind`: `thing`, `at`: [0, 0], `facts`: {`closet`: true}}])");
    project.vocabulary.attributes.insert(project.vocabulary.attributes.end(), {{"closet", "bool"}, {"hidden", "bool"}});
    project.vocabulary.actions.push_back({"search", {{"it", "entity"}}});
    project.vocabulary.queries.push_back(
        {"find_place",
         "vector",
         {{"around", "vector"}, {"nearest"}, {"furthest"}, {"unseen_by", "Team", "none"}, {"side", "vector", "none"}}});
    project.vocabulary.queries.push_back({"last_open", "vector", {{"from", "vector"}, {"to", "vector"}}});
    return project;
}

} // namespace

class PlayingTest : public QObject {
    Q_OBJECT

private slots:
    void anInputHoldsUntilTheNextAndReleaseGivesTheBrainItsSayAgain() {
        const Run run(hall(
            R"(`inputs`: [{`tick`: 1, `agent`: `me`, `do`: `walk`, `at`: [-1, -1]}, {`tick`: 3, `agent`: `me`, `do`: `stop`},
{`tick`: 5, `agent`: `me`, `do`: `go`, `at`: [3, 0]}, {`tick`: 8, `agent`: `me`, `do`: `release`}], )"));
        QCOMPARE(run.follow("me", "position.x", 11), "2 3 2 1 1 1 2 3 3 4 5"s);
    }

    void usingAnEnemyClosesInAndAttacks() {
        const Run run(hall("`inputs`: [{`tick`: 0, `agent`: `me`, `do`: `use`, `target`: `foe`}], "));
        QCOMPARE(run.follow("foe", "health", 8), "100 100 100 100 100 100 90 80"s);
    }

    void inAClosetOneSeesButIsNeitherSeenNorHitUntilItIsSearched() {
        Project project = hall("`inputs`: [{`tick`: 0, `agent`: `me`, `do`: `use`, `target`: `locker`}], ");
        project.scenarios[0].agents.push_back(
            {.name = "guard", .kind = "searcher", .team = "them", .at = {1, 1}, .enters = 6});
        const Run run(project);
        run.runTo(5);
        QCOMPARE(run.read("me", "hidden and health == 98 and first(hostiles).status == acknowledged"), 1.0);
        QCOMPARE(run.read("foe", "first(hostiles).status == orphaned"), 1.0);
        run.runTo(8);
        QCOMPARE(run.read("me", "not hidden and health == 97"), 1.0);
    }

    void aPlaceIsWithinItsBandOnItsSideAndOutOfSight() {
        const Run run(hall("`inputs`: [{`tick`: 0, `agent`: `me`, `do`: `stop`}], "));
        std::set<double> places;
        for (int draw = 0; draw < 60; ++draw)
            places.insert(run.read("me", "dot(find_place(vec(5, 1), 3, 5, us, vec(-1, 0)), vec(1, 100))"));
        // Two steps lead through the gap, and the row above it is in view.
        QCOMPARE(places, (std::set<double>{302, 303, 304}));
        QCOMPARE(run.read("me", "exists(find_place(vec(5, 0), 0, 1, us))"), 0.0);
        QCOMPARE(
            run.read("me",
                     "last_open(vec(1, 0), vec(1, 9)) == vec(1, 1) and last_open(vec(5, 0), vec(5, 3)) == vec(5, 3)"),
            1.0);
    }

    void whatWasPlayedReplaysFromItsInputsEvenAfterGoingBack() {
        std::mt19937 random(4);
        Project project = hall();
        auto played = debug::Recording::start(project, {}, {});
        for (int rewinds = 3; !played->finished(); played->extend()) {
            const auto draw = random() % 12;
            if (draw == 0 && played->tickCount() > 20 && rewinds-- > 0)
                played->cutAfter(static_cast<int>(random() % 20));
            else if (draw < 5)
                QCOMPARE(played->give({0, "me", "walk",
                                       Tile{static_cast<int>(random() % 3) - 1, static_cast<int>(random() % 3) - 1}}),
                         ""s);
            else if (draw == 5)
                QCOMPARE(played->give({0, "me", "use", {}, "locker"}), ""s);
        }
        project.scenarios[0].inputs = played->inputs();
        QVERIFY(project.scenarios[0].inputs.size() > 10);
        auto replayed = debug::Recording::start(project, {}, {});
        while (!replayed->finished())
            replayed->extend();
        QCOMPARE(replayed->hash(), played->hash());
        for (int tick = 0; tick < played->tickCount(); tick += 7)
            QVERIFY(replayed->frame(tick) == played->frame(tick));
        VERIFY_CONTAINS(played->give({0, "me", "jump"}), "there is no command 'jump'");
    }

    void anItemCannotBePlayed() {
        VERIFY_CONTAINS(problemsOf(hall("`inputs`: [{`tick`: 0, `agent`: `locker`, `do`: `stop`}], ")),
                        "'locker' is an item, and only an agent can be played");
    }

    void aRunEndsWhenItsEndingIsTrue() {
        Project project = hall();
        project.scenarios[0].end.when = "position.x == 5";
        const Run run(project);
        run.runTo(2);
        QVERIFY(!run.simulation->finished());
        run.runTo(3);
        QVERIFY(run.simulation->state().outcome.kind == sim::OutcomeKind::reached);
        project.scenarios[0].end.when = "helth < 5";
        VERIFY_CONTAINS(problemsOf(project), "end.when, column 1: error: unknown name 'helth'");
    }
};

NERVE_TEST(PlayingTest)
#include "playing_test.moc"
