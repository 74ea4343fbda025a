// Breakpoints, the transport, and the panels that follow the playhead.
#include "core/base/text.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/arena/arena_view.h"
#include "widgets/inspector/text_field.h"
#include "widgets/plots/plots_panel.h"
#include "widgets/window/project_files.h"

#include <QComboBox>
#include <QLabel>
#include <QTest>
#include <QTreeWidget>

namespace nerve::test {

class DebuggerTest : public QObject {
    Q_OBJECT
private slots:
    void withTheEmergencyStopOffTheRunGoesToItsEnd() {
        EditorDriver editor;
        editor.clickTab("run", "Breakpoints");
        editor.clickRow("breakpointList", "emergency");
        editor.press(Qt::Key_F8);
        QVERIFY(editor.settle());
        QVERIFY2(editor.banner().startsWith("Ended at tick"), qPrintable(editor.banner()));
        QVERIFY(!editor.find("stepButton").isEnabled());
    }

    void playingAgainGoesOnAndRestartingRepeatsTheRun() {
        EditorDriver editor;
        editor.press(Qt::Key_F8);
        QVERIFY(editor.settle());
        const debug::Frame first = editor.playhead().frame();
        editor.press(Qt::Key_F8);
        QVERIFY(editor.settle());
        QVERIFY(editor.playhead().tick() > first.tick);
        editor.click("restartButton");
        editor.click("continueButton");
        QVERIFY(editor.settle());
        QVERIFY(editor.playhead().frame() == first);
    }

    void anExpressionBreakpointStopsWhenItBecomesTrueAndABadOneIsExplained() {
        EditorDriver editor;
        editor.press(Qt::Key_F9);
        for (const char* expression : {"helth < 1", "health < max_health"}) {
            editor.type(expression);
            editor.press(Qt::Key_Return);
        }
        editor.clickRow("breakpointList", "emergency");
        editor.press(Qt::Key_F8);
        QVERIFY(editor.settle());
        QVERIFY(editor.find<QTreeWidget>("breakpointList").topLevelItem(1)->text(1).contains("helth"));
        const auto isHurt = [&] {
            const debug::EntityView& agent = editor.playhead().frame().entities[editor.workspace().agent()];
            return agent.health < agent.maxHealth;
        };
        QVERIFY(isHurt());
        editor.click("stepBackButton");
        QVERIFY(editor.settle());
        QVERIFY(!isHurt());

        QTest::mouseClick(editor.find<QTreeWidget>("breakpointList").viewport(), Qt::LeftButton, {}, QPoint(90, 35));
        editor.click("removeBreakpoint");
        QCOMPARE(editor.playhead().breakpoints().size(), 2U);
    }

    void clickingAnAgentInTheArenaSelectsItEverywhere() {
        EditorDriver editor;
        editor.choose("scenario", "standoff");
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        auto& arena = editor.find<ui::ArenaView>("arena");
        const Tile at = findNamed(findNamed(editor.project().scenarios, "standoff")->agents, "zombie")->at;
        QTest::mouseClick(&arena, Qt::LeftButton, {}, arena.camera().toScreen(QPointF(at.x, at.y)).toPoint());
        QCOMPARE(editor.workspace().selection().graph(), "hunt");
        QCOMPARE(editor.find("assessment").windowTitle(), "Assessed by zombie");
        editor.clickTab("inspector", "Blackboard");
        QCOMPARE(editor.find<QTreeWidget>("blackboardList").findItems("Facts of zombie", Qt::MatchExactly).size(), 1);
    }

    void theThreatTableShowsThePublishedFiguresAndAColumnsFormula() {
        EditorDriver editor;
        editor.choose("scenario", "standoff");
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        auto& table = editor.find<QTreeWidget>("assessmentTable");
        QCOMPARE(table.topLevelItemCount(), 6 + 1);
        const QTreeWidgetItem* zombie = table.findItems("zombie", Qt::MatchExactly).value(0);
        QVERIFY(zombie);
        // The archer needs 100 / (0.8 * 25 * 0.5) = 10 turns, and has three allies: 10 / (1 + 3).
        QCOMPARE(table.headerItem()->text(4), "ottk");
        QCOMPARE(zombie->text(4), "2.50");
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          QPoint(table.columnViewportPosition(6) + 9, table.visualItemRect(zombie).center().y()));
        QCOMPARE(editor.find<QLabel>("formula").text(), "danger = exposure * hdkpt");
        QCOMPARE(editor.workspace().selection().subject(), "zombie");
    }

    void theTableShowsAnyAssessmentThatTheAgentKeeps() {
        EditorDriver editor;
        editor.choose("scenario", "standoff");
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QCOMPARE(editor.find<QComboBox>("assessmentChoice").currentText(), "threat");
        editor.choose("assessmentChoice", "arsenal");
        auto& table = editor.find<QTreeWidget>("assessmentTable");
        QCOMPARE(table.topLevelItem(0)->text(0), "crossbow");
        // 0.8 * 25 * 0.5.
        QCOMPARE(table.headerItem()->text(5), "per_turn");
        QCOMPARE(table.topLevelItem(0)->text(5).toDouble(), 10.0);
        QVERIFY(editor.find<QLabel>("summaries").text().startsWith("longest"));

        QVERIFY(editor.window().files().open(":/examples/swarm.nerve.json"));
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QCOMPARE(editor.find<QComboBox>("assessmentChoice").currentText(), "morale");
        // This one has no rows, so its summaries are the list.
        editor.choose("assessmentChoice", "prowess");
        editor.clickRow("assessmentTable", "rating");
        QVERIFY(editor.find<QLabel>("formula").text().startsWith("rating = "));
    }

    void typingANameFindsAScenarioAmongMany() {
        EditorDriver editor;
        Project project = editor.project();
        for (int i = 0; i < 40; ++i) {
            project.scenarios.push_back(project.scenarios.front());
            project.scenarios.back().name = i == 33 ? "winter" : "copy" + std::to_string(i);
        }
        editor.workspace().document().reset(project, "many.nerve.json");
        auto& picker = editor.find<QComboBox>("scenario");
        QTest::mouseClick(&picker, Qt::LeftButton);
        QVERIFY(picker.view()->isVisible() && picker.view()->height() < 700);
        QTest::keyClicks(picker.view(), "wi");
        QTest::keyClick(picker.view(), Qt::Key_Return);
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().info().scenario, "winter");
    }

    void aHostilesPriorityIsPlottedOnlyWhileItIsKnown() {
        EditorDriver editor;
        editor.press(Qt::Key_F8);
        QVERIFY(editor.settle());
        // On the road nobody is in sight at first.
        const auto& lines = editor.find<ui::PlotsPanel>("plots").view().data().charts.at(1).lines;
        QVERIFY(!lines.empty());
        for (const ui::ChartLine& line : lines)
            QVERIFY(line.ticks.front() > 0);
    }

    void clickingAnEventGoesToItsTick() {
        EditorDriver editor;
        editor.press(Qt::Key_F8);
        QVERIFY(editor.settle());
        const int stop = editor.playhead().tick();
        editor.press(Qt::Key_F10);
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().tick(), stop + 2);
        editor.clickTab("run", "Events");
        editor.clickRow("eventList", "entered an emergency", 1);
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().tick(), stop);
    }

    void playingABrokenProjectLeadsToTheMistake() {
        EditorDriver editor;
        editor.clickNode("warn");
        editor.fill("arguments.radius", "2 * loudness");
        editor.clickTab("graph", "travel");
        editor.click("playButton");
        QVERIFY(!editor.playhead().hasBegun());
        editor.clickRow("problemList", "loudness", 1);
        QCOMPARE(editor.workspace().selection().graph(), "main");
        QTRY_VERIFY(editor.find("field:arguments.radius").hasFocus());
        QCOMPARE(editor.find<ui::TextField>("field:arguments.radius").textCursor().position(), 4);
    }

    void theDesignArrangementGivesTheCanvasTheArenasRoom() {
        EditorDriver editor;
        const int width = editor.canvas().width();
        editor.click("designButton");
        QVERIFY(!editor.find("arena").isVisible());
        QVERIFY(editor.canvas().width() > width);
        editor.click("debugButton");
        QVERIFY(editor.find("arena").isVisible());
        QVERIFY(editor.window().minimumSizeHint().width() <= 1366 && editor.window().minimumSizeHint().height() <= 700);
    }
};

NERVE_TEST(DebuggerTest)

} // namespace nerve::test

#include "debugger_test.moc"
