// The inspector's pages for kinds that extend kinds, slots, actions, queries, marks, places and senses.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"

#include <QComboBox>
#include <QScrollArea>
#include <QTest>
#include <QTextEdit>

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
        editor.push("to kind scout");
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
        editor.push("to assessment mood");
        editor.push("brain.calm");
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
        editor.fill("slot1.name", "attack");
        editor.choose("field:slot1.default", "punch");
        editor.choose("field:slot1.graphs1", "stomp");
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
        editor.push("action1.slow_abort");
        editor.fill("action1.channels", "legs, hands,");
        editor.fill("action1.reasons", "blocked");
        editor.push("action1.stand_in");
        editor.fill("action1.stand_in.reason", "blocked");
        editor.fill("action1.stand_in.wind_down", "2");
        COMPARE_JSON(editor.written()["vocabulary"]["actions"],
                     "[{`name`: `vault`, `reasons`: [`blocked`], `channels`: [`legs`, `hands`], `slow_abort`: true, "
                     "`stand_in`: {`reason`: `blocked`, `wind_down`: `2`}}]");
    }

    void aQueryBecomesASlowCachedOneOfPlaces() {
        Editor editor;
        editor.open({"query", "cover"});
        editor.choose("field:query1.type", "places");
        editor.push("query1.slow");
        editor.fill("query1.cache", "0.5");
        editor.fill("query1.cache_size", "4.5");
        editor.push("field.add");
        COMPARE_JSON(editor.written()["vocabulary"]["queries"],
                     "[{`name`: `cover`, `type`: `places`, `slow`: true, `cache`: 0.5, `cache_size`: 4, "
                     "`fields`: [{`name`: `field1`}]}]");
    }

    void theVocabularyHasMarksAndTheAxis() {
        Editor editor;
        editor.clickRow("outline", "Vocabulary");
        editor.choose("field:up", "y");
        editor.push("to mark");
        editor.push("mark.add");
        editor.choose("field:mark1.type", "bool");
        QCOMPARE(editor.project().up, "y");
        COMPARE_JSON(editor.written()["vocabulary"]["marks"], "[{`name`: `mark1`, `type`: `bool`}]");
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
};

NERVE_TEST(DeclaringTest)

} // namespace nerve::test

#include "declaring_test.moc"
