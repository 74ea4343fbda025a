#include "tests/core/allocations.h"
#include "tests/core/fixtures.h"
#include "tests/core/outline.h"

using namespace nerve;
using namespace nerve::test;

namespace {

Project with(const std::string& graphs) {
    Project project = outline(graphs);
    project.teams = {{"red"}, {"blue"}};
    project.variables = {{"mine", "number", 0}, {"ours", "number", 0, "team"}, {"everyones", "number", 0, "world"}};
    project.vocabulary.events = {{"alarm", {{"level"}}}};
    return project;
}

void tickTogether(Game& game, std::span<const NerveAgent> agents) {
    nerve_begin(game.world.get(), game.time++);
    for (const NerveAgent agent : agents)
        nerve_tick(game.world.get(), agent, nullptr);
    nerve_end(game.world.get());
}

} // namespace

class BlackboardTest : public QObject {
    Q_OBJECT

private slots:
    void assignmentsRunInOrderAndEffectsFollowTheResult() {
        Project project = with(
            "reactive_sequence(condition[test=x<1] "
            "effects[on_success=mine*=10;on_failure=mine=-1;on_end=mine+=1;on_abort=mine=7](sequence(set[id=s] a)))");
        project.graphs[0].find("s")->settings.set("do", " mine = 2;mine += mine + 1 ; ");
        Game game(project);
        const NerveAgent agent = game.spawn(1);
        game.scripts = {{"a", "SFR"}};
        for (const double expected : {51, 0, 5}) {
            game.tick(agent);
            QCOMPARE(game.number(agent, "mine"), expected);
        }
        game.set(agent, "x", 1);
        game.tick(agent);
        QCOMPARE(game.number(agent, "mine"), 7.0);
    }

    void sharedWritesWaitForTheEndAndCommitInTheOrderOfEntities() {
        Game game(with("sequence(set[do=ours=x] set[do=everyones=everyones+x] set[do=mine=ours])"));
        const NerveAgent agents[] = {game.spawn(9, "it", "red", 0, 0), game.spawn(3, "it", "red", 0, 0),
                                     game.spawn(5, "it", "blue", 0, 0)};
        for (double x = 1; const NerveAgent agent : agents)
            game.set(agent, "x", x++);
        tickTogether(game, agents);
        QCOMPARE(game.read(agents[1], "vec(mine, ours, everyones)"), "0,1,1"s);
        QCOMPARE(game.read(agents[2], "vec(mine, ours, everyones)"), "0,3,1"s);
        game.set(agents[0], "ours", 40);
        QCOMPARE(game.read(agents[1], "ours") + game.read(agents[2], "ours"), "403"s);
    }

    void teamValuesCoverTheLivingMembers() {
        Project project = with("a");
        project.teamValues = {
            {"total", "sum", "x"}, {"typical", "mean", "x"}, {"lowest", "min", "x"}, {"highest", "max", "x"}};
        Game game(project);
        std::vector<NerveAgent> agents;
        for (const double x : {4, 1, 7, 100, 1000})
            game.set(agents.emplace_back(game.spawn(agents.size(), "it", x == 100 ? "blue" : "red", 0, 0)), "x", x);
        game.set(agents[4], "alive", nerve_bool(false));
        game.tick(agents[0]);
        QCOMPARE(game.read(agents[0], "vec(total, typical, lowest)") + " " + game.read(agents[0], "highest"),
                 "12,4,1 7"s);
        QCOMPARE(game.read(agents[3], "total"), "100"s);
    }

    void anEventReachesItsAudienceAtTheirNextTickWithoutAllocating() {
        for (const auto& [audience, expected] :
             {std::pair("self", "5 0 0"), {"team", "5 5 0"}, {"everyone", "5 5 5"}}) {
            Project project = with(
                "parallel(sequence(wait_for_event[event=alarm] set[do=mine=alarm.level]) sequence[guard=x>0](emit[id=e;event=alarm;to="s +
                audience + "]))");
            project.graphs[0].find("e")->settings.set("arguments", Json().set("level", "x"));
            Game game(project);
            const NerveAgent agents[] = {game.spawn(1, "it", "red", 0, 0), game.spawn(2, "it", "red", 0, 0),
                                         game.spawn(3, "it", "blue", 0, 0)};
            const auto levels = [&] {
                return game.read(agents[0], "mine") + " " + game.read(agents[1], "mine") + " " +
                       game.read(agents[2], "mine");
            };
            game.set(agents[0], "x", 5);
            const std::size_t allocations = allocationCount();
            tickTogether(game, agents);
            QCOMPARE(allocationCount(), allocations);
            QCOMPARE(levels(), "0 0 0"s);
            game.tick(agents[0]);
            game.tick(agents[2]);
            game.tick(agents[1]);
            QCOMPARE(levels(), std::string(expected));
            game.tick(agents[1]);
            QCOMPARE(game.read(agents[1], "alarm"), "false"s);
        }
    }

    void inALoopOneEventCountsOnce() {
        Game game(with("repeat[times=-1](sequence(wait_for_event[event=alarm] set[do=mine+=1]))"));
        const NerveAgent agent = game.spawn(1);
        const NerveValue level = nerve_number(1);
        for (const double expected : {1, 2}) {
            nerve_post_event(game.world.get(), agent, nerve_find_event(game.program.get(), "alarm"), &level, 1);
            game.tick(agent);
            QCOMPARE(game.number(agent, "mine"), expected);
        }
    }

    void aMachineThatTakesOverEntersAfterTheOldOneHasLeft() {
        Game game(with("reactive_selector(state_machine[guard=x>0](state(on_enter(set[do=mine=1]))) "
                       "state_machine(state(on_exit(set[do=mine=2]))))"));
        const NerveAgent agent = game.spawn(1);
        game.tick(agent);
        game.set(agent, "x", 1);
        game.tick(agent);
        QCOMPARE(game.number(agent, "mine"), 1.0);
    }

    void portsPassValuesAndEachUseHasItsOwnVariables() {
        Project project = with("sequence(subtree[id=first;graph=1] subtree[id=second;graph=1]) "
                               "sequence(set[do=mine+=step] set[do=total=mine])");
        project.graphs[1].ports = {{"step", "number", "in", 100}, {"total", "number", "out"}};
        project.graphs[1].variables = {{"mine", "number", 0}};
        project.graphs[0].find("first")->settings.set("ports", Json().set("step", "x * 2").set("total", "mine"));
        project.graphs[0].find("second")->settings.set("ports", Json().set("total", "everyones"));
        Game game(project);
        const NerveAgent agent = game.spawn(1);
        for (const double x : {1, 5}) {
            game.set(agent, "x", x);
            game.tick(agent);
        }
        QCOMPARE(game.read(agent, "vec(mine, everyones)"), "12,200,0"s);
    }

    void writesAreChecked() {
        VERIFY_CONTAINS(problemsOf(with("set[do=x=1]")), "'x' is an attribute, which only the game sets");
        VERIFY_CONTAINS(problemsOf(with("set[do=mnie=1]")), "did you mean 'mine'?");
        VERIFY_CONTAINS(problemsOf(with("set[do=mine += true]")),
                        "do, column 9: error: this is true or false, but a number");
        VERIFY_CONTAINS(problemsOf(with("set[do=other.mine=1]")),
                        "To pass something to another, use a team's variable");
        VERIFY_CONTAINS(problemsOf(with("set[do=mine==1]")), "an assignment is written as");
        Project project = with("sequence(subtree[id=s;graph=1] condition[test=secret>0]) set[do=step=1]");
        project.graphs[1].ports = {{"step"}, {"flag", "bool", "out"}};
        project.graphs[1].variables = {{"secret"}};
        project.graphs[0].find("s")->settings.set("ports", Json().set("flag", "mine").set("setp", "1"));
        for (const char* problem : {"'step' cannot be written", "unknown name 'secret'",
                                    "this is a number, but the port is true or false", "no port 'setp'"})
            VERIFY_CONTAINS(problemsOf(project), problem);
    }

    void anActionsOutputsAreStoredWhenItEnds() {
        Project project = with("action[id=n;action=a]");
        project.vocabulary.actions[0].outputs = {{"place", "vector"}, {"found"}};
        project.graphs[0].find("n")->settings.set("outputs", Json().set("found", "mine"));
        Game game(project);
        const auto find = [](void*, const NerveActionCall* call) {
            call->outputs[1] = nerve_number(8);
            return call->phase == NERVE_START ? NERVE_RUNNING : NERVE_SUCCESS;
        };
        nerve_bind_action(game.world.get(), nerve_find_action(game.program.get(), "a"), find, nullptr);
        const NerveAgent agent = game.spawn(1);
        for (const double expected : {0, 8}) {
            game.tick(agent);
            QCOMPARE(game.number(agent, "mine"), expected);
        }
    }

    void standInsPlayWhatTheHostDoesNot() {
        Project project = with("sequence(condition[test=1+twice(x,1)==8] eat[amount=x-1])");
        project.vocabulary.actions.back() = {
            "eat", {{"amount"}}, {}, {}, StandIn{"amount", "mine < 1", "x -= amount; mine += amount"}};
        project.vocabulary.queries = {{"twice", "number", {{"n"}, {"extra"}}, "n * 2 + extra"}};
        Game game(project);
        nerve_bind_action(game.world.get(), nerve_find_action(game.program.get(), "eat"), nullptr, nullptr);
        const NerveAgent agent = game.spawn(1);
        std::string results;
        for (int tick = 0; tick < 6; ++tick) {
            if (tick % 3 == 0)
                game.set(agent, "x", 3);
            results += game.tick(agent);
            results += game.read(agent, "x") + " ";
        }
        QCOMPARE(results, "=R3 =R3 =S1 =R3 =R3 =F3 "s);
    }
};

NERVE_TEST(BlackboardTest)
#include "blackboard_test.moc"
