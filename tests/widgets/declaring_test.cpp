// Declaring things in the outline and the inspector, with mouse and keys.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "core/sim/contract.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/document/sandbox_edits.h"
#include "widgets/inspector/pages.h"
#include "widgets/inspector/sections.h"
#include "widgets/theme/plain_text.h"

#include <QComboBox>
#include <QLabel>
#include <QScrollArea>
#include <QTest>
#include <QTextEdit>
#include <QTreeWidget>

namespace nerve::test {

namespace {

// A ` stands for a double quote.
Json jsonOf(QByteArray text) {
    return parseJson(text.replace('`', '"').toStdString()).value.value();
}

class Editor : public EditorDriver {
public:
    Editor() {
        const Json file = jsonOf(R"({`format`: `nerve-project`, `version`: 1,
            `vocabulary`: {`attributes`: [{`name`: `health`}], `actions`: [{`name`: `vault`}], `queries`: [{`name`: `cover`}]},
            `parameters`: [{`name`: `reach`, `value`: 1}], `assessments`: [{`name`: `spots`}],
            `graphs`: [{`name`: `punch`}, {`name`: `stomp`}], `brains`: [{`name`: `calm`}],
            `kinds`: [{`name`: `grunt`, `brain`: `calm`, `facts`: {`health`: 30}},
                      {`name`: `brute`, `extends`: `grunt`, `parameters`: {`reach`: 2}}, {`name`: `boss`}]})");
        workspace().document().reset(readProject(writeJson(file)).value.value(), "a.nerve.json");
    }

    void open(const Place& place) { workspace().selection().select(place); }
    void push(const QString& key) {
        QCoreApplication::processEvents();
        find<QScrollArea>("inspector").ensureWidgetVisible(&find("field:" + key));
        click("field:" + key);
    }
    QString hintOf(const QString& key) { return find<QTextEdit>("field:" + key).placeholderText(); }
    void reset(const QByteArray& members = "`name`: `empty`") {
        const Json file = jsonOf("{`format`: `nerve-project`, `version`: 1, " + members + "}");
        workspace().document().reset(readProject(writeJson(file)).value.value(), "a.nerve.json");
    }
    void name(const QString& text) {
        type(text);
        press(Qt::Key_Return);
    }
    void clickPlus(const QString& group) {
        auto& tree = find<QTreeWidget>("outline");
        QTreeWidgetItem* item = tree.findItems(group, Qt::MatchExactly | Qt::MatchRecursive).at(0);
        tree.scrollToItem(item);
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {},
                          QPoint(tree.viewport()->width() - 12, tree.visualItemRect(item).center().y()));
    }
    std::string problems() {
        std::string text;
        for (const Diagnostic& problem : workspace().document().problems().list())
            text += describe(problem) + '\n';
        return text;
    }
    Json written() { return parseJson(writeProject(project())).value.value(); }
};

#define COMPARE_JSON(actual, expected) QCOMPARE(writeJsonLine(actual), writeJsonLine(jsonOf(expected)))

} // namespace

class DeclaringTest : public QObject {
    Q_OBJECT
private slots:
    void aKindShowsWhatItInheritsAndFromWhom() {
        Editor editor;
        editor.open({"kind", "boss"});
        QCOMPARE(editor.hintOf("facts.health"), "absent");
        editor.choose("field:extends", "brute");
        QCOMPARE(editor.hintOf("facts.health"), "30, as grunt");
        QCOMPARE(editor.hintOf("parameters.reach"), "2, as brute");
        QCOMPARE(editor.find<QComboBox>("field:brain").currentText(), "calm, as grunt");
        editor.fill("facts.health", "90");
        COMPARE_JSON(editor.written()["kinds"].items().at(2),
                     "{`name`: `boss`, `extends`: `brute`, `facts`: {`health`: 90}}");
    }

    void aNewKindTakesTheBrainOfTheParentThatItIsGiven() {
        Editor editor;
        editor.clickRow("outline", "Agent kinds");
        editor.push("kind.add");
        editor.type("scout");
        editor.press(Qt::Key_Return);
        QVERIFY(!editor.project().kinds.back().brain.empty());
        editor.choose("field:extends", "brute");
        COMPARE_JSON(editor.written()["kinds"].items().at(3), "{`name`: `scout`, `extends`: `brute`}");
    }

    void aKindIsNotOfferedItsDescendantsAsParents() {
        Editor editor;
        editor.open({"kind", "grunt"});
        const auto& parents = editor.find<QComboBox>("field:extends");
        QCOMPARE(parents.count(), 2);
        QCOMPARE(parents.itemText(1), "boss");
    }

    void aKindIsAddedNamedAndRemovedInTheList() {
        Editor editor;
        editor.clickRow("outline", "Agent kinds");
        editor.push("kind.add");
        editor.type("scout");
        editor.press(Qt::Key_Return);
        editor.choose("field:brain", "calm");
        COMPARE_JSON(editor.written()["kinds"].items().at(3), "{`name`: `scout`, `brain`: `calm`}");
        editor.clickRow("outline", "Agent kinds");
        editor.push("kind3.remove");
        QCOMPARE(join(namesOf(editor.project().kinds), " "), "grunt brute scout");
    }

    void theFirstAssessmentIsAddedNamedAndGivenToABrain() {
        Editor editor;
        editor.clickRow("outline", "Assessments");
        editor.push("assessment1.remove");
        editor.open({"brain", "calm"});
        editor.clickRow("outline", "Assessments");
        editor.push("assessment.add");
        editor.type("mood");
        editor.press(Qt::Key_Return);
        COMPARE_JSON(editor.written()["assessments"], "[{`name`: `mood`}]");
        COMPARE_JSON(editor.written()["brains"], "[{`name`: `calm`, `assessments`: [`mood`]}]");
    }

    void anAssessmentGetsAndLosesNamedColumnsAndSummaries() {
        Editor editor;
        editor.open({"assessment", "spots"});
        editor.fill("over", "props");
        editor.push("column.add");
        editor.push("column.add");
        editor.type("near");
        editor.fill("column2.value", "-distance");
        editor.push("column1.remove");
        editor.push("summary.add");
        editor.type("top");
        editor.fill("summary1.value", "max(rows, near)");
        COMPARE_JSON(editor.written()["assessments"],
                     "[{`name`: `spots`, `over`: `props`, `columns`: [{`name`: `near`, `value`: `-distance`}], "
                     "`summaries`: [{`name`: `top`, `value`: `max(rows, near)`}]}]");
        editor.push("summary1.remove");
        QVERIFY(editor.project().assessments[0].summaries.empty());
    }

    void aNewColumnsNameMayStartWithOneOfThePresets() {
        Editor editor;
        editor.open({"assessment", "spots"});
        editor.choose("field:preset", "suspicion");
        editor.push("column.add");
        editor.type("level2");
        editor.press(Qt::Key_Return);
        COMPARE_JSON(editor.written()["assessments"].items().at(0)["columns"], "[{`name`: `level2`, `value`: `0`}]");
    }

    void aDoubleClickOnASlotOpensItsDefault() {
        Editor editor;
        Project project = editor.project();
        project.graphSlots = {{"attack", "stomp"}};
        project.graphs[0] = {"punch", "hit", {{.id = "hit", .type = "slot", .settings = Json().set("slot", "attack")}}};
        editor.workspace().document().reset(project, "a.nerve.json");
        editor.open({"graph", "punch"});
        editor.doubleClickNode("hit");
        QCOMPARE(editor.workspace().graph()->name, "stomp");
    }

    void aSlotIsDeclaredAndAKindBindsIt() {
        Editor editor;
        editor.clickRow("outline", "Slots");
        editor.push("slot.add");
        editor.fill("name", "attack");
        editor.choose("field:default", "punch");
        editor.push("graphs.stomp");
        COMPARE_JSON(editor.written()["slots"], "[{`name`: `attack`, `default`: `punch`, `graphs`: [`stomp`]}]");
        editor.open({"kind", "grunt"});
        QCOMPARE(editor.find<QComboBox>("field:slots.attack").currentText(), "punch, the default");
        editor.choose("field:slots.attack", "stomp");
        COMPARE_JSON(editor.written()["kinds"].items().at(0)["slots"], "{`attack`: `stomp`}");
        editor.open({"kind", "brute"});
        QCOMPARE(editor.find<QComboBox>("field:slots.attack").currentText(), "stomp, as grunt");
    }

    void anActionGetsChannelsReasonsAndASlowAbort() {
        Editor editor;
        editor.open({"action", "vault"});
        editor.push("slow_abort");
        editor.fill("channels", "legs, hands,");
        editor.fill("reasons", "blocked");
        editor.push("stand_in");
        editor.fill("stand_in.reason", "blocked");
        editor.fill("stand_in.wind_down", "2");
        COMPARE_JSON(editor.written()["vocabulary"]["actions"],
                     "[{`name`: `vault`, `reasons`: [`blocked`], `channels`: [`legs`, `hands`], `slow_abort`: true, "
                     "`stand_in`: {`reason`: `blocked`, `wind_down`: `2`}}]");
    }

    void aQueryBecomesASlowCachedOneOfPlaces() {
        Editor editor;
        editor.open({"query", "cover"});
        editor.choose("field:type", "places");
        editor.push("slow");
        editor.fill("cache", "0.5");
        editor.fill("cache_size", "4.5");
        editor.push("field.add");
        COMPARE_JSON(editor.written()["vocabulary"]["queries"],
                     "[{`name`: `cover`, `type`: `places`, `slow`: true, `cache`: 0.5, `cache_size`: 4, "
                     "`fields`: [{`name`: `field1`}]}]");
    }

    void theSettingsHaveTheAxisAndTheVocabularyHasMarks() {
        Editor editor;
        editor.clickRow("outline", "Settings");
        editor.choose("field:up", "y");
        editor.clickRow("outline", "Vocabulary");
        editor.push("to mark");
        editor.push("mark.add");
        editor.choose("field:type", "entity");
        QCOMPARE(editor.project().up, "y");
        COMPARE_JSON(editor.written()["vocabulary"]["marks"], "[{`name`: `mark1`, `type`: `entity`}]");
    }

    void anAssessmentGetsPlacesAndAFilter() {
        Editor editor;
        editor.open({"assessment", "spots"});
        editor.fill("places", "cover()");
        editor.fill("capacity", "12");
        editor.push("filter.add");
        editor.fill("filter1.value", "at.x > 0");
        COMPARE_JSON(editor.written()["assessments"], "[{`name`: `spots`, `places`: `cover()`, `capacity`: 12, "
                                                      "`filters`: [{`name`: `filter1`, `value`: `at.x > 0`}]}]");
    }

    void aBrainGetsTestsOfPropsAndABudgetOrBecomesATeams() {
        Editor editor;
        editor.open({"brain", "calm"});
        editor.fill("query_budget", "4");
        editor.fill("acknowledge", "distance < 3");
        editor.fill("forget", "distance > 9");
        COMPARE_JSON(editor.written()["brains"],
                     "[{`name`: `calm`, `query_budget`: `4`, "
                     "`senses`: {`acknowledge`: `distance < 3`, `forget`: `distance > 9`}}]");
        editor.push("team");
        COMPARE_JSON(editor.written()["brains"], "[{`name`: `calm`, `team`: true, `query_budget`: `4`}]");
    }

    void theSandboxUnderstandsAllThatOneClickDeclaresAndItsAgentsFight() {
        Editor editor;
        editor.reset();
        editor.push("sandbox.add");
        QCOMPARE(editor.project().vocabulary.actions.size(), sim::knownActions().size());
        editor.clickPlus("Brains");
        editor.name("wary");
        editor.clickPlus("Agent kinds");
        editor.name("guard");
        editor.push("facts.weapons.add");
        editor.fill("facts.weapons[1].damage", "50");
        for (const char* team : {"watch", "thieves"}) {
            editor.clickPlus("Teams");
            editor.name(team);
        }
        COMPARE_JSON(editor.written()["brains"],
                     "[{`name`: `wary`, `senses`: {`cones`: [{`range`: `8`, "
                     "`half_angle`: `60`}], `forget_orphaned`: `10`}, `graphs`: [`main`]}]");
        COMPARE_JSON(editor.written()["kinds"],
                     "[{`name`: `guard`, `brain`: `wary`, `facts`: {`weapons`: [{`name`: `knife`, `damage`: 50}]}}]");
        COMPARE_JSON(editor.written()["teams"], "[{`name`: `watch`}, {`name`: `thieves`, `enemies`: [`watch`]}]");

        Project project = editor.project();
        project.kinds.push_back({"dummy"});
        project.graphs.at(0).nodes = {{.id = "root", .type = "action", .settings = jsonOf(R"({`action`: `attack`,
            `arguments`: {`target`: `first(hostiles)`, `weapon`: `knife`}})")}};
        Scenario yard{.name = "yard"};
        yard.map = {"....."};
        yard.agents = {{.name = "a", .kind = "guard", .team = "watch"},
                       {.name = "b", .kind = "guard", .team = "thieves"}};
        yard.agents[1].at = {3, 0};
        yard.end.ticks = 50;
        project.scenarios = {yard};
        editor.workspace().document().reset(project, "a.nerve.json");
        QCOMPARE(editor.problems(), "");
        editor.press(Qt::Key_F8);
        QVERIFY(editor.settle());
        QVERIFY(!editor.playhead().frame().entities.at(1).mind);
        QVERIFY(editor.playhead().frame().entities.at(0).mind);
    }

    void eachOfTheSandboxsDeclarationsStandsOnItsOwn() {
        ui::Document document;
        for (const char* section : {"attribute", "action", "query"}) {
            for (const std::string& name : ui::undeclaredOfSandbox({}, section)) {
                document.reset({}, "a.nerve.json");
                document.apply(ui::declareFromSandbox(document.project(), section, name));
                QCOMPARE(ui::namesIn(document.project(), section), std::vector{name});
                QVERIFY2(document.problems().empty(), name.c_str());
                QVERIFY(ui::declareFromSandbox(document.project(), section, name).steps.empty());
            }
        }
    }

    void anActionNodeDeclaresTheSandboxsActionThatItIsGivenInOneStep() {
        Editor editor;
        editor.reset("`graphs`: [{`name`: `main`, `root`: `a`, `nodes`: [{`id`: `a`, `type`: `action`}]}]");
        editor.open({"graph", "main", "node", "a"});
        editor.choose("field:action", "wander (of the sandbox)");
        QCOMPARE(editor.node("main", "a")->settings["action"].asText(), "wander");
        QCOMPARE(join(namesOf(editor.project().vocabulary.attributes), " "), "speed");
        QCOMPARE(editor.workspace().document().undoStack().count(), 1);
    }

    void everyPresetRunsInAnEmptyProjectWithWhatComesWithIt() {
        ui::Document document;
        for (const QString& preset : ui::presetNames()) {
            Project project;
            project.brains = {{.name = "mind", .senses = {.cones = {{"8"}}}}};
            project.kinds = {{"guard", "mind"}};
            document.reset(project, "a.nerve.json");
            document.apply(ui::addAssessment(document.project(), preset.toStdString()).command);
            QCOMPARE(document.project().brains[0].assessments.size(), 1U);
            QCOMPARE(document.problems().errorText(), "");
        }
    }

    void theOutlineAddsNamesCopiesMovesAndDeletesInEverySectionByKeys() {
        Editor editor;
        for (const ui::SectionWords& words : ui::allSections()) {
            if (words.name == "graph" || words.name == "scenario")
                continue;
            editor.reset();
            const auto names = [&] { return join(ui::namesIn(editor.project(), words.name), " "); };
            editor.find("outline").findChild<QAction*>(words.action)->trigger();
            editor.name("one");
            editor.clickRow("outline", "one");
            editor.press(Qt::Key_D, Qt::ControlModifier);
            editor.name("two");
            QCOMPARE(names(), "one two");
            editor.clickRow("outline", "two");
            editor.press(Qt::Key_Up, Qt::AltModifier);
            QCOMPARE(names(), "two one");
            editor.press(Qt::Key_Delete);
            QCOMPARE(names(), "one");
            QCOMPARE(editor.find<QTreeWidget>("outline").currentItem()->text(0), "one");
            editor.workspace().document().undoStack().setIndex(0);
            QCOMPARE(editor.written().size(), 3U);
        }
    }

    void aDeletedGraphLeavesItsBrainAndACopyKeepsItsLayout() {
        Editor editor;
        editor.reset(R"(`graphs`: [{`name`: `main`}], `brains`: [{`name`: `mind`, `graphs`: [`main`]}],
                        `layout`: [{`graph`: `main`, `direction`: `down`}])");
        editor.clickRow("outline", "main");
        editor.press(Qt::Key_D, Qt::ControlModifier);
        editor.clickRow("outline", "main");
        editor.press(Qt::Key_Delete);
        COMPARE_JSON(editor.written()["brains"], "[{`name`: `mind`}]");
        COMPARE_JSON(editor.written()["layout"], "[{`graph`: `main_copy`, `direction`: `down`}]");
    }

    void aNameIsFollowedRefusedIfTakenAndStaysSelectedThroughUndo() {
        Editor editor;
        editor.open({"kind", "grunt"});
        editor.fill("name", "boss");
        editor.press(Qt::Key_Return);
        QVERIFY(editor.find("message:name").isVisible());
        editor.fill("name", "pawn");
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.project().kinds.at(1).extends, "pawn");
        editor.workspace().document().undoStack().undo();
        QCOMPARE(editor.find<QTextEdit>("field:name").toPlainText(), "grunt");
        QCOMPARE(editor.find<QTreeWidget>("outline").currentItem()->text(0), "grunt");
    }

    void aRenamedGraphStaysOnTheCanvasThroughUndo() {
        Editor editor;
        editor.open({"graph", "stomp"});
        editor.fill("name", "kick");
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.workspace().selection().graph(), "kick");
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.workspace().selection().graph(), "stomp");
        QCOMPARE(editor.find<QTextEdit>("field:name").toPlainText(), "stomp");
    }

    void editingPortsKeepsTheValuesThatUsersGave() {
        Editor editor;
        editor.reset(R"(`graphs`: [
            {`name`: `main`, `root`: `a`, `nodes`: [{`id`: `a`, `type`: `subtree`, `graph`: `walk`, `ports`: {`far`: `7`, `fast`: `2`}}]},
            {`name`: `walk`, `ports`: [{`name`: `far`}, {`name`: `fast`}], `root`: `b`, `nodes`: [{`id`: `b`, `type`: `succeed`}]}])");
        editor.open({"graph", "walk", "port"});
        editor.fill("port1.name", "length");
        editor.press(Qt::Key_Return);
        editor.push("port1.down");
        editor.choose("field:port1.type", "bool");
        editor.push("port.add");
        const Json& ports = editor.node("main", "a")->settings["ports"];
        QCOMPARE(ports["length"].asText() + ports["fast"].asText(), "72");
        QCOMPARE(join(namesOf(editor.project().graphs.at(1).ports), " "), "fast length port1");
    }

    void aRelationOfTeamsShowsAndChangesFromEitherSide() {
        Editor editor;
        editor.reset("`teams`: [{`name`: `red`, `enemies`: [`blue`]}, {`name`: `blue`}]");
        editor.open({"team", "blue"});
        QCOMPARE(editor.find<QComboBox>("field:relation.red").currentText(), "enemies");
        editor.choose("field:relation.red", "allies");
        COMPARE_JSON(editor.written()["teams"], "[{`name`: `red`}, {`name`: `blue`, `allies`: [`red`]}]");
    }

    void boolsSetsAndVectorsAreEditedWithoutJson() {
        Editor editor;
        editor.reset(
            R"(`kinds`: [{`name`: `imp`}], `vocabulary`: {`enumerations`: [{`name`: `Trait`, `members`: [`shy`, `sly`]}],
            `attributes`: [{`name`: `flies`, `type`: `bool`, `default`: false}, {`name`: `traits`, `type`: `set of Trait`},
                           {`name`: `home`, `type`: `vector`}]})");
        editor.open({"kind", "imp"});
        editor.push("facts.flies");
        editor.choose("field:facts.traits", "Add shy");
        editor.choose("field:facts.traits", "Add sly");
        QCOMPARE(editor.find<QComboBox>("field:facts.traits").currentText(), "shy, sly");
        editor.choose("field:facts.traits", "Take out shy");
        editor.fill("facts.home", "3, 4");
        COMPARE_JSON(editor.written()["kinds"].items().at(0)["facts"],
                     "{`flies`: true, `traits`: [`sly`], `home`: [3, 4]}");
        editor.push("facts.flies");
        QVERIFY(!editor.project().kinds.at(0).facts.find("flies"));
    }

    void aBrainTestIsWrittenAndRunInTheWindow() {
        Editor editor;
        editor.reset(R"(`vocabulary`: {`actions`: [{`name`: `shout`}]}, `kinds`: [{`name`: `guard`, `brain`: `mind`}],
            `brains`: [{`name`: `mind`, `senses`: {`cones`: [{`range`: `8`}]}, `graphs`: [`main`]}],
            `graphs`: [{`name`: `main`, `root`: `a`, `nodes`: [{`id`: `a`, `type`: `action`, `action`: `shout`, `guard`: `any(hostiles)`}]}])");
        editor.clickPlus("Brain tests");
        editor.name("it shouts");
        editor.push("step.add");
        editor.choose("field:timeline[1].subject", "Perceive someone");
        editor.fill("timeline[1].tick", "3");
        editor.choose("field:expect[1].subject", "An action starts");
        editor.fill("expect[1].by", "99");
        QVERIFY(editor.find("message:expect[1].by").isVisible());
        const auto verdictBy = [&](const char* tick) {
            editor.fill("expect[1].by", tick);
            editor.find<QScrollArea>("inspector").ensureWidgetVisible(&editor.find("runTest"));
            editor.click("runTest");
            const auto& verdict = editor.find<QLabel>("testVerdict");
            return QTest::qWaitFor([&] { return verdict.isVisible(); }, 60'000) ? verdict.text() : QString();
        };
        QVERIFY(verdictBy("2").startsWith("It fails at tick 2"));
        QVERIFY(verdictBy("3").startsWith("It passes"));
    }

    void aLibraryIsOverriddenByAKindAndItsEntriesMoveOnlyWithinIt() {
        Editor editor;
        const auto fileOf = [](QByteArray members) {
            return R"({"format": "nerve-project", "version": 1, )" + members.replace('`', '"') + "}";
        };
        editor.write(
            "lib.json",
            fileOf("`parameters`: [{`name`: `limit`, `value`: 3}], `kinds`: [{`name`: `a`}, {`name`: `bee`}]"));
        ui::Document& document = editor.workspace().document();
        QCOMPARE(document.open(editor.write("main.json", fileOf("`includes`: [{`file`: `lib.json`, `as`: `lib`}]"))),
                 "");
        const Project library = document.files().at(1).project;
        editor.clickRow("outline", "lib.json");
        editor.choose("field:extend", "lib_a");
        editor.name("mine");
        editor.clickRow("outline", "limit");
        editor.choose("field:override", "mine");
        editor.type("5");
        QVERIFY(document.files().at(1).project == library);
        QVERIFY(document.files().at(0).project.kinds ==
                (std::vector{Kind{.name = "mine", .parameters = Json().set("lib_limit", 5), .extends = "lib_a"}}));
        editor.clickRow("outline", "bee");
        editor.press(Qt::Key_Up, Qt::AltModifier);
        editor.press(Qt::Key_Up, Qt::AltModifier);
        QCOMPARE(join(namesOf(editor.project().kinds), " "), "mine lib_bee lib_a");
        QCOMPARE(join(namesOf(document.files().at(1).project.kinds), " "), "bee a");
    }
};

NERVE_TEST(DeclaringTest)

} // namespace nerve::test

#include "declaring_test.moc"
