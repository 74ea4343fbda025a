// Brain tests of what a game in three dimensions brings: slow aborts, reasons, late answers, places and stimuli.
#include "tests/core/lab/brain_tests.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// `nodes` has the root, `top`.
Project guard(const std::string& nodes, const std::string& members) {
    const std::string perch = nodes.find("find_places") == std::string::npos ? "" : ", `perch`";
    return withBrainTest(R"(`vocabulary`: {`attributes`: [{`name`: `scared`, `type`: `bool`, `default`: false}],
  `actions`: [{`name`: `vault`, `slow_abort`: true, `reasons`: [`too_high`, `blocked`],
               `stand_in`: {`duration`: `4`, `wind_down`: `1`, `succeeds`: `false`, `reason`: `too_high`}},
    {`name`: `go`, `parameters`: [{`name`: `to`, `type`: `vector`}]}, {`name`: `duck`}],
  `queries`: [{`name`: `way`, `type`: `number`, `slow`: true, `parameters`: [{`name`: `to`, `type`: `vector`}]},
    {`name`: `ledges`, `type`: `places`, `slow`: true, `fields`: [{`name`: `height`, `default`: 2}]}],
  `events`: [{`name`: `crash`}]},
`variables`: [{`name`: `far`}],
`assessments`: [{`name`: `perch`, `places`: `ledges()`, `columns`: [{`name`: `trip`, `value`: `way(at)`},
    {`name`: `score`, `value`: `height - trip`}], `summaries`: [{`name`: `best`, `value`: `best(rows, score).at`}]},
  {`name`: `doubt`, `over`: `props`, `columns`: [{`name`: `level`, `value`: `(previous ?? 0) + if(in_view, 1, 0)`}]}],
`graphs`: [{`name`: `main`, `root`: `top`, `nodes`: [)" +
                             nodes + R"(]}],
`brains`: [{`name`: `b`, `graphs`: [`main`], `assessments`: [`doubt`)" +
                             perch + R"(], `senses`: {`acknowledge`: `doubt.level >= 3`}}],
`kinds`: [{`name`: `it`, `brain`: `b`}])",
                         members);
}

lab::Verdict play(const std::string& nodes, int ticks, const std::string& timeline,
                  const std::string& expect = "{`holds`: `true`}") {
    return verdictOf(guard(nodes, "`ticks`: " + std::to_string(ticks) + ", `timeline`: [" + timeline +
                                      "], `expect`: [" + expect + "]"));
}

const std::string vaulting = R"({`id`: `top`, `type`: `reactive_selector`, `children`: [`duck`, `vault`]},
{`id`: `duck`, `type`: `action`, `action`: `duck`, `guard`: `scared`}, {`id`: `vault`, `type`: `action`, `action`: `vault`})";
const std::string scare = "{`tick`: 1, `facts`: {`scared`: true}}";

const std::string asking =
    R"({`id`: `top`, `type`: `sequence`, `children`: [`ask`, `duck`], `guard`: `not scared`, `guard_aborts`: `self`},
{`id`: `ask`, `type`: `ask`, `query`: `way(vec(1, 1))`, `into`: `far`}, {`id`: `duck`, `type`: `action`, `action`: `duck`})";

const std::string perching = R"({`id`: `top`, `type`: `sequence`, `children`: [`find`, `go`]},
{`id`: `find`, `type`: `find_places`, `assessment`: `perch`},
{`id`: `go`, `type`: `action`, `action`: `go`, `arguments`: {`to`: `perch.best`}})";

} // namespace

class BrainTests3dTest : public QObject {
    Q_OBJECT

private slots:
    void aSlowAbortKeepsTheSuccessorWaitingAndDoesNotCountAsRunning() {
        const lab::Verdict verdict = play(vaulting, 5, "{`action`: `vault`, `runs`: 9, `winds_down`: 3}, " + scare,
                                          "{`running`: `vault`, `by`: 2}");
        QCOMPARE(logOf(verdict),
                 "0 vault starts | 1 vault is aborted, and winds down | 4 vault has wound down | 4 duck starts"s);
        QCOMPARE(outcomeOf(verdict), "1: it is not running"s);
    }

    void aDeathCutsAWindDownShort() {
        QCOMPARE(
            logOf(play(vaulting, 5,
                       "{`action`: `vault`, `runs`: 9, `winds_down`: 3}, {`tick`: 2, `facts`: {`alive`: false}}, " +
                           scare)),
            "0 vault starts | 1 vault is aborted, and winds down | 2 vault has wound down"s);
    }

    void aStandInsWindDownAndReasonAreInTheLog() {
        QCOMPARE(logOf(play(vaulting, 3, scare)),
                 "0 vault starts | 1 vault is aborted, and winds down | 2 vault has wound down | 2 duck starts"s);
        QCOMPARE(logOf(play(vaulting, 5, "")), "0 vault starts | 4 vault fails: too_high"s);
    }

    void aReasonReachesTheBrain() {
        const lab::Verdict verdict = play(vaulting, 2, "{`action`: `vault`, `runs`: 1, `reason`: `blocked`}",
                                          "{`holds`: `failure_reason == blocked`, `tick`: 1}");
        QCOMPARE(logOf(verdict), "0 vault starts | 1 vault fails: blocked"s);
        QCOMPARE(outcomeOf(verdict), "holds"s);
    }

    void aLateAnswerIsCountedFromEachQuestion() {
        const std::string late = "{`query`: `way`, `answer`: 6, `late`: 3}";
        const lab::Verdict verdict = play(asking, 4, late, "{`holds`: `far == 6`, `tick`: 3}");
        QCOMPARE(logOf(verdict), "3 duck starts"s);
        QCOMPARE(outcomeOf(verdict), "holds"s);
        // Given up at 1, and asked again at 2.
        QCOMPARE(logOf(play(asking, 6, late + ", " + scare + ", {`tick`: 2, `facts`: {`scared`: false}}")),
                 "5 duck starts"s);
    }

    void placesComeWithTheirFieldsAndEachGetsItsOwnAnswer() {
        const std::string ledges = R"({`query`: `way`, `answer`: 1, `late`: 1},
{`query`: `ledges`, `late`: 2, `answer`: [{`at`: [1, 0], `height`: 1}, {`at`: [2, 0], `height`: 5}, [3, 0]]})";
        QCOMPARE(logOf(play(perching, 4, ledges)), "3 go(to: [2, 0, 0]) starts"s);
        // 1 - 1, 5 - 9, and the default 2 - 1.
        QCOMPARE(logOf(play(perching, 4, ledges + ", {`query`: `way`, `arguments`: {`to`: [2, 0]}, `answer`: 9}")),
                 "3 go(to: [3, 0, 0]) starts"s);
        QCOMPARE(logOf(play(perching, 4, "{`query`: `ledges`, `answer`: []}")), ""s);
    }

    void aStimulusCanBeNoticedAndDropped() {
        QCOMPARE(outcomeOf(play(
                     vaulting, 5,
                     "{`tick`: 1, `notice`: `bear`, `at`: [0, 0, 4], `what`: `crash`}, {`tick`: 3, `drop`: `bear`}",
                     R"({`holds`: `count(stimuli) == 0`, `tick`: 0}, {`holds`: `count(stimuli) == 0`, `from`: 3},
{`holds`: `any(stimuli, id == bear and call == crash and distance == 4)`, `from`: 1, `by`: 2})")),
                 "holds"s);
    }

    void aPropInViewIsAcknowledgedWhenTheBrainsTestPasses() {
        // The level is 3 after tick 2, which the senses read at tick 3.
        QCOMPARE(
            outcomeOf(play(vaulting, 6, "{`prop`: `wolf`, `faction`: `enemy`}",
                           "{`holds`: `count(hostiles) == 0`, `by`: 2}, {`holds`: `count(hostiles) == 1`, `from`: 3}")),
            "holds"s);
    }

    void aMisspeltFieldOrReasonIsAnError() {
        const std::pair<const char*, const char*> cases[] = {
            {"`query`: `ledges`, `answer`: [{`at`: [1, 0], `hieght`: 1}]", "did you mean 'height'?"},
            {"`query`: `ledges`, `answer`: [{`height`: 1}]", "answer[1].at: error: a position is needed"},
            {"`query`: `ledges`, `answer`: [`none`]", "answer[1].at: error: a position is needed"},
            {"`query`: `ledges`, `answer`: 3", "this needs a list of places"},
            {"`action`: `vault`, `reason`: `blokced`", "did you mean 'blocked'?"},
            {"`action`: `vault`, `reason`: `blocked`, `result`: `success`", "only a failure has a reason"},
        };
        for (const auto& [step, message] : cases)
            VERIFY_CONTAINS(
                problemsOf(guard(vaulting, "`timeline`: [{"s + step + "}], `expect`: [{`starts`: `duck`}]")), message);
    }
};

NERVE_TEST(BrainTests3dTest)
#include "brain_tests_3d_test.moc"
