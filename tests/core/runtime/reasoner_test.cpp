#include "tests/core/fixtures.h"
#include "tests/core/outline.h"

using namespace nerve;
using namespace nerve::test;

class ReasonerTest : public QObject {
    Q_OBJECT

private slots:
    void utilityIsTheSumOfBasesTimesTheProductOfMultipliers() {
        // (2 + 4) * 0.5 * 0.5 = 1.5, against x.
        Game game(outline("reasoner(choice(consideration[base=2;multiplier=0.5] a consideration[base=4] "
                          "consideration[multiplier=0.5])"
                          " choice(consideration[base=x] b))"));
        const NerveAgent agent = game.spawn(1);
        game.set(agent, "x", 1.49);
        QCOMPARE(game.tick(agent), "a =R"s);
        game.set(agent, "x", 1.5);
        QCOMPARE(game.tick(agent), "a. =R"s);
        game.set(agent, "x", 1.51);
        QCOMPARE(game.tick(agent), "a! b =R"s);
    }

    void withoutABaseTheSumIsOne() {
        Game game(outline("reasoner(choice(consideration[base=x] a) choice(consideration[multiplier=0.9] b))"));
        const NerveAgent agent = game.spawn(1);
        game.set(agent, "x", 0.89);
        QCOMPARE(game.tick(agent), "b =R"s);
        game.set(agent, "x", 0.91);
        QCOMPARE(game.tick(agent), "b! a =R"s);
    }

    void priorityBeatsUtilityButNotAVeto() {
        Game game(outline("reasoner(choice(consideration[base=100] a)"
                          " choice(consideration[priority=-5] consideration[priority=1;multiplier=x] "
                          "consideration[multiplier=x] b))"));
        const NerveAgent agent = game.spawn(1);
        game.set(agent, "x", 0.01);
        QCOMPARE(game.tick(agent), "b =R"s);
        game.set(agent, "x", 0);
        QCOMPARE(game.tick(agent), "b! a =R"s);
        // Two negative multipliers must not cancel into a win.
        for (const NerveValue veto : {nerve_number(-1), nerve_absent()}) {
            game.set(agent, "x", veto);
            QCOMPARE(game.tick(agent), "a. =R"s);
        }
    }

    void failsWhenNoChoiceIsLeft() {
        Game game(outline("reasoner(choice(consideration[base=1-x] a))"));
        const NerveAgent agent = game.spawn(1);
        QCOMPARE(game.tick(agent), "a =R"s);
        game.set(agent, "x", 1);
        QCOMPARE(game.tick(agent), "a! =F"s);
    }

    void aChoiceForEachPropFollowsTheEntityNotItsRow() {
        Game game(outline("reasoner(choice[each=foe in hostiles](consideration[base=foe.x] hit[target=foe]))"));
        const NerveAgent agent = game.spawn(1);
        const auto know = [&](NerveEntity entity, double x) {
            nerve_prop_write(game.world.get(), agent, {entity, NERVE_ENEMY, NERVE_ACKNOWLEDGED});
            nerve_prop_set(game.world.get(), agent, entity, nerve_find_fact(game.program.get(), "x"), 0,
                           nerve_number(x));
        };
        know(7, 1);
        know(8, 2);
        QCOMPARE(game.tick(agent), "hit(#8) =R"s);
        nerve_prop_write(game.world.get(), agent, {7, NERVE_ENEMY, NERVE_UNACKNOWLEDGED});
        QCOMPARE(game.tick(agent), "hit(#8). =R"s);
        know(9, 3);
        QCOMPARE(game.tick(agent), "hit! hit(#9) =R"s);
    }
};

NERVE_TEST(ReasonerTest)
#include "reasoner_test.moc"
