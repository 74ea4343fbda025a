#include "core/base/text.h"
#include "core/debug/capture/tape.h"
#include "core/link/blocks.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/debugger/live_link.h"
#include "widgets/why/why_panel.h"
#include "widgets/window/project_files.h"

#include <QAction>
#include <QLabel>
#include <QProcess>

#include <QTcpServer>
#include <QTcpSocket>
#include <QTest>

using namespace nerve;
using namespace nerve::test;
using State = ui::Playhead::State;

namespace {

constexpr int patience = 30000;
constexpr const char* dungeonFile = NERVE_SOURCE_DIR "/app/sample-game/dungeon.nerve.json";

class SampleGame : public QProcess {
public:
    explicit SampleGame(const QStringList& options) {
        start(NERVE_BIN_DIR "/nerve-sample-game", QStringList{"--auto"} + options);
    }
    explicit SampleGame(quint16 port)
        : SampleGame({"--link", QString::number(port), "--wait", "--endless", "--delay", "5"}) {}
    SampleGame(const SampleGame&) = delete;
    SampleGame& operator=(const SampleGame&) = delete;
    ~SampleGame() override {
        kill();
        waitForFinished();
    }

    const QString& said() { return m_said += readAllStandardOutput(); }
    // The turns of the lines that hold the words.
    QList<int> turnsOf(const QString& words) {
        QList<int> turns;
        for (const QString& line : said().split('\n', Qt::SkipEmptyParts))
            if (line.contains(words))
                turns << line.section(' ', 0, 0).toInt();
        return turns;
    }

private:
    QString m_said;
};

// On a copy of the game's project, listening at a port of its own.
class LinkedEditor : public EditorDriver {
public:
    LinkedEditor() {
        window().files().open(write("dungeon.nerve.json", bytesOf(dungeonFile)));
        window().listen(0);
    }

    quint16 port() { return window().link().port(); }
    QString status() { return find<QLabel>("linkStatus").text(); }
    bool isStopped() {
        return playhead().tape() && playhead().state() == State::paused && playhead().isSettled() &&
               window().link().isGameHeld();
    }
    void setThreshold(const QString& value) {
        workspace().selection().select({"parameter", "threshold"});
        fill("value", value);
    }
};

// As the game says it when it runs alone.
int firstFlight() {
    SampleGame alone({"--turns", "60"});
    alone.waitForFinished();
    return alone.turnsOf("Bram flees").value(0, -1);
}

} // namespace

class LiveLinkTest : public QObject {
    Q_OBJECT

private slots:
    void nothingListensUntilTheUserSwitchesItOnAndThenOnlyOnLoopback() {
        EditorDriver editor;
        QVERIFY(!editor.window().link().isListening());
        editor.window().listen(0);
        QCOMPARE(editor.window().findChild<QTcpServer*>()->serverAddress(), QHostAddress(QHostAddress::LocalHost));
        QVERIFY(editor.find<QLabel>("linkStatus").text().contains(QString::number(editor.window().link().port())));
        editor.press(Qt::Key_G, Qt::ControlModifier | Qt::AltModifier);
        QVERIFY(!editor.window().link().isListening());
    }

    void theGameStopsAtAnEmergencyAndFightsOnOnceAHigherThresholdIsSaved() {
        LinkedEditor editor;
        SampleGame game(editor.port());
        QTRY_VERIFY_WITH_TIMEOUT(editor.isStopped(), patience);
        const int tick = editor.playhead().tick();
        QVERIFY2(editor.banner().contains("entered an emergency"), qPrintable(editor.banner()));
        QCOMPARE(editor.playhead().tape()->size(), tick + 1);
        QCOMPARE(editor.status(), "The game's AI is paused");
        const std::string agent = editor.workspace().selection().agent();
        const auto doing = [&] { return editor.playhead().frame().entities[editor.workspace().agent()].doing; };
        QVERIFY2(doing().find("flee") != std::string::npos, doing().c_str());
        QVERIFY(editor.playhead().info().width > 10 && editor.playhead().info().walls[0]);
        QVERIFY(!editor.playhead().strayedAt());

        editor.playhead().alter({tick, agent, "threshold", "50"});
        QTRY_COMPARE(editor.playhead().strayedAt(), std::optional(tick));
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().tape()->size(), tick + 1);

        editor.setThreshold("100");
        QCOMPARE(editor.playhead().tick(), tick);
        editor.press(Qt::Key_S, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(editor.banner().contains("Reloaded in the game"), patience);
        editor.press(Qt::Key_F10);
        QTRY_VERIFY_WITH_TIMEOUT(editor.playhead().tick() == tick + 1 && editor.isStopped(), patience);
        QCOMPARE(editor.playhead().tape()->size(), tick + 2);
        QVERIFY2(doing().find("attack") != std::string::npos, doing().c_str());

        editor.press(Qt::Key_F8);
        QTRY_VERIFY_WITH_TIMEOUT(editor.playhead().tick() > tick + 30, patience);
        const auto* why = editor.window().findChild<ui::WhyPanel*>();
        QVERIFY2(why->hint().startsWith("The run goes on"), qPrintable(why->hint()));
        editor.press(Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(editor.isStopped(), patience);

        const QString name = QString::fromStdString(agent);
        const int reloaded = game.turnsOf("link reloaded").value(0, -1);
        QVERIFY2(reloaded >= tick && game.turnsOf(name + " flees").value(0) <= reloaded, qPrintable(game.said()));
        QVERIFY2(game.turnsOf(name + " flees").size() == 1, qPrintable(game.said()));
        QVERIFY(!editor.playhead().strayedAt());

        editor.playhead().seek(tick);
        QVERIFY(editor.settle());
        QVERIFY2(doing().find("flee") != std::string::npos, doing().c_str());
    }

    void aGameWithAnotherVersionIsMarkedUntilItTakesOurs() {
        LinkedEditor editor;
        editor.setThreshold("0.8");
        const SampleGame game(editor.port());
        QTRY_VERIFY_WITH_TIMEOUT(editor.isStopped(), patience);
        QVERIFY2(editor.status().contains("another version"), qPrintable(editor.status()));
        editor.press(Qt::Key_S, Qt::ControlModifier);
        QTRY_COMPARE_WITH_TIMEOUT(editor.status(), "The game's AI is paused", patience);
    }

    void aGameThatIsKilledLeavesItsRunToBeSavedAndTheNextOneAttaches() {
        LinkedEditor editor;
        editor.playhead().setBreakpoints({{.trigger = debug::Trigger::emergencyBegins, .enabled = false}});
        SampleGame game(editor.port());
        QTRY_VERIFY_WITH_TIMEOUT(editor.playhead().tape() && editor.playhead().tick() > 30, patience);
        game.kill();
        QTRY_VERIFY_WITH_TIMEOUT(editor.playhead().isAtEnd() && editor.playhead().isSettled(), patience);
        QVERIFY(editor.status().startsWith("Listening"));
        const int last = editor.playhead().tick();
        editor.press(Qt::Key_F10, Qt::ShiftModifier);
        QVERIFY(editor.settle());
        const QString saved = editor.path("killed.nerve-capture");
        editor.answerWithPath(saved);
        editor.window().findChild<QAction*>("saveRecording")->trigger();
        QTRY_VERIFY(QFile::exists(saved));

        editor.playhead().setBreakpoints({});
        {
            const SampleGame next(editor.port());
            QTRY_VERIFY_WITH_TIMEOUT(editor.playhead().isLive() && editor.isStopped(), patience);
            QVERIFY2(editor.banner().contains("entered an emergency"), qPrintable(editor.banner()));
        }
        QTRY_VERIFY(!editor.playhead().isLive());
        QVERIFY(editor.window().files().open(saved));
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().tick(), last - 1);
        QCOMPARE(editor.playhead().tape()->size(), last + 1);
    }

    void aGameRunsOnWhenTheEditorIsKilledAtABreakpoint() {
        const QTemporaryDir profile;
        quint16 port = 0;
        if (QTcpServer free; free.listen(QHostAddress::LocalHost))
            port = free.serverPort();
        QProcess editor;
        editor.start(NERVE_BIN_DIR "/nerve-editor",
                     {"--profile", profile.path(), "--port", QString::number(port), dungeonFile});
        SampleGame game(port);
        const int flight = firstFlight();
        QTRY_VERIFY_WITH_TIMEOUT(game.turnsOf("link paused").value(game.turnsOf("link paused").size() - 1) >= flight,
                                 patience);
        editor.kill();
        editor.waitForFinished();
        QTRY_VERIFY_WITH_TIMEOUT(game.turnsOf(" ").back() > flight + 50, patience);
        QCOMPARE(game.turnsOf("link alone").size(), 1);
        QCOMPARE(game.state(), QProcess::Running);
    }

    void aScenarioLetsTheGameRunAndTheListLeadsBackToIt() {
        LinkedEditor editor;
        SampleGame game(editor.port());
        QTRY_VERIFY_WITH_TIMEOUT(editor.isStopped(), patience);
        const int tick = editor.playhead().tick();
        editor.choose("scenario", QString::fromStdString(editor.project().scenarios[0].name));
        QVERIFY(editor.settle() && !editor.playhead().tape());
        QTRY_VERIFY_WITH_TIMEOUT(game.turnsOf(" ").back() > tick + 20, patience);
        editor.choose("scenario", "The game");
        QTRY_VERIFY_WITH_TIMEOUT(editor.playhead().isLive() && editor.playhead().tick() >= tick + 20, patience);
    }

    void withoutItsProjectTheGamesExportOpensAndStrangersDisturbNothing() {
        EditorDriver editor;
        editor.window().listen(0);
        const quint16 port = editor.window().link().port();
        std::string garbled = link::openingOf(link::captureMark);
        link::appendBlock(garbled, "\xFF\xFF\xFF");
        for (const auto& [bytes, cause] : {std::pair(QByteArray(1 << 20, 'x'), "is not of Nerve's link"),
                                           std::pair(QByteArray::fromStdString(garbled), "is damaged")}) {
            QTcpSocket babbler;
            babbler.connectToHost(QHostAddress::LocalHost, port);
            babbler.write(bytes);
            QTRY_VERIFY2(editor.banner().contains(cause), qPrintable(editor.banner()));
            QTRY_COMPARE(babbler.state(), QAbstractSocket::UnconnectedState);
        }
        QTcpSocket silent;
        silent.connectToHost(QHostAddress::LocalHost, port);
        QTRY_VERIFY(silent.bytesAvailable() > 0);
        const SampleGame game(port);
        QTRY_VERIFY_WITH_TIMEOUT(editor.banner().contains("entered an emergency"), patience);
        QCOMPARE(editor.project().name, "dungeon");

        QTcpSocket second;
        second.connectToHost(QHostAddress::LocalHost, port);
        QTRY_COMPARE(second.state(), QAbstractSocket::UnconnectedState);
        QVERIFY(editor.playhead().isLive());
    }

    void anEditPlaysAnOpenCaptureAgainAndTheBannerSaysWhereItParts() {
        LinkedEditor editor;
        const QString capture = editor.path("bug.nerve-capture");
        const int flight = firstFlight();
        SampleGame({"--turns", QString::number(flight + 3), "--capture", capture}).waitForFinished();
        QVERIFY(editor.window().files().open(capture));
        QVERIFY(editor.settle());
        QCOMPARE(editor.workspace().document().path(), editor.path("dungeon.nerve.json"));
        QVERIFY(editor.playhead().isAtEnd());
        editor.press(Qt::Key_F8, Qt::ShiftModifier);
        QVERIFY(editor.settle());
        const int tick = editor.playhead().tick();
        QVERIFY2(editor.banner().contains("entered an emergency"), qPrintable(editor.banner()));
        editor.setThreshold("100");
        QTRY_VERIFY2(editor.banner().contains("this is not what the game did"), qPrintable(editor.banner()));
        QCOMPARE(editor.playhead().tick(), tick);
        QCOMPARE(editor.playhead().strayedAt(), std::optional(flight));
    }
};

NERVE_TEST(LiveLinkTest)
#include "live_link_test.moc"
