#include "tests/core/fixtures.h"
#include "tests/core/outline.h"

using namespace nerve;
using namespace nerve::test;

class NodesTest : public QObject {
    Q_OBJECT

private slots:
    void tick_data() {
        addPlayColumns();
        addPlay("switch[value=x](case[equals=1](a) case[equals=2](b) case(c))", "", {1, 1, 2, 7},
                "a =R | a. =R | a! b =R | b! c =R");
        addPlay("switch(case[equals=x>5](a))", "", {9, 0}, "a =R | a! =F");
        addPlay("condition[test=x>0;negate=true]", "", {0, 1}, "=S | =F");
        addPlay("sequence(wait[duration=2] a)", "", {0, 0, 0}, "=R | =R | a =R");
        addPlay("delay[duration=x](a)", "a=RS", {1, 1, 9, 0}, "=R | a =R | a. =S | a =S");
        addPlay("timeout[duration=2](a)", "", {0, 0, 0, 0}, "a =R | a. =R | a! =F | a =R");
        addPlay("timeout[duration=0](a)", "", {0, 0}, "a =R | a. =R");
        addPlay("cooldown[duration=2](a)", "a=FRS", {0, 0, 0, 0, 0}, "a =F | a =R | a. =S | =F | a =S");
        addPlay("reactive_selector(condition[test=x>0] cooldown[duration=2](a))", "", {0, 1, 0, 0},
                "a =R | a! =S | =F | a =R");
        addPlay("run_once(a)", "a=RF", {0, 0, 0}, "a =R | a. =F | =K");
        addPlay("run_once[then=same_result](a)", "a=F", {0, 0}, "a =F | =F");
        addPlay("lock[key=x>0](a)", "", {0, 1, 0}, "=F | a =R | a! =F");
        addPlay("precondition[test=x>0;otherwise=success](a)", "", {0, 1, 0}, "=S | a =R | a. =R");
        addPlay("selector(precondition[test=x>0;otherwise=skipped;recheck=true](a) run_once(b))", "b=F", {1, 0, 0},
                "a =R | a! b =F | =K");
        addPlay("sequence(a precondition[test=false;otherwise=skipped](b))", "a=RS", {0, 0}, "a =R | a. =S");
        addPlay("placeholder(a)", "", {0}, "=F");
        addPlay("parallel[successes=1](a b)", "b=RS", {0, 0}, "a b =R | a. b. a! =S");
        addPlay("parallel_all(a b)", "a=F b=RS", {0, 0}, "a b =R | b. =F");
        addPlay("memory_sequence(a b)", "a=S b=FS", {0, 0, 0}, "a b =F | b =S | a b =S");
        addPlay("while_do_else(condition[test=x>0] a b)", "", {1, 0}, "a =R | a! b =R");
        addPlay("if_then_else(condition[test=x>0] a b)", "", {1, 0}, "a =R | a. =R");
        addPlay("retry[times=3](a)", "a=FRF", {0, 0}, "a a =R | a. a =F");
        // Guards
        addPlay("sequence[guard=x>0](a)", "", {0, 1, 0}, "=F | a =R | a. =R");
        addPlay("sequence[guard=x>0;guard_aborts=self](a)", "", {1, 0}, "a =R | a! =F");
        addPlay("selector(sequence[guard=x>0;guard_aborts=lower](a) b)", "", {0, 0, 1, 0},
                "b =R | b. =R | b! a =R | a. =R");
        addPlay("selector(sequence[guard=x>0;guard_aborts=both](a) b)", "", {0, 1, 0}, "b =R | b! a =R | a! b =R");
        addPlay("selector(sequence[guard=x>0;guard_aborts=lower](a) b)", "a=F", {1, 1, 0, 1},
                "a b =R | b. =R | b. =R | b! a b =R");
        // The quick look at a first comparison must agree with the whole test at its edges.
        addPlay("sequence(condition[test=x<=1 and x>=1] a)", "a=S", {1, 1.0000000000000002, 0.9999999999999999},
                "a =S | =F | =F");
        addPlay("sequence(condition[test=x>=1] a)", "a=S", {1, 0.9999999999999999}, "a =S | =F");
        addPlay("sequence(condition[test=x<1 or x>2] a)", "a=S", {3, 2}, "a =S | =F");
        addPlay("sequence(condition[test=not x<1] a)", "a=S", {3, 0}, "a =S | =F");
    }
    void tick() { checkPlay(); }

    void theOldActionCanBeAbortedLastAsInBehaviorTreeCpp() {
        Project project = outline("reactive_selector(sequence(condition[test=x>0] a) b)");
        project.takeover = "abort_last";
        Game game(project);
        game.scripts = {{"a", "FR"}};
        QCOMPARE(play(game, {0, 1, 1}), "b =R | a b. =R | a b! =R"s);
    }

    void anEndlessLoopYieldsInsteadOfHanging() {
        Project project = outline("repeat[times=-1](repeat[times=-1](set[do=n+=1]))");
        project.variables = {{"n", "number", 0}};
        Game game(project);
        const NerveAgent agent = game.spawn(1);
        QCOMPARE(game.tick(agent), "=R"s);
        QCOMPARE(game.number(agent, "n"), 10001.0);
    }

    void forEachGoesOnWhenRowsShiftOrVanish() {
        Game game(outline("for_each[each=foe in hostiles](hit[target=foe])"));
        const NerveAgent agent = game.spawn(1);
        const auto write = [&](NerveEntity entity, NervePropStatus status) {
            nerve_prop_write(game.world.get(), agent, {entity, NERVE_ENEMY, status});
        };
        for (const NerveEntity entity : {5, 6, 7, 8})
            write(entity, NERVE_ACKNOWLEDGED);
        game.scripts = {{"hit", "SRRS"}};
        QCOMPARE(game.tick(agent), "hit(#5) hit(#6) =R"s);
        write(5, NERVE_UNACKNOWLEDGED);
        QCOMPARE(game.tick(agent), "hit(#6). =R"s);
        write(6, NERVE_UNACKNOWLEDGED);
        QCOMPARE(game.tick(agent), "hit! hit(#7) hit(#8) =S"s);
    }

    void chanceAndRandomOrderFollowTheirDistributionsAndTheSeed() {
        const auto tally = [](const char* tree, std::uint64_t seed) {
            const NerveWorldConfig config{.size = sizeof config, .seed = seed};
            Game game(outline(tree), &config);
            game.scripts = {{"a", "F"}, {"b", "F"}, {"c", "F"}};
            const NerveAgent agent = game.spawn(1);
            std::map<std::string, int> counts;
            for (int tick = 0; tick < 6000; ++tick)
                ++counts[game.tick(agent)];
            return counts;
        };
        // Four standard deviations.
        COMPARE_NEAR(tally("chance[probability=0.25](a)", 1)["a =F"], 1500, 134);
        const auto orders = tally("random_selector(a b c)", 1);
        QCOMPARE(orders.size(), 6U);
        for (const auto& order : orders)
            COMPARE_NEAR(order.second, 1000, 116);
        QVERIFY(tally("random_selector(a b c)", 1) == orders && tally("random_selector(a b c)", 2) != orders);
    }
};

NERVE_TEST(NodesTest)
#include "nodes_test.moc"
