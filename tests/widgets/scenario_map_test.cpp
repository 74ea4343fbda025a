// The map editor, worked by mouse and keys.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/scenario/map_view.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTest>

namespace nerve::test {
namespace {

using Grip = ui::Handle::Kind;

// `eye` has a cone of numbers, one of parameters, and one of a formula.
Project yard() {
    return *readProject(R"({"format": "nerve-project", "version": 1, "name": "yard",
      "teams": [{"name": "blue"}],
      "parameters": [{"name": "sight", "value": 6}, {"name": "spread", "value": 45}],
      "graphs": [{"name": "idle", "root": "done", "nodes": [{"id": "done", "type": "succeed"}]}],
      "brains": [{"name": "watcher", "graphs": ["idle"], "senses": {"cones": [
        {"range": "3", "half_angle": "90"}, {"range": "sight", "half_angle": "spread"}, {"range": "sight + 3"}]}}],
      "kinds": [{"name": "elder", "brain": "watcher", "parameters": {"spread": 30}}, {"name": "eye", "extends": "elder"}],
      "scenarios": [{"name": "yard", "notes": "kept",
        "map": ["##############", "#............#", "#............#", "#............#", "#............#",
                "#............#", "#............#", "#............#", "##############"],
        "agents": [{"name": "eye", "kind": "eye", "team": "blue", "at": [2, 4], "mood": "calm"},
                   {"name": "mate", "kind": "eye", "team": "blue", "at": [2, 1]}]}]})");
}

struct MapDriver : EditorDriver {
    explicit MapDriver(const Project& project = yard()) {
        workspace().document().reset(project, "yard.nerve.json");
        if (!project.scenarios.empty())
            workspace().selection().select({"scenario", project.scenarios.front().name});
        map().setFocus();
    }

    ui::MapView& map() { return find<ui::MapView>("map"); }
    const Scenario& scenario() { return *map().scenario(); }
    QUndoStack& steps() { return workspace().document().undoStack(); }
    QString hint() { return find<QLabel>("mapHint").text(); }
    void trigger(const char* action) { window().findChild<QAction*>(action)->trigger(); }
    void clickTile(Tile tile) { QTest::mouseClick(&map(), Qt::LeftButton, {}, map().pixelOf(tile)); }
    void dragTiles(Tile from, Tile to) { drag(map(), map().pixelOf(from), map().pixelOf(to)); }

    QPoint grip(Grip kind, std::size_t index = 0) {
        for (const ui::Handle& handle : map().handles())
            if (handle.kind == kind && handle.index == index)
                return handle.pixel.toPoint();
        qFatal("There is no such handle.");
    }

    void enter(const char* choice, const QString& text) {
        QTest::mouseClick(find<QComboBox>(choice).lineEdit(), Qt::LeftButton);
        press(Qt::Key_A, Qt::ControlModifier);
        type(text);
        press(Qt::Key_Return);
    }

    void pressTimes(int times, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        for (int i = 0; i < times; ++i)
            press(key, modifiers);
    }
};

} // namespace

class ScenarioMapTest : public QObject {
    Q_OBJECT
private slots:
    void anEmptyProjectGetsARoomAndTwoEnemiesThatRun() {
        MapDriver editor{Project()};
        editor.trigger("newScenario");
        QVERIFY(editor.map().isVisible());
        QCOMPARE(editor.scenario().map[1], "#..................#");
        editor.click("agentToolButton");
        editor.enter("placeKind", "guard");
        editor.clickTile({3, 3});
        QCOMPARE(editor.steps().count(), 2);
        editor.enter("placeKind", "thief");
        editor.dragTiles({8, 3}, {5, 3});
        QVERIFY(editor.scenario().agents ==
                std::vector<Placement>({{"guard1", "guard", "blue", {3, 3}}, {"thief1", "thief", "red", {8, 3}, 180}}));
        QVERIFY(editor.workspace().document().problems().empty());

        editor.press(Qt::Key_F10);
        QVERIFY2(editor.settle() && editor.workspace().mind(), qPrintable(editor.banner()));
        QCOMPARE(editor.workspace().mind()->props.at(0).faction, "enemy");
        editor.steps().setIndex(0);
        QCOMPARE(writeProject(editor.project()), writeProject(Project()));
    }

    void anAgentGetsAPatrolAWeaponAndAnOpponentByOneClickEach() {
        MapDriver editor{Project()};
        editor.click("field:scenario.add");
        editor.press(Qt::Key_A);
        editor.enter("placeKind", "guard");
        editor.clickTile({3, 3});
        editor.click("routeToolButton");
        editor.clickTile({6, 3});
        editor.clickTile({6, 5});
        editor.click("field:opponent.add");
        QVERIFY(editor.scenario().agents.at(1).at == Tile({18, 10}));
        QVERIFY2(editor.hint().contains("intruder1"), qPrintable(editor.hint()));
        editor.clickTile({3, 3});
        QVERIFY(editor.scenario().agents[1].facts.isNull());
        editor.click("field:patrol.add");
        QTRY_COMPARE(editor.window().focusWidget(), &editor.canvas());
        QCOMPARE(join(editor.node("guard", "root")->children, " "), "patrol idle");
        QVERIFY(editor.workspace().document().problems().empty());
        // It is three steps to the first stop.
        editor.playhead().seek(3);
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().frame().entities.at(0).position.x, 6.0);

        Project project = editor.project();
        project.graphs[0].find("walk")->settings =
            *parseJson(R"json({"action": "attack", "arguments": {"target": "first(hostiles)"}})json");
        editor.workspace().document().reset(project, "a.nerve.json");
        editor.workspace().selection().select({"graph", "guard", "node", "walk"});
        editor.fill("arguments.weapon", "pistol");
        const std::vector<Diagnostic> problems = editor.workspace().document().problems().list();
        QVERIFY(problems.size() == 1 && problems[0].severity == Severity::warning);
        QCOMPARE(problems[0].place, Place({"graph", "guard", "node", "walk", "arguments.weapon"}));
        editor.click("field:weapon.guard.add");
        QCOMPARE(editor.project().kinds[0].facts["weapons"].items().at(0)["name"].asText(), "pistol");
        QVERIFY(editor.workspace().document().problems().empty());
    }

    void eachStrokeIsOneStepAndWallsSpareThoseWhoStandThere() {
        MapDriver editor;
        editor.click("wallToolButton");
        editor.dragTiles({1, 4}, {5, 4});
        QCOMPARE(editor.scenario().map[4], "##.###.......#");
        editor.click("waterToolButton");
        editor.click("outlineShapeButton");
        editor.dragTiles({10, 3}, {7, 1});
        QCOMPARE(editor.scenario().map[2], "#......~..~..#");
        editor.click("shadowToolButton");
        editor.click("rectangleShapeButton");
        editor.dragTiles({1, 6}, {3, 7});
        QCOMPARE(editor.scenario().map[7], "#:::.........#");
        QTest::mouseClick(&editor.map(), Qt::RightButton, {}, editor.map().pixelOf({2, 7}));
        QCOMPARE(editor.scenario().map[7], "#:.:.........#");
        QCOMPARE(editor.steps().count(), 4);
        editor.steps().setIndex(0);
        QCOMPARE(writeProject(editor.project()), writeProject(yard()));
    }

    void aLineHasNoGapThatADiagonalStepCouldPass() {
        for (int x = -6; x <= 6; ++x) {
            for (int y = -6; y <= 6; ++y) {
                const std::vector<Tile> line = ui::tilesOfLine({0, 0}, {x, y});
                QCOMPARE(std::ssize(line), std::abs(x) + std::abs(y) + 1);
                for (std::size_t i = 1; i < line.size(); ++i)
                    QCOMPARE(std::abs(line[i].x - line[i - 1].x) + std::abs(line[i].y - line[i - 1].y), 1);
            }
        }
    }

    void escapeOrAnUndoDropsTheDragUnderWay() {
        MapDriver editor;
        editor.press(Qt::Key_W);
        editor.clickTile({9, 1});
        for (const bool undoes : {false, true}) {
            QTest::mousePress(&editor.map(), Qt::LeftButton, {}, editor.map().pixelOf({5, 5}));
            QTest::mouseMove(&editor.map(), editor.map().pixelOf({8, 5}));
            QVERIFY(editor.map().sketch().map.walls[5 * 14 + 7]);
            editor.press(undoes ? Qt::Key_Z : Qt::Key_Escape, undoes ? Qt::ControlModifier : Qt::NoModifier);
            QTest::mouseRelease(&editor.map(), Qt::LeftButton, {}, editor.map().pixelOf({8, 5}));
            QVERIFY(!editor.map().sketch().map.walls[5 * 14 + 7]);
            QCOMPARE(editor.steps().index(), undoes ? 0 : 1);
        }
    }

    void erasingTheMiddleOfAHazardLeavesItsRimAndTakesTraps() {
        MapDriver editor;
        editor.click("hazardToolButton");
        editor.dragTiles({6, 2}, {7, 3});
        editor.fill("damage", "7");
        editor.click("trapToolButton");
        editor.clickTile({7, 3});
        editor.click("selectToolButton");
        editor.clickTile({6, 2});
        editor.drag(editor.map(), editor.grip(Grip::hazardCorner),
                    editor.map().camera().toScreen({8.5, 4.5}).toPoint());
        QCOMPARE(editor.scenario().traps.size(), 1U);
        editor.click("eraseToolButton");
        editor.clickTile({7, 3});
        QVERIFY(editor.scenario().traps.empty());
        QVERIFY(editor.scenario().hazards == std::vector<Hazard>({{"hazard1", {6, 2}, {3, 1}, 7},
                                                                  {"hazard2", {6, 3}, {1, 2}, 7},
                                                                  {"hazard3", {8, 3}, {1, 2}, 7},
                                                                  {"hazard4", {7, 4}, {1, 1}, 7}}));
    }

    void aResizedRoomStaysWalledAndNeverLosesAnAgent() {
        MapDriver editor;
        editor.drag(editor.map(), editor.grip(Grip::mapCorner), editor.map().camera().toScreen({4.5, 5.5}).toPoint());
        QVERIFY(editor.scenario().map ==
                std::vector<std::string>({"#####", "#...#", "#...#", "#...#", "#...#", "#####"}));
        editor.fill("map.width", "12");
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.scenario().map[0], "############");
        QCOMPARE(editor.scenario().map[1], "#..........#");
        editor.fill("map.height", "5");
        editor.press(Qt::Key_Return);
        QVERIFY(editor.find<QLabel>("message:map.height").text().contains("no room for agent eye"));
        QCOMPARE(editor.steps().count(), 2);
    }

    void anAgentIsDraggedTurnedDuplicatedAndDeleted() {
        MapDriver editor;
        editor.dragTiles({2, 4}, {6, 4});
        QVERIFY(editor.scenario().agents[0].at == Tile({6, 4}));
        editor.drag(editor.map(), editor.grip(Grip::turn), editor.map().pixelOf({6, 1}));
        QCOMPARE(editor.scenario().agents[0].facing, 270.0);
        editor.press(Qt::Key_D, Qt::ControlModifier);
        Placement copy = editor.scenario().agents[0];
        copy.name = "eye1";
        copy.at = {7, 4};
        QVERIFY(editor.scenario().agents.back() == copy);
        QCOMPARE(copy.unknown["mood"].asText(), "calm");
        editor.press(Qt::Key_Delete);
        QCOMPARE(editor.scenario().agents.size(), 2U);
        QCOMPARE(editor.steps().count(), 4);

        editor.dragTiles({6, 4}, {6, 8});
        QCOMPARE(editor.hint(), "That is a wall.");
        QVERIFY(editor.scenario().agents[0].at == Tile({6, 6}));
    }

    void aConesHandleChangesTheValueWhereItIsGiven() {
        MapDriver editor;
        QVERIFY(editor.settle());
        editor.clickTile({2, 4});
        const auto pull = [&](Grip kind, std::size_t cone, Tile to) {
            editor.drag(editor.map(), editor.grip(kind, cone), editor.map().pixelOf(to));
        };
        QCOMPARE(editor.map().sketch().scene.cones[2].range, 9.0);
        pull(Grip::range, 0, {6, 4});
        QCOMPARE(editor.project().brains[0].senses.cones[0].range, "4");
        pull(Grip::range, 1, {9, 4});
        QCOMPARE(editor.project().parameters[0].value, Json(7));
        pull(Grip::angle, 1, {5, 7});
        QCOMPARE(editor.project().kinds[0].parameters["spread"], Json(45));
        pull(Grip::range, 2, {8, 4});
        QVERIFY2(editor.hint().contains("formula 'sight + 3'"), qPrintable(editor.hint()));
        QCOMPARE(editor.steps().count(), 3);

        const QPoint to = editor.map().pixelOf({7, 4});
        QTest::mousePress(&editor.map(), Qt::LeftButton, {}, editor.grip(Grip::range, 1));
        QMouseEvent move(QEvent::MouseMove, to, editor.map().mapToGlobal(to), {}, Qt::LeftButton, Qt::ShiftModifier);
        QCoreApplication::sendEvent(&editor.map(), &move);
        QTest::mouseRelease(&editor.map(), Qt::LeftButton, Qt::ShiftModifier, to);
        QCOMPARE(editor.scenario().agents[0].parameters["sight"], Json(5));
        QCOMPARE(editor.project().parameters[0].value, Json(7));
        QVERIFY(editor.settle());
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QVERIFY(editor.workspace().mind()->cones[1] == debug::ConeView({5, 45}));
    }

    void anAgentsConesStayInViewWhileItsBrainIsEdited() {
        MapDriver editor;
        editor.clickTile({2, 4});
        editor.workspace().selection().select({"brain", editor.project().brains[0].name});
        QCOMPARE(editor.map().sketch().scene.cones.size(), 3U);
        editor.workspace().selection().select({"parameter", editor.project().parameters[0].name});
        QVERIFY(editor.map().sketch().scene.cones.empty());
    }

    void aRouteIsDeclaredDrawnDraggedAndShortened() {
        MapDriver editor;
        const auto route = [&] { return writeJsonLine(editor.scenario().agents[0].facts["route"]); };
        editor.click("routeToolButton");
        for (const Tile tile : {Tile{2, 4}, {7, 2}, {0, 0}, {10, 6}, {2, 4}})
            editor.clickTile(tile);
        QCOMPARE(route(), R"([{"at": [7, 2]}, {"at": [10, 6]}, {"at": [2, 4]}])");
        QVERIFY(editor.workspace().document().problems().empty());
        editor.press(Qt::Key_Escape);
        editor.dragTiles({10, 6}, {11, 2});
        editor.clickTile({7, 2});
        editor.press(Qt::Key_Delete);
        QCOMPARE(route(), R"([{"at": [11, 2]}, {"at": [2, 4]}])");
        editor.steps().setIndex(0);
        QCOMPARE(writeProject(editor.project()), writeProject(yard()));
    }

    void theKeysAloneDoAllOfIt() {
        MapDriver editor;
        editor.press(Qt::Key_N);
        editor.pressTimes(2, Qt::Key_Right, Qt::ShiftModifier);
        editor.pressTimes(3, Qt::Key_BracketRight);
        QVERIFY(editor.scenario().agents[0].at == Tile({4, 4}));
        QCOMPARE(editor.scenario().agents[0].facing, 45.0);
        editor.press(Qt::Key_C);
        editor.pressTimes(2, Qt::Key_Up, Qt::AltModifier);
        QCOMPARE(editor.project().parameters[0].value, Json(8));
        QCOMPARE(editor.steps().count(), 3);

        editor.press(Qt::Key_R);
        editor.press(Qt::Key_Down);
        editor.press(Qt::Key_Space);
        editor.press(Qt::Key_P);
        editor.press(Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(writeJsonLine(editor.scenario().agents[0].facts["route"]), R"([{"at": [4, 6]}])");

        editor.press(Qt::Key_L);
        editor.press(Qt::Key_Down);
        editor.press(Qt::Key_Space);
        editor.pressTimes(3, Qt::Key_Right);
        editor.press(Qt::Key_Space);
        QCOMPARE(editor.scenario().map[7], "#...####.....#");
        editor.press(Qt::Key_I);
        editor.press(Qt::Key_Up);
        editor.press(Qt::Key_Space);
        QVERIFY(editor.scenario().items == std::vector<Placement>({{"item1", "item", "", {7, 6}}}));

        const ui::Camera fitted = editor.map().camera();
        editor.press(Qt::Key_Minus, Qt::ControlModifier);
        QCOMPARE(editor.map().camera().scale, fitted.scale * 0.8);
        const int before = editor.map().pixelOf({0, 0}).x();
        editor.press(Qt::Key_Right, Qt::ControlModifier);
        QCOMPARE(editor.map().pixelOf({0, 0}).x(), before - 60);
        editor.press(Qt::Key_F);
        QCOMPARE(editor.map().camera().centre, fitted.centre);
    }

    void theScenarioBeingEditedIsTheOneThatRuns() {
        MapDriver editor;
        const auto edited = [&] { return editor.workspace().selection().place().item; };
        editor.trigger("duplicateScenario");
        QCOMPARE(editor.playhead().setup().scenario, "yard1");
        editor.choose("scenario", "yard");
        QTRY_COMPARE(edited(), "yard");
        editor.clickRow("outline", "yard1");
        editor.fill("name", "court");
        editor.press(Qt::Key_Return);
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().info().scenario, "court");
        editor.steps().undo();
        QVERIFY(editor.settle());
        QCOMPARE(edited(), "yard1");
        QCOMPARE(editor.playhead().info().scenario, "yard1");
        editor.trigger("deleteScenario");
        QCOMPARE(editor.scenario().name, "yard");
        editor.trigger("deleteScenario");
        QVERIFY(editor.project().scenarios.empty() && !editor.map().scenario());
    }

    void aBrokenDraftIsShownAndMended() {
        Project project = yard();
        Scenario& scenario = project.scenarios[0];
        scenario.map = {"..é.", ".", "...."};
        scenario.agents[0] = {"eye", "nobody", "nowhere", {2'000'000'000, -2'000'000'000}, 1e300};
        scenario.agents[1].facts.set("route", "none");
        scenario.hazards.push_back({"vast", {1, 0}, {2'147'483'647, 2'147'483'647}});
        project.kinds[0].extends = "eye";
        MapDriver editor(project);
        editor.press(Qt::Key_N);
        QVERIFY(!editor.map().grab().isNull());
        editor.press(Qt::Key_Left, Qt::ShiftModifier);
        QVERIFY(editor.scenario().agents[0].at == Tile({3, 0}));
        editor.press(Qt::Key_N);
        editor.press(Qt::Key_E);
        editor.clickTile({1, 0});
        QVERIFY(editor.scenario().map == std::vector<std::string>(3, "...."));
        QVERIFY(editor.scenario().hazards ==
                std::vector<Hazard>({{"vast", {2, 0}, {2, 3}}, {"vast1", {1, 1}, {1, 2}}}));
    }
};

NERVE_TEST(ScenarioMapTest)

} // namespace nerve::test

#include "scenario_map_test.moc"
