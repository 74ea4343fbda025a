// The inspector's pages for scenarios, their parts and their tests.
#include "core/lab/test_runner.h"
#include "core/project/project_file.h"
#include "core/project/scenario_format.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/document/scenario_edits.h"
#include "widgets/inspector/page.h"

#include <QLabel>
#include <QTest>

#include <set>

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

using Paths = std::set<std::string>;

template <class Record>
constexpr bool isRecord = std::tuple_size_v<std::remove_const_t<decltype(format::keys<Record>)>> > 0;

// Adds the paths of the keys in which the two differ; with `all`, of every key that they have. Only entries that are
// changed in place count, not those that come, go or move.
template <class Value>
void compare(const Value& a, const Value& b, const std::string& path, bool all, Paths& paths) {
    if constexpr (isRecord<Value>) {
        std::apply(
            [&](const auto&... key) {
                (compare(a.*key.member, b.*key.member, path + '/' + std::string(key.name), all, paths), ...);
            },
            format::keys<Value>);
    } else if constexpr (requires { requires isRecord<typename Value::value_type>; }) {
        if (all)
            compare(typename Value::value_type(), {}, path, all, paths);
        else if constexpr (requires { *a; })
            compare(a.value_or(typename Value::value_type()), b ? *b : *a, path, all, paths);
        else if (a.size() == b.size() && !std::is_permutation(a.begin(), a.end(), b.begin()))
            for (std::size_t i = 0; i < a.size(); ++i)
                compare(a[i], b[i], path, all, paths);
    } else if (all || !(a == b)) {
        paths.insert(path);
    }
}

void open(EditorDriver& editor, const Project& project, const Place& place) {
    editor.workspace().document().reset(project, "hall.nerve.json");
    editor.workspace().selection().select(place);
}

} // namespace

class ScenarioPagesTest : public QObject {
    Q_OBJECT
private slots:
    void everyKeyOfAScenarioIsChangedBySomeField() {
        ui::Workspace workspace;
        workspace.document().reset(hall(), "hall.nerve.json");
        const Scenario before = hall().scenarios[0];
        const Place whole{"scenario", "hall"};
        Paths edited;
        for (const Place& place : {whole, whole.in("agent", "ada"), whole.in("item", "box"), whole.in("trap", "pit"),
                                   whole.in("hazard", "acid"), whole.in("squad", "alpha"), whole.in("director", "fate"),
                                   whole.in("timeline entry", "1"), whole.in("input", "1"), whole.in("input", "2"),
                                   whole.in("test", "lives")}) {
            for (const ui::Row& row : ui::rowsFor(workspace, place)) {
                using enum ui::Row::Kind;
                const QStringList entries = row.kind == option                     ? row.options
                                            : row.kind == toggle                   ? QStringList{"", "true"}
                                            : row.kind == code || row.kind == text ? QStringList{"7", "other"}
                                                                                   : QStringList();
                for (const QString& entry : entries) {
                    row.apply(entry);
                    compare(before, workspace.project().scenarios[0], "", false, edited);
                    workspace.document().undoStack().setIndex(0);
                    QVERIFY2(workspace.project().scenarios[0] == before, row.key.c_str());
                }
            }
        }
        Paths all;
        compare(before, before, "", true, all);
        QVERIFY(all.contains("/tests/variants/off") && all.contains("/director/team") && all.contains("/end/when"));
        std::string missing;
        for (const std::string& path : all)
            missing += edited.contains(path) ? "" : path + ' ';
        QVERIFY2(missing.empty(), missing.c_str());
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
        int passed = 0;
        lab::runTests(editor.project(), {.test = "is wounded"},
                      [&](const lab::Verdict& verdict) { passed += verdict.passed; });
        QCOMPARE(passed, 2);
    }

    void aMistakeInAnExpectationShowsAtItsField() {
        EditorDriver editor;
        open(editor, hall(), {"scenario", "hall", "test", "lives"});
        editor.fill("expect[1].test", "ada.helth > 0");
        QVERIFY(editor.find<QLabel>("message:expect[1].test").text().contains("health"));
        QVERIFY(editor.project().scenarios[0].tests[0].expect[0] == Expectation({.always = "ada.helth > 0"}));
    }

    void comparisonsFollowARenamedVariantAndMeasure() {
        EditorDriver editor;
        open(editor, hall(), {"scenario", "hall", "test", "lives"});
        editor.fill("variant1.name", "daring");
        editor.press(Qt::Key_Return);
        editor.fill("measure1.name", "vigour");
        editor.press(Qt::Key_Return);
        QVERIFY(editor.project().scenarios[0].tests[0].compare[0] == Comparison({"vigour", "daring", "default"}));
    }
};

NERVE_TEST(ScenarioPagesTest)

} // namespace nerve::test

#include "scenario_pages_test.moc"
