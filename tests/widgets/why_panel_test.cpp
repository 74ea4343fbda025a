// Asking why, changing something, and comparing the two runs.
#include "core/base/text.h"
#include "tests/support/registry.h"
#include "tests/widgets/stopped_editor.h"
#include "widgets/arena/arena_view.h"
#include "widgets/plots/plots_panel.h"
#include "widgets/why/flip_card.h"
#include "widgets/window/project_files.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QTest>
#include <QTreeWidget>

#define TRY_CONTAINS(text, part) QTRY_VERIFY2((text).contains(part), qPrintable(text))

namespace nerve::test {

// On the road with seed 1, pike1 is the first in an emergency: at tick 14, with a danger of 0.82.
class WhyPanelTest : public QObject {
    Q_OBJECT
private slots:
    void stopReadWhyGoBackFiveTicksMoveTheThresholdAndCompare() {
        StoppedEditor editor;
        TRY_CONTAINS(editor.text("decision"), "pike1: Emergency");
        TRY_CONTAINS(editor.reasons(), "In danger? | danger 0.82 > threshold 0.75 is true");
        TRY_CONTAINS(editor.reasons(), "Danger 0.82 | acid +0.48, zombie +0.22, pitbull +0.13");

        for (int left = 5; left > 0; --left)
            editor.go(Qt::Key_F10, Qt::ShiftModifier);
        TRY_CONTAINS(editor.text("decisionPast"), "tick 9");

        editor.press(Qt::Key_F4, Qt::ShiftModifier);
        QCOMPARE(editor.find<QComboBox>("changeName").currentText(), "threshold");
        // It reaches from 0 to twice the value.
        auto& slider = editor.find<QSlider>("changeSlider");
        editor.drag(slider, slider.rect().center(), QPoint(slider.width() - 1, slider.height() / 2));
        QVERIFY(editor.settle());
        QCOMPARE(editor.parameterOf("pike1", "threshold"), 1.5);
        QCOMPARE(editor.parameterOf("pike2", "threshold"), 0.75);
        QVERIFY(!editor.window().isWindowModified());

        const ui::Chart& danger = editor.find<ui::PlotsPanel>("plots").view().data().charts.at(0);
        QVERIFY(danger.threshold.values[8] == 0.75 && danger.threshold.values[9] == 1.5 &&
                danger.threshold.otherValues[9] == 0.75);
        QVERIFY(danger.lines.at(1).name == "pike1" && danger.lines[1].values != danger.lines[1].otherValues);
        TRY_CONTAINS(editor.text("comparison"), "first differ at tick 14, for pike1");
        editor.click("goToDifference");
        QVERIFY(editor.settle());
        TRY_CONTAINS(editor.reasons(),
                     "This run | \nIn danger? | danger 0.82 > threshold 1.50 is false\nThe other run: Emergency");
        TRY_CONTAINS(editor.reasons(), "In danger? | danger 0.82 > threshold 0.75 is true");

        // He closes in, where in the other run he stood to throw.
        editor.go(Qt::Key_F10);
        const ui::ArenaScene& scene = editor.find<ui::ArenaView>("arena").scene();
        QCOMPARE(std::ranges::count(scene.twins, QString("pike1"), &ui::Figure::name), 1);
        editor.click("discardChanges");
        QVERIFY(editor.settle());
        QVERIFY(!editor.playhead().baseline() && scene.twins.empty());
        QCOMPARE(editor.playhead().history().nextHitAfter(0), 14);
    }

    void aNumberOpensIntoItsFormulaDownToTheProp() {
        StoppedEditor editor;
        TRY_CONTAINS(editor.reasons(), "Danger");
        for (const char* title : {"Danger", "zombie: 0.22", "hdkpt of", "his_closure of", "apart of", "distance of"})
            editor.openReason(title);
        TRY_CONTAINS(editor.reasons(), "distance = 8 | of the prop zombie, acknowledged: seen now, at tick 14");
        // What is open stays so.
        editor.go(Qt::Key_F10, Qt::ShiftModifier);
        TRY_CONTAINS(editor.reasons(), "of the prop zombie, acknowledged: seen now, at tick 13");
    }

    void aClickOnANodeSaysWhyNotAndTheSuggestionMakesItRun() {
        StoppedEditor editor;
        editor.clickNode("pick_weapon");
        TRY_CONTAINS(editor.reasons(),
                     "Why not? | \nPick weapon | it was aborted: it lies below Fight, and Emergency comes first");
        QTRY_VERIFY(!editor.find<ui::FlipCard>("flipCard").isSearching() && editor.find("tryFlip").isEnabled());
        QVERIFY(editor.find<QComboBox>("flipChoice").currentText().startsWith("threshold ≥ 0.82"));
        editor.click("tryFlip");
        QVERIFY(editor.settle());
        QVERIFY(editor.face("pick_weapon").result == debug::NodeResult::running);
        TRY_CONTAINS(editor.text("comparison"), "This is the first decision that differs");
    }

    // 0.8 * 25 * 0.5 and 0.8 * 5 damage a turn, against 12.5.
    void theLosersOfAReasonerShowWithTheirBreakdownAndTheMargin() {
        StoppedEditor editor;
        editor.choose("scenario", "standoff");
        editor.go(Qt::Key_F10);
        editor.choose("agent", "archer");
        TRY_CONTAINS(editor.reasons(), "Shoot (crossbow) is chosen, 0.48 ahead of Strike (knife)");
        editor.openReason("Pick weapon");
        editor.openReason("Strike (knife)");
        TRY_CONTAINS(editor.reasons(), "Damage: +0.32");
    }

    void aVariableIsEditedInTheBlackboardWhilePausedAndABadValueIsRefused() {
        StoppedEditor editor;
        editor.clickTab("inspector", "Blackboard");
        for (const char* value : {"hold_plaec", "hold_place"}) {
            editor.clickRow("blackboardList", "orders");
            editor.press(Qt::Key_Return);
            editor.type(value);
            editor.press(Qt::Key_Return);
            if (QByteArray(value) == "hold_plaec")
                TRY_CONTAINS(editor.banner(), "did you mean 'hold_place'?");
            else
                QTRY_VERIFY(!editor.playhead().branch().empty());
            QVERIFY(editor.settle());
        }
        QCOMPARE(editor.playhead().branch().alterations.size(), 1U);
        QCOMPARE(editor.playhead().history().decisionAt(editor.workspace().agent(), 14).graph, "hold_place");
    }

    void anAgentIsDraggedToAnotherPlace() {
        StoppedEditor editor;
        auto& arena = editor.find<ui::ArenaView>("arena");
        const auto position = [&] {
            return ui::toQt(editor.playhead().frame().entities[editor.workspace().agent()].position);
        };
        const QPointF goal = position() + QPointF(0, 3);
        const QPoint to = arena.camera().toScreen(goal).toPoint();
        QTest::mousePress(&arena, Qt::LeftButton, Qt::ShiftModifier, arena.camera().toScreen(position()).toPoint());
        QTest::mouseMove(&arena, to);
        QTest::mouseRelease(&arena, Qt::LeftButton, Qt::ShiftModifier, to);
        QVERIFY(editor.settle());
        QCOMPARE(position(), goal);
    }

    void aRunGoesOnFromWhereItStoodWithAnEditedGraph() {
        StoppedEditor editor;
        editor.clickNode("emergency");
        editor.press(Qt::Key_O);
        TRY_CONTAINS(editor.banner(), "Ctrl+F5 goes on from tick 14");
        editor.go(Qt::Key_F5, Qt::ControlModifier);
        QCOMPARE(editor.playhead().tick(), 14);
        QVERIFY(editor.face("fight").result == debug::NodeResult::running);
        editor.press(Qt::Key_F4);
        TRY_CONTAINS(editor.reasons(), "The other run: Emergency");
        TRY_CONTAINS(editor.reasons(), "it is switched off");
    }

    void aKeptRunIsComparedWithOneOfAnotherTuningAndAChangeCanBeKept() {
        StoppedEditor editor;
        editor.trigger("keepRun");
        editor.press(Qt::Key_F4, Qt::ShiftModifier);
        editor.type("2");
        editor.go(Qt::Key_Return);
        editor.click("keepChange");
        QVERIFY(editor.settle());
        QCOMPARE(findNamed(editor.project().parameters, "threshold")->value.asNumber(), 2.0);
        QVERIFY(editor.playhead().branch().empty() && editor.playhead().tick() == 14);
        QCOMPARE(editor.parameterOf("pike2", "threshold"), 2.0);
        TRY_CONTAINS(editor.reasons(), "The other run: Emergency");
    }

    void aRecordingOpensElsewhereAtTheSameTickAndOneThatIsCutShortAtItsLast() {
        QByteArray bytes;
        debug::Frame frame;
        {
            StoppedEditor editor;
            editor.playhead().setSeed(3);
            editor.playhead().seek(20);
            QVERIFY(editor.settle());
            editor.choose("agent", "survivor");
            editor.playhead().alter({18, "", "threshold", "0.2"});
            editor.workspace().watch("health");
            QVERIFY(editor.settle());
            frame = editor.playhead().frame();
            editor.answerWithPath(editor.path("bug.nerve-run"));
            editor.trigger("saveRecording");
            TRY_CONTAINS(editor.banner(), "Saved the recording");
            bytes = bytesOf(editor.path("bug.nerve-run"));
        }
        EditorDriver editor;
        QVERIFY(editor.window().files().openOrImport(editor.write("bug.nerve-run", bytes)) && editor.settle());
        QVERIFY(editor.playhead().frame() == frame && editor.playhead().baseline());
        QCOMPARE(editor.workspace().selection().agent(), "survivor");
        QCOMPARE(editor.playhead().notes().watches, std::vector<std::string>{"health"});
        QCOMPARE(editor.find("seed").property("value").toInt(), 3);

        // A line for the head, one for the project, and then five bytes a tick.
        const qsizetype ticks = bytes.indexOf('\n', bytes.indexOf('\n') + 1) + 1;
        QVERIFY(editor.window().files().open(editor.write("cut.nerve-run", bytes.left(ticks + 7 * 5 + 2))) &&
                editor.settle());
        QCOMPARE(editor.playhead().tick(), 6);
        TRY_CONTAINS(editor.banner(), "cut short: it has 7 of its");
    }
};

NERVE_TEST(WhyPanelTest)

} // namespace nerve::test

#include "why_panel_test.moc"
