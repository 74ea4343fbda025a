#include "core/base/file.h"
#include "core/project/project_file.h"
#include "tests/core/lab/brain_tests.h"

#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace nerve;
using namespace nerve::test;

namespace {

// It flees from a hostile within `nerve`, else answers an alarm, else does its jobs, else walks to `post` and rests.
const std::string sentry = R"(`vocabulary`: {
  `enumerations`: [{`name`: `Mood`, `members`: [`calm`, `wild`]}],
  `attributes`: [{`name`: `health`, `default`: 10}, {`name`: `secret`, `private`: true},
    {`name`: `moods`, `type`: `set of Mood`},
    {`name`: `bags`, `type`: `table`, `capacity`: 2, `fields`: [{`name`: `load`, `default`: 1}]}],
  `actions`: [{`name`: `flee`, `parameters`: [{`name`: `from`, `type`: `entity`}]},
    {`name`: `walk`, `parameters`: [{`name`: `to`, `type`: `vector`}], `outputs`: [{`name`: `steps`}]},
    {`name`: `shout`, `parameters`: [{`name`: `level`}], `stand_in`: {}}, {`name`: `mend`, `parameters`: [{`name`: `n`}]},
    {`name`: `rest`, `stand_in`: {`duration`: `2`, `effects`: `rests += 1`}}],
  `queries`: [{`name`: `cost`, `type`: `number`, `stand_in`: 7, `parameters`: [{`name`: `n`}]}],
  `events`: [{`name`: `alarm`, `parameters`: [{`name`: `level`}, {`name`: `extra`, `default`: 0.5}]}],
  `jobs`: [{`name`: `repair`, `parameters`: [{`name`: `n`}]}, {`name`: `cook`}]},
`parameters`: [{`name`: `nerve`, `value`: 5}],
`variables`: [{`name`: `post`, `type`: `vector`, `default`: [1, 2]}, {`name`: `rests`, `default`: 0}, {`name`: `walked`},
  {`name`: `luck`}],
`graphs`: [{`name`: `main`, `root`: `top`, `nodes`: [
  {`id`: `top`, `type`: `reactive_selector`, `children`: [`run`, `call`, `queue`, `round`]},
  {`id`: `run`, `type`: `action`, `action`: `flee`, `guard`: `any(hostiles, distance < nerve)`, `guard_aborts`: `self`,
   `arguments`: {`from`: `least(hostiles, distance)`}},
  {`id`: `call`, `type`: `action`, `action`: `shout`, `guard`: `alarm`, `arguments`: {`level`: `alarm.level + alarm.extra`}},
  {`id`: `queue`, `type`: `jobs`, `children`: [`fix`]}, {`id`: `fix`, `type`: `job`, `job`: `repair`, `children`: [`mend`]},
  {`id`: `mend`, `type`: `action`, `action`: `mend`, `arguments`: {`n`: `repair.n`}},
  {`id`: `round`, `type`: `sequence`, `children`: [`draw`, `walk`, `rest`]},
  {`id`: `draw`, `type`: `set`, `do`: `luck = random(0, 1)`},
  {`id`: `walk`, `type`: `action`, `action`: `walk`, `arguments`: {`to`: `post`}, `outputs`: {`steps`: `walked`}},
  {`id`: `rest`, `type`: `action`, `action`: `rest`}]}],
`brains`: [{`name`: `b`, `graphs`: [`main`]}],
`kinds`: [{`name`: `it`, `brain`: `b`, `prop_capacity`: 4}, {`name`: `blind`, `brain`: `b`}, {`name`: `rock`}])";

// Walks at 0, rests from 1 to 3, walks at 4, flees from 5 to 6, walks at 7, and rests from 8 to the last tick, 9.
const std::string scare = R"(`timeline`: [{`action`: `flee`, `result`: `running`},
  {`tick`: 5, `prop`: `wolf`, `faction`: `enemy`, `facts`: {`position`: [3, 0]}}, {`tick`: 7, `drop`: `wolf`}])";

lab::Verdict play(const std::string& timeline, const std::string& expect = "{`holds`: `true`}",
                  const std::string& more = "`ticks`: 6") {
    return verdictOf(withBrainTest(sentry, more + ", `timeline`: [" + timeline + "], `expect`: [" + expect + "]"));
}

std::string save(const QTemporaryDir& folder, const Project& project) {
    std::string path = folder.filePath("game.nerve.json").toStdString();
    writeFile(path, writeProject(project));
    return path;
}

} // namespace

class BrainTestsTest : public QObject {
    Q_OBJECT

private slots:
    void theLogHasWhatScriptsStandInsAndUnplayedActionsDid() {
        QCOMPARE(logOf(verdictOf(withBrainTest(sentry, scare + ", `expect`: [{`starts`: `walk`}]"))),
                 "0 walk(to: [1, 2, 0]) starts | 1 walk(to: [1, 2, 0]) succeeds | 1 rest starts | 3 rest succeeds | "
                 "4 walk(to: [1, 2, 0]) starts | 5 walk(to: [1, 2, 0]) is aborted | 5 flee(from: wolf) starts | "
                 "7 flee(from: wolf) is aborted | 7 walk(to: [1, 2, 0]) starts | 8 walk(to: [1, 2, 0]) succeeds | "
                 "8 rest starts"s);
    }

    void eachExpectationFailsAtTheTickThatBreaksIt() {
        const std::pair<const char*, const char*> cases[] = {
            {"{`starts`: `flee`, `arguments`: {`from`: `wolf`}, `tick`: 5}", "holds"},
            {"{`starts`: `flee`, `arguments`: {`from`: `bear`}}", "9: it does not happen"},
            {"{`starts`: `flee`, `by`: 4}", "4: it starts at tick 5"},
            {"{`starts`: `flee`, `from`: 6, `by`: 8}", "8: it starts at tick 5"},
            {"{`starts`: `walk`, `arguments`: {`to`: [1, 2.0000001]}, `times`: 3}", "holds"},
            {"{`starts`: `walk`, `arguments`: {`to`: [1, 2, 0.01]}}", "9: it does not happen"},
            {"{`starts`: `walk`, `times`: 2}", "7: it happens 3 times"},
            {"{`starts`: `flee`, `times`: 2}", "9: it happens once"},
            {"{`running`: `flee`, `from`: 5, `by`: 6}", "holds"},
            {"{`running`: `flee`, `from`: 5, `by`: 7}", "7: it is not running"},
            {"{`running`: `flee`, `arguments`: {`from`: `bear`}, `tick`: 5}", "5: it is not running"},
            {"{`running`: `rest`, `from`: 1}", "3: it is not running"},
            {"{`aborted`: `flee`, `arguments`: {`from`: `wolf`}, `tick`: 7}", "holds"},
            {"{`aborted`: `rest`}", "9: it does not happen"},
            {"{`aborted`: `walk`, `by`: 4}", "4: it is aborted at tick 5"},
            {"{`never_starts`: `shout`}, {`never_starts`: `flee`, `by`: 4}", "holds"},
            {"{`never_starts`: `flee`, `arguments`: {`from`: `bear`}}", "holds"},
            {"{`never_starts`: `rest`, `from`: 2}", "8: rest starts"},
            {"{`nothing_else`: true, `from`: 2, `by`: 3}", "holds"},
            {"{`nothing_else`: true, `except`: [`walk`, `rest`]}", "5: flee(from: wolf) starts"},
            {"{`nothing_else`: true, `except`: [`walk`, `rest`]}, {`starts`: `flee`}", "holds"},
            {"{`starts`: `rest`}, {`starts`: `flee`}, {`nothing_else`: true, `except`: [`walk`]}", "8: rest starts"},
            {"{`holds`: `rests == 0`, `by`: 2}", "holds"},
            {"{`holds`: `rests == 0`}", "3: it is false"},
            {"{`holds`: `walked > 0`}", "0: it is false"},
            {"{`eventually`: `least(hostiles, distance) == wolf and wolf.distance == 3`, `by`: 5}", "holds"},
            {"{`eventually`: `least(hostiles, distance) == bear`}", "9: it stays false"},
            {"{`eventually`: `rests == 1`, `by`: 2}", "2: it stays false"},
            {"{`starts`: `shout`}, {`holds`: `time < 6`}, {`holds`: `time < 8`}", "6: it is false"},
        };
        for (const auto& [expect, outcome] : cases)
            QCOMPARE(expect + " -> "s +
                         outcomeOf(verdictOf(withBrainTest(sentry, scare + ", `expect`: [" + expect + "]"))),
                     expect + " -> "s + outcome);
    }

    void thenLooksOnlyAtWhatFollowsEvenWithinATick() {
        const std::pair<const char*, const char*> cases[] = {
            {"{`aborted`: `walk`}, {`then`: true, `starts`: `flee`}, {`then`: true, `starts`: `rest`, `times`: 1}",
             "holds"},
            {"{`starts`: `flee`}, {`then`: true, `aborted`: `walk`}", "9: it is aborted at tick 5"},
            {"{`starts`: `flee`}, {`then`: true, `starts`: `flee`}", "9: it starts at tick 5"},
            {"{`starts`: `flee`}, {`then`: true, `running`: `flee`, `by`: 6}, {`then`: true, `aborted`: `flee`}",
             "holds"},
            {"{`starts`: `flee`}, {`then`: true, `never_starts`: `walk`}", "7: walk(to: [1, 2, 0]) starts"},
            {"{`starts`: `flee`}, {`then`: true, `holds`: `true`, `by`: 4}", "5: that comes too late"},
            {"{`eventually`: `rests == 1`}, {`then`: true, `starts`: `rest`, `by`: 7}", "7: it starts at tick 1"},
            {"{`starts`: `shout`}, {`then`: true, `holds`: `false`}", "9: it does not happen"},
        };
        for (const auto& [expect, outcome] : cases)
            QCOMPARE(expect + " -> "s +
                         outcomeOf(verdictOf(withBrainTest(sentry, scare + ", `expect`: [" + expect + "]"))),
                     expect + " -> "s + outcome);
    }

    void stepsSetFactsTablesVariablesAndParametersAtTheirTickInAnyWrittenOrder() {
        QCOMPARE(outcomeOf(play(
                     R"({`tick`: 4, `facts`: {`bags`: [{`load`: 5}]}, `parameters`: {`nerve`: 1}},
{`tick`: 2, `facts`: {`health`: 3, `moods`: [`wild`], `bags`: [{`load`: 2}, {}]}, `variables`: {`rests`: 40}})",
                     R"({`holds`: `health == 10 and count(bags) == 0 and nerve == 9`, `by`: 1},
{`holds`: `health == 3 and moods has wild and sum(bags, load) == 3 and rests == 40`, `tick`: 2},
{`holds`: `sum(bags, load) == 5 and nerve == 1`, `from`: 4})",
                     "`parameters`: {`nerve`: 9}")),
                 "holds"s);
    }

    void aPropKeepsWhatAStepLeavesOutAndStaysFreshWhileInView() {
        QCOMPARE(
            outcomeOf(play(
                R"({`prop`: `bear`, `faction`: `friend`, `facts`: {`position`: [0, 9], `bags`: [{`load`: 4}]}},
{`tick`: 1, `prop`: `bear`, `facts`: {`health`: 2}}, {`tick`: 4, `prop`: `bear`, `status`: `orphaned`},
{`tick`: 6, `prop`: `bear`, `faction`: `neutral`}, {`tick`: 8, `drop`: `bear`})",
                R"({`holds`: `bear.distance == 9 and sum(bear.bags, load) == 4 and bear.health == 2`, `from`: 1, `by`: 7},
{`holds`: `bear.status == acknowledged and count(friends) == 1 and time - bear.last_seen <= 1`, `by`: 3},
{`holds`: `bear.status == orphaned and bear.last_seen == 2`, `from`: 4, `by`: 7},
{`holds`: `count(neutrals) == 1`, `tick`: 6}, {`holds`: `count(props) == 0`, `from`: 8})",
                "`ticks`: 9")),
            "holds"s);
    }

    void eventsAndJobsArriveWithTheirArgumentsAndPriorities() {
        QCOMPARE(logOf(play(R"({`event`: `alarm`, `arguments`: {`level`: 2}}, {`action`: `mend`},
{`tick`: 1, `job`: `repair`, `arguments`: {`n`: 1}}, {`tick`: 1, `job`: `repair`, `priority`: 3, `arguments`: {`n`: 2}})",
                            "{`holds`: `true`}", "`ticks`: 2")),
                 "0 shout(level: 2.5) starts and succeeds | 1 mend(n: 2) starts and succeeds | "
                 "1 mend(n: 1) starts and succeeds"s);
    }

    void theLatestAnswerThatFitsCountsAndTheStandInComesBeforeAny() {
        QCOMPARE(outcomeOf(play(R"({`tick`: 1, `query`: `cost`, `answer`: 1},
{`tick`: 2, `query`: `cost`, `arguments`: {`n`: 5}, `answer`: 50}, {`tick`: 3, `query`: `cost`, `answer`: `none`},
{`tick`: 3, `query`: `line_of_sight`, `answer`: false})",
                                R"({`holds`: `cost(5) == 7 and line_of_sight(post, post)`, `tick`: 0},
{`holds`: `cost(5) == 1`, `tick`: 1}, {`holds`: `cost(5) == 50 and cost(6) == 1`, `tick`: 2},
{`holds`: `not exists(cost(5)) and not line_of_sight(post, post)`, `from`: 3})")),
                 "holds"s);
    }

    void aCallThatNoStepFitsFailsTheTest() {
        VERIFY_CONTAINS(outcomeOf(play("{`query`: `cost`, `arguments`: {`n`: 5}, `answer`: 1}",
                                       "{`holds`: `cost(6) != 1`, `from`: 2}")),
                        "2: none fits cost(n: 6)");
        VERIFY_CONTAINS(outcomeOf(play("{`action`: `walk`, `arguments`: {`to`: [9, 9]}}")),
                        "0: none fits walk(to: [1, 2, 0])");
    }

    void aScriptGivesAnActionItsLengthResultAndOutputs() {
        const lab::Verdict verdict =
            play("{`action`: `walk`, `runs`: 3, `result`: `failure`, `outputs`: {`steps`: 12}}",
                 "{`holds`: `not exists(walked)`, `by`: 2}, {`holds`: `walked == 12`, `from`: 3}");
        QCOMPARE(outcomeOf(verdict), "holds"s);
        QCOMPARE(logOf(verdict),
                 "0 walk(to: [1, 2, 0]) starts | 3 walk(to: [1, 2, 0]) fails | 4 walk(to: [1, 2, 0]) starts"s);
    }

    void aLaterStepTakesOverARunningActionEvenFromItsStandIn() {
        QCOMPARE(logOf(play(R"({`action`: `walk`, `result`: `running`}, {`tick`: 2, `action`: `walk`},
{`tick`: 3, `action`: `rest`, `runs`: 3})")),
                 "0 walk(to: [1, 2, 0]) starts | 2 walk(to: [1, 2, 0]) succeeds | 2 rest starts | 5 rest succeeds"s);
    }

    void theTimeStepIsTheTimeBetweenTicks() {
        QCOMPARE(outcomeOf(play("", "{`holds`: `time == 150`, `tick`: 3}, {`eventually`: `rests == 1`, `tick`: 2}",
                                "`time_step`: 50")),
                 "holds"s);
    }

    void theSeedDecidesWhatIsRandomAndTheFilterReplacesIt() {
        std::string written;
        std::string filtered;
        for (int seed = 1; seed <= 16; ++seed) {
            const std::string expect = "`expect`: [{`holds`: `luck < 0.5`, `tick`: 0}]";
            written +=
                verdictOf(withBrainTest(sentry, expect + ", `seed`: " + std::to_string(seed))).passed ? 'p' : 'f';
            filtered += verdictOf(withBrainTest(sentry, expect), {.seed = seed}).passed ? 'p' : 'f';
        }
        QCOMPARE(filtered, written);
        VERIFY_CONTAINS(written, "p");
        VERIFY_CONTAINS(written, "f");
    }

    void aMistakeInAStepIsAnErrorWithItsPlaceAndTheNearestName() {
        const std::pair<const char*, const char*> cases[] = {
            {"`facts`: {`helth`: 1}", "facts.helth: error: there is no attribute 'helth'; did you mean 'health'?"},
            {"`facts`: {`bags`: [{`laod`: 1}]}", "did you mean 'load'?"},
            {"`facts`: {`moods`: [`wlid`]}", "did you mean 'wild'?"},
            {"`variables`: {`rest`: 1}", "did you mean 'rests'?"},
            {"`parameters`: {`nerv`: 1}", "parameters.nerv: error: there is no parameter 'nerv'; did you mean"},
            {"`fact`: {`health`: 1}", "fact: error: there is no key 'fact'; did you mean 'facts'?"},
            {"`prop`: `wolv`, `faction`: `enemy`", "did you mean 'wolf'?"},
            {"`prop`: `wolf`, `faction`: `enemi`", "did you mean 'enemy'?"},
            {"`prop`: `wolf`, `faction`: `enemy`, `status`: `asumed`", "did you mean 'assumed'?"},
            {"`prop`: `wolf`", "needs its 'faction'"},
            {"`prop`: `wolf`, `faction`: `enemy`, `facts`: {`secret`: 1}", "others cannot perceive this"},
            {"`drop`: `wolf`", "no earlier step makes a prop of 'wolf'"},
            {"`notice`: `wolf`, `at`: [1, 1], `what`: `alarn`", "did you mean 'alarm'?"},
            {"`notice`: `wolf`", "a position is needed"},
            {"`event`: `alarn`", "did you mean 'alarm'?"},
            {"`event`: `alarm`", "the argument 'level' has no default"},
            {"`event`: `alarm`, `arguments`: {`levl`: 1}", "did you mean 'level'?"},
            {"`event`: `alarm`, `arguments`: [1]", "this needs an object"},
            {"`job`: `repare`", "did you mean 'repair'?"},
            {"`job`: `cook`", "has no way to do the job"},
            {"`query`: `cosst`, `answer`: 1", "did you mean 'cost'?"},
            {"`query`: `cost`", "needs an 'answer'"},
            {"`query`: `cost`, `answer`: true", "but a number is needed"},
            {"`query`: `cost`, `answer`: 1, `late`: 1", "declared 'slow'"},
            {"`action`: `wolk`", "did you mean 'walk'?"},
            {"`action`: `walk`, `result`: `sucess`", "did you mean 'success'?"},
            {"`action`: `walk`, `outputs`: {`step`: 1}", "did you mean 'steps'?"},
            {"`action`: `walk`, `reason`: `tired`", "there is no reason 'tired'"},
            {"`action`: `walk`, `runs`: -1", "cannot be negative"},
            {"`action`: `walk`, `runs`: 1, `result`: `running`", "has no end"},
            {"`action`: `walk`, `winds_down`: 1", "'slow_abort'"},
            {"`action`: `walk`, `late`: 1", "'late' does not go with 'action'"},
            {"`action`: `walk`, `job`: `repair`", "'action' does not go with 'job'"},
            {"`runs`: 1", "'runs' does not go with"},
            {"`tick`: 1", "this step does nothing"},
            {"`tick`: 10, `action`: `walk`", "from tick 0 to 9"},
        };
        for (const auto& [step, message] : cases) {
            const std::string problems =
                problemsOf(withBrainTest(sentry, "`timeline`: [{"s + step + "}], `expect`: [{`starts`: `walk`}]"));
            VERIFY_CONTAINS(problems, "test t, timeline[1]");
            VERIFY_CONTAINS(problems, ": error: ");
            VERIFY_CONTAINS(problems, message);
        }
    }

    void aMistakeInAnExpectationIsAnErrorWithItsPlaceAndTheNearestName() {
        const std::pair<const char*, const char*> cases[] = {
            {"`never_starts`: `fle`", "did you mean 'flee'?"},
            {"`never_starts`: `flee`, `arguments`: {`form`: `wolf`}", "did you mean 'from'?"},
            {"`never_starts`: `flee`, `arguments`: {`from`: `wolv`}", "did you mean 'wolf'?"},
            {"`never_start`: `flee`", "did you mean 'never_starts'?"},
            {"`nothing_else`: true, `except`: [`wolk`]", "did you mean 'walk'?"},
            {"`holds`: `not (helth > 1)`", "column 6: error: unknown name 'helth'; did you mean 'health'?"},
            {"`holds`: `least(hostiles, distance) != wolv`", "did you mean 'wolf'?"},
            {"`eventually`: `health`", "true or false is needed"},
            {"`nothing_else`: false", "this expects nothing"},
            {"`starts`: `flee`, `running`: `flee`", "'running' does not go with 'starts'"},
            {"`holds`: `true`, `times`: 2", "'times' does not go with 'holds'"},
            {"`starts`: `flee`, `times`: 0", "at least 1"},
            {"`holds`: `false`, `from`: 10", "from tick 0 to 9"},
            {"`holds`: `false`, `from`: 5, `by`: 4", "no tick to look at"},
            {"`holds`: `false`, `tick`: 5, `by`: 6", "either 'tick'"},
            {"`then`: true, `holds`: `false`", "before this to follow"},
        };
        for (const auto& [expectation, message] : cases) {
            const std::string problems = problemsOf(withBrainTest(sentry, "`expect`: [{"s + expectation + "}]"));
            VERIFY_CONTAINS(problems, "test t, expect[1]");
            VERIFY_CONTAINS(problems, ": error: ");
            VERIFY_CONTAINS(problems, message);
        }
    }

    void aTestThatCannotMeanAnythingIsAnError() {
        const std::pair<void (*)(Project&), const char*> cases[] = {
            {[](Project& p) { p.tests[0].expect.clear(); }, "test t, expect: error: a test needs something to expect"},
            {[](Project& p) { p.tests[0].kind = "blnd"; }, "did you mean 'blind'?"},
            {[](Project& p) { p.tests[0].kind = "blind"; }, "has no room for props"},
            {[](Project& p) { p.tests[0].kind = "rock"; }, "has no brain to test"},
            {[](Project& p) { p.tests[0].ticks = 100001; }, "from 1 to 100000 ticks"},
            {[](Project& p) { p.tests[0].timeStep = 0; }, "at least 1 a tick"},
            {[](Project& p) { p.tests[0].unknown.set("tiks", 1); }, "did you mean 'ticks'?"},
            {[](Project& p) { p.tests[0].entities.emplace_back("wolf"); }, "entities: error: the name 'wolf' is taken"},
            {[](Project& p) { p.tests[0].entities.emplace_back("health"); }, "both an entity and a name"},
            {[](Project& p) { p.tests.push_back(p.tests[0]); }, "the name 't' is taken"},
        };
        for (const auto& [spoil, message] : cases) {
            Project project = withBrainTest(sentry, scare + ", `expect`: [{`holds`: `health > 0`}]");
            QCOMPARE(problemsOf(project), ""s);
            spoil(project);
            VERIFY_CONTAINS(problemsOf(project), message);
        }
    }

    void theCommandTellsTheTickTheExpectationAndTheLog() {
        const QTemporaryDir folder;
        Project project = withBrainTest(sentry, scare + ", `expect`: [{`starts`: `flee`, `by`: 4}]");
        project.tests.push_back(project.tests[0]);
        project.tests[1].name = "<late> & good";
        project.tests[1].expect[0].by = 5;
        const std::string file = save(folder, project);
        const Finished all = runProgram("nerve", {"test", file});
        QCOMPARE(all.status, 1);
        for (const char* part : {"FAIL  it / t", "tick 4: expected flee to start by tick 4, but it starts at tick 5",
                                 "tick 1: rest starts", "--test t", "pass  it / <late> & good", "1 passed, 1 failed"})
            VERIFY_CONTAINS(all.out, part);
        const Finished one = runProgram("nerve", {"test", file, "--test", "<late> & good", "--verbose"});
        QCOMPARE(one.status, 0);
        VERIFY_CONTAINS(one.out, "tick 5: flee(from: wolf) starts");
        VERIFY_CONTAINS(runProgram("nerve", {"test", file, "--test", "<late> & god"}).err,
                        "did you mean '<late> & good'");

        const std::string junit = folder.filePath("out.xml").toStdString();
        const Json result = jsonFrom(runProgram("nerve", {"test", file, "--json", "--junit", junit}).out);
        const Json& failure = result["results"].items().at(0);
        QVERIFY(result["passed"] == Json(1) && result["failed"] == Json(1));
        QVERIFY(failure["kind"] == Json("it") && failure["breach"]["tick"] == Json(4) && failure["log"].size() == 11);
        QStringList seen;
        QXmlStreamReader xml(QByteArray::fromStdString(contentsOf(junit)));
        while (!xml.atEnd())
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() != u"testsuites")
                seen << xml.name().toString() + ":" + xml.attributes().value("name").toString();
        QCOMPARE(seen.join('|'), "testsuite:brain tests|testcase:t|failure:|testcase:<late> & good");
    }

    void aLongLogIsCutToTheLinesAroundTheFailure() {
        // Four lines for every four ticks, and one at tick 40.
        const std::vector<std::string> lines =
            lab::describeLog(play("", "{`holds`: `time < 40`}", "`ticks`: 80"), false);
        QCOMPARE(lines.size(), std::size_t{22});
        VERIFY_CONTAINS(lines.front(), "26 earlier");
        VERIFY_CONTAINS(lines[15], "tick 40: walk");
        VERIFY_CONTAINS(lines.back(), "34 later");
    }
};

NERVE_TEST(BrainTestsTest)
#include "brain_tests_test.moc"
