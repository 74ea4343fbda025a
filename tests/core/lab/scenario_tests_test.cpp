#include "core/base/file.h"
#include "core/base/text.h"
#include "core/lab/test_report.h"
#include "core/project/project_file.h"
#include "tests/core/sim/scenes.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace nerve;
using namespace nerve::test;

namespace {

// `a` walks a tile a tick from x = 0 to 6, past a thing that it sees. `r` wanders. The last tick is 9.
Project withTest(const std::string& members) {
    return sceneOf({{"walker", "move_to(to: vec(sight / 5, 0))"}, {"rover", "wander(radius: 1)"}},
                   R"(`end`: {`ticks`: 10}, `map`: [`.........`, `.........`, `#########`, `...######`],
`agents`: [{`name`: `a`, `kind`: `walker`, `team`: `us`, `at`: [0, 0]}, {`name`: `r`, `kind`: `rover`, `team`: `us`, `at`: [1, 3]}],
`items`: [{`name`: `box`, `kind`: `thing`, `at`: [8, 1], `facts`: {`health`: 7}}],
`timeline`: [{`tick`: 3, `agent`: `a`, `sound`: 2, `event`: `help`}], `tests`: [{`name`: `t`, )" +
                       members + "}]");
}

std::vector<lab::Verdict> verdictsOf(const std::string& members) {
    const Project project = withTest(members);
    if (const std::string problems = problemsOf(project); !problems.empty())
        throw std::runtime_error(problems);
    std::vector<lab::Verdict> verdicts;
    lab::runTests(project, {}, [&](const lab::Verdict& verdict) { verdicts.push_back(verdict); });
    return verdicts;
}

// The tick of the breach, or -1.
int breachOf(const std::string& expectation, const std::string& measures = "") {
    const lab::Verdict verdict = verdictsOf("`measures`: [" + measures + "], `expect`: [{" + expectation + "}]").at(0);
    return verdict.passed ? -1 : verdict.breach.value().tick;
}

std::string save(const QTemporaryDir& folder, const Project& project) {
    std::string path = folder.filePath("my 'game'.nerve.json").toStdString();
    writeFile(path, writeProject(project));
    return path;
}

} // namespace

class ScenarioTestsTest : public QObject {
    Q_OBJECT

private slots:
    void eachFormFailsAtTheTickThatBreaksIt() {
        const std::pair<const char*, int> cases[] = {
            {"`always`: `a.position.x <= 6`", -1},
            {"`always`: `a.position.x < 4`", 4},
            {"`always`: `a.position.x < 4`, `within`: 3", -1},
            {"`always`: `true`, `within`: 9", -1},
            {"`always`: `true`, `within`: 10", 9},
            {"`after`: `tick == 7`, `never`: `false`, `within`: 2", -1},
            {"`after`: `tick == 7`, `never`: `false`, `within`: 3", 9},
            {"`never`: `a.position.x > 6`", -1},
            {"`never`: `tick == 9`", 9},
            {"`never`: `tick == 0`", 0},
            {"`eventually`: `tick == 9`", -1},
            {"`eventually`: `a.position.x == 7`", 9},
            {"`eventually`: `a.position.x == 4`, `within`: 4", -1},
            {"`eventually`: `a.position.x == 4`, `within`: 3", 3},
            {"`at_end`: `a.position.x == 6`", -1},
            {"`at_end`: `a.position.x == 0`", 9},
            {"`after`: `a.position.x == 2`, `always`: `tick >= 2`", -1},
            {"`after`: `a.position.x == 2`, `eventually`: `tick == 5`, `within`: 2", 4},
            {"`after`: `false`, `always`: `true`", 9},
            {"`always`: `a.energy >= 0`", 0},
        };
        for (const auto& [expectation, tick] : cases)
            QVERIFY2(breachOf(expectation) == tick, expectation);
    }

    void measuresFollowTheRun() {
        const std::tuple<const char*, const char*, const char*> cases[] = {
            {"last", "a.position.x", "6"},     {"sum", "a.position.x", "39"}, {"mean", "a.position.x", "3.9"},
            {"min", "a.position.x - 1", "-1"}, {"max", "5 - tick", "5"},      {"first", "a.position.x > 2", "3"},
            {"first", "false", "none"},        {"count", "tick != 3", "9"},   {"longest", "tick != 3", "6"},
            {"changes", "a.position", "6"},    {"sum", "a.moved", "6"},
        };
        for (const auto& [take, of, value] : cases) {
            const std::string measure = "{`name`: `m`, `take`: `"s + take + "`, `of`: `" + of + "`}";
            QVERIFY2(breachOf("`at_end`: `m == "s + value + "`", measure) == -1, measure.c_str());
            QCOMPARE(breachOf("`at_end`: `m == 77`", measure), 9);
        }
    }

    void expressionsSeeTheTruthAndWhatEachBelieves() {
        for (const char* truth :
             {"count(agents) == 2 and first(items) == box and box.kind == thing and box.health == 7 and a.start == "
              "vec(0, 0)",
              "count(a.props) == 1 and first(a.neutrals).health == 7 and first(a.props where id == box).distance == 8 "
              "- a.position.x and count(r.neutrals) == 0",
              "a.doing.move_to and not a.doing.wander and a.running.do  and a.sight == 30",
              "any(events where kind == call and call == help and actor == a and amount == 2) == (tick == 3)",
              "line_of_sight(a.position, box.position) and walls_between(vec(0, 0), vec(0, 3)) == 1"}) {
            QVERIFY2(breachOf("`always`: `"s + truth + "`") == -1, truth);
            QCOMPARE(breachOf("`never`: `"s + truth + "`"), 0);
        }
    }

    void thePassRateCountsSeeds() {
        // The rover's first step is to one of two tiles.
        const auto verdict = [](const char* rate) {
            return verdictsOf("`seeds`: 100, `pass_rate`: "s + rate +
                              ", `expect`: [{`eventually`: `r.position.x == 2`, `within`: 1}]")
                .at(0);
        };
        const lab::Verdict lenient = verdict("0.3");
        QVERIFY(lenient.passed && lenient.held >= 35 && lenient.held <= 65);
        QVERIFY(verdict(formatNumber(lenient.held / 100.0).c_str()).passed);
        QVERIFY(!verdict(formatNumber((lenient.held + 1) / 100.0).c_str()).passed);
    }

    void variantsMustPassOrFailAsTheySayAndCanBeCompared() {
        std::string results;
        for (const lab::Verdict& verdict :
             verdictsOf(R"(`measures`: [{`name`: `x`, `of`: `a.position.x`}], `expect`: [{`eventually`: `x == 6`}],
`variants`: [{`name`: `short`, `should`: `fail`, `parameters`: {`sight`: 10}}, {`name`: `long`, `should`: `fail`, `parameters`: {`sight`: 40}},
{`name`: `still`, `off`: [`walker/do`]}, {`name`: `only`, `should`: `run`, `parameters`: {`sight`: 5}}],
`compare`: [{`measure`: `x`, `higher`: `default`, `lower`: `only`, `by`: 5}, {`measure`: `x`, `higher`: `default`, `lower`: `short`, `by`: 5},
{`measure`: `x`, `higher`: `default`, `lower`: `long`}])"))
            results += verdict.passed ? '+' : '-';
        QCOMPARE(results, "++--+--"s);
    }

    void aMistakeInATestIsNamed() {
        const std::pair<const char*, const char*> cases[] = {
            {"`expect`: [{`always`: `a.helth > 0`}]", "scenario s, test t, expect[1].always, column 3: error: there is "
                                                      "no field 'helth'; did you mean 'health'?"},
            {"`expect`: [{`always`: `a.doing.move_too`}]", "did you mean 'move_to'?"},
            {"`expect`: [{`always`: `bix.alive`}]", "did you mean 'box'?"},
            {"`expect`: [{`always`: `any(props)`}]", "put its name first"},
            {"`expect`: [{`always`: `a.health`}]", "true or false is needed"},
            {"`expect`: [{`always`: `true`, `never`: `true`}]", "exactly one of"},
            {"`expect`: [{`at_end`: `true`, `within`: 3}]", "within: error"},
            {"`expect`: [{`never`: `box.running.do`}]", "'box' has no node 'do'"},
            {"`seeds`: 1", "something to expect"},
            {"`seeds`: 0", "1 to 100000 seeds"},
            {"`pass_rate`: 90", "such as 0.9"},
            {"`measures`: [{`name`: `a`, `of`: `1`}]", "'a' is taken"},
            {"`measures`: [{`name`: `m`, `take`: `avg`, `of`: `1`}]", "'avg' is none of"},
            {"`variants`: [{`name`: `v`, `parameters`: {`sigt`: 1}}]",
             "variants.v.parameters.sigt: error: there is no parameter 'sigt'"},
            {"`variants`: [{`name`: `v`, `off`: [`do`]}]", "write 'rover/do' or 'walker/do'"},
            {"`variants`: [{`name`: `v`, `presets`: {`threat`: `legacy`}}]",
             "variants.v.presets: error: there is no assessment 'threat'"},
            {"`compare`: [{`measure`: `m`, `higher`: `default`, `lower`: `v`}]", "there is no variant 'v'"},
        };
        for (const auto& [members, expected] : cases)
            VERIFY_CONTAINS(problemsOf(withTest(members)), expected);
    }

    void aRuleCanBeSwitchedOff() {
        const std::string file = sourcePath("tests/samples/version-1-scenarios.nerve.json");
        VERIFY_CONTAINS(runProgram("nerve", {"run", file, "--log"}).err, "director spawns k #1");
        const Finished off = runProgram("nerve", {"run", file, "--log", "--off", "d/a"});
        QVERIFY(off.status == 0 && off.err.find("director") == std::string::npos);
    }

    void aMisspeltFieldOrNothingToJudgeIsNoPass() {
        const auto errors = [](const std::string& members, const lab::TestFilter& filter) {
            return lab::runTests(withTest(members), filter, [](const lab::Verdict&) {}).errorText();
        };
        VERIFY_CONTAINS(errors("`expect`: [{`eventually`: `tick == 9`, `witin`: 2}]", {}), "unknown field 'witin'");
        VERIFY_CONTAINS(
            errors("`expect`: [{`always`: `true`}], `variants`: [{`name`: `r`, `should`: `run`}]", {.variant = "r"}),
            "nothing to judge");
    }

    void thePrintedCommandsReproduceAFailure() {
        const QTemporaryDir folder;
        const std::string file = save(
            folder, withTest(R"(`seeds`: 9, `expect`: [{`never`: `tick == 1 and r.position.x == 2 and a.sight == 10`}],
`variants`: [{`name`: `it's $HOME`, `parameters`: {`sight`: 10}}])"));
        const Finished first = runProgram("nerve", {"test", file});
        QCOMPARE(first.status, 1);
        VERIFY_CONTAINS(first.out, "1 passed, 1 failed");
        const auto rest = [&](const std::string& after) {
            const std::size_t start = first.out.find(after) + after.size();
            return first.out.substr(start, first.out.find('\n', start) - start);
        };
        const auto shell = [](const std::string& command) {
            QProcess process;
            process.start("sh", {"-c", QString::fromStdString("PATH='" NERVE_BIN_DIR "'; " + command)});
            process.waitForFinished();
            return process.readAllStandardOutput().toStdString();
        };
        VERIFY_CONTAINS(rest("      seed "), ", tick 1: expected never: tick == 1");
        VERIFY_CONTAINS(shell(rest("again:  ")), "held on 0 of 1 seed, and needs 1\n      seed " + rest("      seed "));
        const std::string replay = shell(rest("replay: "));
        for (const char* part : {"after 2 ticks", "2, 3", "move to (2, 0)"})
            VERIFY_CONTAINS(replay, part);
        QCOMPARE(runProgram("nerve", {"test", file, "--variant", "default"}).status, 0);
        VERIFY_CONTAINS(runProgram("nerve", {"test", file, "--test", "tt"}).err, "there is no test 'tt'");
    }

    void jsonAndJunitHoldTheCountsAndKeepTextAsText() {
        const QTemporaryDir folder;
        Project project = withTest("`expect`: [{`always`: `tick < 5`}], `variants`: [{`name`: `v`, `should`: `fail`}]");
        project.scenarios[0].tests[0].name = "<b> & \"]]>\x01";
        const std::string junit = folder.filePath("out.xml").toStdString();
        const Json result =
            jsonFrom(runProgram("nerve", {"test", save(folder, project), "--json", "--junit", junit}).out);
        QVERIFY(result["passed"] == Json(1) && result["failed"] == Json(1));
        QVERIFY(result["results"].items().at(0)["breach"]["tick"] == Json(5));
        QStringList seen;
        QXmlStreamReader xml(QByteArray::fromStdString(contentsOf(junit)));
        while (!xml.atEnd())
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() != u"testsuites")
                seen << xml.name().toString() + ":" + xml.attributes().value("name").toString() +
                            xml.attributes().value("failures").toString();
        QVERIFY(!xml.hasError());
        QCOMPARE(seen.join('|'), "testsuite:s1|testcase:<b> & \"]]> |failure:|testcase:<b> & \"]]>  [v]");
    }
};

NERVE_TEST(ScenarioTestsTest)
#include "scenario_tests_test.moc"
