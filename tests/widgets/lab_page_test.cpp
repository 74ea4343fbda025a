// The Lab arrangement, and the way from a study's figure to its run in the debugger.
#include "tests/support/registry.h"
#include "tests/widgets/lab_driver.h"
#include "widgets/window/project_files.h"

#include <QAction>
#include <QDockWidget>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QTest>
#include <QTreeWidget>

namespace nerve::test {

class LabPageTest : public QObject {
    Q_OBJECT
private slots:
    void theLabHasTheWindowToItselfUntilAPanelIsNeeded() {
        LabDriver editor;
        editor.click("designButton");
        editor.click("labButton");
        QVERIFY(editor.isIn("lab") && !editor.find("outline").isVisible() && !editor.canvas().isVisible());
        QVERIFY(editor.label("studyHint").contains("Run the batch"));
        editor.press(Qt::Key_P, Qt::ControlModifier);
        QVERIFY(editor.isIn("design") && editor.find("inspector").isVisible());

        editor.press(Qt::Key_3, Qt::ControlModifier);
        editor.press(Qt::Key_F10);
        QVERIFY(editor.isIn("debug") && editor.find("arena").isVisible() && !editor.find("labPage").isVisible());
    }

    void theLabLeavesThePanelsTheirRoom() {
        LabDriver editor;
        const int width = editor.window().minimumSizeHint().width();
        editor.study("Sweep");
        QVERIFY(editor.runStudy());
        editor.click("debugButton");
        QTest::qWait(0);
        QCOMPARE(editor.window().minimumSizeHint().width(), width);
    }

    void theUsersLayoutOutlastsTheLabAndLeavesTheOverridesInSight() {
        LabDriver editor;
        editor.find<QDockWidget>("paletteDock").toggleViewAction()->trigger();
        editor.study("Batch");
        editor.enter("changes", "limit = 6");
        QVERIFY(editor.runStudy());
        editor.clickCell("batchMetrics", "score", 1);
        editor.click("designButton");
        editor.click("debugButton");
        QVERIFY(!editor.find("paletteDock").isVisible() && editor.find("outlineDock").isVisible());
        QVERIFY(editor.find("overridesBar").isVisible());
        QVERIFY(editor.find("overridesBar").y() > editor.find("transport").geometry().bottom());
    }

    void anOutlierOpensItsOwnRunWithItsSeedAndOverrides() {
        LabDriver editor;
        editor.workspace().selection().selectAgent("ann");
        editor.study("Batch");
        editor.enter("changes", "limit = 6");
        editor.enter("studyFirstSeed", "100");
        editor.enter("studyRuns", "20");
        editor.press(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(editor.awaitStudy());
        const QString highest = editor.cell("batchMetrics", "lucky", 5);
        editor.clickCell("batchMetrics", "lucky", 5);

        QVERIFY(editor.isIn("debug"));
        QVERIFY(std::abs(editor.parameter("luck") - highest.section(' ', 0, 0).toDouble()) < 0.001);
        QCOMPARE(editor.parameter("limit"), 6);
        const int seed = editor.find<QSpinBox>("seed").value();
        QVERIFY(seed >= 100 && highest.endsWith(QString("(seed %1)").arg(seed)));
        QCOMPARE(editor.label("overrides"), "This run has overrides: limit = 6");

        editor.click("dropOverrides");
        QCOMPARE(editor.parameter("limit"), 4);
        QCOMPARE(editor.playhead().setup().seed, seed);
        QCOMPARE(editor.label("overrides"), "");
    }

    void choosingAScenarioDropsTheOverrides() {
        LabDriver editor;
        editor.study("Batch");
        editor.enter("changes", "ann.count = 2");
        QVERIFY(editor.runStudy());
        editor.clickCell("batchMetrics", "score", 0);
        editor.press(Qt::Key_Right);
        for (const char* scenario : {"shed", "yard"}) {
            editor.study("Batch");
            editor.find("batchMetrics").setFocus();
            editor.press(Qt::Key_Return);
            QVERIFY(editor.settle());
            QCOMPARE(editor.playhead().info().entities.size(), 3);
            editor.choose("scenario", scenario);
            QVERIFY(editor.settle());
            QCOMPARE(editor.playhead().info().entities.size(), QString(scenario) == "yard" ? 2 : 1);
            QCOMPARE(editor.label("overrides"), "");
        }
    }

    void afterAnEditTheResultsSaySoAndStillOpenTheirOwnRun() {
        LabDriver editor;
        editor.study("Batch");
        QVERIFY(editor.runStudy());
        QCOMPARE(editor.label("studyNotice"), "");
        editor.setLimit(9);
        QVERIFY(editor.label("studyNotice").startsWith("The project has changed"));
        editor.clickCell("batchMetrics", "score", 1);
        QCOMPARE(editor.parameter("limit"), 4);
        QVERIFY(editor.label("overrides").contains("as it was when the study ran"));

        editor.press(Qt::Key_F5, Qt::ShiftModifier);
        editor.press(Qt::Key_F10);
        QCOMPARE(editor.parameter("limit"), 9);
        QCOMPARE(editor.label("overrides"), "");
        editor.workspace().document().undoStack().undo();
        editor.study("Batch");
        QCOMPARE(editor.label("studyNotice"), "");
    }

    void aLongBatchFillsInAndCanBeCancelled() {
        LabDriver editor;
        editor.study("Sweep");
        editor.enter("sweepFirstValues", "1:100:1");
        editor.enter("studyRuns", "1000000");
        editor.click("runStudy");
        QTRY_VERIFY_WITH_TIMEOUT(editor.label("studyStatus").endsWith("left"), 60'000);
        QVERIFY(editor.find<QTreeWidget>("sweepPoints").topLevelItem(0)->text(1) != "–");
        QVERIFY(editor.find("studyProgress").isVisible() && !editor.find("saveReport").isEnabled());
        QCOMPARE(editor.find<QPushButton>("runStudy").text(), "Cancel");
        QVERIFY(editor.runStudy());
        QVERIFY(editor.label("studyStatus").startsWith("Cancelled after"));

        // Another project ends a study, and leaves nothing of it.
        editor.click("runStudy");
        QVERIFY(editor.window().files().open(ui::firstExample));
        QVERIFY(editor.awaitStudy());
        QVERIFY(!editor.label("studyHint").isEmpty());
    }

    void badInputIsExplainedInPlace() {
        LabDriver editor;
        editor.study("Sweep");
        editor.enter("sweepFirstValues", "5:1");
        QVERIFY(editor.runStudy());
        QVERIFY(editor.label("sweepFirstValues:problem").contains("must not end before it begins"));
        editor.enter("sweepFirstValues", "1, 2");
        QCOMPARE(editor.label("sweepFirstValues:problem"), "");
        editor.enter("changes", "<b>limit");
        QVERIFY(editor.runStudy());
        QVERIFY(editor.label("changes:problem").startsWith("'<b>limit' is none of"));
        editor.enter("changes", "limt = 3");
        QVERIFY(editor.runStudy());
        QVERIFY(editor.label("studyRefusal").contains("did you mean 'limit'"));
        QVERIFY(!editor.label("studyHint").isEmpty());
    }
};

NERVE_TEST(LabPageTest)

} // namespace nerve::test

#include "lab_page_test.moc"
