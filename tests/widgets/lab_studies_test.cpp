// Each study of the lab, from its form to its figures. lab_driver.h has the arithmetic.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/lab_driver.h"
#include "widgets/lab/study_chart.h"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QTabBar>
#include <QTest>
#include <QTreeWidget>

namespace nerve::test {
namespace {

void pickFromPopup(int entry) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu);
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().at(entry)).center());
}

double limitOf(const Project& project) {
    return findNamed(project.parameters, "limit")->value.asNumber();
}

} // namespace

class LabStudiesTest : public QObject {
    Q_OBJECT
private slots:
    void aBatchGivesEachMetricAndSavesItsReport() {
        LabDriver editor;
        editor.study("Batch");
        editor.enter("ownMetrics", "toiled = count: ann.doing.work");
        QVERIFY(editor.runStudy());
        QCOMPARE(editor.label("studyTitle"), "<b>farm</b>, yard: 200 seeds from 1");
        QCOMPARE(editor.cell("batchMetrics", "score", 1).toDouble(), 10);
        QCOMPARE(editor.cell("batchMetrics", "toiled", 1).toDouble(), 8);
        const QStringList interval = editor.cell("batchMetrics", "lucky", 2).split(" to ");
        // An even draw has a deviation of 0.289, so 200 of them give about 0.04 to either side.
        QVERIFY(std::abs(interval.value(1).toDouble() - interval.value(0).toDouble() - 0.08) < 0.01);
        editor.clickCell("batchMetrics", "lucky", 0);
        QCOMPARE(editor.find<QTreeWidget>("batchExtremes").topLevelItem(0)->text(1),
                 editor.cell("batchMetrics", "lucky", 5));

        for (int entry = 0; const char* start : {"<!", "metric,", "{"}) {
            const QString path = editor.path(QString("report%1.out").arg(entry));
            editor.answerWithPath(path);
            editor.click("saveReport");
            pickFromPopup(entry++);
            QVERIFY2(bytesOf(path).startsWith(start) && bytesOf(path).contains("toiled"), bytesOf(path).left(80));
        }
    }

    void aSweepDrawsCurvesOrAHeatMapWhosePointsOpenTheirRuns() {
        LabDriver editor;
        editor.study("Sweep");
        editor.choose("sweepFirst", "limit");
        editor.enter("sweepFirstValues", "1:3:1");
        editor.choose("sweepSecond", "bob.count");
        editor.enter("sweepSecondValues", "1, 4");
        editor.enter("studyRuns", "3");
        QVERIFY(editor.runStudy());
        editor.choose("studyMetric", "score");
        std::vector<double> means;
        for (const auto& point : editor.find<ui::StudyChart>("sweepCurves").figures().points)
            means.push_back(point.estimate.mean);
        QCOMPARE(means, (std::vector<double>{4, 7, 6, 9, 8, 11}));
        editor.clickPoint("sweepCurves", 3);
        QCOMPARE(editor.label("overrides"), "This run has overrides: limit = 2, bob.count = 4");

        editor.study("Sweep");
        editor.choose("sweepView", "Heat map");
        QTest::qWait(0);
        editor.clickPoint("sweepHeatMap", 4);
        QCOMPARE(editor.parameter("limit"), 3);
        QCOMPARE(editor.playhead().info().entities.size(), 2);
    }

    void theRankingPutsWhatMattersFirst() {
        LabDriver editor;
        editor.study("Ranking");
        QVERIFY(editor.runStudy());
        editor.choose("studyMetric", "score");
        QCOMPARE(editor.find<QTreeWidget>("ranking").topLevelItem(0)->text(0), "limit");
        const QStringList ends = editor.cell("ranking", "limit", 1).split(" to ");
        const double high = ends.value(1).toDouble();
        QVERIFY(editor.cell("ranking", "limit", 4).endsWith("▲"));
        QCOMPARE(editor.cell("ranking", "limit", 4).chopped(2).toDouble(), 2 * (high - ends.value(0).toDouble()));
        QVERIFY(!editor.cell("ranking", "idle", 4).contains("▲"));
        editor.clickCell("ranking", "limit", 3);
        QCOMPARE(editor.parameter("limit"), high);
    }

    void theProjectIsComparedWithItsSavedFileSeedBySeed() {
        LabDriver editor;
        editor.workspace().selection().selectAgent("ann");
        editor.study("A against B");
        editor.choose("versionA", "Its saved file");
        QVERIFY(editor.runStudy());
        QVERIFY(editor.label("changesB:problem").startsWith("A and B are the same"));
        editor.setLimit(7);
        QVERIFY(editor.runStudy());
        QCOMPARE(editor.cell("differences", "score", 3).chopped(2).toDouble(), 6);
        editor.clickCell("differences", "lucky", 0);
        QVERIFY(!editor.cell("differingSeeds", "They differ on no seed.", 0).isEmpty());

        editor.clickCell("differences", "gain", 0);
        const double apart = editor.cell("differingSeeds", "Open A", 1).toDouble();
        editor.clickCell("differingSeeds", "Open A", 2);
        QCOMPARE(editor.parameter("limit"), 4);
        QVERIFY(std::abs(3 * editor.parameter("luck") - apart) < 0.01);
        QVERIFY(editor.label("overrides").startsWith("This run is of the saved file."));
        editor.study("A against B");
        editor.clickCell("differingSeeds", "Open A", 3);
        QCOMPARE(editor.parameter("limit"), 7);
        QCOMPARE(editor.label("overrides"), "");
    }

    void aSideMayBeAnotherFileOrHaveANodeOff() {
        LabDriver editor;
        editor.study("A against B");
        editor.answerWithPath(editor.write("broken.nerve.json", "{"));
        editor.choose("versionB", "Another file…");
        QVERIFY(editor.runStudy());
        QVERIFY(editor.label("versionB:problem").contains("broken.nerve.json"));
        editor.answerWithPath(editor.write("copy.nerve.json", bytesOf(editor.path("farm.nerve.json"))));
        editor.choose("versionB", "Another file…");
        editor.enter("changesB", "off main/toil");
        editor.enter("ownMetrics", "toiled = count: ann.doing.work");
        QVERIFY(editor.runStudy());
        QCOMPARE(editor.label("comparedSides"), "A: the project\nB: copy.nerve.json with off main/toil");
        QCOMPARE(editor.cell("differences", "toiled", 3).chopped(2).toDouble(), -8);
    }

    void tunedValuesAreOneEditOfTheFileThatDeclaresThem() {
        LabDriver editor;
        editor.study("Tuning");
        QVERIFY(editor.runStudy());
        QCOMPARE(editor.label("goals:problem"), "Add a goal.");
        editor.enter("goals", "score = 16 ~ 0.2");
        editor.enter("knobs", "limit");
        editor.click("knobs:add");
        pickFromPopup(0);
        editor.enter("studyRuns", "3");
        editor.enter("mostAttempts", "200");
        QVERIFY(editor.runStudy());
        QVERIFY2(editor.label("tuningVerdict").startsWith("The goal is met with limit"),
                 qPrintable(editor.label("tuningVerdict")));
        QCOMPARE(editor.cell("attempts", "1", 2), "as it is");
        QVERIFY(editor.cell("attempts", "On fresh seeds", 2).contains("idle = "));

        const Project before = editor.project();
        editor.click("applyValues");
        QVERIFY(std::abs(limitOf(editor.project()) - 7) <= 0.1001);
        QCOMPARE(editor.workspace().document().undoStack().count(), 1);
        QVERIFY(editor.label("studyNotice").contains("the own value of 'bob' is removed"));
        QVERIFY(!editor.find("applyValues").isEnabled());
        editor.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(limitOf(*loadProject(editor.path("library.nerve.json").toStdString())), limitOf(editor.project()));
        editor.find("runStudy").setFocus();
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(writeProject(editor.project()), writeProject(before));
    }

    // Five agents make the score twice `limit` plus 5.
    void aTuningKeepsItsOverridesInEveryRunButDoesNotApplyThem() {
        LabDriver editor;
        editor.study("Tuning");
        editor.enter("goals", "score = 15 ~ 0.2");
        editor.enter("knobs", "limit");
        editor.enter("changes", "bob.count = 4");
        editor.enter("studyRuns", "3");
        QVERIFY(editor.runStudy());
        editor.click("applyValues");
        QVERIFY(std::abs(limitOf(editor.project()) - 5) <= 0.1001);
        QCOMPARE(editor.project().scenarios[0].agents[0].count, 1);
        QVERIFY(editor.label("studyNotice").contains("The overrides are not written"));
        editor.clickCell("attempts", "On fresh seeds", 0);
        QVERIFY(editor.settle());
        QVERIFY(findNamed(editor.playhead().setup().overrides, "bob.count"));
    }

    void theLabMenuLeadsToEachStudy() {
        LabDriver editor;
        const QList<QAction*> entries = editor.find<QMenu>("labMenu").actions();
        entries.front()->trigger();
        QVERIFY(editor.isIn("lab"));
        const auto& tabs = editor.find<QTabBar>("labTabs");
        for (int i = 0; i < tabs.count(); ++i) {
            entries.at(i)->trigger();
            QCOMPARE(tabs.tabText(tabs.currentIndex()), entries.at(i)->text());
        }
    }

    // The test that passes gets a variant that must fail, and so has two results.
    void theOutlineRunsTheTestsAndCountsTheirResultsUntilTheNextEdit() {
        LabDriver editor;
        ui::Command command{"add a variant", {ui::Change::Kind::reloaded}};
        command.insert(
            [](Project & project) -> auto& { return project.scenarios[0].tests[0].variants; }, 0,
            Variant{.name = "idle", .should = "fail", .off = {"toil"}});
        editor.workspace().document().apply(std::move(command));
        const auto shows = [&](const char* text) {
            return editor.find<QTreeWidget>("outline").findItems(text, Qt::MatchExactly).size() == 1;
        };
        editor.clickRow("outline", "Tests not run");
        QTRY_VERIFY(shows("Tests 2 of 3 pass"));
        QCOMPARE(editor.find<QTreeWidget>("outline").currentItem()->text(0), "Tests 2 of 3 pass");
        QCOMPARE(editor.label("studyTitle"), "Tests: 1 failed, 2 passed");
        QCOMPARE(editor.find<QTreeWidget>("scenarioTests").topLevelItemCount(), 3);
        editor.setLimit(5);
        QVERIFY(shows("Tests not run"));
    }

    void aMistakeInAGraphThatNoBrainUsesStopsNeitherARunNorABatch() {
        LabDriver editor;
        ui::Command command{"add a graph", {ui::Change::Kind::reloaded}};
        command.insert(
            [](Project & project) -> auto& { return project.graphs; }, editor.project().graphs.size(),
            Graph{.name = "draft", .root = "top", .nodes = {{.id = "top", .type = "reasoner"}}});
        editor.workspace().document().apply(std::move(command));
        QVERIFY(editor.workspace().document().problems().hasErrors());
        editor.press(Qt::Key_F10);
        QCOMPARE(editor.parameter("limit"), 4);
        editor.study("Batch");
        editor.enter("studyRuns", "2");
        QVERIFY(editor.runStudy());
        QCOMPARE(editor.cell("batchMetrics", "score", 1).toDouble(), 10);
    }

    void aGoalOutOfReachIsCalledSo() {
        LabDriver editor;
        editor.study("Tuning");
        editor.enter("goals", "score > 30");
        editor.enter("knobs", "limit");
        editor.enter("studyRuns", "3");
        QVERIFY(editor.runStudy());
        QVERIFY(editor.label("tuningVerdict").startsWith("The goal is out of reach"));
        editor.clickPoint("attemptChart", 1);
        QCOMPARE(editor.parameter("limit"), 5);
    }

    void aFindingOfTheLatestBatchOpensAtItsTickAndNode() {
        LabDriver editor;
        editor.study("Batch");
        editor.enter("changes", "limit = 6");
        QVERIFY(editor.runStudy());
        editor.study("Findings");
        QCOMPARE(editor.cell("findings", "Never runs", 2), "seed 1, tick 6");
        editor.clickCell("findings", "Never runs", 3);
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().tick(), 6);
        QCOMPARE(editor.workspace().selection().node(), "spare");
        QVERIFY(editor.isIn("debug"));
    }

    void aFailedTestOpensWhereItWentWrong() {
        LabDriver editor;
        QCOMPARE(editor.workspace().selection().agent(), "bob");
        editor.study("Tests");
        QCOMPARE(editor.cell("scenarioTests", "never works", 0), "Not run");
        QVERIFY(editor.runStudy());
        QCOMPARE(editor.label("studyTitle"), "Tests: 1 failed, 1 passed");
        QCOMPARE(editor.cell("scenarioTests", "gets to work", 0), "Passed");
        QCOMPARE(editor.find<QTreeWidget>("scenarioTests").topLevelItem(0)->text(2), "never works");
        editor.clickCell("scenarioTests", "never works", 2);
        QCOMPARE(editor.parameter("limit"), 6);
        QCOMPARE(editor.playhead().tick(), 6);
        QCOMPARE(editor.playhead().setup().seed, 7);
        QCOMPARE(editor.workspace().selection().agent(), "ann");

        editor.study("Tests");
        editor.clickCell("scenarioTests", "never works", 5);
        QVERIFY(editor.find("runTest").isVisible());
    }
};

NERVE_TEST(LabStudiesTest)

} // namespace nerve::test

#include "lab_studies_test.moc"
