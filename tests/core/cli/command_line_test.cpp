#include "core/base/file.h"
#include "core/project/project_file.h"
#include "tests/core/fixtures.h"

#include <QTemporaryDir>

using namespace nerve;
using namespace nerve::test;

namespace {

std::string example() {
    return sourcePath("resources/examples/ambush.nerve.json");
}

Json jsonOf(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const Finished finished = runProgram("nerve", arguments);
    if (finished.status != 0)
        throw std::runtime_error(finished.err);
    return jsonFrom(finished.out);
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void wrongUsageIsStatusTwo() {
        const std::vector<std::vector<std::string>> calls = {{},
                                                             {"dance"},
                                                             {"run"},
                                                             {"run", example(), "--seed", "-1"},
                                                             {"run", example(), "--ticks", "1.5"},
                                                             {"run", example(), "--set", "threshold"},
                                                             {"export", example(), "--format", "pdf", "-o", "x"},
                                                             {"assess", "table.csv"}};
        for (const auto& arguments : calls) {
            const Finished finished = runProgram("nerve", arguments);
            QVERIFY2(finished.status == 2 && finished.out.empty() && !finished.err.empty(), finished.err.c_str());
        }
    }

    void theLabBlamesNoOptionThatWasNotGivenAndCountsFromOne() {
        for (const char* sweep : {"treshold=1,2", "pike9.count=1,2"})
            VERIFY_CONTAINS(runProgram("nerve", {"batch", example(), "--sweep", sweep}).err, ": override");
        for (const char* runs : {"0", "-3"})
            VERIFY_CONTAINS(runProgram("nerve", {"batch", example(), "--runs", runs}).err, "a whole number from 1 to");
        VERIFY_CONTAINS(runProgram("nerve", {"tune", example(), "--goal", "ticks > 0", "--vary", "threshold", "--runs",
                                             "1", "--confirm", "1"})
                            .out,
                        "On 1 fresh seed,");
    }

    void aDecisionInAReasonerOfItsOwnIsNamedByItsChoice() {
        const std::string village = sourcePath("resources/examples/village.nerve.json");
        VERIFY_CONTAINS(runProgram("nerve", {"why", village, "--agent", "farmer", "--tick", "5"}).out,
                        "farmer: Work › move_to\n");
    }

    void anUnknownCommandIsNamed() { VERIFY_CONTAINS(runProgram("nerve", {"chek", "x"}).err, "did you mean 'check'?"); }

    void invalidInputIsStatusOneWithTheCauseOnStandardError() {
        const std::pair<std::vector<std::string>, const char*> calls[] = {
            {{"run", "missing.json"}, "missing.json: error: cannot read"},
            {{"run", example(), "--scenario", "standof"}, "did you mean 'standoff'?"},
            {{"run", example(), "--set", "treshold=1"}, "did you mean 'threshold'?"},
            {{"run", example(), "--set", "threshold=high"}, "unknown name 'high'"},
            {{"run", example(), "--break", "threat.danger >"}, "column 16"},
            {{"run", example(), "--csv", "/no/such/folder/x.csv"}, "cannot write"},
            {{"eval", "1 + x"}, "column 5: error: unknown name 'x'"}};
        for (const auto& [arguments, cause] : calls) {
            const Finished finished = runProgram("nerve", arguments);
            QVERIFY(finished.status == 1 && finished.out.empty());
            VERIFY_CONTAINS(finished.err, cause);
        }
    }

    void evalGivesTheValue() {
        QCOMPARE(runProgram("nerve", {"eval", "--set", "x=3", "x ^ 2 + y", "--set", "y=x / 2"}).out, "10.5\n"s);
        QVERIFY(jsonOf({"eval", "-2 < 1"})["value"] == Json(true));
        QVERIFY(jsonOf({"eval", "1 / 0"}) == jsonFrom(R"({"value": null})"));
    }

    void checkListsProblemsAndExportRefusesThem() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("brouillon é.nerve.json").toStdString();
        Project project = ambush();
        project.graphs[0].find("in_danger")->settings.set("test", "helth < 3");
        writeFile(path, writeProject(project));
        const Finished checked = runProgram("nerve", {"check", path, "--json"});
        QCOMPARE(checked.status, 1);
        const Json error = jsonFrom(checked.out)["errors"].items().at(0);
        QCOMPARE(error["where"].asText(), path + ": graph main, node in_danger, test, column 1");
        QCOMPARE(runProgram("nerve", {"export", path, "--format", "runtime", "-o", path + ".out"}).status, 1);
        QVERIFY(!readFile(path + ".out"));
        QVERIFY(jsonOf({"check", example()}) == jsonFrom(R"({"errors": [], "warnings": []})"));
    }

    void noOutputOverwritesAProject() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("a.nerve.json").toStdString();
        writeFile(path, writeJsonLine(jsonFrom(contentsOf(example()))));
        QCOMPARE(runProgram("nerve", {"export", path, "--format", "runtime", "-o", path}).status, 1);
        QCOMPARE(runProgram("nerve", {"export", example(), "--format", "runtime", "-o", path}).status, 1);
        QCOMPARE(runProgram("nerve", {"run", path, "--csv", path}).status, 1);
        QCOMPARE(runProgram("nerve", {"fmt", path}).status, 0);
        QCOMPARE(contentsOf(path), contentsOf(example()));
    }

    void theSameSeedGivesTheSameHashAndAnotherSeedAnother() {
        const Json first = jsonOf({"run", example()});
        QVERIFY(first["stopped"].isNull() && first["hash"].asText().size() == 16);
        QVERIFY(jsonOf({"run", example(), "--seed", "1"}) == first);
        QVERIFY(jsonOf({"run", example(), "--seed", "2"})["agents"] != first["agents"]);
    }

    void breakStopsAtTheFirstEmergencyOfTheCsv() {
        const QTemporaryDir folder;
        const std::string csv = folder.filePath("run.csv").toStdString();
        QVERIFY(jsonOf({"run", example(), "--ticks", "30", "--csv", csv})["ticks"] == Json(30));
        const QStringList lines = QString::fromStdString(contentsOf(csv)).split('\n');
        QCOMPARE(lines[0], "tick,agent,subject,series,value");
        QVERIFY(!lines.filter(",pike1,zombie,threat.priority,").isEmpty() &&
                !lines.filter(",pike1,zombie,salience,").isEmpty());
        const QStringList first = lines.filter(",,threat.emergency,1").at(0).split(',');
        const Json stopped = jsonOf({"run", example(), "--break", "threat.emergency"})["stopped"];
        QCOMPARE(stopped["tick"].asNumber(), first[0].toDouble());
        QCOMPARE(stopped["agent"].asText(), first[1].toStdString());
    }

    void setWinsOverKindsAndScenarios() {
        // The standoff gives everyone a sight of 40; at 4, and with no awareness, nobody is seen.
        QVERIFY(jsonOf({"run", example(), "--scenario", "standoff", "--set", "sight=4", "--set", "awareness=0",
                        "--break", "any(hostiles)"})["stopped"]
                    .isNull());
        QVERIFY(jsonOf({"run", example(), "--scenario", "standoff", "--break", "any(hostiles)"})["stopped"]["tick"] ==
                Json(0));
    }
};

NERVE_TEST(CommandLineTest)
#include "command_line_test.moc"
