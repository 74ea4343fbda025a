#include "tests/core/fixtures.h"
#include "tests/core/outline.h"

using namespace nerve;
using namespace nerve::test;

class StateMachineTest : public QObject {
    Q_OBJECT

private slots:
    void tick_data() {
        addPlayColumns();
        const std::string two = "state[id=one](on_enter(in1) a on_exit(out1) transition[to=two;when=x>0]) "
                                "state[id=two](on_enter(in2) b transition[to=one;after=failure])";
        addPlay("state_machine(" + two + ")", "in1=S out1=S in2=S b=RSF", {0, 0, 1, 0, 0, 0},
                "in1 a =R | a. =R | a! out1 in2 b =R | b. =R | b in1 =R | a =R");
        addPlay("reactive_sequence(condition[test=x>-1] state_machine(" + two + "))", "in1=S out1=S", {0, -1, 0},
                "in1 a =R | a! out1 =F | in1 a =R");
        // The exit's action starts in the middle of a takeover.
        addPlay("reactive_selector(sequence(condition[test=x<0] c) state_machine(" + two + "))", "in1=S out1=S",
                {0, -1}, "in1 a =R | a! out1 c =R");
        addPlay(
            "state_machine(transition[to=B;when=x>0] transition[to=C;when=x>1] state(a) state[id=B](b) state[id=C](c))",
            "", {0, 1, 2, 2}, "a =R | a! b =R | b. =R | b. =R");

        addPlay("state_machine(state(on_enter(a) b))", "", {0}, "a a! b =R");
        // The first transition wins, and one from any state comes before all, without restarting its target.
        addPlay("state_machine(state(a transition[to=B;when=x>0] transition[to=C;when=x>0]) state[id=B](b) "
                "state[id=C](c) transition[to=C;when=x>5])",
                "", {0, 1, 9, 9}, "a =R | a! b =R | b! c =R | c. =R");
        addPlay("state_machine(state[id=A](a transition[to=B]) state[id=B](b transition[to=A]))", "", {0, 0, 0},
                "b =R | b! a =R | a! b =R");
        // A nested machine ends with a result, on which the outer one moves on and ends too.
        addPlay("state_machine(state(state_machine(state(a transition[to=lost;when=x>0]) state[id=lost;ends=failure]) "
                "transition[to=end;after=failure]) state[id=end;ends=success](on_enter(b)))",
                "b=S", {0, 1, 0}, "a =R | a! b =S | a =R");
        addPlay(
            "reasoner(choice(tuning[value=1] state_machine(state(selector(a) on_exit(c)))) choice(tuning[value=x] b))",
            "c=S", {0, 2}, "a =R | a! c b =R");
    }
    void tick() { checkPlay(); }

    void anEventMovesItOnOnce() {
        Project project = outline("state_machine(state[id=off](a transition[to=on;event=click]) state[id=on](b "
                                  "transition[to=off;event=click]))");
        project.vocabulary.events = {{"click"}};
        Game game(project);
        const NerveAgent agent = game.spawn(1);
        game.tick(agent);
        QCOMPARE(nerve_post_event(game.world.get(), agent, nerve_find_event(game.program.get(), "click"), nullptr, 0),
                 NERVE_OK);
        QCOMPARE(game.tick(agent), "a! b =R"s);
        QCOMPARE(game.tick(agent), "b. =R"s);
    }

    void aTransitionMustLeadToAStateOfItsMachine() {
        VERIFY_CONTAINS(
            problemsOf(outline("state_machine(state[id=outer](state_machine(state[id=inner](transition[to=outer]))))")),
            "in this machine there is no state 'outer'");
    }
};

NERVE_TEST(StateMachineTest)
#include "state_machine_test.moc"
