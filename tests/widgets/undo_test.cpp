// Random edits of every kind, checked against the bytes that the project had before and after each.
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/document/graph_edits.h"
#include "widgets/document/record_edits.h"

#include <QRandomGenerator>
#include <QTest>

namespace nerve::test {
namespace {

using namespace ui;

template <class List>
const auto& anyOf(const List& list, QRandomGenerator& random) {
    return list[random.bounded(static_cast<int>(list.size()))];
}

Command randomEdit(const Document& document, QRandomGenerator& random) {
    static const std::vector<std::string> texts{"", "true", "1.5", "health <", "\"é\\ <b>&\n", "threat.top"};
    static const std::vector<std::string> fields{"test", "base", "each", "graph", "arguments.target"};
    const Project& project = document.project();
    const auto types = nodeDescriptors();
    const NodeDescriptor& type = anyOf(types, random);
    if (project.graphs.empty())
        return addGraph(project, "first", type);
    const Graph& graph = anyOf(project.graphs, random);
    const auto anyId = [&] { return graph.nodes.empty() ? std::string() : anyOf(graph.nodes, random).id; };
    const NodeRef node{graph.name, anyId()};
    const std::string& text = anyOf(texts, random);
    const QPoint point(random.bounded(-500, 500), random.bounded(-500, 500));
    switch (random.bounded(18)) {
    case 0:
        return addNode(project, {graph.name, freshNodeId(graph, type.name)}, type, node.id, {});
    case 1:
        return addNode(project, {graph.name, freshNodeId(graph, type.name)}, type, {}, point);
    case 2:
        return deleteNode(project, node, random.bounded(3) == 0);
    case 3:
    case 4:
        return wireNode(project, node, anyId());
    case 5:
        return disconnectNode(project, node);
    case 6:
        return reorderNode(project, node, random.bounded(2) == 0 ? -1 : 1);
    case 7:
        return makeRoot(project, node);
    case 8:
        return moveNode(project, node, point);
    case 9:
        return tidyGraph(project, graph.name);
    case 10:
        return setNodeSetting(project, node, anyOf(fields, random), text);
    case 11:
        return setNodeReference(project, node, "action", anyOf(project.vocabulary.actions, random).name);
    case 12:
        return setNodeWording(project, node, &Node::label, text);
    case 13:
        return addGraph(project, "graph" + std::to_string(random.bounded(4)), type);
    case 14:
        return random.bounded(3) == 0 ? deleteGraph(project, graph.name) : Command();
    case 15:
        return setParameter(project, anyOf(document.resolved().parameters, random), random.bounded(10));
    case 16:
        return setFormula(project, "threat", &Assessment::columns, "priority", text);
    default:
        return editRecord(project, kindSection, anyOf(project.kinds, random).name, "health",
                          [&](Kind& kind) { setOrErase(kind.facts, "health", valueFromText(text)); });
    }
}

} // namespace

class UndoTest : public QObject {
    Q_OBJECT
private slots:
    void randomEditsUndoToIdenticalBytesAndEveryStateReopens_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 3; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void randomEditsUndoToIdenticalBytesAndEveryStateReopens() {
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        // The window is open, so that every view has to cope with every state too.
        EditorDriver editor;
        Document& document = editor.workspace().document();
        QUndoStack& stack = document.undoStack();
        const QString file = editor.path("state.nerve.json");
        std::vector<std::string> states{writeProject(document.project())};
        while (states.size() <= 50) {
            const Command command = randomEdit(document, random);
            document.apply(command);
            states.resize(stack.index() + 1);
            states.back() = writeProject(document.project());
            if (const Graph* graph = findNamed(document.project().graphs, command.change.item);
                graph && !graph->nodes.empty())
                editor.workspace().selection().select(nodePlace(graph->name, anyOf(graph->nodes, random).id));

            Document reopened;
            QCOMPARE(document.save(file), "");
            QCOMPARE(reopened.open(file), "");
            QCOMPARE(writeProject(reopened.project()), states.back());
        }
        while (stack.canUndo()) {
            stack.undo();
            QCOMPARE(writeProject(document.project()), states[stack.index()]);
        }
        while (stack.canRedo()) {
            stack.redo();
            QCOMPARE(writeProject(document.project()), states[stack.index()]);
        }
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
