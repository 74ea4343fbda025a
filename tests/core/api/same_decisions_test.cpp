#include "core/base/file.h"
#include "core/base/text.h"
#include "core/debug/recording.h"
#include "core/exchange/runtime_export.h"
#include "tests/core/fixtures.h"
#include "tests/hosts/transcript.h"

#include <QTemporaryDir>

using namespace nerve;
using namespace nerve::test;

namespace {

Finished replay(const std::string& exported, const std::string& feed) {
    return runProgram("../tests/replay-host", {exported}, feed);
}

// Empty if there is none. The whole texts would run to megabytes.
std::string firstDifference(const std::string& actual, const std::string& expected) {
    if (actual == expected)
        return {};
    const auto at = static_cast<std::size_t>(std::ranges::mismatch(actual, expected).in1 - actual.begin());
    const std::size_t from = at - std::min<std::size_t>(at, 200);
    return actual.substr(from, 300) + "\nin place of\n" + expected.substr(from, 300);
}

} // namespace

class SameDecisionsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        QCOMPARE(runProgram("nerve", {"export", sourcePath("resources/examples/ambush.nerve.json"), "--format",
                                      "runtime", "-o", exported()})
                     .status,
                 0);
    }

    void aCProgramFedTheSimulatorsFactsDecidesAlikeOnEveryTickOfEveryExample() {
        // The examples must go on trying each way in and out.
        std::set<std::string> unfed{"\ndestroy ", "\npass ",  "\nsound ",  "\ndirect ",
                                    "\nlead ",    "\nplace ", "\nanswer ", "\nreason 3 "};
        std::set<std::string> undecided{" attack 0 ", " warn 0", " flee 0", " move_to 2", "\neffect ", "\nhash "};
        const std::string file = m_folder.filePath("example.runtime.json").toStdString();
        for (const Project& project : examples()) {
            QVERIFY(writeFile(file, *exportRuntime(project)).empty());
            QVERIFY(!project.scenarios.empty());
            for (std::uint64_t seed = 1; const Scenario& scenario : project.scenarios) {
                const Transcript transcript = transcriptOf(project, {scenario.name, seed++});
                const Finished replayed = replay(file, transcript.feed);
                const std::string fault = replayed.err + firstDifference(replayed.out, transcript.decisions);
                QVERIFY2(fault.empty(), (project.name + ", " + scenario.name + ": " + fault).c_str());
                std::erase_if(unfed, [&](auto& part) { return transcript.feed.find(part) != std::string::npos; });
                std::erase_if(undecided, [&](auto& part) { return replayed.out.find(part) != std::string::npos; });
            }
        }
        QCOMPARE(join({unfed.begin(), unfed.end()}, ","), ""s);
        QCOMPARE(join({undecided.begin(), undecided.end()}, ","), ""s);
    }

    void withAnotherThresholdItDoesNot() {
        Transcript transcript = transcriptOf(ambush(), {"standoff"});
        VERIFY_CONTAINS(replay(exported(), transcript.feed).out, "1 warn");
        transcript.feed.insert(transcript.feed.find("think"), "set 1 threshold 0 2 50\n");
        const std::string decisions = replay(exported(), transcript.feed).out;
        VERIFY_CONTAINS(decisions, "tick 0\n");
        QVERIFY(decisions.find("1 warn") == std::string::npos);
    }

    void theCExampleOpensTheStandoffAsTheSimulatorDoes() {
        const Finished example = runProgram("nerve-c-example", {exported()});
        QCOMPARE(example.status, 0);
        auto recording = debug::Recording::start(ambush(), {"standoff"}, {{"threat.danger"}});
        int compared = 0;
        for (const debug::Sample& sample : recording->extend().samples) {
            if (sample.subject >= 0)
                continue;
            VERIFY_CONTAINS(example.out, recording->info().entities[sample.agent].name + ": danger " +
                                             QString::number(sample.value, 'f', 4).toStdString());
            ++compared;
        }
        QCOMPARE(compared, 4);
        VERIFY_CONTAINS(example.out, "archer: attack zombie, crossbow\npike1: warn\npike1: throw bandit, molotov\n");
    }

    // A tick is four minutes. Two guards take 20 a tick from the warlord's 240, and his phases begin below 66% and 33%.
    void theCVillageWorksEatsAndMeetsEachPhaseOfTheWarlord() {
        const std::string file = m_folder.filePath("village.runtime.json").toStdString();
        QCOMPARE(runProgram("nerve", {"export", sourcePath("resources/examples/village.nerve.json"), "--format",
                                      "runtime", "-o", file})
                     .status,
                 0);
        const Finished game = runProgram("nerve-c-village", {file});
        QCOMPARE(game.status, 0);
        std::size_t at = 0;
        for (const char* line :
             {"06:12 smith (40): forge", // three steps from his bed
              "07:04 farmer (40): reap", // sixteen
              "guard1 (80): put_on_mail", "farmer (40): trade -2 0 0", "baker (40): trade 2 0 0",
              "12:48 farmer (40): eat", // hunger is 0.85, where its curve reaches the 0.5 of work
              "17:00 warlord (240): attack guard1 axe", "farmer (40): flee warlord", "warlord (140): spawn wolf",
              "warlord (140): throw guard1 fire_pot", "warlord (60): roar", "attack guard1 maul", "smith (40): chat",
              "guard2 (80): sleep", "guard1 lives", "warlord has fallen"}) {
            at = game.out.find(line + "\n"s, at);
            QVERIFY2(at != std::string::npos, line);
        }
    }

private:
    std::string exported() const { return m_folder.filePath("ambush.runtime.json").toStdString(); }

    QTemporaryDir m_folder;
};

NERVE_TEST(SameDecisionsTest)
#include "same_decisions_test.moc"
