#include "core/base/text.h"
#include "tests/core/api/busy_world.h"
#include "tests/core/outline.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// The actions `move` and `hit` end the turn.
Project turnBased(const std::string& text) {
    Project project = outline(text);
    for (Action& action : project.vocabulary.actions)
        action.endsTurn = action.name == "move" || action.name == "hit";
    project.vocabulary.events = {{"shout", {{"loudness", "number", 3}}}};
    return project;
}

struct Server : Game {
    explicit Server(const Project& project) : Game(project) {
        for (const Action& action : project.vocabulary.actions)
            nerve_bind_action(world.get(), nerve_find_action(program.get(), action.name.c_str()), nullptr, nullptr);
    }

    // As in "a!:S hit(1):S <shout(3)>", with the phases written as in the log.
    std::string turn(NerveAgent agent, std::int64_t now) {
        std::array<NerveTurnEvent, 8> events{};
        std::size_t count = 0;
        if (const NerveStatus status = nerve_take_turn(world.get(), agent, now, events.data(), events.size(), &count);
            status != NERVE_OK)
            return nerve_status_text(status);
        std::vector<std::string> texts;
        for (const NerveTurnEvent& event : std::span(events).first(count)) {
            std::string text = event.name;
            for (const NerveValue& value : std::span(event.arguments, event.argument_count))
                text += "(" +
                        (value.type == NERVE_ENTITY ? std::to_string(value.as.entity) : formatNumber(value.as.number)) +
                        ")";
            const char* const phases[] = {":", ".:", "!:"};
            texts.push_back(event.event.id != 0 ? "<" + text + ">" : text + phases[event.phase] + "SFR"[event.result]);
        }
        return join(texts, " ");
    }
};

} // namespace

class TurnTest : public QObject {
    Q_OBJECT

private slots:
    void anActionThatEndsTheTurn_data() {
        addPlayColumns();
        addPlay("sequence(move a)", "move=S a=S", {0, 0, 0}, "move =R | a =S | move =R");
        addPlay("sequence(move a)", "move=RS a=S", {0, 0, 0}, "move =R | move. =R | a =S");
        addPlay("selector(move a)", "move=F a=S", {0}, "move a =S");
        addPlay("repeat[times=-1](move)", "move=S", {0, 0}, "move =R | move =R");
        addPlay("reactive_sequence(condition[test=x==0] move)", "move=S", {0, 1, 0}, "move =R | =F | move =R");
        addPlay("parallel(move a)", "move=S a=S", {0, 0}, "move =R | a =S");
        addPlay("state_machine(state(transition[to=b;when=x==1] on_exit(move)) state[id=b](on_enter(a) c))",
                "move=S a=S", {0, 1, 1}, "=R | move a =R | c =R");
        addPlay("reactive_selector(sequence(condition[test=x==1] a) state_machine(state(on_exit(move))))", "move=S",
                {0, 1, 1}, "=R | move =R | a =R");
    }

    void anActionThatEndsTheTurn() {
        QFETCH(QString, text);
        QFETCH(QString, scripts);
        QFETCH(std::vector<double>, values);
        QFETCH(QString, expected);
        Game game(turnBased(text.toStdString()));
        for (const QString& script : scripts.split(' '))
            game.scripts[script.section('=', 0, 0).toStdString()] = script.section('=', 1).toStdString();
        QCOMPARE(play(game, values), expected.toStdString());
    }

    void laterGraphsWaitForTheNextTurn() {
        Project project = turnBased("move a");
        project.brains[0].graphs = {"0", "1"};
        Game game(project);
        game.scripts = {{"move", "S"}};
        QCOMPARE(play(game, {0, 0}), "move =R | a =S"s);
    }

    void aTurnListsWhatWasDoneInOrder() {
        Project project =
            turnBased("reactive_selector(sequence(condition[test=x==1] emit[event=shout] a hit[target=self] a) rest)");
        findNamed(project.vocabulary.actions, "rest")->standIn = StandIn{"9"};
        Server server(project);
        const NerveAgent agent = server.spawn(7);
        QCOMPARE(server.turn(agent, 0), "rest:R"s);
        QCOMPARE(server.turn(agent, 1), "rest.:R"s);
        server.set(agent, "x", 1);
        QCOMPARE(server.turn(agent, 2), "<shout(3)> rest!:S a:S hit(7):S"s);
        QCOMPARE(server.turn(agent, 3), "a:S"s);
        QCOMPARE(server.read(agent, "shout"), "true"s);
    }

    void aCallbackStillDecidesAndAFullListIsReported() {
        Game game(turnBased("selector(a b move)"));
        game.scripts = {{"a", "F"}, {"b", "F"}};
        const NerveAgent agent = game.spawn(1);
        std::array<NerveTurnEvent, 3> events{};
        std::size_t count = 0;
        QCOMPARE(nerve_take_turn(game.world.get(), agent, 5, events.data(), 2, &count), NERVE_ERROR_RANGE);
        QCOMPARE(count, std::size_t{3});
        QVERIFY(events[1].result == NERVE_FAILURE && events[2].name == nullptr);
        QCOMPARE(game.log, "a b move "s);
        QCOMPARE(nerve_take_turn(game.world.get(), agent, 4, events.data(), 3, &count), NERVE_ERROR_RANGE);
        QCOMPARE(count, std::size_t{0});
        QCOMPARE(nerve_take_turn(game.world.get(), {}, 5, events.data(), 3, &count), NERVE_ERROR_STALE);
        QCOMPARE(nerve_take_turn(game.world.get(), agent, 5, nullptr, 3, &count), NERVE_ERROR_ARGUMENT);
    }

    void aServerKeepsAnAgentInARowBetweenTurns() {
        Project project =
            turnBased("repeat[times=-1](selector(cooldown[duration=2](sequence(condition[test=any(hostiles)] "
                      "a hit[target=first(hostiles)])) move))");
        project.teams = {{"us"}, {"them", {"us"}}};
        project.brains[0].senses = {.cones = {{"5"}}, .forgetOrphaned = "3"};
        project.kinds.push_back({"player"});
        Server first(project);
        std::string row = saveOf(first, first.spawn(1, "it", "us", 0, 0));
        std::vector<std::string> turns;
        for (std::int64_t now = 0; const double x : {9, 4, 4, 9, 9, 9, 9, 9}) {
            Server server(project);
            NerveAgent agent{};
            QCOMPARE(restoreAgent(server, row, &agent), ""s);
            server.spawn(2, "player", "them", x, 0);
            turns.push_back(server.turn(agent, now++));
            row = saveOf(server, agent);
        }
        // The hit succeeds at 2 and cools down until 4; the player gets away at 3 and is forgotten at 6.
        QCOMPARE(join(turns, " | "),
                 "move:S | a:S hit(2):S | move:S | move:S | a:S hit(2):S | move:S | move:S | move:S"s);
    }
};

NERVE_TEST(TurnTest)
#include "turn_test.moc"
