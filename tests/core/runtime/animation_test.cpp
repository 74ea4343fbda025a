#include "core/base/text.h"
#include "tests/core/outline.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// `vault` aborts slowly. It and `run` hold the legs.
Project animated(const std::string& text) {
    Project project = outline(text);
    for (const char* name : {"vault", "run"}) {
        if (!findNamed(project.vocabulary.actions, name))
            project.vocabulary.actions.push_back({name});
        findNamed(project.vocabulary.actions, name)->channels = {"legs"};
    }
    findNamed(project.vocabulary.actions, "vault")->slowAbort = true;
    project.vocabulary.events = {{"bang"}};
    project.variables = {{.name = "n", .initial = 0}};
    return project;
}

Project sideBySide(const std::string& text) {
    Project project = animated(text);
    project.brains[0].graphs = {"0", "1"};
    return project;
}

std::string played(const Project& project, const std::vector<double>& values,
                   const std::map<std::string, std::string>& scripts = {}) {
    Game game(project);
    game.windDowns = {{"vault", 2}, {"a", 2}};
    game.scripts = scripts;
    return play(game, values);
}

} // namespace

class AnimationTest : public QObject {
    Q_OBJECT

private slots:
    void theSuccessorWaitsUntilASlowAbortIsOver() {
        Project project = animated("reactive_selector(sequence(condition[test=x>0] b) vault)");
        const std::string expected = "vault =R | vault! =R | vault~ =R | vault~ b =R";
        QCOMPARE(played(project, {0, 1, 1, 1}), expected);
        project.takeover = "abort_last";
        QCOMPARE(played(project, {0, 1, 1, 1}), expected);
    }

    void onlyAnActionThatIsDeclaredSlowMayTakeItsTime() {
        QCOMPARE(played(animated("reactive_selector(sequence(condition[test=x>0] b) a)"), {0, 1, 1}),
                 "a =R | a! b =R | b. =R"s);
    }

    void anActionWaitsForItsOwnAbort() {
        QCOMPARE(played(animated("reactive_sequence(condition[test=x==0] vault)"), {0, 1, 0, 0}),
                 "vault =R | vault! =F | vault~ =R | vault~ vault =R"s);
    }

    void theSuccessorsClockWaitsToo() {
        QCOMPARE(played(animated("selector(timeout[duration=1](vault) sequence(wait[duration=1] b))"), {0, 0, 0, 0, 0}),
                 "vault =R | vault! =R | vault~ =R | vault~ =R | b =R"s);
    }

    void whatRunsBesideASlowAbortDoesNotWait() {
        const std::string aborted = "force_success(timeout[duration=1](vault))";
        const std::string expected = "vault b =R | vault! b. c =R";
        QCOMPARE(played(animated("parallel_all(" + aborted + " sequence(b c))"), {0, 0}, {{"b", "RS"}}), expected);
        QCOMPARE(played(sideBySide("keep_running(" + aborted + ") sequence(b c)"), {0, 0}, {{"b", "RS"}}), expected);
    }

    void deathEndsASlowAbortWhateverTheGameSays() {
        Game game(animated("reactive_sequence(condition[test=x==0] vault)"));
        game.windDowns["vault"] = 99;
        const NerveAgent agent = game.spawn(1);
        game.tick(agent);
        game.set(agent, "x", 1);
        QCOMPARE(game.tick(agent), "vault! =F"s);
        game.set(agent, "alive", nerve_bool(false));
        QCOMPARE(game.tick(agent), "vault~ =F"s);
        QCOMPARE(game.tick(agent), "=F"s);
    }

    void aStandInWindsDownForItsTime() {
        Project project = animated("reactive_selector(sequence(condition[test=x>0] b) vault)");
        findNamed(project.vocabulary.actions, "vault")->standIn = StandIn{.duration = "10", .windDown = "3"};
        Game game(project);
        nerve_bind_action(game.world.get(), nerve_find_action(game.program.get(), "vault"), nullptr, nullptr);
        QCOMPARE(play(game, {0, 1, 1, 1, 1}), "=R | =R | =R | =R | b =R"s);
    }

    void nothingInterruptsAnUninterruptibleBranch_data() {
        addPlayColumns();
        const std::vector<double> x{0, 1, 1, 1};
        addPlay("reactive_selector(sequence(condition[test=x>0] b) sequence(uninterruptible(sequence(a c)) d))",
                "a=RS c=RS", x, "a =R | a. c =R | c. b =R | b. =R");
        addPlay("reactive_sequence(condition[test=x==0] repeat[times=-1](uninterruptible(a)))", "a=RRS", x,
                "a =R | a. =R | a. =F | =F");
        addPlay("timeout[duration=1](uninterruptible(a))", "a=RRS", {0, 0, 0}, "a =R | a. =R | a. =F");
        addPlay("sequence(uninterruptible(a) b)", "a=RF", {0, 0}, "a =R | a. =F");
        addPlay("parallel[successes=1](uninterruptible(a) b)", "a=RRF b=S", {0, 0, 0}, "a b =R | a. =R | a. =S");
        addPlay("parallel(uninterruptible(a) sequence(b c))", "a=RRS b=RS", {0, 0, 0},
                "a b =R | a. b. c =R | a. c. =R");
        addPlay("uninterruptible(reactive_sequence(condition[test=x==0] a))", "", {0, 1}, "a =R | a! =F");
        addPlay("uninterruptible(reactive_sequence(condition[test=x==0] uninterruptible(a)))", "a=RRS", {0, 1, 1},
                "a =R | a. =R | a. =F");
        addPlay("reasoner(choice(consideration[base=x*2] b) choice(consideration[base=1] uninterruptible(a)))", "a=RRS",
                x, "a =R | a. =R | a. b =R | b. =R");
    }
    void nothingInterruptsAnUninterruptibleBranch() { checkPlay(); }

    void anEventThatCameMeanwhileTakesEffectAfterwardsAndOnce() {
        Game game(sideBySide("reactive_selector(sequence(condition[test=bang] b) uninterruptible(a)) "
                             "sequence(condition[test=bang] c)"));
        game.scripts = {{"a", "RRSR"}, {"b", "S"}, {"c", "S"}};
        const NerveAgent agent = game.spawn(1);
        QCOMPARE(game.tick(agent), "a =R"s);
        nerve_post_event(game.world.get(), agent, nerve_find_event(game.program.get(), "bang"), nullptr, 0);
        QCOMPARE(game.tick(agent), "a. c =R"s);
        QCOMPARE(game.tick(agent), "a. b =S"s);
        QCOMPARE(game.tick(agent), "a =R"s);
    }

    void deathInterruptsEvenThat() {
        Game game(animated("uninterruptible(a)"));
        const NerveAgent agent = game.spawn(1);
        game.tick(agent);
        game.set(agent, "alive", nerve_bool(false));
        QCOMPARE(game.tick(agent), "a! =F"s);
    }

    void anActionWaitsForItsChannelOrFails() {
        QCOMPARE(played(sideBySide("run_once(run) vault"), {0, 0, 0}, {{"run", "RRS"}}),
                 "run =R | run. =R | run. vault =S"s);
        QCOMPARE(played(sideBySide("run selector(action[action=vault;when_busy=fail] b)"), {0}), "run b =R"s);
        QCOMPARE(played(sideBySide("reactive_sequence(condition[test=x==0] vault) run"), {0, 1, 1, 1}),
                 "vault =R | vault! =F | vault~ =F | vault~ run =F"s);
    }

    void aTakeoverFreesTheChannelAndABusyActionTakesNothingOver() {
        QCOMPARE(
            played(animated("reactive_selector(sequence(condition[test=x>0] action[action=vault;when_busy=fail]) run)"),
                   {0, 1}),
            "run =R | run! vault =R"s);
        QCOMPARE(played(sideBySide("run reactive_selector(action[action=vault;when_busy=fail] b)"), {0, 0}),
                 "run b =R | run. b. =R"s);
    }

    void graphsReadWhyAnActionFailed() {
        Project project = animated("selector(run switch[value=failure_reason](case[equals=blocked](b) case(c)))");
        Action& run = *findNamed(project.vocabulary.actions, "run");
        run.reasons = {"no_path", "blocked"};
        run.standIn = StandIn{.succeeds = "false", .reason = "if(x > 0, blocked, no_path)"};
        Game game(project);
        game.scripts = {{"b", "S"}, {"c", "S"}};
        const NerveAction action = nerve_find_action(game.program.get(), "run");
        nerve_bind_action(game.world.get(), action, nullptr, nullptr);
        QCOMPARE(play(game, {1, 0}), "b =S | c =S"s);

        NerveValue reason{};
        QCOMPARE(nerve_find_member(game.program.get(), "Reason", "blocked", &reason), NERVE_OK);
        const auto fail = [](void* user, const NerveActionCall* call) {
            *call->reason = *static_cast<NerveValue*>(user);
            return NERVE_FAILURE;
        };
        nerve_bind_action(game.world.get(), action, fail, &reason);
        const NerveAgent agent = game.spawn(2);
        QCOMPARE(game.tick(agent), "b =S"s);
        reason = nerve_number(1);
        QCOMPARE(game.tick(agent), "c =S"s);
        QCOMPARE(game.read(agent, "failure_reason"), "none"s);
    }
};

NERVE_TEST(AnimationTest)
#include "animation_test.moc"
