// Every node type, and every kind of setting, in the window.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/plain_text.h"
#include "widgets/window/project_files.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMimeData>
#include <QSvgRenderer>
#include <QTest>
#include <QTreeWidget>

namespace nerve::test {
namespace {

using Ids = std::vector<std::string>;
using ui::toQt;

// By keys, below the selected node. The focus stays where adding leaves it.
void add(EditorDriver& editor, const QString& title) {
    editor.press(Qt::Key_Escape);
    editor.press(Qt::Key_Tab);
    editor.type(title);
    editor.press(Qt::Key_Return);
}

void newGraph(EditorDriver& editor, const char* action, const QString& name) {
    editor.answerWithText(name);
    editor.window().findChild<QAction*>(action)->trigger();
}

std::string settingsOf(EditorDriver& editor, const std::string& id) {
    return writeJsonLine(editor.workspace().graph()->find(id)->settings);
}

std::string json(QByteArray text) {
    return writeJsonLine(*parseJson(text.replace('\'', '"').toStdString()));
}

} // namespace

class NodeEditingTest : public QObject {
    Q_OBJECT
private slots:
    void everyNodeTypeHasItsIcon() {
        for (const NodeDescriptor& type : nodeDescriptors())
            QVERIFY2(QSvgRenderer(bytesOf(":/icons/" + toQt(type.icon) + ".svg")).isValid(),
                     qPrintable(toQt(type.icon)));
    }

    void everyNodeTypeCanBeDroppedFromThePaletteAndHasAFieldForEachSetting() {
        EditorDriver editor;
        auto& list = editor.find<QListWidget>("paletteList");
        std::set<std::string> placed;
        for (int row = 0; row < list.count(); ++row) {
            if (!list.item(row)->flags().testFlag(Qt::ItemIsDragEnabled))
                continue;
            // No real drag can run without a screen, so its events are sent by hand.
            const std::unique_ptr<QMimeData> mime(list.model()->mimeData({list.model()->index(row, 0)}));
            QDragEnterEvent enter(QPoint(4, 4), Qt::CopyAction, mime.get(), Qt::LeftButton, {});
            QDropEvent drop(QPoint(4, 4), Qt::CopyAction, mime.get(), Qt::LeftButton, {});
            QApplication::sendEvent(editor.canvas().viewport(), &enter);
            QApplication::sendEvent(editor.canvas().viewport(), &drop);
            const NodeDescriptor& type = *findDescriptor(editor.workspace().graph()->nodes.back().type);
            QCOMPARE(toQt(type.title), list.item(row)->text());
            placed.emplace(type.name);
            for (const Setting& setting : type.settings)
                if (!ui::hasMembers(setting.kind) && setting.name != "guard_aborts")
                    QVERIFY(editor.find("field:" + toQt(setting.name)).isVisible());
            editor.press(Qt::Key_Z, Qt::ControlModifier);
        }
        QCOMPARE(placed.size(), nodeDescriptors().size());
    }

    void aClickOnAGroupOfThePaletteFoldsIt() {
        EditorDriver editor;
        auto& list = editor.find<QListWidget>("paletteList");
        for (const bool folded : {true, false}) {
            QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(0)).center());
            QCOMPARE(list.isRowHidden(1), folded);
            QVERIFY(!list.isRowHidden(list.count() - 1));
        }
    }

    void togglesGuardsRowsPointsAndNamedConsiderationsCanBeEdited() {
        EditorDriver editor;
        newGraph(editor, "newReasoner", "mood");
        add(editor, "choice");
        editor.fill("each", "weapon in weapons");
        add(editor, "curve");
        editor.type("health");
        editor.choose("field:shape", "points");
        editor.fill("points", "[[0,0], [1,1]]");
        QCOMPARE(settingsOf(editor, "curve1"),
                 json("{'input': 'health', 'shape': 'points', 'points': [[0, 0], [1, 1]]}"));
        add(editor, "named");
        editor.choose("field:name", "looks");
        QCOMPARE(editor.face("use1").title, "looks");

        editor.clickNode("choice1");
        add(editor, "condition");
        editor.type("health > 3");
        editor.click("field:negate");
        editor.fill("guard", "health > 0");
        editor.choose("field:guard_aborts", "self");
        QCOMPARE(settingsOf(editor, "condition1"),
                 json("{'test': 'health > 3', 'negate': true, 'guard': 'health > 0', 'guard_aborts': 'self'}"));
        QCOMPARE(editor.face("condition1").guard, "if health > 0");
        editor.click("field:negate");
        QVERIFY(!editor.node("mood", "condition1")->settings.find("negate"));
        QCOMPARE(editor.node("mood", "choice1")->children, (Ids{"curve1", "use1", "condition1"}));
        QCOMPARE(editor.node("mood", "choice1")->settings["each"].asText(), "weapon in weapons");
    }

    void variablesEventsAndPortsAreDeclaredAndUsedWithoutLeavingTheWindow() {
        EditorDriver editor;
        editor.press(Qt::Key_N, Qt::ControlModifier);
        const std::string before = writeProject(editor.project());
        editor.clickRow("outline", "Variables");
        editor.click("field:variable.add");
        editor.type("shots");
        editor.fill("default", "2");
        editor.clickRow("outline", "Events");
        editor.click("field:event.add");
        editor.type("alarm");
        editor.click("field:parameter.add");
        editor.type("loudness");
        newGraph(editor, "newTree", "count");
        add(editor, "set");
        editor.fill("do", "total += stride");
        editor.window().findChild<QAction*>("graphPorts")->trigger();
        for (const char* name : {"stride", "total"}) {
            editor.click("field:port.add");
            editor.type(name);
        }
        editor.choose("field:port2.direction", "inout");

        editor.clickTab("graph", "main");
        editor.clickNode("root");
        add(editor, "sequence");
        add(editor, "emit");
        editor.choose("field:event", "alarm");
        editor.fill("arguments.loudness", "shots");
        QCOMPARE(settingsOf(editor, "emit1"), json("{'event': 'alarm', 'arguments': {'loudness': 'shots'}}"));
        editor.clickNode("sequence1");
        add(editor, "subtree");
        editor.choose("field:graph", "count");
        editor.choose("field:ports.total", "shots");
        editor.fill("ports.stride", "shoots");
        QVERIFY(editor.find<QLabel>("message:ports.stride").text().contains("'shots'"));
        editor.fill("ports.stride", "5");
        QCOMPARE(editor.workspace().document().problems().errorText(), "");

        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        editor.clickTab("inspector", "Blackboard");
        const auto rows = editor.find<QTreeWidget>("blackboardList").findItems("shots", Qt::MatchEndsWith);
        QCOMPARE(rows.size(), 1);
        QCOMPARE(rows.front()->text(1), "7");

        editor.clickRow("outline", "Variables");
        editor.click("field:variable1.remove");
        QVERIFY(editor.project().variables.empty());
        editor.workspace().document().undoStack().setIndex(0);
        QCOMPARE(writeProject(editor.project()), before);
    }

    void anOutputIsChosenAmongTheVariablesOfItsTypeAndGoesWithItsAction() {
        EditorDriver editor;
        Project project = editor.project();
        project.vocabulary.actions.push_back({"measure", {}, "", {{"length"}}});
        project.variables = {{"span"}, {"alert", "bool"}};
        editor.workspace().document().reset(project, "a.nerve.json");
        editor.clickNode("warn");
        editor.choose("field:action", "measure");
        QCOMPARE(editor.find<QComboBox>("field:outputs.length").findText("alert"), -1);
        editor.choose("field:outputs.length", "span");
        QCOMPARE(settingsOf(editor, "warn"), json("{'action': 'measure', 'outputs': {'length': 'span'}}"));
        editor.choose("field:action", "wait");
        QCOMPARE(settingsOf(editor, "warn"), json("{'action': 'wait'}"));
    }

    void aStateMachineIsBuiltAndItsRunningStateLightsUp() {
        EditorDriver editor;
        editor.press(Qt::Key_N, Qt::ControlModifier);
        newGraph(editor, "newStateMachine", "moods");
        QCOMPARE(ui::graphKind(*editor.workspace().graph()), "state machine");
        for (const char* label : {"Calm", "Angry"}) {
            add(editor, "state");
            editor.press(Qt::Key_Return);
            editor.type(label);
        }
        editor.clickNode("state1");
        add(editor, "transition");
        editor.choose("field:to", "Angry");
        editor.fill("when", "health > 0");
        QCOMPARE(editor.face("transition1").title, QStringLiteral("→ Angry"));
        QCOMPARE(editor.face("transition1").detail, "when health > 0");
        QVERIFY(editor.face("state2").isTarget && !editor.face("state1").isTarget);
        add(editor, "on exit");
        add(editor, "succeed");
        QCOMPARE(editor.node("moods", "root")->children, (Ids{"state1", "state2"}));
        QCOMPARE(editor.node("moods", "state1")->children, (Ids{"transition1", "on_exit1"}));
        editor.wire("root", "on_exit1");
        QVERIFY(editor.find<QLabel>("refusal").text().contains("takes a transition or a state, not an on exit"));

        editor.clickRow("outline", toQt(editor.project().brains.front().name));
        editor.click("field:graphs.moods");
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QVERIFY(editor.face("state2").result == debug::NodeResult::running);
        QVERIFY(editor.face("state1").result != debug::NodeResult::running);
    }

    void selectorsOfChoicesShowTheirScores() {
        for (const char* type : {"weighted_selector", "utility_selector"}) {
            EditorDriver editor;
            Project project = editor.project();
            findNamed(project.graphs, "main")->nodes = {{"companion", type, "", {"rest"}},
                                                        {"rest", "choice", "Rest", {"worth", "done"}},
                                                        {"worth", "tuning", "", {}, "", Json().set("value", 0.25)},
                                                        {"done", "succeed"}};
            editor.workspace().document().reset(project, "a.nerve.json");
            editor.press(Qt::Key_F10);
            QVERIFY(editor.settle());
            QCOMPARE(editor.face("companion").scores, (std::vector<ui::ScoreBar>{{"Rest", "0.25", 0.25, true}}));
        }
    }

    void aBranchAddedToANewProjectGoesBeforeIdle() {
        EditorDriver editor;
        editor.press(Qt::Key_N, Qt::ControlModifier);
        editor.clickNode("root");
        add(editor, "sequence");
        QCOMPARE(editor.node("main", "root")->children, (Ids{"sequence1", "idle"}));
    }
};

NERVE_TEST(NodeEditingTest)

} // namespace nerve::test

#include "node_editing_test.moc"
