// The arena: the truth, an agent's beliefs, and entities that come and go.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/arena/arena_view.h"
#include "widgets/plots/plots_panel.h"

#include <QTest>

namespace nerve::test {
namespace {

// `eye` stands still and looks east. A wall hides the right half of the map from it.
Project yard() {
    return readProject(R"({"format": "nerve-project", "version": 1, "name": "yard",
      "vocabulary": {
        "enumerations": [{"name": "Made", "members": ["chick"]}],
        "attributes": [{"name": "health", "default": 100}, {"name": "max_health", "default": 100}],
        "actions": [{"name": "wait"}, {"name": "spawn", "parameters": [{"name": "kind", "type": "Made"}]}]},
      "teams": [{"name": "blue", "enemies": ["red"]}, {"name": "red"}],
      "assessments": [{"name": "salience", "preset": "salience"}],
      "graphs": [
        {"name": "idle", "root": "wait", "nodes": [{"id": "wait", "type": "action", "action": "wait"}]},
        {"name": "lay", "root": "spawn", "nodes": [
          {"id": "spawn", "type": "action", "action": "spawn", "arguments": {"kind": "chick"}, "guard": "time >= 3"}]}],
      "brains": [
        {"name": "watcher", "senses": {"cones": [{"range": "20", "half_angle": "60"}]}, "assessments": ["salience"],
         "graphs": ["idle"]},
        {"name": "layer", "graphs": ["lay"]}],
      "kinds": [{"name": "chick", "brain": "watcher"}, {"name": "hen", "brain": "layer"}],
      "scenarios": [{"name": "yard", "end": {"ticks": 12, "victory": false},
        "map": ["..........#......",
                "..........#......",
                "..........#......",
                "..........#......",
                "..........#......",
                "..........#......",
                "..........#......"],
        "agents": [
          {"name": "eye", "kind": "chick", "team": "blue", "at": [3, 3]},
          {"name": "seen", "kind": "chick", "team": "red", "at": [7, 3]},
          {"name": "hidden", "kind": "chick", "team": "red", "at": [13, 3]}],
        "traps": [{"name": "pit", "at": [6, 5], "damage": 5}]}]})")
        .value.value();
}

ui::ArenaView& arenaOf(EditorDriver& editor) {
    return editor.find<ui::ArenaView>("arena");
}

QPoint pointOf(EditorDriver& editor, int x, int y) {
    return arenaOf(editor).camera().toScreen(QPointF(x, y)).toPoint();
}

QString describeTile(EditorDriver& editor, int x, int y) {
    return arenaOf(editor).describe(pointOf(editor, x, y));
}

// Opens the project, and steps to the tick.
bool start(EditorDriver& editor, const Project& project, int tick) {
    editor.workspace().document().reset(project, "yard.nerve.json");
    editor.click("wholeMapButton");
    for (int i = 0; i <= tick; ++i)
        editor.press(Qt::Key_F10);
    return editor.settle() && editor.playhead().hasBegun() && editor.playhead().tick() == tick;
}

} // namespace

class ArenaTest : public QObject {
    Q_OBJECT
private slots:
    void beliefsHaveTheHazardsThatWalkersAvoidButNoTrap() {
        EditorDriver editor;
        Project project = yard();
        project.scenarios[0].hazards = {{"acid", {1, 5}, {2, 1}, 1}};
        QVERIFY(start(editor, project, 1));
        editor.click("beliefButton");
        QVERIFY2(describeTile(editor, 2, 5).contains("acid"), qPrintable(describeTile(editor, 2, 5)));
        QVERIFY(!describeTile(editor, 6, 5).contains("pit"));
    }

    void aKeptScenarioNamesTheSeedThatItWasPlayedOn() {
        EditorDriver editor;
        editor.find("seed").setFocus();
        editor.press(Qt::Key_A, Qt::ControlModifier);
        editor.type("42");
        QVERIFY(start(editor, yard(), 1));
        editor.click("takeOverButton");
        editor.click("keepAsScenarioButton");
        QCOMPARE(editor.project().scenarios.size(), 2U);
        QVERIFY(editor.project().scenarios.back().help.ends_with("the seed 42."));
        editor.workspace().document().undoStack().undo();
        QVERIFY(editor.project() == yard());
    }

    void aTankOfTheAgentsOwnTeamIsNotCalledNeutral() {
        EditorDriver editor;
        Project project = yard();
        project.vocabulary.attributes.push_back({"tank", "bool"});
        project.kinds.push_back({"tank"});
        project.kinds.back().facts.set("tank", true);
        project.scenarios[0].items = {{"fuel", "tank", "blue", {6, 2}}};
        QVERIFY2(start(editor, project, 1), qPrintable(editor.banner()));
        editor.click("beliefButton");
        const QString described = describeTile(editor, 6, 2);
        QVERIFY2(described.contains("target to use") && !described.contains("neutral"), qPrintable(described));
    }

    void whatTheAgentHasNotPerceivedCannotBeHoveredOrClickedInItsBeliefs() {
        EditorDriver editor;
        QVERIFY2(start(editor, yard(), 1), qPrintable(editor.banner()));
        QVERIFY(describeTile(editor, 13, 3).startsWith("hidden"));
        QVERIFY(describeTile(editor, 6, 5).contains("pit"));

        editor.press(Qt::Key_B, Qt::ControlModifier);
        QCOMPARE(describeTile(editor, 13, 3), "");
        QVERIFY(!describeTile(editor, 6, 5).contains("pit"));
        QVERIFY(describeTile(editor, 7, 3).startsWith("seen\nenemy target\nacknowledged"));
        QTest::mouseClick(&arenaOf(editor), Qt::LeftButton, {}, pointOf(editor, 13, 3));
        QTest::mouseDClick(&arenaOf(editor), Qt::LeftButton, {}, pointOf(editor, 13, 3));
        QCOMPARE(editor.workspace().selection().subject(), "");
        QTest::mouseClick(&arenaOf(editor), Qt::LeftButton, {}, pointOf(editor, 7, 3));
        QCOMPARE(editor.workspace().selection().subject(), "seen");
        QCOMPARE(editor.workspace().selection().agent(), "eye");

        editor.click("beliefButton");
        QTest::mouseClick(&arenaOf(editor), Qt::LeftButton, {}, pointOf(editor, 13, 3));
        QCOMPARE(editor.workspace().selection().agent(), "hidden");
    }

    void worldsThatDifferOnlyInTheUnperceivedLookAlikeInBeliefToThePixel() {
        Project other = yard();
        other.scenarios[0].agents[2].at = {15, 6};
        other.scenarios[0].agents[2].team = "blue";
        other.scenarios[0].traps.clear();
        EditorDriver editor;
        std::vector<QImage> truths;
        std::vector<QImage> beliefs;
        for (const Project& project : {yard(), other}) {
            QVERIFY(start(editor, project, 1));
            truths.push_back(arenaOf(editor).grab().toImage());
            editor.click("beliefButton");
            // The framing must give nothing away either.
            editor.click("followActionButton");
            beliefs.push_back(arenaOf(editor).grab().toImage());
        }
        QVERIFY(truths[0] != truths[1]);
        QVERIFY(beliefs[0] == beliefs[1]);
    }

    void oneWhoWasOnlyHeardIsBelievedAliveWithoutAHealth() {
        Project project = yard();
        project.scenarios[0].timeline = {{.tick = 1, .agent = "hidden", .sound = 30},
                                         {.tick = 2, .agent = "hidden", .facts = Json().set("health", 0)}};
        EditorDriver editor;
        QVERIFY(start(editor, project, 3));
        QVERIFY(describeTile(editor, 13, 3).contains("dead"));
        editor.click("beliefButton");
        const QString believed = describeTile(editor, 13, 3);
        QVERIFY2(believed.contains("orphaned") && believed.contains("heard"), qPrintable(believed));
        QVERIFY(!believed.contains("dead") && !believed.contains("health"));
        QVERIFY(arenaOf(editor).legend().captions().contains("heard"));
    }

    void aConeEndsAtAWall() {
        EditorDriver editor;
        QVERIFY(start(editor, yard(), 0));
        const QImage image = arenaOf(editor).grab().toImage();
        // Between the dots of the floor.
        const auto colourNear = [&](int x, int y) { return image.pixel(pointOf(editor, x, y) + QPoint(5, 5)); };
        QVERIFY(colourNear(8, 0) != colourNear(0, 0));
        QCOMPARE(colourNear(15, 0), colourNear(0, 0));
        QCOMPARE(describeTile(editor, 8, 0), "eye sees this at once");
        QCOMPARE(describeTile(editor, 15, 0), "");
    }

    void entitiesEnterChangeTeamAndLeaveAtTheirTicks() {
        Project project = yard();
        project.scenarios[0].agents[2].enters = 1;
        project.scenarios[0].timeline = {{.tick = 2, .agent = "hidden", .facts = Json().set("team", "blue")},
                                         {.tick = 3, .agent = "hidden", .remove = true}};
        EditorDriver editor;
        QVERIFY2(start(editor, project, 0), qPrintable(editor.banner()));
        for (const char* team : {"", "team red", "team blue", ""}) {
            QCOMPARE(describeTile(editor, 13, 3).section('\n', -1), team);
            editor.press(Qt::Key_F10);
            QVERIFY(editor.settle());
        }
    }

    void aSpawnedAgentStaysSelectedThroughScrubbingAndAnotherRun_data() {
        QTest::addColumn<QString>("turns");
        QTest::newRow("together") << "together";
        QTest::newRow("by speed") << "by_speed";
    }

    void aSpawnedAgentStaysSelectedThroughScrubbingAndAnotherRun() {
        QFETCH(QString, turns);
        Project project = yard();
        project.scenarios[0].turns = turns.toStdString();
        project.scenarios[0].agents[2].kind = "hen";
        EditorDriver editor;
        QVERIFY2(start(editor, project, 6), qPrintable(editor.banner()));
        const int chick = indexOfNamed(editor.playhead().info().entities, "chick #1");
        QCOMPARE(chick, 3);
        const QPoint tile = arenaOf(editor).scene().find(chick)->position.toPoint();
        QTest::mouseClick(&arenaOf(editor), Qt::LeftButton, {}, pointOf(editor, tile.x(), tile.y()));
        QCOMPARE(editor.workspace().agent(), chick);
        QVERIFY(editor.workspace().mind());

        const auto& plots = editor.find<ui::PlotsPanel>("plots");
        editor.drag(editor.find("plot"), plots.view().pointAt(6), plots.view().pointAt(0));
        QVERIFY(editor.settle());
        QCOMPARE(editor.workspace().agent(), chick);
        QVERIFY(!arenaOf(editor).scene().find(chick));
        QVERIFY(editor.find<ui::HintedPanel>("assessment").hint().contains("not on the map"));
        editor.click("beliefButton");
        QVERIFY(arenaOf(editor).scene().figures.empty());

        editor.click("restartButton");
        QVERIFY(editor.settle());
        QCOMPARE(editor.workspace().selection().agent(), "eye");
        editor.press(Qt::Key_F8);
        QVERIFY(editor.settle());
        QCOMPARE(editor.workspace().selection().agent(), "chick #1");
        QVERIFY(editor.workspace().mind());
    }
};

NERVE_TEST(ArenaTest)

} // namespace nerve::test

#include "arena_test.moc"
