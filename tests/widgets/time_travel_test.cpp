// Moving through time, breakpoints of every kind, watches, coverage, and working the plots.
#include "core/base/text.h"
#include "tests/support/registry.h"
#include "tests/widgets/stopped_editor.h"
#include "widgets/debugger/value_menu.h"
#include "widgets/plots/plots_panel.h"
#include "widgets/plots/time_window.h"
#include "widgets/plots/timeline_panel.h"
#include "widgets/window/project_files.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QSettings>
#include <QTest>
#include <QTreeWidget>

namespace nerve::test {
namespace {

const ui::ChartView& plotsOf(EditorDriver& editor) {
    return editor.find<ui::PlotsPanel>("plots").view();
}

void dropOnPlots(EditorDriver& editor, const QString& type, const QByteArray& text) {
    QMimeData data;
    data.setData(type, text);
    QDragEnterEvent enter({200, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({200, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&editor.find("plot"), &enter);
    QApplication::sendEvent(&editor.find("plot"), &drop);
    QVERIFY(drop.isAccepted() && editor.settle());
}

} // namespace

// On the road with seed 1, pike1 is the first in an emergency: at tick 14, with a danger of 0.82. He fought at tick 13.
class TimeTravelTest : public QObject {
    Q_OBJECT
private slots:
    void steppingByNodeGoesIntoOverAndOutAndAcrossTicksBothWays() {
        StoppedEditor editor;
        const auto after = [&](Qt::KeyboardModifiers modifiers) {
            editor.go(Qt::Key_F11, modifiers);
            return editor.banner().section("step ", 1).section(": ", 1).section(" · ", 0, 0).trimmed();
        };
        QCOMPARE(after({}), "into Companion");
        QVERIFY(editor.face("companion").isCursor && !editor.face("in_danger").result);
        QCOMPARE(after({}), "into Emergency");
        QCOMPARE(after({}), "In danger? succeeds");
        QVERIFY(editor.face("in_danger").result == debug::NodeResult::success && !editor.face("warn").result);
        QCOMPARE(after({}), "into Warn, then act");
        QCOMPARE(after(Qt::ControlModifier), "Warn, then act runs on");
        QCOMPARE(after(Qt::AltModifier), "Respond runs on");
        after(Qt::AltModifier);
        QCOMPARE(editor.workspace().selection().graph(), "respond");
        QCOMPARE(after(Qt::ShiftModifier), "Respond runs on");
        QCOMPARE(editor.workspace().selection().graph(), "main");
        QCOMPARE(after(Qt::AltModifier | Qt::ShiftModifier), "into Warn, then act");
        after(Qt::AltModifier | Qt::ShiftModifier);
        QCOMPARE(after(Qt::AltModifier | Qt::ShiftModifier), "into Companion");
        QCOMPARE(after(Qt::AltModifier), "Hold my place fails");
        QCOMPARE(editor.playhead().tick(), 13);
        QCOMPARE(after({}), "into Companion");
        QCOMPARE(editor.playhead().tick(), 14);
    }

    void jumpsGoToHitsDecisionsAndBookmarks() {
        StoppedEditor editor;
        const auto after = [&](Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
            editor.go(key, modifiers);
            return editor.playhead().tick();
        };
        QCOMPARE(after(Qt::Key_F7, Qt::ShiftModifier), 13);
        editor.press(Qt::Key_F6, Qt::ControlModifier);
        QCOMPARE(after(Qt::Key_F7), 14);
        // A throw takes one tick, and that one has not run yet.
        QCOMPARE(after(Qt::Key_F7), 15);
        QVERIFY(after(Qt::Key_F8) > 15);
        while (editor.playhead().tick() > 14)
            after(Qt::Key_F8, Qt::ShiftModifier);
        QVERIFY(editor.playhead().tick() == 14 && editor.workspace().selection().agent() == "pike1");
        QCOMPARE(after(Qt::Key_F8, Qt::ShiftModifier), 0);
        QCOMPARE(after(Qt::Key_F6), 13);
    }

    void theTimelineTellsWhatEachDidAndAClickGoesThere() {
        StoppedEditor editor;
        editor.clickTab("run", "Timeline");
        auto& lanes = editor.find<ui::TimelineView>("lanes");
        const int pike = editor.workspace().agent();
        QVERIFY(lanes.describe(lanes.pointAt(pike, 14)).startsWith("pike1, ticks 14 to 14: Emergency"));
        QVERIFY(lanes.describe(lanes.pointAt(pike, 14)).contains("In an emergency"));
        const debug::Lane& dog =
            editor.playhead().history().lane(indexOfNamed(editor.playhead().info().entities, "dog"));
        QVERIFY(dog.marks.front().kind == sim::EventKind::hit && dog.marks.back().kind == sim::EventKind::death);
        QTest::mouseClick(lanes.viewport(), Qt::LeftButton, {}, lanes.pointAt(0, 5));
        QVERIFY(editor.settle());
        QVERIFY(editor.playhead().tick() == 5 && editor.workspace().selection().agent() == "archer");
    }

    void aBreakpointOnANodeFindsItsPastAndStopsAtThatNode() {
        StoppedEditor editor;
        editor.clickNode("pick_weapon");
        editor.go(Qt::Key_F9);
        QVERIFY(editor.face("pick_weapon").breakpoint == true && editor.playhead().tick() == 14);
        editor.go(Qt::Key_F8, Qt::ShiftModifier);
        QVERIFY2(editor.banner().contains("tick 13: Pick weapon was entered"), qPrintable(editor.banner()));
        QVERIFY(editor.face("pick_weapon").isCursor);
        editor.go(Qt::Key_F9);
        QVERIFY(!editor.face("pick_weapon").breakpoint);
    }

    void theFormMakesOneThatLogsForOneAgentAndRefusesAMistake() {
        StoppedEditor editor;
        editor.clickTab("run", "Breakpoints");
        editor.inDialog(
            [&] { editor.click("otherBreakpoint"); },
            [&](QDialog& dialog) {
                dialog.findChild<QComboBox*>("breakpoint:trigger")->setCurrentText("An event happens");
                QLineEdit* event = dialog.findChild<QComboBox*>("breakpoint:subject")->lineEdit();
                dialog.findChild<QComboBox*>("breakpoint:agents")->setEditText("raiders");
                dialog.findChild<QCheckBox*>("breakpoint:logs")->click();
                event->setText("deth");
                QTest::keyClick(&dialog, Qt::Key_Return);
                QTRY_VERIFY(dialog.findChild<QLabel*>("breakpoint:fault")->text().contains("did you mean 'death'?"));
                event->setText("death");
                QTest::keyClick(&dialog, Qt::Key_Return);
                QTRY_VERIFY(!dialog.isVisible());
            });
        const QTreeWidgetItem* row = editor.find<QTreeWidget>("breakpointList").topLevelItem(1);
        QCOMPARE(row->text(0), "death happens, for raiders, only logged");
        QVERIFY2(row->text(1).startsWith("dog at "), qPrintable(row->text(1)));
        editor.go(Qt::Key_F8, Qt::ShiftModifier);
        QCOMPARE(editor.playhead().tick(), 0);
    }

    void breakpointsWatchesAndBookmarksOutlastARestartAndLeaveTheFileAlone() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("mine.nerve.json");
        QVERIFY(QFile::copy(ambushFile, file));
        const debug::Notes notes{{{.trigger = debug::Trigger::emergencyBegins, .enabled = false},
                                  {"main/warn", debug::Trigger::succeeds, "pike2"}},
                                 {"health"},
                                 {{"road", 3, "look"}}};
        const auto started = [&](const QString& path, const auto& use) {
            ui::MainWindow window;
            window.start(path, folder.filePath("recovery"));
            use(window.workspace().playhead());
            QVERIFY(!window.isWindowModified());
        };
        started(file, [&](ui::Playhead& playhead) { playhead.setNotes(notes); });
        started(ambushFile, [&](const ui::Playhead& playhead) { QCOMPARE(playhead.breakpoints().size(), 1U); });
        started(file, [&](const ui::Playhead& playhead) { QVERIFY(playhead.notes() == notes); });
        QCOMPARE(bytesOf(file), bytesOf(ambushFile));
    }

    void aWatchThatIsAddedLaterKnowsWhenItChanged() {
        StoppedEditor editor;
        editor.clickTab("run", "Watches");
        editor.find("watchEntry").setFocus();
        for (const char* expression : {"floor(time / 6)", "helth + 1"}) {
            editor.type(expression);
            editor.go(Qt::Key_Return);
        }
        auto& list = editor.find<QTreeWidget>("watchList");
        QVERIFY(list.topLevelItem(0)->text(1) == "2" && list.topLevelItem(0)->text(2) == "at tick 12, from 1");
        QVERIFY(list.topLevelItem(1)->text(0).contains("did you mean 'health'?"));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, QPoint(list.columnViewportPosition(2) + 9, 9));
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().tick(), 12);
    }

    // Four companions for ticks 0 to 14, and only one emergency.
    void coverageShowsOnTheCardsWithWhatNeverRan() {
        StoppedEditor editor;
        editor.trigger("showCoverage");
        QVERIFY2(editor.face("in_danger").coverage.startsWith("60× · 59 failed"),
                 qPrintable(editor.face("in_danger").coverage));
        editor.clickTab("graph", "respond");
        QCOMPARE(editor.face("flee").coverage, "never ran");
        editor.trigger("showCoverage");
        QVERIFY(editor.face("flee").coverage.isEmpty());
    }

    void aColumnAScoreAnExpressionAndThePropsStatusAreDroppedOnThePlots() {
        StoppedEditor editor;
        editor.playhead().setSeries(std::vector<std::string>{"health"});
        QVERIFY(editor.settle());
        for (const char* key : {"threat.ottk", "scores:weapon/pick", "props.status"})
            dropOnPlots(editor, ui::seriesMime, key);
        dropOnPlots(editor, "text/plain", "time * 2");
        const std::vector<ui::Chart>& charts = plotsOf(editor).data().charts;
        QCOMPARE(charts.size(), 5U);
        QCOMPARE(charts[1].lines.at(0).name, "dog");
        // 0.8 * 12.5 against 12.5, at the one tick at which he fought.
        QCOMPARE(std::ranges::find(charts[2].lines, QString("Strike: pike"), &ui::ChartLine::name)->values.back(), 0.8);
        QVERIFY(charts[3].kind == ui::Chart::Lines::statuses && !charts[3].statuses.at(1).spans.empty());
        QCOMPARE(charts[4].lines.at(0).values.back(), 28.0);
        editor.playhead().setPlottedAgents({"archer"});
        QVERIFY(editor.settle());
        QCOMPARE(plotsOf(editor).data().charts[1].lines.back().name.section(':', 0, 0), "archer");
        dropOnPlots(editor, "text/plain", "position");
        QVERIFY2(editor.banner().contains("a vector cannot be plotted"), qPrintable(editor.banner()));
    }

    void aCellsMenuPlotsItsColumn() {
        StoppedEditor editor;
        auto& table = editor.find<QTreeWidget>("assessmentTable");
        emit table.customContextMenuRequested(QPoint(table.columnViewportPosition(4) + 9, 6));
        auto& menu = editor.find<QMenu>("valueMenu");
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.actions().front()).center());
        QVERIFY(editor.settle());
        QCOMPARE(plotsOf(editor).data().charts.back().title, "ottk");
    }

    void legendsGiveTheValueUnderTheCursorAndToggleTheirLines() {
        StoppedEditor editor;
        auto& panel = editor.find<ui::PlotsPanel>("plots");
        const auto dangerOfPike = [&] {
            return panel.valueText(panel.view().data().charts[0], panel.view().data().charts[0].lines[1]);
        };
        QCOMPARE(dangerOfPike(), "0.82");
        QTest::mouseMove(&editor.find("plot"), panel.view().pointAt(3));
        QTRY_COMPARE(dangerOfPike().toDouble(), 0.0);
        const QImage before = panel.view().image({800, 300});
        QTest::mouseClick(&editor.find("plot"), Qt::LeftButton, {}, panel.view().legendEntryOf(0, 1).center());
        QCOMPARE(panel.view().hidden(), ui::ChartView::Hidden{"threat\ndanger\npike1"});
        QVERIFY(panel.view().image({800, 300}) != before);
    }

    void theZoomIsSharedAndAnExportHoldsWhatShows() {
        StoppedEditor editor;
        QWidget& plot = editor.find("plot");
        const QPointF at = plotsOf(editor).pointAt(12);
        QWheelEvent wheel(at, plot.mapToGlobal(at), {}, {0, 480}, {}, Qt::ControlModifier, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&plot, &wheel);
        const ui::TimeWindow& window = ui::TimeWindow::of(editor.workspace());
        QVERIFY(window.first() > 6 && window.first() < 12 && window.last() > 14 && window.last() < 17);
        QTRY_VERIFY(plotsOf(editor).pointAt(5).x() < plotsOf(editor).timeAxis().first);
        for (const char* name : {"a.csv", "a.pdf"}) {
            editor.answerWithPath(editor.path(name));
            editor.click("savePlotButton");
        }
        const QByteArray csv = bytesOf(editor.path("a.csv"));
        QVERIFY(csv.startsWith("tick,agent,subject,series,value\n") && csv.contains("\n14,pike1,,threat.danger,0.82"));
        QVERIFY(csv.contains("\n14,pike1,zombie,threat.priority,1.6") && !csv.contains("\n5,"));
        QVERIFY(bytesOf(editor.path("a.pdf")).startsWith("%PDF"));
        editor.clickTab("run", "Timeline");
        QVERIFY(editor.find<ui::TimelineView>("lanes").pointAt(0, 5).x() < 122);
    }

    void inACrowdAnAgentsSeriesAreReadOnceItIsSelected() {
        StoppedEditor editor;
        Project project = editor.project();
        for (int i = 0; i < 10; ++i)
            project.scenarios[0].agents.push_back({"extra" + std::to_string(i), "pikeman", "party", {20 + i, 12}});
        editor.workspace().document().reset(project, "crowd.nerve.json");
        editor.playhead().seek(9);
        QVERIFY(editor.settle());
        const int extra = indexOfNamed(editor.playhead().info().entities, "extra7");
        QVERIFY(!editor.playhead().history().summary(extra, "threat.danger"));
        editor.choose("agent", "extra7");
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().tick(), 9);
        QCOMPARE(plotsOf(editor).data().charts.at(0).lines.at(0).ticks.size(), 10);
    }
};

NERVE_TEST(TimeTravelTest)

} // namespace nerve::test

#include "time_travel_test.moc"
