#include "core/base/file.h"
#include "core/base/text.h"
#include "tests/core/batch/duel.h"

#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

using namespace nerve;
using namespace nerve::test;

namespace {

using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

std::string printed(const Words& arguments) {
    const Finished finished = runProgram("nerve", arguments + Words{"--json"});
    if (finished.status != 0)
        throw std::runtime_error(finished.err);
    return finished.out;
}

std::string refusal(const Words& arguments) {
    const Finished finished = runProgram("nerve", arguments);
    return finished.status == 0 ? "it is not refused" : finished.err;
}

double meanOf(const Json& summary, std::size_t arm, const std::string& metric) {
    return summary["arms"].items()[arm]["metrics"][metric]["mean"].asNumber();
}

} // namespace

class BatchCommandsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    std::string m_duel = saved(duel(), m_folder.filePath("duel.nerve.json"));
    Words m_sweep{"batch", m_duel, "--sweep", "shots=2,5", "--runs", "20"};

    std::string path(const QString& name) const { return m_folder.filePath(name).toStdString(); }

    Words shardsOf(const Words& batch, const QString& stem) const {
        Words paths;
        for (int number = 1; number <= 3; ++number)
            printed(batch + Words{"--shard", std::to_string(number) + "/3", "--force", "-o",
                                  paths.emplace_back(path(stem + QString::number(number)))});
        return paths;
    }

private slots:
    void threadsAndShardsChangeNothing() {
        const Words batch{"compare", sourcePath("resources/examples/ambush.nerve.json"), "--b", "threshold=2", "--runs",
                          "7"};
        const std::string alone = printed(batch + Words{"--jobs", "1", "-o", path("alone")});
        QCOMPARE(jsonFrom(alone)["runs"].asNumber(), 14.0);
        QCOMPARE(printed(batch + Words{"--jobs", "2"}), alone);
        const Words shards = shardsOf(batch, "part");
        QCOMPARE(printed({"merge", shards[2], shards[0], shards[1], "-o", path("whole")}), alone);
        QCOMPARE(contentsOf(path("whole")), contentsOf(path("alone")));
        QVERIFY(jsonFrom(printed(batch + Words{"--seed", "2"}))["hash"] != jsonFrom(alone)["hash"]);
    }

    void aKilledBatchResumes() {
        const Words batch{"batch", sourcePath("resources/examples/ambush.nerve.json"), "--runs", "150"};
        const QString file = m_folder.filePath("killed");
        QStringList arguments{"-o", file};
        for (qsizetype i = 0; const std::string& word : batch)
            arguments.insert(i++, QString::fromStdString(word));
        QProcess process;
        process.start(NERVE_BIN_DIR "/nerve", arguments);
        const auto lines = [&] { return std::ranges::count(readFile(file.toStdString()).value.value_or(""), '\n'); };
        for (QDeadlineTimer deadline(60000); lines() < 5 && !deadline.hasExpired();)
            QTest::qSleep(1);
        process.kill();
        process.waitForFinished();
        QVERIFY(lines() >= 5 && lines() <= 150);
        const Finished resumed = runProgram("nerve", batch + Words{"-o", file.toStdString(), "--json"});
        VERIFY_CONTAINS(resumed.err, "of the 150 runs already");
        QCOMPARE(resumed.out, printed(batch));
    }

    void aFileCutAnywhereResumes() {
        const std::string whole = printed(m_sweep + Words{"-o", path("uncut")});
        const std::string bytes = contentsOf(path("uncut"));
        std::vector<std::size_t> lengths{0, 5, bytes.find('\n'), bytes.find('\n') + 1, bytes.size() - 1, bytes.size()};
        for (std::size_t length = 97; length < bytes.size(); length += 613)
            lengths.push_back(length);
        for (const std::size_t length : lengths) {
            QVERIFY(!writeFile(path("cut"), bytes.substr(0, length)).hasErrors());
            QCOMPARE(printed(m_sweep + Words{"-o", path("cut")}), whole);
            QCOMPARE(contentsOf(path("cut")), bytes);
        }
    }

    void otherFilesAreNotOverwritten() {
        printed(m_sweep + Words{"-o", path("kept")});
        const std::string bytes = contentsOf(path("kept"));
        VERIFY_CONTAINS(refusal(m_sweep + Words{"-o", path("kept"), "--seed", "5"}), "other seeds");
        VERIFY_CONTAINS(refusal(m_sweep + Words{"--csv", path("kept")}), "would be lost");
        QCOMPARE(contentsOf(path("kept")), bytes);
        QVERIFY(!writeFile(path("notes"), "notes\n").hasErrors());
        VERIFY_CONTAINS(refusal(m_sweep + Words{"-o", path("notes"), "--force"}), "holds no results");
        const std::string project = contentsOf(m_duel);
        for (const char* option : {"-o", "--csv", "--html"})
            QCOMPARE(runProgram("nerve", m_sweep + Words{option, m_duel}).status, 1);
        QCOMPARE(contentsOf(m_duel), project);
    }

    void mergeSaysWhichShardIsWrong() {
        const Words shards = shardsOf(m_sweep, "shard");
        const auto with = [&](const std::string& second) {
            return refusal({"merge", shards[0], second, shards[2], "-o", path("refused")});
        };
        VERIFY_CONTAINS(refusal({"merge", shards[0], shards[2]}), "shard 2/3 is missing");
        const std::string first = contentsOf(shards[0]);
        QVERIFY(!writeFile(path("twin"), first).hasErrors());
        VERIFY_CONTAINS(with(path("twin")), "shard 1/3 is given twice");
        std::string second = contentsOf(shards[1]);
        QVERIFY(!writeFile(path("short"), second.substr(0, second.size() - 10)).hasErrors());
        VERIFY_CONTAINS(with(path("short")), "shard 2/3 is cut short: it has 12 of its 13 runs");
        QVERIFY(!writeFile(path("damaged"), second.insert(second.find('\n') + 1, "?")).hasErrors());
        VERIFY_CONTAINS(with(path("damaged")), "damaged:2");
        Project other = duel();
        other.scenarios[0].agents[1].ranges[0].to = 11;
        Words sweep = m_sweep;
        sweep[1] = saved(other, m_folder.filePath("other.nerve.json"));
        VERIFY_CONTAINS(with(shardsOf(sweep, "edited")[1]), "another version of the project");
        other.name = "brawl";
        saved(other, m_folder.filePath("other.nerve.json"));
        VERIFY_CONTAINS(with(shardsOf(sweep, "foreign")[1]), "another project, 'brawl'");
        QVERIFY(!QFileInfo::exists(m_folder.filePath("refused")));
    }

    void resultsOfVersionOneOpen() {
        const Json summary = jsonFrom(printed({"merge", sourcePath("tests/samples/version-1.nerve-results")}));
        QCOMPARE(summary["runs"].asNumber(), 4.0);
        QCOMPARE(summary["arms"].items()[1]["set"]["threshold"].asNumber(), 2.0);
        QVERIFY(summary["findings"].size() > 0);
    }

    // It is taken from the manual, word for word.
    void theRecipeForGnuParallelWorks() {
        const QString manual = QString::fromStdString(contentsOf(sourcePath("docs/lab.md")));
        const QString recipe = "parallel " + manual.section("```sh\nparallel ", 1).section("```", 0, 0);
        QVERIFY(QFile::copy(NERVE_SOURCE_DIR "/resources/examples/ambush.nerve.json",
                            m_folder.filePath("ambush.nerve.json")));
        QProcess shell;
        shell.setWorkingDirectory(m_folder.path());
        shell.start("sh", {"-ec", "export PATH=\"$0:$PATH\" PARALLEL_HOME=\"$PWD\"\n" + recipe, NERVE_BIN_DIR});
        QVERIFY(shell.waitForFinished(200000));
        QVERIFY2(shell.exitCode() == 0, shell.readAllStandardError().constData());
        const Json whole = jsonFrom(printed({"batch", path("ambush.nerve.json"), "--runs", "200"}));
        QVERIFY(
            shell.readAllStandardOutput().toStdString().ends_with("200 runs, hash " + whole["hash"].asText() + '\n'));
        VERIFY_CONTAINS(contentsOf(path("report.html")), "<svg");
    }

    void tuningWritesItsValuesOnlyWhenAsked() {
        const std::string file = saved(duel(), m_folder.filePath("tuned.nerve.json"));
        const Words tune{"tune", file, "--goal", "them.survives = 40%", "--vary", "shots", "--runs", "300"};
        QCOMPARE(jsonFrom(printed(tune))["verdict"].asText(), "met"s);
        QCOMPARE(contentsOf(file), contentsOf(m_duel));
        const Json tuned = jsonFrom(printed(tune + Words{"--apply"}));
        QVERIFY(tuned["applied"].asBool());
        const std::string given = "shots=" + formatNumber(tuned["best"]["values"]["shots"].asNumber());
        QCOMPARE(jsonFrom(printed({"batch", file}))["hash"].asText(),
                 jsonFrom(printed({"batch", m_duel, "--set", given}))["hash"].asText());
    }

#ifdef Q_OS_UNIX
    void aHostIsMeasuredAsItRunsAlone() {
        const std::string host = "'" NERVE_BIN_DIR "/nerve-sample-game' --json --brains \"$NERVE_EXPORT\"";
        const Json summary = jsonFrom(printed({"batch", sourcePath("app/sample-game/dungeon.nerve.json"), "--runs", "4",
                                               "--sweep", "threshold=0.2,50", "--host", host}));
        for (std::size_t arm = 0; const char* threshold : {"threshold=0.2", "threshold=50"}) {
            double turns = 0;
            double won = 0;
            for (const char* seed : {"1", "2", "3", "4"}) {
                const Json alone =
                    jsonFrom(runProgram("nerve-sample-game", {"--json", "--seed", seed, "--set", threshold}).out);
                turns += alone["turns"].asNumber();
                won += alone["won"].asBool() ? 1 : 0;
            }
            QCOMPARE(meanOf(summary, arm, "turns"), turns / 4);
            QCOMPARE(meanOf(summary, arm++, "won"), won / 4);
        }
        QVERIFY(meanOf(summary, 0, "flights") > meanOf(summary, 1, "flights"));
    }

    void aHostThatFailsIsNamedWithItsSeed() {
        const auto hosted = [&](const std::string& script) {
            return refusal(
                {"batch", m_duel, "--runs", "4", "--host-timeout", "2", "--host",
                 "f() { if [ $NERVE_SEED = 3 ]; then " + script + "; else echo '{\"won\": true}'; fi; }; f"});
        };
        VERIFY_CONTAINS(hosted("exit 7"), "for seed 3, the host");
        VERIFY_CONTAINS(hosted("echo oops"), "'oops'");
        VERIFY_CONTAINS(hosted("echo '{\"won\": \"yes\"}'"), "unlike its first run");
        QCOMPARE(hosted("sleep 4 & echo '{\"won\": true}'"), "it is not refused"s);
        VERIFY_CONTAINS(hosted("sleep 100"), "did not end within 2 s");
    }

    void aNumberThatAHostPrintsAsTextIsNotDroppedInSilence() {
        const Finished batch =
            runProgram("nerve", {"batch", m_duel, "--runs", "1", "--host", R"(echo '{"won": true, "turns": "9"}' #)"});
        QCOMPARE(batch.status, 0);
        VERIFY_CONTAINS(batch.err, "warning: the host prints 'turns' in quotes");
    }

    // Each of the seeds 2 and 3 waits until the other has begun.
    void twoJobsRunAtOnce() {
        const std::string script = "f() { cd '" + path("") +
                                   "'; touch met$2; while [ $2 != 1 ] && ! [ -e met$((5 - $2)) ]; do "
                                   "sleep 0.01; done; echo '{\"won\": true}'; }; f";
        QCOMPARE(refusal({"batch", m_duel, "--runs", "3", "--jobs", "2", "--host-timeout", "20", "--host", script}),
                 "it is not refused"s);
    }

    void valuesReachAHostAsTheyAre() {
        const std::string marker = path("marker");
        const Json summary = jsonFrom(printed({"batch", m_duel, "--runs", "1", "--set", "x=$(touch " + marker + ") y",
                                               "--host", "f() { echo \"{\\\"words\\\": $#}\"; }; f"}));
        QCOMPARE(meanOf(summary, 0, "words"), 4.0);
        QVERIFY(!QFileInfo::exists(m_folder.filePath("marker")));
    }
#endif
};

NERVE_TEST(BatchCommandsTest)
#include "batch_commands_test.moc"
