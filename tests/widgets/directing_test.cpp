// Jobs, locks, the director, and playing an agent oneself.
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/arena/arena_view.h"
#include "widgets/plots/plots_panel.h"
#include "widgets/theme/plain_text.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QTest>
#include <QTreeWidget>

namespace nerve::test {
namespace {

// `me` patrols for ever. The director spawns at ticks 2, 6, 10 and so on, sends an urgent job at 3, and unlocks at 5.
Project hall() {
    return readProject(R"json({"format": "nerve-project", "version": 1, "name": "hall",
      "vocabulary": {
        "enumerations": [{"name": "Phase", "members": ["calm", "storm"]}],
        "attributes": [{"name": "health", "default": 100}, {"name": "speed", "default": 1},
                       {"name": "closet", "type": "bool"}, {"name": "hidden", "type": "bool"}],
        "jobs": [{"name": "patrol"}, {"name": "look", "priority": 2, "parameters": [{"name": "area", "type": "vector"}]}]},
      "teams": [{"name": "blue"}, {"name": "red"}],
      "variables": [{"name": "rage", "type": "bool", "default": false, "scope": "world"},
                    {"name": "phase", "type": "Phase", "default": "calm"}],
      "assessments": [{"name": "intensity", "over": "friends", "columns": [{"name": "intensity", "value": "time"}]}],
      "graphs": [
        {"name": "work", "root": "root", "nodes": [
          {"id": "root", "type": "reactive_selector", "children": ["gate", "queue"]},
          {"id": "gate", "type": "lock", "key": "rage", "children": ["rampage"]},
          {"id": "rampage", "type": "wait", "duration": "10000"},
          {"id": "queue", "type": "jobs", "children": ["idle", "patrolling", "looking"]},
          {"id": "idle", "type": "next_job", "job": "patrol"},
          {"id": "patrolling", "type": "job", "job": "patrol", "children": ["long"]},
          {"id": "long", "type": "wait", "duration": "100"},
          {"id": "looking", "type": "job", "job": "look", "children": ["short"]},
          {"id": "short", "type": "wait", "duration": "50"}]},
        {"name": "plan", "root": "root", "nodes": [
          {"id": "root", "type": "rules", "children": ["wave", "hint", "anger"]},
          {"id": "wave", "type": "rule", "when": "time >= 2 and time < 20", "cooldown": "4", "children": ["send"]},
          {"id": "send", "type": "spawn", "kind": "walker", "team": "red", "at": "vec(time, 6)"},
          {"id": "hint", "type": "rule", "when": "time == 3", "children": ["tell"]},
          {"id": "tell", "type": "post_job", "job": "look", "arguments": {"area": "vec(4, 1)"}, "to": "first(friends)"},
          {"id": "anger", "type": "rule", "when": "time >= 5", "fires": "once", "children": ["open", "turn"]},
          {"id": "open", "type": "unlock", "flag": "rage"},
          {"id": "turn", "type": "set", "do": "phase = storm"}]}],
      "brains": [{"name": "worker", "graphs": ["work"]},
                 {"name": "boss", "director": true, "assessments": ["intensity"], "graphs": ["plan"]}],
      "kinds": [{"name": "walker", "brain": "worker"}, {"name": "boss", "brain": "boss"}, {"name": "box"}],
      "scenarios": [{"name": "hall", "end": {"ticks": 3000, "victory": false},
        "director": {"kind": "boss", "team": "blue"},
        "map": ["....................", "....................", "....................", "....................",
                "....................", "....................", "...................."],
        "agents": [{"name": "me", "kind": "walker", "team": "blue", "at": [3, 3]}],
        "items": [{"name": "locker", "kind": "box", "at": [3, 0], "facts": {"closet": true}}],
        "tests": [{"name": "lives", "expect": [{"always": "true"}]}]}]})json")
        .value.value();
}

bool stepTo(EditorDriver& editor, int tick) {
    if (!editor.playhead().hasBegun())
        editor.press(Qt::Key_F10);
    for (int now = editor.playhead().tick(); now != tick; now += now < tick ? 1 : -1)
        editor.press(Qt::Key_F10, now < tick ? Qt::NoModifier : Qt::ShiftModifier);
    return editor.settle() && editor.playhead().hasBegun() && editor.playhead().tick() == tick;
}

bool start(EditorDriver& editor, int tick) {
    editor.workspace().document().reset(hall(), "hall.nerve.json");
    return editor.settle() && stepTo(editor, tick);
}

const debug::EntityView& me(EditorDriver& editor) {
    return editor.playhead().frame().entities.front();
}

QPointF myPlace(EditorDriver& editor) {
    return ui::toQt(me(editor).position);
}

void clickTile(EditorDriver& editor, Qt::MouseButton button, QPointF tile) {
    auto& arena = editor.find<ui::ArenaView>("arena");
    QTest::mouseClick(&arena, button, {}, arena.camera().toScreen(tile).toPoint());
}

QStringList queueOf(EditorDriver& editor) {
    const auto& list = editor.find<QTreeWidget>("jobTable");
    QStringList rows;
    for (int row = 0; list.isVisible() && row < list.topLevelItemCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < list.columnCount(); ++column)
            cells << list.topLevelItem(row)->text(column);
        rows << cells.join(' ').trimmed();
    }
    return rows;
}

void add(EditorDriver& editor, const QString& title) {
    editor.press(Qt::Key_Escape);
    editor.press(Qt::Key_Tab);
    editor.type(title);
    editor.press(Qt::Key_Return);
}

} // namespace

class DirectingTest : public QObject {
    Q_OBJECT
private slots:
    void whatWasPlayedIsReplayedOutlastsAnEditAndCanBeKept() {
        EditorDriver editor;
        QVERIFY2(start(editor, 0), qPrintable(editor.banner()));
        editor.choose("speed", "4×");
        editor.click("takeOverButton");
        QWidget& arena = editor.find("arena");
        QCOMPARE(editor.window().focusWidget(), &arena);
        // A tap takes one step, however short it is.
        editor.press(Qt::Key_S);
        QTRY_COMPARE(myPlace(editor), QPointF(3, 4));
        QTest::keyPress(&arena, Qt::Key_Right);
        QTRY_COMPARE(myPlace(editor), QPointF(19, 4));
        QTest::keyRelease(&arena, Qt::Key_Right);
        clickTile(editor, Qt::LeftButton, {15, 2});
        QTRY_COMPARE(myPlace(editor), QPointF(15, 2));
        clickTile(editor, Qt::RightButton, {15, 0});
        QTRY_COMPARE(ui::toQt(me(editor).facing), QPointF(0, -1));
        clickTile(editor, Qt::LeftButton, {3, 0});
        QTRY_VERIFY(me(editor).hidden);
        editor.press(Qt::Key_F5);
        QVERIFY(editor.settle());
        const debug::Frame last = editor.playhead().frame();

        QVERIFY(stepTo(editor, 0));
        QCOMPARE(myPlace(editor), QPointF(3, 3));
        QCOMPARE(editor.playhead().played(), "");
        QVERIFY(stepTo(editor, last.tick));
        QVERIFY(editor.playhead().frame() == last);

        editor.clickNode("rampage");
        editor.fill("duration", "9000");
        QVERIFY(editor.settle() && !editor.playhead().hasBegun());
        QVERIFY(stepTo(editor, last.tick));
        QVERIFY(me(editor).hidden);

        editor.click("keepAsScenarioButton");
        QCOMPARE(editor.find<QComboBox>("scenario").currentText(), "hall_played");
        QVERIFY(editor.project().scenarios.back().tests.empty());
        QVERIFY(!editor.find("recording").isVisible());
        QVERIFY(editor.settle() && stepTo(editor, last.tick));
        QVERIFY(editor.playhead().frame().entities == last.entities);
        editor.window().findChild<QAction*>("undo")->trigger();
        QCOMPARE(editor.project().scenarios.size(), 1U);
    }

    void takingOverInThePastDropsTheFutureAndTheAgentCanBeGivenBack() {
        EditorDriver editor;
        QVERIFY2(start(editor, 19) && stepTo(editor, 1), qPrintable(editor.banner()));
        QCOMPARE(editor.playhead().info().entities.size(), 8U);
        editor.choose("speed", "0.25×");
        editor.press(Qt::Key_T, Qt::ControlModifier);
        editor.press(Qt::Key_F5);
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().history().lastTick(), 1);
        QCOMPARE(editor.playhead().info().entities.size(), 3U);
        QVERIFY(editor.playhead().history().log().empty());
        QCOMPARE(editor.find<ui::PlotsPanel>("plots").view().data().charts.at(0).lines.at(0).ticks.back(), 1.0);

        QVERIFY(stepTo(editor, 2) && me(editor).isPlayed);
        editor.press(Qt::Key_Escape);
        QVERIFY(stepTo(editor, 3) && !me(editor).isPlayed);
        QCOMPARE(editor.find<QLabel>("inputCount").text(), "2 inputs");
        editor.click("clearInputsButton");
        QVERIFY(editor.settle() && stepTo(editor, 2) && !me(editor).isPlayed);
    }

    void theQueueShowsWhatRunsAndWhatWasInterrupted() {
        EditorDriver editor;
        QVERIFY2(start(editor, 1), qPrintable(editor.banner()));
        editor.clickTab("mind", "Jobs");
        QCOMPARE(queueOf(editor), QStringList{"1 patrol running 0 0"});
        QVERIFY(stepTo(editor, 4));
        QCOMPARE(queueOf(editor), (QStringList{"1 look running 2 3 area = (4, 1)", "2 patrol interrupted 0 0"}));
        QVERIFY(stepTo(editor, 6));
        QVERIFY(queueOf(editor).at(0).startsWith("1 look interrupted"));
    }

    void aLockSaysWhetherItIsOpenAndSinceWhen() {
        EditorDriver editor;
        QVERIFY2(start(editor, 8), qPrintable(editor.banner()));
        QCOMPARE(editor.face("gate").status, "opened at tick 5");
        QVERIFY(!editor.face("rampage").isLockedAway);
        QVERIFY(stepTo(editor, 4));
        QCOMPARE(editor.face("gate").status, "locked");
        QVERIFY(editor.face("rampage").isLockedAway && !editor.face("queue").isLockedAway);

        Project project = hall();
        project.graphs[0].find("gate")->settings.set("key", "time > 0");
        editor.workspace().document().reset(project, "hall.nerve.json");
        QVERIFY(editor.settle() && stepTo(editor, 0));
        QCOMPARE(editor.face("gate").status, "locked");
        QVERIFY(stepTo(editor, 1));
        QCOMPARE(editor.face("gate").status, "open");
    }

    void theDirectorHasAMindAndNoPlace() {
        EditorDriver editor;
        QVERIFY2(start(editor, 11), qPrintable(editor.banner()));
        editor.choose("agent", "director");
        QCOMPARE(editor.workspace().selection().graph(), "plan");
        QVERIFY(editor.face("root").result);
        QVERIFY(!editor.find<ui::ArenaView>("arena").scene().find(editor.workspace().agent()));
        QVERIFY(!editor.find("takeOverButton").isEnabled());
        QCOMPARE(editor.face("wave").status, "fired 3×, last at tick 10");
        QCOMPARE(editor.face("send").title, "Spawn walker");

        const ui::ChartData plotted = editor.find<ui::PlotsPanel>("plots").view().data();
        QCOMPARE(plotted.charts.at(0).lines.at(0).name, "me");
        QCOMPARE(plotted.bands.at(1).name, "storm");
        QCOMPARE(plotted.bands.at(1).spans.at(0), std::pair(5, 11));
        QCOMPARE(plotted.marks.at(0).counts, (std::map<int, int>{{2, 1}, {6, 1}, {10, 1}}));

        editor.clickTab("run", "Events");
        editor.clickRow("eventList", "plan/hint", 1);
        QVERIFY(editor.settle());
        QCOMPARE(editor.workspace().selection().node().value_or(""), "hint");
        QCOMPARE(editor.face("wave").status, "fired once, at tick 2");
        QCOMPARE(editor.face("anger").status, "has not fired");
    }

    void aJobADirectorAndARuleCanBeMadeFromNothing() {
        EditorDriver editor;
        const Project before = editor.project();
        editor.clickRow("outline", "Jobs");
        editor.click("field:job.add");
        editor.type("rest");
        editor.fill("priority", "3");
        editor.click("field:parameter.add");
        editor.type("span");
        QCOMPARE(editor.project().vocabulary.jobs.at(0).priority, 3.0);

        editor.answerWithText("chores");
        editor.window().findChild<QAction*>("newJobQueue")->trigger();
        QCOMPARE(editor.face("job1").title, "rest");
        editor.clickNode("job1");
        add(editor, "succeed");

        editor.clickRow("outline", ui::toQt(before.scenarios.front().name));
        editor.click("field:director.add");
        editor.clickRow("outline", "pacing");
        editor.click("field:insight.add");
        editor.type("vigour");
        editor.fill("insight1.value", "health");
        editor.clickTab("graph", "pacing");
        editor.clickNode("root");
        add(editor, "rule");
        editor.type("first(friends).vigour > 0");
        add(editor, "post job");
        editor.choose("field:job", "rest");
        editor.fill("arguments.span", "2");
        editor.fill("to", "first(friends)");
        QCOMPARE(editor.face("post_job1").title, "Post rest");
        QVERIFY2(editor.settle() && stepTo(editor, 1), qPrintable(editor.banner()));
        QCOMPARE(editor.face("rule1").status, "fired 2×, last at tick 1");

        for (QAction* undo = editor.window().findChild<QAction*>("undo"); undo->isEnabled();)
            undo->trigger();
        QVERIFY(editor.project() == before);
    }
};

NERVE_TEST(DirectingTest)

} // namespace nerve::test

#include "directing_test.moc"
