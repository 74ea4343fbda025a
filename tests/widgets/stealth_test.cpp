// Places, claims, squads, suspicion and slow aborts, as the editor shows them.
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/arena/arena_view.h"
#include "widgets/graph/node_face.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QScrollArea>
#include <QTest>
#include <QTreeWidget>

namespace nerve::test {
namespace {

// The cover near `guard` is at a walk of 1 (twice), 3 and more; the answers come at tick 2, and it claims (2, 2).
// Its suspicion of `thief` rises by a quarter a tick. `runner` vaults, and is aborted at tick 1.
Project yard() {
    return readProject(R"json({"format": "nerve-project", "version": 1, "name": "yard", "distance": "tile",
      "vocabulary": {
        "actions": [{"name": "hold"}, {"name": "vault", "slow_abort": true, "stand_in": {"duration": "9", "wind_down": "2"}}],
        "queries": [
          {"name": "path_length", "type": "number", "slow": true,
           "parameters": [{"name": "from", "type": "vector"}, {"name": "to", "type": "vector"}]},
          {"name": "cover_near", "type": "places", "parameters": [{"name": "near", "type": "vector"}, {"name": "radius"}]}],
        "events": [{"name": "crash"}]},
      "teams": [{"name": "blue", "enemies": ["red"]}, {"name": "red"}],
      "variables": [{"name": "way"}, {"name": "alert", "type": "bool"}],
      "slots": [{"name": "duty", "default": "lurk"}],
      "assessments": [
        {"name": "suspicion", "over": "props where faction == enemy",
         "columns": [{"name": "level", "value": "(previous ?? 0) + 0.25"}],
         "summaries": [{"name": "level", "value": "max(rows, level) ?? 0"}]},
        {"name": "nook", "places": "cover_near(focus, 3)", "filters": [{"name": "close", "value": "walk < 4"}],
         "columns": [{"name": "walk", "value": "path_length(position, at)"}, {"name": "score", "value": "walk"}],
         "summaries": [{"name": "best", "value": "best(rows, score).at"}]},
        {"name": "round", "places": "ring(focus, 1, 4)"}],
      "graphs": [
        {"name": "main", "root": "duty", "nodes": [{"id": "duty", "type": "slot", "slot": "duty"}]},
        {"name": "lurk", "root": "root", "nodes": [
          {"id": "root", "type": "sequence", "children": ["circle", "look", "take"]},
          {"id": "circle", "type": "find_places", "assessment": "round"},
          {"id": "look", "type": "find_places", "assessment": "nook"},
          {"id": "take", "type": "claim", "name": "spot", "key": "nook.best", "children": ["stay"]},
          {"id": "stay", "type": "action", "action": "hold"}]},
        {"name": "leap", "root": "root", "nodes": [
          {"id": "root", "type": "reactive_selector", "children": ["measure", "vault"]},
          {"id": "measure", "type": "ask", "query": "path_length(position, position)", "guard": "time > 0", "guard_aborts": "both"},
          {"id": "vault", "type": "action", "action": "vault"}]},
        {"name": "orders", "root": "root", "nodes": [
          {"id": "root", "type": "rules", "children": ["roll"]},
          {"id": "roll", "type": "rule", "when": "count(members) > 0", "children": ["note"]},
          {"id": "note", "type": "set", "do": "way = 1"}]}],
      "brains": [
        {"name": "guard", "assessments": ["suspicion", "nook", "round"], "graphs": ["main"],
         "senses": {"cones": [{"range": "20"}], "acknowledge": "faction != enemy or suspicion.level >= 1"}},
        {"name": "chief", "team": true, "graphs": ["orders"]}],
      "kinds": [{"name": "guard", "brain": "guard"}, {"name": "runner", "extends": "guard", "slots": {"duty": "leap"}},
                {"name": "chief", "brain": "chief"}, {"name": "dummy"}],
      "scenarios": [{"name": "yard", "end": {"ticks": 20, "victory": false},
        "map": ["..#.......", "..#.......", "..........", "..........", "......::..", ".........."],
        "squads": [{"name": "alpha", "kind": "chief", "team": "blue"}, {"name": "beta", "kind": "chief", "team": "blue"}],
        "agents": [{"name": "guard", "kind": "guard", "team": "blue", "at": [0, 0], "facts": {"squad": "alpha"}},
                   {"name": "runner", "kind": "runner", "team": "blue", "at": [9, 0], "facts": {"squad": "beta"}},
                   {"name": "thief", "kind": "dummy", "team": "red", "at": [0, 5]}],
        "timeline": [{"tick": 1, "at": [3, 4], "sound": 5, "event": "crash"}, {"tick": 4, "agent": "runner", "remove": true}]}]})json")
        .value.value();
}

bool stepTo(EditorDriver& editor, int tick) {
    if (!editor.playhead().hasBegun())
        editor.press(Qt::Key_F10);
    for (int now = std::max(0, editor.playhead().tick()); now < tick; ++now)
        editor.press(Qt::Key_F10);
    return editor.settle() && editor.playhead().hasBegun() && editor.playhead().tick() == tick;
}

bool start(EditorDriver& editor, int tick) {
    editor.workspace().document().reset(yard(), "yard.nerve.json");
    editor.click("wholeMapButton");
    return stepTo(editor, tick);
}

ui::ArenaView& arenaOf(EditorDriver& editor) {
    return editor.find<ui::ArenaView>("arena");
}

QString describeTile(EditorDriver& editor, int x, int y) {
    return arenaOf(editor).describe(arenaOf(editor).camera().toScreen(QPointF(x, y)));
}

QColor colourAt(EditorDriver& editor, double x, double y) {
    return arenaOf(editor).grab().toImage().pixelColor(arenaOf(editor).camera().toScreen(QPointF(x, y)).toPoint());
}

// Each row's first two cells.
QStringList rowsOf(EditorDriver& editor, const QString& name) {
    const auto& list = editor.find<QTreeWidget>(name);
    QStringList rows;
    for (int row = 0; row < list.topLevelItemCount(); ++row)
        rows << (list.topLevelItem(row)->text(0) + ' ' + list.topLevelItem(row)->text(1)).trimmed();
    return rows;
}

} // namespace

class StealthTest : public QObject {
    Q_OBJECT
private slots:
    void placesWaitAndAreThenScoredRejectedOrClaimed() {
        EditorDriver editor;
        QVERIFY2(start(editor, 1), qPrintable(editor.banner()));
        QCOMPARE(describeTile(editor, 2, 2), "nook (2, 2): waiting");
        QVERIFY(stepTo(editor, 3));
        QCOMPARE(describeTile(editor, 2, 2), "nook (2, 2): best, score 3\nguard holds the claim spot");
        QCOMPARE(describeTile(editor, 1, 1), "nook (1, 1): passed, score 1");
        QCOMPARE(describeTile(editor, 3, 1), "nook (3, 1): fails close");
        QCOMPARE(colourAt(editor, 1, 1).rgb(), ui::scoreColour(0).rgb());
        for (const char* caption :
             {"score, low to high", "best", "rejected", "waiting", "claimed", "shadow", "stimulus", "suspicion"})
            QVERIFY2(arenaOf(editor).legend().captions().contains(caption), caption);

        editor.choose("searchChoice", "round");
        QCOMPARE(arenaOf(editor).scene().places.size(), 4U);
        QCOMPARE(describeTile(editor, 0, 1), "round (0, 1): passed");
        editor.choose("searchChoice", "places in use");
        QCOMPARE(arenaOf(editor).scene().search, "nook");
    }

    void theTableListsEveryPlaceAndAClickShowsTheFilterThatItFailed() {
        EditorDriver editor;
        QVERIFY2(start(editor, 2), qPrintable(editor.banner()));
        editor.choose("assessmentChoice", "nook");
        QCOMPARE(rowsOf(editor, "assessmentTable"), QStringList({"(1, 0) passed", "(1, 1) passed", "(2, 2) best",
                                                                 "(3, 0) fails close", "(3, 1) fails close"}));
        editor.clickRow("assessmentTable", "(3, 0)");
        QCOMPARE(editor.find<QLabel>("formula").text(), "close = walk < 4");
        QCOMPARE(arenaOf(editor).scene().subjectName, "(3, 0)");
    }

    void aSuspectIsAQuestionMarkUntilTheMeterIsFull() {
        EditorDriver editor;
        QVERIFY2(start(editor, 1), qPrintable(editor.banner()));
        QVERIFY(colourAt(editor, 7.3, 4.3).lightness() < colourAt(editor, 7.3, 5.3).lightness());
        QVERIFY(describeTile(editor, 7, 4).startsWith("Shadow"));
        editor.press(Qt::Key_B, Qt::ControlModifier);
        QCOMPARE(arenaOf(editor).scene().find(0)->suspicion, 0.5);
        QCOMPARE(arenaOf(editor).scene().find(2)->certainty, ui::Certainty::unacknowledged);
        QVERIFY(arenaOf(editor).legend().captions().contains("unacknowledged"));
        QVERIFY(describeTile(editor, 3, 4).startsWith("crash at (3, 4)\na stimulus"));
        QVERIFY(rowsOf(editor, "propTable").contains("crash at (3, 4) stimulus"));
        QVERIFY(stepTo(editor, 5));
        QCOMPARE(arenaOf(editor).scene().find(0)->suspicion, 1.0);
        QCOMPARE(arenaOf(editor).scene().find(2)->certainty, ui::Certainty::acknowledged);
    }

    void aSquadIsSelectedFromTheListAndShowsItsOwnMembersClaimsAndRules() {
        EditorDriver editor;
        QVERIFY2(start(editor, 6), qPrintable(editor.banner()));
        editor.choose("agent", "alpha");
        QCOMPARE(editor.workspace().selection().graph(), "orders");
        QVERIFY(!arenaOf(editor).scene().find(editor.workspace().agent()));
        QVERIFY(arenaOf(editor).scene().find(0)->isMember);
        QVERIFY(!editor.playhead().canTakeOver(editor.workspace().agent()));
        QVERIFY(rowsOf(editor, "propTable").contains("guard member"));
        QVERIFY(rowsOf(editor, "propTable").contains("thief enemy"));
        editor.clickTab("inspector", "Blackboard");
        QCOMPARE(rowsOf(editor, "blackboardList").mid(0, 2), QStringList({"Claims", "guard: spot (2, 2)"}));
        QVERIFY(rowsOf(editor, "blackboardList").contains("team blue"));
        QVERIFY(rowsOf(editor, "blackboardList").filter("facing").isEmpty());
        QCOMPARE(editor.face("roll").status, "fired 7×, last at tick 6");
        editor.choose("agent", "beta");
        QCOMPARE(editor.face("roll").status, "fired 4×, last at tick 3");
    }

    void aNewSquadHasAKindAndTheFirstAgentsTeamSoTheProjectRuns() {
        EditorDriver editor;
        Project project = yard();
        std::swap(project.teams[0], project.teams[1]);
        editor.workspace().document().reset(project, "yard.nerve.json");
        editor.workspace().selection().select({"scenario", "yard"});
        editor.find<QScrollArea>("inspector").ensureWidgetVisible(&editor.find("field:squad.add"));
        editor.click("field:squad.add");
        QVERIFY(editor.project().scenarios[0].squads.back() == Squad({"squad1", "chief", "blue"}));
        QVERIFY2(stepTo(editor, 1), qPrintable(editor.banner()));
        editor.choose("field:squad3.team", "red");
        QCOMPARE(editor.project().scenarios[0].squads.back().team, "red");
    }

    void anAgentIsMovedToAnotherSquadOrToNone() {
        EditorDriver editor;
        editor.workspace().document().reset(yard(), "yard.nerve.json");
        editor.workspace().selection().select({"scenario", "yard", "agent", "guard"});
        QCOMPARE(editor.find<QComboBox>("field:facts.squad").currentText(), "alpha");
        QCOMPARE(editor.window().findChildren<QWidget*>("field:facts.squad").size(), 1);
        editor.choose("field:facts.squad", "beta");
        QVERIFY2(stepTo(editor, 1), qPrintable(editor.banner()));
        editor.choose("agent", "beta");
        QVERIFY(rowsOf(editor, "propTable").contains("guard member"));
        editor.choose("field:facts.squad", "its team's");
        QVERIFY(editor.project().scenarios[0].agents[0].facts.isNull());
    }

    void theCanvasFollowsTheAgentWhoReplacesASquadInAnotherScenario() {
        EditorDriver editor;
        Project project = yard();
        project.scenarios.push_back({.name = "alone", .map = {"..."}, .agents = {{"guard", "guard", "blue"}}});
        editor.workspace().document().reset(project, "yard.nerve.json");
        QVERIFY2(stepTo(editor, 1), qPrintable(editor.banner()));
        editor.choose("agent", "alpha");
        QCOMPARE(editor.workspace().selection().graph(), "orders");
        editor.choose("scenario", "alone");
        QVERIFY(editor.settle());
        QCOMPARE(editor.workspace().selection().agent(), "guard");
        QCOMPARE(editor.workspace().selection().graph(), "main");
    }

    void aSearchThatNothingUsesAnyMoreIsDrawnOnlyWhenChosen() {
        EditorDriver editor;
        Project project = yard();
        project.graphs[1].nodes[0].children = {"circle", "stay"};
        editor.workspace().document().reset(project, "yard.nerve.json");
        QVERIFY2(stepTo(editor, 0), qPrintable(editor.banner()));
        QCOMPARE(arenaOf(editor).scene().search, "round");
        QVERIFY(stepTo(editor, 1));
        QVERIFY(arenaOf(editor).scene().places.empty());
        editor.choose("searchChoice", "round");
        QCOMPARE(arenaOf(editor).scene().places.size(), 4U);
    }

    void savingADraftKeepsItsErrorInTheBanner() {
        EditorDriver editor;
        Project project = yard();
        project.scenarios[0].squads[0].kind = "nobody";
        editor.workspace().document().reset(project, "yard.nerve.json");
        editor.answerWithPath(editor.path("yard.nerve.json"));
        editor.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY2(editor.banner().startsWith("Saved · Cannot run"), qPrintable(editor.banner()));
        QVERIFY(editor.find("banner").accessibleDescription().contains("nobody"));
    }

    void cardsFollowTheGraphInAnAgentsSlot() {
        EditorDriver editor;
        QVERIFY2(start(editor, 1), qPrintable(editor.banner()));
        QCOMPARE(editor.face("duty").status, "runs lurk");
        editor.workspace().selection().select({"graph", "lurk"});
        QCOMPARE(editor.face("look").status, "5 of 5 waiting");
        QCOMPARE(editor.face("take").status, "not held");
        QCOMPARE(editor.face("take").detail, "spot · nook.best");
        editor.choose("agent", "runner");
        QCOMPARE(editor.face("duty").status, "runs leap");
        editor.workspace().selection().select({"graph", "leap"});
        QVERIFY(stepTo(editor, 2));
        QCOMPARE(editor.face("vault").status, "winding down");
        QVERIFY(!editor.face("vault").faded);
        QVERIFY(stepTo(editor, 3));
        QCOMPARE(editor.face("vault").status, "aborts slowly");

        editor.choose("agent", "guard");
        editor.workspace().selection().select({"graph", "lurk"});
        QCOMPARE(editor.face("look").status, "3 of 5 passed");
        QCOMPARE(editor.face("take").status, "held: (2, 2)");
        QCOMPARE(editor.face("stay").result, debug::NodeResult::running);
    }

    void anAskNodeOffersTheVariablesThatFitItsAnswer() {
        EditorDriver editor;
        editor.workspace().document().reset(yard(), "yard.nerve.json");
        editor.workspace().selection().select({"graph", "leap"});
        editor.clickNode("measure");
        QCOMPARE(editor.find<QComboBox>("field:into").findText("alert"), -1);
        editor.choose("field:into", "way");
        QVERIFY(editor.face("measure").detail.endsWith("→ way"));
    }
};

NERVE_TEST(StealthTest)

} // namespace nerve::test

#include "stealth_test.moc"
