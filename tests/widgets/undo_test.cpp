// Random edits of every kind, checked against the bytes that the project had before and after each.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "tests/widgets/random_edits.h"
#include "widgets/document/graph_edits.h"

#include <QTest>

namespace nerve::test {

using namespace ui;

class UndoTest : public QObject {
    Q_OBJECT
private slots:
    void randomEditsUndoToIdenticalBytesAndEveryStateReopens_data() {
        QTest::addColumn<QString>("example");
        QTest::addColumn<int>("seed");
        QTest::addColumn<bool>("inWindow");
        // There, every view has to cope with every state too.
        QTest::newRow("weapons, in the window") << "weapons" << 1 << true;
        QTest::newRow("ambush") << "ambush" << 2 << false;
        QTest::newRow("errands") << "errands" << 3 << false;
        QTest::newRow("alien") << "alien" << 4 << false;
    }

    void randomEditsUndoToIdenticalBytesAndEveryStateReopens() {
        QFETCH(QString, example);
        QFETCH(int, seed);
        QFETCH(bool, inWindow);
        EditorDriver editor;
        Document unseen;
        Document& document = inWindow ? editor.workspace().document() : unseen;
        QCOMPARE(document.open(":/examples/" + example + ".nerve.json"), "");
        QUndoStack& stack = document.undoStack();
        const QString file = editor.path("state.nerve.json");
        std::vector<std::string> states{writeProject(document.project())};
        RandomEdits edits(document, seed);
        // Any edit may find nothing to do, and is then tried again later.
        for (int attempt = 0; !edits.missing().isEmpty(); ++attempt) {
            QVERIFY2(attempt < 3000, qPrintable("Never made: " + edits.missing().join(", ")));
            const Command command = edits.next();
            if (command.steps.empty())
                continue;
            document.apply(command);
            states.resize(stack.index() + 1);
            states.back() = writeProject(document.project());
            if (inWindow)
                editor.workspace().selection().select(edits.somePlace());
            QTest::qWait(0);

            Document reopened;
            QCOMPARE(document.save(file), "");
            QCOMPARE(reopened.open(file), "");
            QVERIFY2(writeProject(reopened.project()) == states.back(), qPrintable(command.text));
        }
        while (stack.canUndo()) {
            stack.undo();
            QTest::qWait(0);
            QVERIFY2(writeProject(document.project()) == states[stack.index()], qPrintable(stack.redoText()));
        }
        while (stack.canRedo()) {
            stack.redo();
            QTest::qWait(0);
            QVERIFY2(writeProject(document.project()) == states[stack.index()], qPrintable(stack.undoText()));
        }
    }

    void anUndoOrARedoShowsWhatItChanges() {
        EditorDriver editor;
        editor.clickNode("in_danger");
        editor.fill("label", "Scared");
        editor.clickRow("outline", "road");
        QVERIFY(!editor.canvas().isVisible());
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.canvas().isVisible());
        editor.clickTab("graph", "travel");
        editor.press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(editor.workspace().selection().graph(), "main");
        QCOMPARE(editor.node("main", "in_danger")->label, "Scared");
    }

    void typingInOneFieldIsOneStepUntilTheFieldIsLeft() {
        EditorDriver editor;
        editor.clickNode("in_danger");
        editor.fill("label", "Scared");
        editor.press(Qt::Key_Return);
        editor.type(" stiff");
        QCOMPARE(editor.node("main", "in_danger")->label, "Scared stiff");
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.node("main", "in_danger")->label, "Scared");
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.node("main", "in_danger")->label, "In danger?");
        QVERIFY(!editor.window().isWindowModified());
    }

    void changingOneCellOfAnAgentsTableKeepsTheRestOfItsKinds() {
        EditorDriver editor;
        editor.clickRow("outline", "road");
        editor.click("field:to scenario road, agent pike1");
        editor.fill("facts.weapons[1].damage", "40");
        Json expected = findNamed(editor.project().kinds, "pikeman")->facts["weapons"];
        expected.items().front().set("damage", 40);
        QCOMPARE(findNamed(editor.project().scenarios.front().agents, "pike1")->facts["weapons"], expected);
        QVERIFY(!editor.workspace().document().problems().hasErrors());
    }

    void editingAPresetsFormulaOverridesItAndRevertingLeavesNoTrace() {
        EditorDriver editor;
        const std::string before = writeProject(editor.project());
        editor.clickRow("outline", "threat");
        editor.fill("column.priority", "danger * 2");
        QCOMPARE(findNamed(editor.project().assessments, "threat")->columns,
                 (std::vector{Formula{"priority", "danger * 2"}}));
        editor.click("field:column.priority.revert");
        QCOMPARE(writeProject(editor.project()), before);
    }
};

NERVE_TEST(UndoTest)

} // namespace nerve::test

#include "undo_test.moc"
