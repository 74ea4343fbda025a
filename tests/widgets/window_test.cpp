// The window as a whole: where the focus goes, how it shares its room, and which panels come forward.
#include "core/base/text.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/window/project_files.h"

#include <QDir>
#include <QLabel>
#include <QTest>

namespace nerve::test {

class WindowTest : public QObject {
    Q_OBJECT
private slots:
    void theKeysTakeTheFocusToWhereOneTypes() {
        EditorDriver editor;
        editor.clickNode("in_danger");
        editor.press(Qt::Key_Return);
        editor.type("health < 2");
        QCOMPARE(editor.node("main", "in_danger")->settings["test"].asText(), "health < 2");
        editor.press(Qt::Key_Escape);
        QVERIFY(editor.canvas().hasFocus());
        editor.press(Qt::Key_P, Qt::ControlModifier);
        editor.type("1.5");
        QCOMPARE(findNamed(editor.project().parameters, "threshold")->value.asNumber(), 1.5);
        for (const Qt::Key key : {Qt::Key_1, Qt::Key_2}) {
            editor.press(key, Qt::ControlModifier);
            QVERIFY(editor.find("field:threshold").hasFocus());
        }
    }

    void aParameterSaysThatTheChosenScenarioOverridesIt() {
        EditorDriver editor;
        Project project = editor.project();
        project.parameters.push_back({"nerve", "number", 1});
        project.scenarios.push_back(project.scenarios.front());
        project.scenarios.back().name = "siege";
        project.scenarios.back().parameters.set("nerve", 40);
        editor.workspace().document().reset(project, "a.nerve.json");
        QVERIFY(!editor.find("message:nerve").isVisible());
        editor.choose("scenario", "siege");
        QVERIFY(editor.find("message:nerve").isVisible());
        QCOMPARE(editor.find<QLabel>("message:nerve").text(), "siege sets 40");
    }

    void aWindowThatShrinksKeepsItsProportions() {
        EditorDriver editor;
        editor.window().resize(1366, 768);
        QTRY_VERIFY(editor.find("runDock").height() < 768 / 3);
        QVERIFY(editor.find("paletteList").height() > 10 * 21);
        QVERIFY(editor.canvas().width() > 560);
    }

    void aGoodRunBringsThePlotsBackAfterAFailedOne() {
        EditorDriver editor;
        editor.clickNode("in_danger");
        editor.fill("test", "panic");
        editor.press(Qt::Key_F5);
        QVERIFY(editor.find("problemList").isVisible());
        editor.fill("test", "true");
        editor.press(Qt::Key_F5);
        QVERIFY(editor.find("plots").isVisible());
    }

    void aTallGraphScrollsToItsRunningNode() {
        EditorDriver editor;
        Project project = editor.project();
        Graph& tall = *findNamed(project.graphs, "main");
        std::vector<std::string> children;
        tall.nodes.clear();
        for (int i = 0; i < 40; ++i)
            tall.nodes.push_back({children.emplace_back("no" + std::to_string(i)), "fail"});
        tall.nodes.push_back({children.emplace_back("last"), "action", "", {}, "", Json().set("action", "wait")});
        tall.nodes.push_back({tall.root, "selector", "", children});
        editor.workspace().document().reset(project, "tall.nerve.json");
        QVERIFY(!editor.canvas().rect().contains(editor.centreOf("last")));
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QVERIFY2(editor.canvas().rect().contains(editor.centreOf("last")), qPrintable(editor.banner()));
    }

    void everyExampleOpensAndLightsUpItsGraph() {
        EditorDriver editor;
        const QFileInfoList examples = QDir(NERVE_SOURCE_DIR "/resources/examples").entryInfoList({"*.nerve.json"});
        QVERIFY(!examples.isEmpty());
        for (const QFileInfo& example : examples) {
            QVERIFY(editor.window().files().open(":/examples/" + example.fileName()));
            editor.press(Qt::Key_F10);
            QVERIFY(editor.settle());
            QVERIFY2(editor.face(editor.workspace().graph()->root).result, qPrintable(example.fileName()));
            QVERIFY(editor.find(editor.project().assessments.empty() ? "props" : "assessment").isVisible());
        }
    }
};

NERVE_TEST(WindowTest)

} // namespace nerve::test

#include "window_test.moc"
