// The inspector's pages for scenarios, their parts and their tests.
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"

#include <QLabel>
#include <QPushButton>
#include <QTest>

namespace nerve::test {
namespace {

// It has one of everything that a scenario can hold.
Project hall() {
    return *readProject(R"({"format": "nerve-project", "version": 1, "name": "hall",
      "vocabulary": {
        "attributes": [{"name": "health", "default": 100}],
        "events": [{"name": "alarm", "parameters": [{"name": "level"}]}]},
      "teams": [{"name": "blue", "enemies": ["red"]}, {"name": "red"}],
      "parameters": [{"name": "nerve_of", "value": 1}],
      "assessments": [{"name": "salience", "preset": "salience"}],
      "graphs": [{"name": "idle", "root": "done", "nodes": [{"id": "done", "type": "succeed"}]}],
      "brains": [{"name": "body", "graphs": ["idle"]}, {"name": "chief", "team": true, "graphs": ["idle"]},
                 {"name": "fate", "director": true, "graphs": ["idle"]}],
      "kinds": [{"name": "guard", "brain": "body"}, {"name": "crate"}, {"name": "keg"},
                {"name": "chief", "brain": "chief"}, {"name": "mate", "brain": "chief"},
                {"name": "fate", "brain": "fate"}, {"name": "luck", "brain": "fate"}],
      "scenarios": [{"name": "hall", "end": {"ticks": 10}, "map": ["......", "......", "......"],
        "director": {"kind": "fate"},
        "squads": [{"name": "alpha", "kind": "chief", "team": "blue"}],
        "agents": [{"name": "ada", "kind": "guard", "team": "blue", "at": [0, 0]},
                   {"name": "ben", "kind": "guard", "team": "blue", "at": [5, 2]}],
        "items": [{"name": "box", "kind": "crate", "at": [1, 0]}],
        "traps": [{"name": "pit", "at": [2, 0]}],
        "hazards": [{"name": "acid", "at": [3, 0]}],
        "timeline": [{"tick": 1, "event": "alarm", "arguments": {"level": 1}}],
        "inputs": [{"tick": 1, "agent": "ada", "do": "go", "at": [0, 1]},
                   {"tick": 2, "agent": "ada", "do": "use", "target": "box"}],
        "tests": [{"name": "lives", "measures": [{"name": "life", "of": "ada.health"}, {"name": "age", "of": "tick"}],
          "expect": [{"always": "ada.alive"}], "variants": [{"name": "bold"}],
          "compare": [{"measure": "life", "higher": "bold", "lower": "default"}]}]}]})");
}

void open(EditorDriver& editor, const Project& project, const Place& place) {
    editor.workspace().document().reset(project, "hall.nerve.json");
    editor.workspace().selection().select(place);
}

QString verdictOf(EditorDriver& editor) {
    editor.click("runTest");
    const auto& verdict = editor.find<QLabel>("testVerdict");
    return QTest::qWaitFor([&] { return verdict.isVisible(); }, 60'000) ? verdict.text() : QString();
}

void rename(EditorDriver& editor, const QString& key, const QString& name) {
    editor.fill(key, name);
    editor.press(Qt::Key_Return);
}

} // namespace

class ScenarioPagesTest : public QObject {
    Q_OBJECT
private slots:
    void whatIsAddedToAPageComesIntoViewAndTakesTheKeys() {
        EditorDriver editor;
        editor.window().resize(1400, 700);
        open(editor, hall(), {"scenario", "hall"});
        editor.click("field:timeline.add");
        editor.choose("field:facts.add", "health");
        QTRY_COMPARE(editor.window().focusWidget(), &editor.find("field:facts.health"));
        editor.type("20");
        QCOMPARE(editor.project().scenarios[0].timeline.back().facts["health"].asNumber(), 20);

        editor.workspace().selection().select({"scenario", "hall", "agent", "ada"});
        editor.click("field:range.add");
        QTRY_VERIFY(!editor.find("field:ranges[1].to").visibleRegion().isEmpty());
    }

    void aTestCanLeaveAnAgentOut() {
        EditorDriver editor;
        open(editor, hall(), {"scenario", "hall", "test", "lives"});
        editor.choose("field:parameters.add", "ben.count");
        editor.fill("parameters.ben.count", "0");
        QCOMPARE(writeJsonLine(editor.project().scenarios[0].tests[0].parameters), R"({"ben.count": 0})");
    }

    void aTimedEventAndATestMadeInTheInspectorHoldInARun() {
        EditorDriver editor;
        Project project = hall();
        project.scenarios[0].tests.clear();
        open(editor, project, {"scenario", "hall"});
        editor.click("field:timeline.add");
        editor.type("4");
        editor.choose("field:to", "ada");
        editor.choose("field:facts.add", "health");
        editor.fill("facts.health", "20");
        editor.click("field:to scenario hall");
        editor.click("field:test.add");
        editor.type("is wounded");
        editor.press(Qt::Key_Return);
        editor.fill("expect[1].test", "ada.health == 20");
        editor.click("field:expect.add");
        editor.choose("field:expect[2].form", "At no tick");
        editor.fill("expect[2].test", "ada.health < 100");
        editor.fill("expect[2].within", "3");
        editor.click("field:variant.add");
        editor.choose("field:variant1.off.add", "idle/done");

        const ScenarioTest& test = editor.project().scenarios[0].tests.at(0);
        QVERIFY(test.expect ==
                std::vector<Expectation>({{.atEnd = "ada.health == 20"}, {.never = "ada.health < 100", .within = 3}}));
        QVERIFY(test.variants.at(0).off == std::vector<std::string>{"idle/done"});
        QCOMPARE(editor.workspace().document().problems().errorText(), "");
        QCOMPARE(verdictOf(editor), "It passes: held on 1 of 1 seed.\n'variant1' passes: held on 1 of 1 seed.");
        editor.fill("expect[2].within", "4");
        QVERIFY(verdictOf(editor).contains("On seed 1, at tick 4"));
    }

    void aPartsPageHasOnlyItsOwnProblemsAndCanDropAnUnknownField() {
        EditorDriver editor;
        Project project = hall();
        project.scenarios[0].traps[0].unknown.set("damgae", 3);
        project.scenarios[0].agents[1].team = "green";
        open(editor, project, {"scenario", "hall"});
        QVERIFY(editor.find<QLabel>("message:problems").text().startsWith("agent ben, team: "));
        editor.click("field:to scenario hall, trap pit");
        editor.click("field:kept.damgae.remove");
        QVERIFY(editor.project().scenarios[0].traps == hall().scenarios[0].traps);
        QVERIFY(!editor.window().findChild<QLabel*>("message:problems"));
    }

    void aLongTestCanBeStopped() {
        EditorDriver editor;
        Project project = hall();
        project.scenarios[0].end.ticks = 1000;
        project.scenarios[0].tests[0].seeds = 100'000;
        open(editor, project, {"scenario", "hall", "test", "lives"});
        editor.click("runTest");
        QTRY_VERIFY(editor.find<QPushButton>("runTest").text().startsWith("Stop"));
        editor.click("runTest");
        QTRY_COMPARE(editor.find<QPushButton>("runTest").text(), "Run the test");
        QVERIFY(!editor.find("testVerdict").isVisible());
    }

    void aMistakeInAnExpectationShowsAtItsField() {
        EditorDriver editor;
        open(editor, hall(), {"scenario", "hall", "test", "lives"});
        editor.fill("expect[1].test", "ada.helth > 0");
        QVERIFY(editor.find<QLabel>("message:expect[1].test").text().contains("health"));
        QVERIFY(editor.project().scenarios[0].tests[0].expect[0] == Expectation({.always = "ada.helth > 0"}));
    }

    void aRenamedVariantAndMeasureAreFollowedInTheirTestAlone() {
        EditorDriver editor;
        Project project = hall();
        ScenarioTest& written = project.scenarios[0].tests[0];
        written.expect.push_back({.atEnd = "life > 0"});
        ScenarioTest other = written;
        other.name = "other";
        project.scenarios[0].tests.push_back(other);
        open(editor, project, {"scenario", "hall", "test", "lives"});
        rename(editor, "variant1.name", "daring");
        rename(editor, "measure1.name", "age");
        QVERIFY(editor.find<QLabel>("message:measure1.name").text().contains("taken"));
        rename(editor, "measure1.name", "vigour");
        const std::vector<ScenarioTest>& tests = editor.project().scenarios[0].tests;
        QVERIFY(tests[0].compare[0] == Comparison({"vigour", "daring", "default"}));
        QCOMPARE(tests[0].expect[1].atEnd, "vigour > 0");
        QVERIFY(tests[1] == other);
    }

    void aRenamedScenarioIsStillTheOnePlayedThroughUndoAndRedo() {
        EditorDriver editor;
        Project project = hall();
        project.scenarios.emplace_back(project.scenarios[0]).name = "yard";
        open(editor, project, {"scenario", "yard"});
        rename(editor, "name", "garden");
        QCOMPARE(editor.playhead().setup().scenario, "garden");
        editor.workspace().selection().select({});
        editor.workspace().document().undoStack().undo();
        QCOMPARE(editor.playhead().setup().scenario, "yard");
        editor.workspace().document().undoStack().redo();
        QCOMPARE(editor.playhead().setup().scenario, "garden");
    }

    void aRenamedAgentIsFollowedByTestsAndInputsAndStaysSelected() {
        EditorDriver editor;
        open(editor, hall(), {"scenario", "hall", "agent", "ada"});
        rename(editor, "name", "eve");
        const Scenario& scenario = editor.project().scenarios[0];
        QCOMPARE(scenario.tests[0].expect[0].always, "eve.alive");
        QCOMPARE(scenario.inputs[0].agent, "eve");
        QCOMPARE(editor.workspace().selection().place().partId, "eve");
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.project() == hall());
        QCOMPARE(editor.workspace().selection().place().partId, "ada");
    }
};

NERVE_TEST(ScenarioPagesTest)

} // namespace nerve::test

#include "scenario_pages_test.moc"
