#include "core/base/text.h"
#include "tests/core/outline.h"

using namespace nerve;
using namespace nerve::test;

namespace {

Project teamed(const std::string& text) {
    Project project = outline(text);
    project.teams = {{"us"}, {"them"}};
    project.vocabulary.attributes.push_back({"y", "number", 0});
    return project;
}

struct Crowd : Game {
    Crowd(const std::string& text, int size) : Game(teamed(text)) {
        for (int i = 1; i <= size; ++i)
            agents.push_back(spawn(i, "it", "us", 0, 0));
    }

    // All tick, the last first. Gives the holders, as in "1 3".
    std::string round() {
        log.clear();
        nerve_begin(world.get(), ++time);
        for (auto agent = agents.rbegin(); agent != agents.rend(); ++agent)
            nerve_tick(world.get(), *agent, nullptr);
        nerve_end(world.get());
        return holders();
    }

    std::string holders() {
        std::array<NerveClaim, 8> claims{};
        std::size_t count = 0;
        nerve_claims(world.get(), claims.data(), claims.size(), &count);
        std::set<std::string> entities;
        for (const NerveClaim& claim : std::span(claims).first(count))
            entities.insert(std::to_string(claim.holder));
        return join({entities.begin(), entities.end()}, " ");
    }

    std::vector<NerveAgent> agents;
};

} // namespace

class ClaimsTest : public QObject {
    Q_OBJECT

private slots:
    void theHighestScoresWinAtTheEndOfTheTickAndKeepIt() {
        Crowd squad("selector(claim[name=shoot;capacity=2;score=x](a) b)", 3);
        squad.set(squad.agents[2], "x", 1);
        QCOMPARE(squad.round(), "1 3"s);
        QCOMPARE(squad.log, ""s);
        squad.set(squad.agents[1], "x", 9);
        QCOMPARE(squad.round(), "1 3"s);
        QCOMPARE(squad.log, "a b a "s);
        QCOMPARE(squad.read(squad.agents[0], "claimed(shoot)"), "1"s);
        QCOMPARE(squad.read(squad.agents[1], "claimed(shoot)"), "2"s);
    }

    void aFullClaimCostsALowerBranchNothing() {
        Crowd squad("reactive_selector(claim[name=shoot](a) b)", 2);
        squad.round();
        squad.round();
        squad.round();
        QCOMPARE(squad.log, "b. a. "s);
    }

    void thoseWhoWaitTakeTurns() {
        Crowd squad("claim[name=shoot;when_denied=wait](a)", 3);
        squad.scripts["a"] = "S";
        std::string order;
        for (int i = 0; i < 6; ++i)
            order += squad.round();
        QCOMPARE(order, "123123"s);
    }

    void itIsReleasedAtAnAbortADeathAndADestruction() {
        Crowd squad("reactive_sequence(condition[test=x==0] claim[name=shoot;when_denied=wait](a))", 4);
        QCOMPARE(squad.round(), "1"s);
        squad.set(squad.agents[0], "x", 1);
        QCOMPARE(squad.round(), "2"s);
        // The game need not tick the dead.
        squad.set(squad.agents[1], "alive", nerve_bool(false));
        squad.agents.erase(squad.agents.begin() + 1);
        QCOMPARE(squad.holders(), ""s);
        QCOMPARE(squad.round(), "3"s);
        nerve_agent_destroy(squad.world.get(), squad.agents[1]);
        QCOMPARE(squad.round(), "4"s);
    }

    void eachKeyHasItsOwnRoomAndANewKeyAsksAnew() {
        Crowd squad("claim[name=spot;key=vec(x,y)](a)", 3);
        squad.set(squad.agents[1], "x", -0.0);
        squad.set(squad.agents[2], "y", 1);
        QCOMPARE(squad.round(), "1 3"s);
        QCOMPARE(squad.read(squad.agents[1], "vec(claimed(spot, vec(0, 1)), claimed(spot, vec(5, 5)), claimed(spot))"),
                 "1,0,2"s);
        squad.round();
        squad.set(squad.agents[2], "y", 0);
        QCOMPARE(squad.round(), "1"s);
        QCOMPARE(squad.log, "a! a. "s);
    }

    void aFallingCapacityAbortsTheLowestScore() {
        Crowd squad("claim[name=shoot;capacity=2-y;score=x](a)", 2);
        squad.set(squad.agents[1], "x", 1);
        QCOMPARE(squad.round(), "1 2"s);
        squad.set(squad.agents[0], "y", 1);
        QCOMPARE(squad.round(), "2"s);
        squad.round();
        QCOMPARE(squad.log, "a. a! "s);
    }

    void teamsAndSquadsHaveTheirOwnRoomAndALeaverLosesItsClaim() {
        for (const auto& [scope, expected] : {std::pair("world", "1"), {"team", "1 4"}, {"squad", "1 3 4"}}) {
            Crowd squad("claim[name=shoot;scope="s + scope + "](a)", 3);
            squad.agents.push_back(squad.spawn(4, "it", "them", 0, 0));
            if (scope == "squad"s)
                squad.set(squad.agents[2], "squad", nerve_entity(50));
            QCOMPARE(squad.round(), std::string(expected));
        }
        Crowd squad("claim[name=shoot;scope=squad;when_denied=wait](a)", 3);
        squad.set(squad.agents[2], "squad", nerve_entity(50));
        squad.round();
        squad.round();
        squad.set(squad.agents[0], "squad", nerve_entity(50));
        QCOMPARE(squad.round(), "2 3"s);
        QCOMPARE(squad.log, "a. a! "s);
    }

    void anInterruptedJobLetsGo() {
        Project project = teamed("reactive_selector(sequence(condition[test=x>0] b) jobs(next_job[job=work] "
                                 "job[job=work](claim[name=tool](a))))");
        project.vocabulary.jobs = {{"work"}};
        Game game(project);
        QCOMPARE(play(game, {0, 0, 1}), "=R | a =R | a! b =R"s);
        QCOMPARE(game.read(game.spawn(2), "claimed(tool)"), "0"s);
    }

    void mistakesAreNamed() {
        VERIFY_CONTAINS(problemsOf(teamed("sequence(claim[name=s](a) claim[name=s;scope=world](a))")),
                        "all must agree");
        VERIFY_CONTAINS(problemsOf(teamed("sequence(claim[name=s;key=x](a) claim[name=s;key=self](a))")),
                        "with a number for a key");
        VERIFY_CONTAINS(problemsOf(teamed("claim[name=spot;key=position](condition[test=claimed(spot,x)>0])")),
                        "has a vector for a key");
        VERIFY_CONTAINS(problemsOf(teamed("claim[name=spot](condition[test=claimed(spto)>0])")), "did you mean 'spot'");
    }
};

NERVE_TEST(ClaimsTest)
#include "claims_test.moc"
