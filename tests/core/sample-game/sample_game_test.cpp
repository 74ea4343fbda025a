// The sample game, run as a player or a script runs it.
#include "core/base/file.h"
#include "tests/core/fixtures.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

#ifdef Q_OS_UNIX
#include <csignal>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>
#endif

namespace nerve::test {
namespace {

const QString game = NERVE_BIN_DIR "/nerve-sample-game";

std::string projectPath() {
    return sourcePath("app/sample-game/dungeon.nerve.json");
}

Finished play(const std::vector<std::string>& arguments, const std::string& keys = {}) {
    return runProgram("nerve-sample-game", arguments, keys);
}

QJsonObject objectFrom(const std::string& text) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
}

// The turns of the lines that match.
QList<int> turnsOf(const std::string& log, const QString& pattern) {
    QList<int> turns;
    const QRegularExpression line("^(\\d+) " + pattern + '$', QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : line.globalMatch(QString::fromStdString(log)))
        turns += match.captured(1).toInt();
    return turns;
}

#ifdef Q_OS_UNIX
struct Descriptor {
    int number;
    ~Descriptor() { close(number); }
};

// The game on a terminal of its own.
class Console {
public:
    Console() {
        grantpt(m_master.number);
        unlockpt(m_master.number);
        const char* name = ptsname(m_master.number);
        m_terminal.number = open(name, O_RDWR | O_NOCTTY);
        process.setStandardInputFile(name);
        process.setStandardOutputFile(name);
    }

    void type(std::string_view keys) const { QVERIFY(write(m_master.number, keys.data(), keys.size()) > 0); }
    const QByteArray& shown() {
        char buffer[4096];
        for (ssize_t size = 0; (size = read(m_master.number, buffer, sizeof buffer)) > 0;)
            m_shown.append(buffer, size);
        return m_shown;
    }
    bool echoesLines() const {
        termios modes{};
        return tcgetattr(m_terminal.number, &modes) == 0 && (modes.c_lflag & ECHO) && (modes.c_lflag & ICANON);
    }

    QProcess process;

private:
    Descriptor m_master{posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK)};
    Descriptor m_terminal{-1};
    QByteArray m_shown;
};
#endif

} // namespace

class SampleGameTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() {
#ifndef Q_OS_UNIX
        QSKIP("The sample game needs POSIX.");
#endif
    }

    void itsProjectIsCanonicalWarnsOfNothingAndPassesItsTests() {
        const QJsonObject checked = objectFrom(runProgram("nerve", {"check", projectPath(), "--json"}).out);
        QVERIFY(checked["errors"] == QJsonArray() && checked["warnings"] == QJsonArray());
        const QJsonObject tested = objectFrom(runProgram("nerve", {"test", projectPath(), "--json"}).out);
        QVERIFY(tested["passed"].toInt() > 0 && tested["failed"] == 0);
        const std::string copy = path("copy.nerve.json");
        QVERIFY(writeFile(copy, contentsOf(projectPath())).empty());
        QCOMPARE(runProgram("nerve", {"fmt", copy}).status, 0);
        QCOMPARE(contentsOf(copy), contentsOf(projectPath()));
    }

    void companionsFightRatsAndThenWarnAndFleeFromTheOgre() {
        const std::string log = play({"--auto", "--turns", "41"}).out;
        const int flight = turnsOf(log, "(Ada|Bram) flees from .*").value(0, -1);
        QVERIFY2(flight >= 5 && flight <= 40, log.c_str());
        QCOMPARE(turnsOf(log, "(Ada|Bram) flees from ogre 1").value(0), flight);
        QCOMPARE(turnsOf(log, "(Ada|Bram) shouts a warning").value(0), flight);
        QVERIFY(turnsOf(log, "(Ada|Bram) hits rat \\d for \\d").value(0, flight) < flight);
        QCOMPARE(turnsOf(log, ".+").size(), std::ranges::count(log, '\n'));
    }

    void withAThresholdOf100TheyFightOn() {
        const std::string log = play({"--auto", "--turns", "100", "--set", "threshold=100"}).out;
        QVERIFY(turnsOf(log, ".* (flees|shouts) .*").isEmpty());
        VERIFY_CONTAINS(log, " Ada hits ogre 1 for 5\n");
        VERIFY_CONTAINS(log, " Bram hits ogre 1 for 7\n");
    }

    void goblinsWeighShootingAgainstBackingAway() {
        const QString retreat = "goblin \\d+ backs away from .*";
        QVERIFY(!turnsOf(play({"--auto", "--endless", "--turns", "500"}).out, retreat).isEmpty());
        const std::string bold = play({"--auto", "--endless", "--turns", "500", "--set", "shyness=0"}).out;
        QVERIFY(turnsOf(bold, retreat).isEmpty() && !turnsOf(bold, "goblin \\d+ hits .*").isEmpty());
    }

    void aSeedDecidesTheWholeGame() {
        const auto log = [](const char* seed) { return play({"--auto", "--turns", "300", "--seed", seed}).out; };
        QCOMPARE(log("7"), log("7"));
        QVERIFY(log("7") != log("8"));
        QCOMPARE(play({"--auto", "--turns", "300"}).out, log("1"));
    }

    void theMetricsCountWhatTheLinesTell() {
        std::set<bool> outcomes;
        for (int seed = 1; seed <= 20; ++seed) {
            const std::string log = play({"--auto", "--turns", "2000", "--seed", std::to_string(seed)}).out;
            const QJsonObject metrics =
                objectFrom(play({"--json", "--turns", "2000", "--seed", std::to_string(seed)}).out);
            const bool won = metrics["won"].toBool();
            outcomes.insert(won);
            QCOMPARE(turnsOf(log, won ? "the dungeon is cleared" : "the party is beaten"),
                     QList<int>{metrics["turns"].toInt(-1) - 1});
            QCOMPARE(metrics["deaths"].toInt(-1), turnsOf(log, "(Hero|Ada|Bram) dies").size());
            QCOMPARE(metrics["kills"].toInt(-1), turnsOf(log, "\\w+ \\d+ dies").size());
            QCOMPARE(metrics["warnings"].toInt(-1), turnsOf(log, ".* shouts a warning").size());
            const int flights = metrics["flights"].toInt();
            QVERIFY(flights >= 1 && flights <= turnsOf(log, ".* flees from .*").size());
        }
        QCOMPARE(outcomes.size(), 2U);
    }

    void anEndlessGameBringsNewMonstersWhoThink() {
        const std::string log = play({"--auto", "--endless", "--turns", "1000"}).out;
        VERIFY_CONTAINS(log, " wave 3 begins\n");
        VERIFY_CONTAINS(log, " ogre 3 attacks ");
        VERIFY_CONTAINS(log, " flees from ogre 3\n");
        QCOMPARE(objectFrom(play({"--json", "--endless", "--turns", "1000"}).out)["turns"].toInt(-1), 1000);
    }

    void anotherExportChangesTheGameWithoutABuild() {
        QString text = QString::fromStdString(contentsOf(projectPath()));
        text.replace(QRegularExpression(R"(("name": "threshold",\s+"value": )0.75)"), "\\1 100");
        // The game does not use this name, so it can do without it.
        text.replace("shyness", "caution");
        QVERIFY(writeFile(path("brave.nerve.json"), text.toStdString()).empty());
        runProgram("nerve", {"export", path("brave.nerve.json"), "--format", "runtime", "-o", path("brave.json")});
        const Finished brave = play({"--auto", "--turns", "100", "--brains", path("brave.json")});
        QCOMPARE(brave.status, 0);
        QCOMPARE(brave.out, play({"--auto", "--turns", "100", "--set", "threshold=100"}).out);
    }

    void mistakesAreNamed() {
        struct Mistake {
            std::vector<std::string> arguments;
            int status;
            const char* named;
        };
        for (const Mistake& each : std::vector<Mistake>{{{"--fast"}, 2, "--fast"},
                                                        {{"--seed"}, 2, "--seed"},
                                                        {{"--turns", "-1"}, 2, "--turns"},
                                                        {{"--link", "65536"}, 2, "--link"},
                                                        {{"--wait"}, 2, "--link"},
                                                        {{"--keep", "5"}, 2, "--capture"},
                                                        {{"--set", "threshold"}, 2, "NAME=VALUE"},
                                                        {{"--set", "threshold=nan"}, 2, "number"},
                                                        {{"--set", "treshold=1"}, 1, "'treshold'"},
                                                        {{"--auto", "--set", "threshold=true"}, 1, "threshold"},
                                                        {{"--brains", path("none.json")}, 1, "none.json"},
                                                        {{"--json", "--capture", path("no/a")}, 1, "no/a"}}) {
            const Finished finished = play(each.arguments);
            VERIFY_CONTAINS(finished.err, each.named);
            QCOMPARE(finished.status, each.status);
        }
    }

    void aStepTakesATurnButAWallOrAnUnknownKeyDoesNot() {
        // He starts in the third row of floor, so the third step up meets the wall.
        const std::string screen = play({}, "kk\033[Ax\033[15~\033[B.q.").out;
        VERIFY_CONTAINS(screen, "turn 4,");
        QVERIFY(screen.find("turn 5,") == std::string::npos);
        VERIFY_CONTAINS(play({}, std::string(20, 'l')).out, "Hero hits rat");
    }

    void aCaptureChangesNothingAndCanBeKeptShort() {
        const std::vector<std::string> run = {"--auto", "--endless", "--turns", "1000"};
        const auto with = [&](std::vector<std::string> more) {
            more.insert(more.end(), run.begin(), run.end());
            return play(more).out;
        };
        QCOMPARE(with({"--capture", path("all.nerve-capture")}), with({}));
        QCOMPARE(with({"--capture", path("last.nerve-capture"), "--keep", "10"}), with({}));
        QVERIFY(contentsOf(path("last.nerve-capture")).size() < contentsOf(path("all.nerve-capture")).size() / 2);
    }

    void aKeyWritesTheCaptureWhileTheGameGoesOn() {
        QProcess process;
        process.start(game, {"--capture", m_folder.filePath("key.nerve-capture")});
        process.write("llc");
        QTRY_VERIFY(QFileInfo(m_folder.filePath("key.nerve-capture")).size() > 0);
        QCOMPARE(process.state(), QProcess::Running);
        process.write("q");
        QVERIFY(process.waitForFinished());
    }

    void withoutAnEditorItPlaysOnUnlessItIsToWait() {
#ifdef Q_OS_UNIX
        // A port that is ours, and on which nobody listens.
        const Descriptor held{socket(AF_INET, SOCK_STREAM, 0)};
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof address;
        QCOMPARE(bind(held.number, reinterpret_cast<sockaddr*>(&address), size), 0);
        QCOMPARE(getsockname(held.number, reinterpret_cast<sockaddr*>(&address), &size), 0);
        const std::string port = std::to_string(ntohs(address.sin_port));
        QCOMPARE(play({"--link", port, "--auto", "--turns", "50"}).out, play({"--auto", "--turns", "50"}).out);

        QProcess process;
        process.start(game, {"--json", "--link", port.c_str(), "--wait"});
        QVERIFY(!process.waitForFinished(1500));
        process.terminate();
        QVERIFY(process.waitForFinished());
        QCOMPARE(objectFrom(process.readAll().toStdString())["turns"].toInt(-1), 0);
#endif
    }

    void everyWayOutRestoresTheTerminal() {
#ifdef Q_OS_UNIX
        constexpr int byKey = 0;
        constexpr int byError = -1;
        for (const int way : {byKey, byError, SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
            Console console;
            QVERIFY(console.echoesLines());
            console.process.setWorkingDirectory(m_folder.path());
            console.process.start(game, way == byError ? QStringList{"--set", "sight=true"} : QStringList{});
            QTRY_VERIFY(console.shown().contains("q: quit"));
            QVERIFY(!console.echoesLines());
            if (way > 0)
                kill(static_cast<pid_t>(console.process.processId()), way);
            else
                console.type(way == byKey ? "q" : "l");
            QVERIFY(console.process.waitForFinished());
            QVERIFY(console.echoesLines());
            QTRY_VERIFY(console.shown().endsWith("\033[?25h\033[?1049l"));
        }
#endif
    }

private:
    std::string path(const char* name) const {
        return m_folder.filePath(name).toStdString();
    }

    QTemporaryDir m_folder;
};

NERVE_TEST(SampleGameTest)

} // namespace nerve::test

#include "sample_game_test.moc"
