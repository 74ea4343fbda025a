#include "core/lab/test_runner.h"
#include "tests/core/sim/tactics.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// `a` has its places at tick 2, and claims the best. `b` and `c` compete to shoot `foe`, and `d` marks what it hears
// at tick 3. `e` vaults, and is aborted at tick 1. Gives the first tick at which the expression holds, or -1.
int firstTickOf(const std::string& expression) {
    const Project project =
        tacticsOf({{"seeker", "sequence(find_places[assessment=nook] claim[name=nook;key=nook.best](hold))"},
                   {"gunner", "claim[name=shooter;key=first(hostiles);when_denied=wait](hold)"},
                   {"marker", "mark[mark=searched;target=first(stimuli);guard=time==4]"},
                   {"vaulter", "reactive_selector(condition[test=time>0] vault)"},
                   {"chief", "condition[test=true]"}},
                  R"(`end`: {`ticks`: 8}, `map`: [`..#..#.`, `..#..##`, `.......`],
`squads`: [{`name`: `alpha`, `kind`: `chief`, `team`: `us`}],
`agents`: [{`name`: `a`, `kind`: `seeker`, `team`: `us`, `at`: [0, 0]}, {`name`: `b`, `kind`: `gunner`, `team`: `us`, `at`: [4, 2]},
  {`name`: `c`, `kind`: `gunner`, `team`: `us`, `at`: [5, 2]}, {`name`: `d`, `kind`: `marker`, `team`: `us`, `at`: [3, 0]},
  {`name`: `e`, `kind`: `vaulter`, `team`: `us`, `at`: [0, 1], `facts`: {`squad`: `alpha`}},
  {`name`: `foe`, `kind`: `idler`, `team`: `them`, `at`: [6, 2], `enters`: 1}],
`timeline`: [{`tick`: 3, `at`: [4, 0], `sound`: 1, `event`: `crash`}, {`tick`: 5, `agent`: `b`, `remove`: true}],
`tests`: [{`name`: `t`, `expect`: [{`never`: `)" +
                      expression + "`}]}]");
    std::vector<lab::Verdict> verdicts;
    const Diagnostics problems =
        lab::runTests(project, {}, [&](const lab::Verdict& verdict) { verdicts.push_back(verdict); });
    if (verdicts.empty() || (!verdicts[0].passed && !verdicts[0].breach))
        throw std::runtime_error(problems.errorText() + problemsOf(project));
    return verdicts[0].passed ? -1 : verdicts[0].breach->tick;
}

} // namespace

class TacticsOverviewTest : public QObject {
    Q_OBJECT

private slots:
    void aTestReadsASquadByItsNameButNotAmongTheAgents() {
        QCOMPARE(firstTickOf("count(alpha.members) == 4"), 5);
        QCOMPARE(firstTickOf("e.squad == alpha and count(agents) == 5 and count(items) == 0"), 0);
        QCOMPARE(firstTickOf("any(alpha.hostiles, id == foe)"), 2);
    }

    void aTestReadsThePlacesThatHavePassedAndTheirSummaries() {
        QCOMPARE(firstTickOf("a.nook.best == vec(2, 2)"), 2);
        QCOMPARE(
            firstTickOf("count(a.nook.rows) == 3 and sum(a.nook.rows, score) == 5 and max(a.nook.rows, at.x) == 2"), 2);
    }

    void aTestReadsStimuliAndTheirMarks() {
        QCOMPARE(firstTickOf("any(d.stimuli, position == vec(4, 0) and not searched)"), 3);
        QCOMPARE(firstTickOf("any(d.stimuli, searched)"), 4);
        QCOMPARE(firstTickOf("any(events, call == crash and not exists(actor))"), 3);
    }

    void aTestReadsTheClaimsApartFromTheEvents() {
        QCOMPARE(firstTickOf("count(claims where name == shooter) > 1"), -1);
        QCOMPARE(firstTickOf("any(claims, name == shooter and holder == b and target == foe and not exists(at))"), 1);
        QCOMPARE(firstTickOf("any(claims, holder == c)"), 5);
        QCOMPARE(firstTickOf("any(claims, name == nook and at == vec(2, 2) and holder.position == vec(0, 0))"), 2);
        QCOMPARE(firstTickOf("any(events, kind == release and actor == b)"), 5);
        QCOMPARE(firstTickOf("count(claims) == 2 and count(events) == 0"), 4);
    }

    void anActionIsBeingDoneUntilItHasWoundDown() { QCOMPARE(firstTickOf("not e.doing.vault"), 3); }
};

NERVE_TEST(TacticsOverviewTest)
#include "tactics_overview_test.moc"
