// Shaping a graph on the canvas, by typing, by dragging and by keys.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/utility/preview_scores.h"
#include "widgets/window/project_files.h"

#include <QAction>
#include <QClipboard>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QSvgRenderer>
#include <QTest>
#include <QTreeWidget>
#include <QXmlStreamReader>

namespace nerve::test {
namespace {

using Ids = std::vector<std::string>;

int differingPixels(const QImage& a, const QImage& b) {
    int count = 0;
    for (int y = 0; y < a.height(); ++y)
        for (int x = 0; x < a.width(); ++x)
            count += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 40 ? 1 : 0;
    return count;
}

// In the Design arrangement, where the canvas has room around the graph.
class Designer : public EditorDriver {
public:
    Designer() {
        press(Qt::Key_1, Qt::ControlModifier);
        canvas().setFocus();
    }

    const ui::GraphScene& scene() { return canvas().graphScene(); }
    Ids childrenOf(const std::string& id) { return workspace().graph()->find(id)->children; }
    int steps() { return workspace().document().undoStack().index(); }
    QPoint at(QPointF point) { return canvas().mapFromScene(point); }
    QPoint middleOfWire(const std::string& parent, const std::string& child) {
        return at((box(parent).outPort() + box(child).inPort()) / 2);
    }
    void dragOnCanvas(QPoint from, QPoint to) { drag(*canvas().viewport(), from, to); }
    void clickAt(QPoint point, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mouseClick(canvas().viewport(), button, modifiers, point);
    }

    void pick(const QString& words) {
        QVERIFY(find("picker").isVisible());
        type(words);
        press(Qt::Key_Return);
    }

    QStringList offered() {
        QStringList titles;
        const auto& list = find<QTreeWidget>("pickerList");
        for (int row = 0; row < list.topLevelItemCount(); ++row)
            titles << list.topLevelItem(row)->text(0);
        return titles;
    }

    // A selector over so many sequences of ten leaves.
    void openLargeTree(int sequences) {
        Project large = project();
        Graph& graph = *findNamed(large.graphs, "main");
        graph.nodes = {{graph.root, "selector"}};
        for (int i = 0; i < sequences; ++i) {
            Node sequence{graph.nodes.front().children.emplace_back("s" + std::to_string(i)), "sequence"};
            for (int leaf = 0; leaf < 10; ++leaf)
                graph.nodes.push_back({sequence.children.emplace_back(sequence.id + "_" + std::to_string(leaf)),
                                       i + 1 < sequences ? "fail" : "succeed"});
            graph.nodes.push_back(sequence);
        }
        Node& last = *graph.find(graph.nodes.back().children.back());
        last = {last.id, "action", "", {}, "", Json().set("action", "wait")};
        workspace().document().reset(large, "large.nerve.json");
    }
};

} // namespace

class CanvasEditingTest : public QObject {
    Q_OBJECT
private slots:
    void typingAnActionsNameAddsItSetAndGoesToItsFirstArgument() {
        Designer editor;
        editor.clickNode("has_target");
        editor.press(Qt::Key_Tab);
        editor.pick("move");
        editor.type("destination");
        QCOMPARE(editor.childrenOf("fight"), (Ids{"has_target", "pick_weapon", "action1"}));
        QCOMPARE(editor.node("main", "action1")->settings["action"].asText(), "move_to");
        QCOMPARE(editor.node("main", "action1")->settings["arguments"]["place"].asText(), "destination");
    }

    void aSandboxActionIsDeclaredInTheStepThatAddsIt() {
        Designer editor;
        const std::string before = writeProject(editor.project());
        editor.press(Qt::Key_Tab);
        editor.pick("wander");
        QVERIFY(findNamed(editor.project().vocabulary.actions, "wander"));
        QCOMPARE(editor.childrenOf("companion").back(), "action1");
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(writeProject(editor.project()), before);
    }

    void onlyWhatIsLegalThereIsOffered() {
        Designer editor;
        editor.clickTab("graph", "travel");
        editor.press(Qt::Key_Tab);
        for (const char* legal : {"Sequence", "flee", "weapon"})
            QVERIFY2(editor.offered().contains(legal), legal);
        // `main` runs this graph, so either would make a cycle.
        for (const char* illegal : {"Choice", "Curve", "State", "ammo", "travel", "main"})
            QVERIFY2(!editor.offered().contains(illegal), illegal);
        editor.press(Qt::Key_Escape);
        QVERIFY(!editor.find("picker").isVisible() && editor.canvas().hasFocus());

        editor.clickTab("graph", "weapon");
        editor.clickNode("shoot");
        editor.press(Qt::Key_Tab);
        QVERIFY(editor.offered().contains("ammo") && editor.offered().contains("Choice"));
        QVERIFY(!editor.offered().contains("Sequence"));
        editor.pick("no such thing");
        QCOMPARE(editor.steps(), 0);
    }

    void aWireDroppedOnEmptySpaceAsksForItsNode() {
        Designer editor;
        editor.dragOnCanvas(editor.at(editor.box("fight").outPort()), {5, 5});
        editor.pick("succeed");
        QCOMPARE(editor.childrenOf("fight"), (Ids{"has_target", "pick_weapon", "succeed1"}));
    }

    void aNodeDroppedOnAWireGoesBetween() {
        Designer editor;
        QMimeData mime;
        mime.setData(ui::nodeTypeMime, "inverter");
        const auto dropAt = [&](QPoint point) {
            QDragEnterEvent enter(point, Qt::CopyAction, &mime, Qt::LeftButton, {});
            QDropEvent drop(point, Qt::CopyAction, &mime, Qt::LeftButton, {});
            QApplication::sendEvent(editor.canvas().viewport(), &enter);
            QApplication::sendEvent(editor.canvas().viewport(), &drop);
        };
        dropAt(editor.middleOfWire("fight", "has_target"));
        QCOMPARE(editor.childrenOf("fight"), (Ids{"inverter1", "pick_weapon"}));
        QCOMPARE(editor.childrenOf("inverter1"), Ids{"has_target"});

        dropAt({100, 30});
        QVERIFY(editor.face("inverter2").isLoose);
        editor.dragOnCanvas(editor.centreOf("inverter2"), editor.middleOfWire("emergency", "in_danger"));
        QCOMPARE(editor.childrenOf("emergency"), (Ids{"inverter2", "react"}));
        QCOMPARE(editor.childrenOf("inverter2"), Ids{"in_danger"});

        const std::vector<Graph> graphs = editor.project().graphs;
        editor.dragOnCanvas(editor.centreOf("inverter1"), editor.middleOfWire("react", "warn"));
        QCOMPARE(editor.project().graphs, graphs);

        // A leaf cannot hold the wire's child, so it goes before it.
        editor.press(Qt::Key_L, Qt::ControlModifier);
        mime.setData(ui::nodeTypeMime, "succeed");
        dropAt(editor.middleOfWire("react", "respond"));
        dropAt({100, 30});
        editor.dragOnCanvas(editor.centreOf("succeed2"), editor.middleOfWire("react", "warn"));
        QCOMPARE(editor.childrenOf("react"), (Ids{"succeed2", "warn", "succeed1", "respond"}));
    }

    void aWireFromOneStateToAnotherIsATransition() {
        Designer editor;
        const Graph moods{"moods", "top", {{"top", "state_machine", "", {"a", "b"}}, {"a", "state"}, {"b", "state"}}};
        editor.workspace().document().reset({.graphs = {moods}}, "moods.nerve.json");
        editor.wire("a", "b");
        editor.type("true");
        QCOMPARE(editor.childrenOf("top"), (Ids{"a", "b"}));
        QCOMPARE(editor.childrenOf("a"), Ids{"transition1"});
        QCOMPARE(editor.node("moods", "transition1")->settings, Json().set("to", "b").set("when", "true"));
    }

    void severalNodesAreSelectedMovedAndDeletedTogether() {
        Designer editor;
        const QRectF warn = editor.box("warn").rect;
        const QRectF respond = editor.box("respond").rect;
        editor.dragOnCanvas(editor.at(warn.topRight() + QPointF(12, -12)), editor.at(respond.center()));
        QCOMPARE(editor.scene().selected(), (Ids{"warn", "respond"}));
        editor.dragOnCanvas(editor.centreOf("warn"), editor.at(warn.center() + QPointF(0, 40)));
        QCOMPARE(editor.box("warn").rect.top(), warn.top() + 40);
        QCOMPARE(editor.box("respond").rect.top(), respond.top() + 40);
        QCOMPARE(editor.steps(), 1);

        editor.clickAt(editor.centreOf("travel"), Qt::LeftButton, Qt::ShiftModifier);
        editor.clickAt(editor.centreOf("warn"), Qt::LeftButton, Qt::ShiftModifier);
        editor.press(Qt::Key_Delete);
        QCOMPARE(editor.childrenOf("react"), Ids{"warn"});
        QCOMPARE(editor.childrenOf("companion"), (Ids{"emergency", "fight"}));
        QCOMPARE(editor.steps(), 2);
    }

    void aPastedBranchSharesNothingWithItsOriginal() {
        Designer editor;
        editor.clickNode("fight");
        editor.press(Qt::Key_C, Qt::ControlModifier);
        editor.clickNode("react");
        editor.press(Qt::Key_V, Qt::ControlModifier);
        const Ids copies = editor.childrenOf(editor.childrenOf("react").at(2));
        QCOMPARE(copies.size(), 2U);
        QVERIFY(copies[0] != "has_target" && copies[1] != "pick_weapon");
        editor.clickNode(copies[0]);
        editor.fill("test", "true");
        QCOMPARE(editor.node("main", copies[0])->settings["test"].asText(), "true");
        QCOMPARE(editor.node("main", "has_target")->settings["test"].asText(), "exists(threat.target)");

        editor.clickNode("warn");
        editor.press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(editor.node("main", editor.childrenOf("react").at(1))->label, "Warn allies");
    }

    void aCutBranchIsPastedIntoAnotherProjectWithWhatItNeeds() {
        Designer editor;
        editor.clickNode("react");
        editor.press(Qt::Key_X, Qt::ControlModifier);
        QVERIFY(!editor.node("main", "warn"));
        editor.workspace().document().reset({.graphs = {{"other", "top", {{"top", "selector"}}}}}, "b.nerve.json");
        editor.clickNode("top");
        editor.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(editor.workspace().graph()->nodes.size(), 4U);
        QVERIFY(findNamed(editor.project().vocabulary.actions, "warn") &&
                findNamed(editor.project().graphs, "respond"));

        QGuiApplication::clipboard()->setText("a shopping list");
        editor.press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(editor.find("refusal").isVisible());
        QCOMPARE(editor.steps(), 1);
    }

    void switchingOffAndChangingTheTypeAreOneCommandEach() {
        Designer editor;
        editor.clickNode("fight");
        editor.press(Qt::Key_O);
        QCOMPARE(editor.steps(), 1);
        QVERIFY(editor.node("main", "fight")->isOff && editor.face("has_target").isOff && !editor.face("travel").isOff);
        editor.press(Qt::Key_T);
        QVERIFY(!editor.offered().contains("Condition"));
        editor.pick("parallel");
        QCOMPARE(editor.steps(), 2);
        QCOMPARE(editor.node("main", "fight")->type, "parallel");
        QCOMPARE(editor.childrenOf("fight"), (Ids{"has_target", "pick_weapon"}));
        editor.press(Qt::Key_O);
        QVERIFY(!editor.face("has_target").isOff);
    }

    void aTreeIsReshapedByKeysAlone() {
        Designer editor;
        for (const Qt::Key key : {Qt::Key_Home, Qt::Key_Right, Qt::Key_Down, Qt::Key_Right})
            editor.press(key);
        QCOMPARE(editor.scene().selected(), Ids{"has_target"});
        editor.press(Qt::Key_W);
        editor.pick("inverter");
        QCOMPARE(editor.childrenOf("inverter1"), Ids{"has_target"});
        editor.press(Qt::Key_Down, Qt::AltModifier);
        QCOMPARE(editor.childrenOf("fight"), (Ids{"pick_weapon", "inverter1"}));
        QCOMPARE(editor.face("inverter1").order, 2);
        editor.press(Qt::Key_P);
        editor.pick("warn, then");
        QCOMPARE(editor.childrenOf("react"), (Ids{"warn", "respond", "inverter1"}));
        editor.press(Qt::Key_Up, Qt::ShiftModifier);
        QCOMPARE(editor.scene().selected(), (Ids{"respond", "inverter1"}));
        editor.press(Qt::Key_Escape);
        const double left = editor.box("respond").rect.left();
        editor.press(Qt::Key_Right, Qt::ControlModifier);
        QCOMPARE(editor.box("respond").rect.left(), left + 12);
        editor.press(Qt::Key_U);
        QVERIFY(editor.face("respond").isLoose);
    }

    void aBranchIsExtractedOpenedLeftAndInlinedAgain() {
        Designer editor;
        editor.clickNode("fight");
        editor.answerWithText("brawl");
        editor.press(Qt::Key_G, Qt::ControlModifier);
        const std::string user = editor.childrenOf("companion").at(1);
        QCOMPARE(editor.node("main", user)->settings["graph"].asText(), "brawl");
        QVERIFY(!editor.find("breadcrumbs").isVisible());
        editor.press(Qt::Key_Return);
        editor.doubleClickNode("pick_weapon");
        QCOMPARE(editor.workspace().selection().graph(), "weapon");
        QVERIFY(editor.find("crumb:main").isVisible() && editor.find("crumb:brawl").isVisible());
        editor.press(Qt::Key_Backspace);
        QCOMPARE(editor.scene().selected(), Ids{"pick_weapon"});
        editor.click("crumb:main");
        QCOMPARE(editor.scene().selected(), Ids{user});
        QVERIFY(!editor.find("breadcrumbs").isVisible());
        editor.press(Qt::Key_G, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(editor.childrenOf(editor.childrenOf("companion").at(1)).size(), 2U);
        QVERIFY(!findNamed(editor.project().graphs, "brawl"));
    }

    void aFoldHidesABranchUntilSomethingInItIsSelected() {
        Designer editor;
        editor.clickAt(editor.at(editor.box("emergency").outPort()));
        QCOMPARE(editor.box("emergency").hidden, 4);
        QVERIFY(!editor.scene().face("warn"));
        editor.workspace().selection().select(ui::nodePlace("main", "warn"));
        QVERIFY(editor.scene().face("warn"));
        editor.clickNode("emergency");
        editor.press(Qt::Key_Space);
        QVERIFY(!editor.scene().face("warn"));
        QCOMPARE(editor.steps(), 1);
        editor.press(Qt::Key_Delete);
        QVERIFY(!editor.node("main", "warn"));
    }

    void aCommentIsWrittenMovedResizedColouredAndDeleted() {
        Designer editor;
        const auto comment = [&] { return editor.project().layout.at(0).remarks.at(0); };
        editor.clickNode("companion");
        editor.press(Qt::Key_C);
        editor.type("Fear <b>first");
        editor.press(Qt::Key_Return);
        QCOMPARE(comment().text, "Fear <b>first");
        QCOMPARE(editor.steps(), 1);
        const QRectF rect = editor.scene().geometry().remarks.at(0).rect;
        editor.dragOnCanvas(editor.at(rect.center()), editor.at(rect.center() - QPointF(0, 40)));
        QCOMPARE(comment().y, rect.y() - 40);
        const QPointF corner = rect.bottomRight() - QPointF(3, 43);
        editor.dragOnCanvas(editor.at(corner), editor.at(corner + QPointF(-40, 20)));
        QCOMPARE(QSizeF(comment().width, comment().height), rect.size() + QSizeF(-40, 20));
        editor.press(Qt::Key_3);
        QCOMPARE(comment().colour, "green");
        editor.press(Qt::Key_Return);
        editor.type("never mind");
        editor.press(Qt::Key_Escape);
        QCOMPARE(comment().text, "Fear <b>first");
        editor.press(Qt::Key_Delete);
        QVERIFY(editor.project().layout.empty());
    }

    void aFrameHoldsItsNodesAndTakesThemAlong() {
        Designer editor;
        const auto frame = [&] { return editor.scene().geometry().remarks.at(0); };
        editor.clickNode("fight");
        editor.press(Qt::Key_C, Qt::ShiftModifier);
        editor.type("Combat");
        editor.press(Qt::Key_Return);
        QCOMPARE(frame().remark.nodes, (Ids{"fight", "has_target", "pick_weapon"}));
        for (const ui::NodeBox& box : editor.scene().geometry().boxes)
            QCOMPARE(frame().rect.intersects(box.rect), std::ranges::count(frame().remark.nodes, box.id) > 0);
        const QPointF before = editor.box("has_target").rect.topLeft();
        const QPointF title = frame().handle().center();
        editor.dragOnCanvas(editor.at(title), editor.at(title + QPointF(40, 0)));
        QCOMPARE(editor.box("has_target").rect.topLeft(), before + QPointF(40, 0));
        editor.dragOnCanvas(editor.at(frame().rect.bottomRight() - QPointF(3, 3)),
                            editor.at(editor.box("fight").rect.bottomRight()));
        QCOMPARE(frame().remark.nodes, Ids{"fight"});
        editor.clickNode("travel");
        editor.press(Qt::Key_N);
        editor.press(Qt::Key_Delete);
        QVERIFY(editor.scene().geometry().remarks.empty() && editor.node("main", "fight"));
    }

    void aLargeTreeHasAMinimapAndKeepsItsRunningNodeInSight() {
        Designer editor;
        QVERIFY(!editor.find("minimap").isVisible());
        editor.openLargeTree(20);
        const auto isInSight = [&](const char* id) { return editor.canvas().rect().contains(editor.centreOf(id)); };
        QVERIFY(isInSight("companion") && !isInSight("s0_0") && !isInSight("s19_9"));
        QWidget& minimap = editor.find("minimap");
        QVERIFY(minimap.isVisible());
        QTest::mouseClick(&minimap, Qt::LeftButton, {}, QPoint(minimap.width() / 2, 5));
        QVERIFY(isInSight("s0_0"));
        editor.click("followActiveButton");
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle() && isInSight("s0_0"));
        editor.click("followActiveButton");
        QVERIFY(isInSight("s19_9"));
        editor.press(Qt::Key_F);
        QVERIFY(isInSight("s0_0") && isInSight("s19_9") && !minimap.isVisible());
        editor.press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(editor.box("s0").rect.top() > editor.box("companion").rect.bottom());
    }

    void panningShowsWhatPaintingAfreshWould() {
        Designer editor;
        editor.openLargeTree(20);
        QWidget& view = *editor.canvas().viewport();
        for (int step = 0; step < 12; ++step) {
            view.grab();
            editor.canvas().panBy({step % 2 == 0 ? 17.0 : -9.0, 31});
        }
        const QImage panned = view.grab().toImage();
        editor.canvas().graphScene().rebuild();
        QCOMPARE(differingPixels(panned, view.grab().toImage()), 0);
    }

    void aLargeProjectIsCheckedAtOnceAndItsTestsAfterAPause() {
        Designer editor;
        editor.openLargeTree(100);
        const auto problemsIn = [&](const char* part) {
            return std::ranges::count_if(editor.workspace().document().problems().list(), [&](const Diagnostic& each) {
                return each.severity == Severity::error && each.place.part == part;
            });
        };
        Project project = editor.project();
        project.scenarios.resize(1);
        project.scenarios[0].tests = {{.name = "tries", .expect = {{.eventually = "archer.running.s99_0"}}}};
        editor.workspace().document().reset(project, "large.nerve.json");
        QCOMPARE(problemsIn("test"), 0);
        editor.workspace().selection().select(ui::nodePlace("main", "s99_0"));
        editor.canvas().setFocus();
        editor.press(Qt::Key_Delete);
        QTRY_COMPARE(problemsIn("test"), 1);
        editor.press(Qt::Key_Tab);
        editor.pick("condition");
        editor.type("nonsense");
        QCOMPARE(problemsIn("node"), 1);
        QCOMPARE(problemsIn("test"), 1);
    }

    void theExamplesTreesAreWholeInASmallWindowEvenDuringARun() {
        EditorDriver editor;
        editor.window().resize(1366, 768);
        for (const char* example : {"robots", "stealth"}) {
            QVERIFY(editor.window().files().open(QString(":/examples/%1.nerve.json").arg(example)));
            editor.press(Qt::Key_F10);
            QVERIFY(editor.settle());
            QVERIFY2(editor.canvas().shownArea().contains(editor.canvas().graphScene().bounds()), example);
        }
    }

    void aReasonerShowsThePreviewsScoresUntilTheAgentRunsIt() {
        Designer editor;
        Project project = editor.project();
        findNamed(project.graphs, "main")->nodes = {
            {"companion", "reasoner", "", {"rest"}},
            {"rest", "choice", "Rest", {"fit", "done"}},
            {"fit", "curve", "", {}, "", Json().set("input", "health").set("high", "2 * health")},
            {"done", "succeed"}};
        editor.workspace().document().reset(project, "a.nerve.json");
        QVERIFY(!editor.box("fit").text.curve.isEmpty());
        const auto preview = [&] {
            ui::PreviewScores::of(editor.workspace())
                .publish({{"main", "companion", "rest", "", 0.25, 0, false, true}}, {{"health", {"7", 7}}}, {});
        };
        preview();
        QCOMPARE(editor.face("rest").figure, "0.25");
        QCOMPARE(editor.scene().inputValues(), QStringList{"7"});
        editor.clickAt(editor.at(editor.scene().geometry().inputs.at(0).rect.center()));
        QCOMPARE(editor.scene().selected(), Ids{"fit"});
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        preview();
        QCOMPARE(editor.face("rest").figure, "0.50");
    }

    void aCurvesCardHasThePreviewsInputAndFallsWhereTheScoreDoes() {
        const Json settings = Json().set("input", "min(hostiles, distance)").set("low", "4").set("high", "1");
        const ui::CardText card = ui::cardText({}, {"near", "curve", "", {}, "", settings}, {});
        QCOMPARE(card.inputs, QStringList{"min(hostiles, distance)"});
        QVERIFY(card.curve.contains(QPointF(0, 1)) && card.curve.contains(QPointF(1, 0)));
    }

    void aNodeOfAnUnknownTypeShowsAsAPlaceholderAndSurvivesEdits() {
        Designer editor;
        Project project = editor.project();
        const Node strange{"warn", "teleport", "", {}, "", Json().set("range", Json().set("max", 7))};
        *findNamed(project.graphs, "main")->find("warn") = strange;
        editor.workspace().document().reset(project, "a.nerve.json");
        QVERIFY(!editor.face("warn").descriptor);
        QCOMPARE(editor.face("warn").detail, "unknown: teleport");
        editor.clickNode("warn");
        editor.press(Qt::Key_Down, Qt::AltModifier);
        editor.press(Qt::Key_D, Qt::ControlModifier);
        const Project saved = *readProject(writeProject(editor.project()));
        const Graph& graph = *findNamed(saved.graphs, "main");
        QCOMPARE(*graph.find("warn"), strange);
        QCOMPARE(graph.find(graph.find("react")->children.at(2))->settings, strange.settings);
    }

    void theContextMenuFitsWhatWasClicked() {
        Designer editor;
        const auto entriesAt = [&](QPoint point) {
            editor.clickAt(point, Qt::RightButton);
            auto& menu = editor.find<QMenu>("canvasMenu");
            QStringList names;
            for (const QAction* action : menu.isVisible() ? menu.actions() : QList<QAction*>())
                names << action->objectName();
            menu.close();
            return names;
        };
        QStringList names = entriesAt(editor.centreOf("travel"));
        QVERIFY(names.contains("inlineSubtree") && names.contains("runEarlier") && !names.contains("runLater"));
        names = entriesAt({5, 5});
        QVERIFY(names.contains("addComment") && !names.contains("deleteNode"));
    }

    void aGraphIsExportedAsSvgAndAsPng() {
        Designer editor;
        Project project = editor.project();
        findNamed(project.graphs, "main")->find("warn")->label = "<a> & \x01";
        editor.workspace().document().reset(project, "a.nerve.json");
        for (const auto& [action, file] : {std::pair("exportSvg", "g.svg"), std::pair("exportPng", "g.png")}) {
            editor.answerWithPath(editor.path(file));
            editor.window().findChild<QAction*>(action)->trigger();
        }
        QXmlStreamReader svg(bytesOf(editor.path("g.svg")));
        QStringList texts;
        while (!svg.atEnd())
            if (svg.readNext() == QXmlStreamReader::Characters)
                texts << svg.text().trimmed().toString();
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        QVERIFY(texts.contains("Companion") && texts.contains("<a> &"));
        // Twice the size, with a margin of 32.
        QCOMPARE(QImage(editor.path("g.png")).size(), (editor.scene().bounds().size().toSize() + QSize(64, 64)) * 2);

        const QImage png(editor.path("g.png"));
        QImage drawn(png.size(), QImage::Format_RGB32);
        QPainter painter(&drawn);
        QSvgRenderer(editor.path("g.svg")).render(&painter);
        // Only the edges of letters may differ.
        QVERIFY(differingPixels(png, drawn) < png.width() * png.height() / 50);
    }
};

NERVE_TEST(CanvasEditingTest)

} // namespace nerve::test

#include "canvas_editing_test.moc"
