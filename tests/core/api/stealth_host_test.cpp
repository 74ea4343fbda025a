// The guards of the stealth example, unchanged, in tests/hosts/stealth_host.c.
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/exchange/runtime_export.h"
#include "core/project/project_file.h"
#include "tests/core/allocations.h"
#include "tests/core/fixtures.h"

#include <QRegularExpression>
#include <QTemporaryDir>

using namespace nerve;
using namespace nerve::test;

namespace {

constexpr int thiefComes = 140;
constexpr int thiefGoes = 260;

Project stealth() {
    return loadProject(sourcePath("resources/examples/stealth.nerve.json")).value.value();
}

// A new variable, a new first branch, a longer lapse before the search, and no pause at a stop.
Project patched() {
    Project project = stealth();
    project.variables.push_back({.name = "stunned", .type = "bool", .initial = false});
    findNamed(project.parameters, "lose_time")->value = 40;
    Graph& guard = *findNamed(project.graphs, "guard");
    guard.nodes.push_back(
        {.id = "stagger", .type = "wait", .settings = Json().set("duration", "2").set("guard", "stunned")});
    guard.find("guard")->children.insert(guard.find("guard")->children.begin(), "stagger");
    std::erase(guard.find("leg")->children, "pause");
    std::erase_if(guard.nodes, [](const Node& node) { return node.id == "pause"; });
    return project;
}

class Story {
public:
    explicit Story(const std::vector<Project>& projects) {
        const QTemporaryDir folder;
        std::vector<std::string> files;
        for (const Project& project : projects) {
            files.push_back(folder.filePath(QString::number(files.size())).toStdString());
            writeFile(files.back(), exportRuntime(project).value.value());
        }
        const Finished run = runProgram("../tests/stealth-host", files);
        if (run.status != 0)
            throw std::runtime_error(run.err);
        lines = QString::fromStdString(run.out).split('\n');
    }

    // The lines that start so, after their frame.
    QStringList where(const QString& pattern) const { return lines.filter(QRegularExpression("^\\d+ " + pattern)); }
    int first(const QString& pattern) const { return frameOf(where(pattern).value(0, "-1")); }
    static int frameOf(const QString& line) { return line.section(' ', 0, 0).toInt(); }

    QStringList lines;
};

} // namespace

class StealthHostTest : public QObject {
    Q_OBJECT

private slots:
    void theGuardsInvestigateFightSearchAndCalmDown() {
        const Story story({stealth()});
        QVERIFY(story.first("(ben|dee) arrives at 20,12,4") > 0);
        QVERIFY(story.first("(ada|cal|eve) holds investigator") < 0);

        QVERIFY(story.first("shooters") > thiefComes);
        QVERIFY(story.first("shooters 2") > 0);
        QCOMPARE(story.where("shooters [^12]"), QStringList());
        QVERIFY2(story.first("(ben|dee) shoots at .*,0$") > 0, "those upstairs are called, and take the stairs");
        QVERIFY(story.first("... holds flank_spot") > 0);
        QVERIFY(story.first("... holds cover_spot") > 0);

        // The multiples of 4 within 6 m of (24, 8).
        QStringList checked;
        for (const QString& line : story.where("... checks"))
            checked << line.section(' ', -1);
        checked.sort();
        QCOMPARE(checked.join(' '), "20,12,0 20,4,0 20,8,0 24,12,0 24,4,0 24,8,0 28,12,0 28,4,0 28,8,0");

        const int lastCheck = Story::frameOf(story.where("... checks").last());
        for (const char* back :
             {"ada arrives at 0,8,0", "ben arrives at 24,4,4", "cal arrives at 8,16,0", "dee arrives at 12,12,4"})
            QVERIFY2(Story::frameOf(story.where(back).value(story.where(back).size() - 1)) > lastCheck, back);
    }

    void noTickOfAFightOrASearchAllocates() {
        Project project = stealth();
        for (Action& action : project.vocabulary.actions)
            action.standIn = StandIn{.duration = "2"};
        Game game(project);
        for (const Action& action : project.vocabulary.actions)
            nerve_bind_action(game.world.get(), nerve_find_action(game.program.get(), action.name.c_str()), nullptr,
                              nullptr);
        const NerveAgent squad = game.spawn(0, "squad", "guards", 0, 0);
        const NerveAgent thief = game.spawn(1, "thief", "thieves", 8, 0);
        std::vector<NerveAgent> guards;
        for (int i = 0; i < 5; ++i)
            guards.push_back(game.spawn(10 + i, "guard", "guards", 0, i));
        const NerveFact position = nerve_find_fact(game.program.get(), "position");

        const std::size_t before = allocationCount();
        std::size_t mostClaims = 0;
        for (int time = 0; time < 100; ++time) {
            nerve_set(game.world.get(), thief, position, nerve_vector(time < 40 ? 8 : 99, 0, 0));
            nerve_tick_team(game.world.get(), squad, time);
            nerve_begin(game.world.get(), time);
            for (const NerveAgent guard : guards)
                nerve_tick(game.world.get(), guard, nullptr);
            nerve_end(game.world.get());
            std::size_t claims = 0;
            nerve_claims(game.world.get(), nullptr, 0, &claims);
            mostClaims = std::max(mostClaims, claims);
        }
        QCOMPARE(allocationCount(), before);
        QVERIFY(mostClaims >= 4 && game.read(guards[0], "exists(checked_at)") == "true");
    }

    void theSandboxPlaysAGameWhoseUpIsYAlike() {
        Project upright = stealth();
        upright.up = "y";
        const QTemporaryDir folder;
        const std::string file = folder.filePath("upright.nerve.json").toStdString();
        writeFile(file, writeProject(upright));
        QCOMPARE(runProgram("nerve", {"test", file, "--scenario", "sweep"}).status, 0);
        const Finished against = runProgram(
            "nerve", {"check", file, "--strict", "--against", sourcePath("resources/examples/stealth.nerve.json")});
        QCOMPARE(against.status, 1);
        VERIFY_CONTAINS(against.out, "saved vectors are not converted");
    }

    void aVaultIsFinishedBeforeTheGuardTurnsToANoise() {
        const Story story({stealth()});
        const int takeOff = Story::frameOf(story.where("ada vaults").value(1));
        QCOMPARE(story.first("ada is aborted in the air"), takeOff + 3);
        QCOMPARE(story.first("ada winds down"), takeOff + 6);
    }

    void aSaveInMidVaultChangesNothingUnderTheSameExport() {
        Story restored({stealth(), stealth()});
        QCOMPARE(restored.first("ada resumes vault"), restored.first("ada vaults") + 3);
        restored.lines.removeIf([](const QString& line) { return line.contains(" resumes "); });
        QCOMPARE(restored.lines, Story({stealth()}).lines);
    }

    void aSaveInMidVaultRestoresUnderAPatchedBrain() {
        const Story story({stealth(), patched()});
        const int takeOff = story.first("ada vaults");
        QCOMPARE(story.first("ada resumes vault"), takeOff + 3);
        QCOMPARE(story.first("ada lands at 8,8,0"), takeOff + 6);
        QCOMPARE(story.first("ada arrives at 12,8,0"), Story({stealth()}).first("ada arrives at 12,8,0"));
        QCOMPARE(story.first("restore defaults variable stunned"), takeOff + 3);
        QVERIFY(story.first("restore (drops|restarts) .*pause") > 0);
        QVERIFY(story.first("... checks") >= thiefGoes + 40 - 3);
        QCOMPARE(story.where("... checks").size(), 9);
    }
};

NERVE_TEST(StealthHostTest)
#include "stealth_host_test.moc"
