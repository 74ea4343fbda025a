// Editing on the canvas, of sound graphs and of broken drafts.
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/window/project_files.h"

#include <QAction>
#include <QLabel>
#include <QTest>

namespace nerve::test {

using Ids = std::vector<std::string>;

class CanvasTest : public QObject {
    Q_OBJECT
private slots:
    void anIllegalWireIsRefusedWithItsReason_data() {
        QTest::addColumn<QString>("graph");
        QTest::addColumn<QString>("parent");
        QTest::addColumn<QString>("child");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* graph, const char* parent, const char* child, const char* reason) {
            QTest::newRow(reason) << graph << parent << child << reason;
        };
        row("main", "react", "emergency", "cycle");
        row("main", "fight", "has_target", "already");
        row("weapon", "pick", "fire", "takes a choice, not a behaviour");
        row("weapon", "shoot", "hit", "no more than 1 behaviour");
    }

    void anIllegalWireIsRefusedWithItsReason() {
        QFETCH(QString, graph);
        QFETCH(QString, parent);
        QFETCH(QString, child);
        QFETCH(QString, reason);
        EditorDriver editor;
        editor.clickTab("graph", graph);
        editor.wire(parent.toStdString(), child.toStdString());
        QVERIFY(editor.find("refusal").isVisible());
        QVERIFY(editor.find<QLabel>("refusal").text().contains(reason));
        QVERIFY(!editor.window().isWindowModified());
    }

    void movingANodeChangesNeitherTheOrderNorTheRun() {
        EditorDriver editor;
        editor.press(Qt::Key_F8);
        QVERIFY(editor.settle());
        const int tick = editor.playhead().tick();
        const std::vector<Graph> graphs = editor.project().graphs;
        editor.drag(*editor.canvas().viewport(), editor.centreOf("travel"),
                    editor.centreOf("emergency") - QPoint(0, 70));
        QVERIFY(editor.box("travel").rect.top() < editor.box("emergency").rect.top());
        QCOMPARE(editor.project().graphs, graphs);
        QCOMPARE(editor.workspace().document().undoStack().count(), 1);
        QVERIFY(editor.playhead().hasBegun());
        QCOMPARE(editor.playhead().tick(), tick);
        editor.click("tidyButton");
        QVERIFY(editor.project().layout.empty());
    }

    void nodesCanBeDisconnectedRewiredAndDeleted() {
        EditorDriver editor;
        const QPoint port = editor.canvas().mapFromScene(editor.box("has_target").inPort());
        editor.drag(*editor.canvas().viewport(), port, QPoint(5, 5));
        QCOMPARE(editor.node("main", "fight")->children, Ids{"pick_weapon"});
        editor.wire("fight", "warn");
        QCOMPARE(editor.node("main", "fight")->children, (Ids{"pick_weapon", "warn"}));
        QCOMPARE(editor.node("main", "react")->children, Ids{"respond"});

        editor.clickNode("fight");
        editor.press(Qt::Key_Delete);
        QVERIFY(!editor.node("main", "fight") && editor.face("warn").isLoose);
        editor.clickNode("emergency");
        editor.press(Qt::Key_Delete, Qt::ShiftModifier);
        QVERIFY(!editor.node("main", "respond"));
        QCOMPARE(editor.node("main", "companion")->children, Ids{"travel"});
    }

    void aReasonerCanBeBuiltFromNothingByKeys() {
        EditorDriver editor;
        editor.answerWithText("main");
        editor.answerWithText("mood");
        editor.window().findChild<QAction*>("newReasoner")->trigger();
        const auto add = [&](const char* search) {
            editor.press(Qt::Key_Tab);
            editor.type(search);
            editor.press(Qt::Key_Return);
        };
        add("choice");
        QTRY_VERIFY(editor.find("field:label").hasFocus());
        editor.type("Shout");
        editor.press(Qt::Key_Escape);
        add("action");
        QCOMPARE(editor.node("mood", "choice1")->label, "Shout");
        editor.choose("field:action", "warn");
        editor.fill("arguments.radius", "3");
        QCOMPARE(editor.node("mood", "root")->children, Ids{"choice1"});
        QCOMPARE(editor.node("mood", "choice1")->children, Ids{"action1"});
        QCOMPARE(editor.node("mood", "action1")->settings["arguments"]["radius"].asText(), "3");
        QVERIFY(!editor.workspace().document().problems().hasErrors());
    }

    void aBrokenDraftShowsSavesUnchangedAndCanBeTakenApart_data() {
        QTest::addColumn<QByteArray>("graph");
        QTest::addColumn<int>("boxes");
        const auto row = [](const char* name, const char* root, const char* nodes, int boxes) {
            QTest::newRow(name) << QByteArray("'root': '") + root + "', 'nodes': [" + nodes + "]" << boxes;
        };
        row("no nodes", "a", "", 0);
        row("no root", "", "{'id': 'a', 'type': 'sequence'}", 1);
        row("dangling child", "a", "{'id': 'a', 'type': 'sequence', 'children': ['gone']}", 1);
        row("own child", "a", "{'id': 'a', 'type': 'sequence', 'children': ['a', 'a']}", 1);
        row("loose cycle", "gone",
            "{'id': 'a', 'type': 'inverter', 'children': ['b']}, {'id': 'b', 'type': 'inverter', 'children': ['a']}",
            2);
        row("duplicate id", "a", "{'id': 'a', 'type': 'sequence'}, {'id': 'a', 'type': 'condition'}", 1);
        row("two parents", "a",
            "{'id': 'a', 'type': 'sequence', 'children': ['b', 'c']},"
            "{'id': 'b', 'type': 'inverter', 'children': ['c']}, {'id': 'c', 'type': 'condition', 'test': true}",
            3);
        row("runs itself", "a", "{'id': 'a', 'type': 'subtree', 'graph': 'main'}", 1);
        row("odd settings", "a", "{'id': 'a', 'type': 'action', 'action': 4, 'arguments': [1, {}]}", 1);
        row("unknown type", "a", "{'id': 'a', 'type': '<b>teleport', 'children': [''], 'range': {'max': 7}}", 1);
    }

    void aBrokenDraftShowsSavesUnchangedAndCanBeTakenApart() {
        QFETCH(QByteArray, graph);
        QFETCH(int, boxes);
        // Single quotes above spare the escapes, because moc cannot read raw strings.
        QByteArray draft = "{'format': 'nerve-project', 'version': 1, 'graphs': [{'name': 'main'," + graph +
                           "}], 'brains': [{'name': 'b', 'graphs': ['main']}],"
                           "'kinds': [{'name': 'k', 'brain': 'b'}]}";
        draft.replace('\'', '"');
        const Checked<Project> expected = readProject(draft.toStdString());
        QVERIFY2(expected, expected.diagnostics.errorText().c_str());
        EditorDriver editor;
        const QString file = editor.write("draft.nerve.json", draft);
        QVERIFY(editor.window().files().open(file));
        const ui::GraphGeometry& geometry = editor.canvas().graphScene().geometry();
        QCOMPARE(std::ssize(geometry.boxes), boxes);
        QVERIFY(editor.banner().startsWith("Cannot run"));
        QVERIFY(editor.find("problemList").isVisible());
        editor.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(bytesOf(file).toStdString(), writeProject(*expected));

        for (std::size_t left = expected->graphs.front().nodes.size(); left > 0; --left) {
            editor.clickNode(std::string(geometry.boxes.front().id));
            QVERIFY(!editor.window().grab().isNull());
            editor.press(Qt::Key_Delete);
            QCOMPARE(editor.workspace().graph()->nodes.size(), left - 1);
        }
    }
};

NERVE_TEST(CanvasTest)

} // namespace nerve::test

#include "canvas_test.moc"
