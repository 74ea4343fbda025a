// Keeping the moment at the playhead as a scenario test.
#include "core/base/text.h"
#include "core/lab/test_runner.h"
#include "tests/support/registry.h"
#include "tests/widgets/lab_driver.h"
#include "widgets/window/project_files.h"

#include <QMessageBox>
#include <QProcess>
#include <QTest>

namespace nerve::test {
namespace {

// Whether it passes, and the tick at which it does not.
std::pair<bool, int> outcomeOf(const Project& project, const ScenarioTest& test) {
    std::pair outcome(false, -1);
    lab::runTests(project, {.scenario = project.scenarios.front().name, .test = test.name},
                  [&](const lab::Verdict& verdict) {
                      outcome = {verdict.passed, verdict.breach ? verdict.breach->tick : -1};
                  });
    return outcome;
}

void keep(EditorDriver& editor) {
    QVERIFY(editor.settle());
    editor.press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
}

QString refusalIn(EditorDriver& editor) {
    const qsizetype before = editor.dialogs().size();
    editor.answerWithButton(QMessageBox::Ok);
    keep(editor);
    return QTest::qWaitFor([&] { return editor.dialogs().size() > before; }) ? editor.dialogs().back() : QString();
}

void openRunWith(LabDriver& editor, const QString& changes) {
    editor.study("Batch");
    editor.enter("changes", changes);
    editor.enter("studyRuns", "1");
    editor.enter("studyFirstSeed", "31");
    QVERIFY(editor.runStudy());
    editor.clickCell("batchMetrics", "ticks", 1);
}

} // namespace

class KeepMomentTest : public QObject {
    Q_OBJECT
private slots:
    void theTestHasTheSeedTheOverridesAndWhatTheAgentDoes() {
        LabDriver editor;
        openRunWith(editor, "limit = 2");
        editor.playhead().seek(3);
        keep(editor);
        QTRY_COMPARE(editor.project().scenarios.front().tests.size(), 3);
        const ScenarioTest test = editor.project().scenarios.front().tests.back();
        QCOMPARE(test.name, "bob at tick 3 of seed 31");
        QCOMPARE(test.firstSeed, 31);
        QCOMPARE(writeJsonLine(test.parameters), writeJsonLine(Json().set("limit", 2)));
        QCOMPARE(test.expect.front().always, "bob.doing.work and bob.running.toil");
        QCOMPARE(editor.workspace().selection().place().partId, test.name);
        QVERIFY(editor.find("runTest").isVisible());

        Project project = editor.project();
        QCOMPARE(outcomeOf(project, test), std::pair(true, -1));
        project.scenarios.front().tests.back().parameters = Json();
        QCOMPARE(outcomeOf(project, test), std::pair(false, 3));
        editor.workspace().document().undoStack().undo();
        QCOMPARE(editor.project().scenarios.front().tests.size(), 2);
    }

    void aCopyThatOnlyTheOverridesBringCanBeKept() {
        LabDriver editor;
        openRunWith(editor, "ann.count = 2");
        QVERIFY(editor.settle());
        editor.workspace().selection().selectAgent("ann_2");
        keep(editor);
        QTRY_COMPARE(editor.project().scenarios.front().tests.size(), 3);
        const ScenarioTest& test = editor.project().scenarios.front().tests.back();
        QVERIFY(test.expect.front().always.starts_with("ann_2."));
        QVERIFY(outcomeOf(editor.project(), test).first);
    }

    void theFirstEmergencyOfAmbushIsKeptWithItsTarget() {
        EditorDriver editor;
        editor.press(Qt::Key_F8);
        keep(editor);
        QTRY_COMPARE(editor.project().scenarios.front().tests.size(), 2);
        const ScenarioTest& test = editor.project().scenarios.front().tests.back();
        QCOMPARE(QString::fromStdString(test.expect.front().always),
                 "pike1.doing.throw and pike1.doing.warn and pike1.target == zombie and pike1.running.throw");
        QVERIFY(outcomeOf(editor.project(), test).first);
    }

    void aGamesMomentIsRefusedAndAStudysRunTakesTheGamesPlace() {
        LabDriver editor;
        const QString capture = editor.path("game.nerve-capture");
        QProcess game;
        game.start(NERVE_BIN_DIR "/nerve-sample-game", {"--auto", "--turns", "3", "--capture", capture});
        QVERIFY(game.waitForFinished());
        QVERIFY(editor.window().files().open(NERVE_SOURCE_DIR "/app/sample-game/dungeon.nerve.json"));
        QVERIFY(editor.window().files().open(capture));
        QVERIFY(refusalIn(editor).contains("a game's run"));
        openRunWith(editor, "");
        QVERIFY(editor.settle());
        QVERIFY(!editor.playhead().info().isGame && editor.playhead().setup().seed == 31);
    }

    void aMomentThatNoTestCanHoldIsRefusedWithTheReason() {
        LabDriver editor;

        openRunWith(editor, "off main/toil");
        QVERIFY(refusalIn(editor).contains("a node switched off"));
        openRunWith(editor, "");
        editor.playhead().alter({0, "ann", "limit", "1"});
        QVERIFY(refusalIn(editor).contains("what-if"));
        editor.setLimit(9);
        editor.study("Batch");
        editor.clickCell("batchMetrics", "score", 1);
        QVERIFY(refusalIn(editor).contains("as it was when the study ran"));
        QCOMPARE(editor.project().scenarios.front().tests.size(), 2);
    }
};

NERVE_TEST(KeepMomentTest)

} // namespace nerve::test

#include "keep_moment_test.moc"
