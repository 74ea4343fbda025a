// What a project holds can neither become markup in the window nor hold it up, and the locale changes no file.
#include "tests/support/comma_locale.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "tests/widgets/markup_check.h"
#include "widgets/inspector/outline_entries.h"
#include "widgets/theme/panel.h"
#include "widgets/window/project_files.h"

#include <QMenu>
#include <QMessageBox>
#include <QStackedWidget>
#include <QTest>

namespace nerve::test {

using namespace ui;

namespace {

QByteArray projectWith(const char* members) {
    return QByteArray(R"({"format": "nerve-project", "version": 1, )") + members + "}";
}

} // namespace

class WindowInputTest : public QObject {
    Q_OBJECT
private slots:
    void awkwardTextStaysTextInEveryLabelAndTooltip_data() {
        QTest::addColumn<QString>("example");
        QTest::newRow("ambush") << "ambush";
        QTest::newRow("alien") << "alien";
    }

    void awkwardTextStaysTextInEveryLabelAndTooltip() {
        QFETCH(QString, example);
        EditorDriver editor;
        Workspace& workspace = editor.workspace();
        const QByteArray bytes = QByteArray::fromStdString(writeProject(awkwardExample(example.toStdString())));
        QVERIFY(editor.window().files().open(editor.write(usersTag + example + ".nerve.json", bytes)));
        editor.playhead().seek(8);
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().tick(), 8);
        MarkupCheck check;
        const auto look = [&](QWidget* hovered) {
            QVERIFY(editor.settle());
            QTest::qWait(0);
            check.readAll();
            if (hovered)
                check.hoverOver(*hovered);
        };
        for (PanelDock* dock : editor.window().findChildren<PanelDock*>()) {
            const auto& pages = *static_cast<QStackedWidget*>(dock->widget());
            for (int i = 0; i < pages.count(); ++i) {
                raisePage(*pages.widget(i));
                look(dock);
            }
        }
        for (QMenu* menu : editor.window().findChildren<QMenu*>(QString(), Qt::FindDirectChildrenOnly))
            emit menu->aboutToShow();
        std::map<std::string, int> counts;
        for (const OutlineEntry& entry : outlineOf(workspace.document())) {
            if (const int earlier = counts[entry.place.section + entry.place.part]++; earlier < 3) {
                workspace.selection().select(entry.place);
                look(earlier < 2 ? editor.window().centralWidget() : nullptr);
            }
        }
        for (const Graph& graph : editor.project().graphs) {
            for (const Node& node : graph.nodes) {
                if (counts[node.type]++ == 0) {
                    workspace.selection().select({"graph", graph.name, "node", node.id});
                    look(nullptr);
                }
            }
        }
        editor.click("labButton");
        look(&editor.window());

        // The questions and failures that quote a name.
        editor.answerWithButton(QMessageBox::Ok);
        QVERIFY(!editor.window().files().open(editor.write(usersTag + QString(".nerve.json"), "{")));
        workspace.document().undoStack().resetClean();
        editor.answerWithButton(QMessageBox::Cancel);
        QVERIFY(!editor.window().close());
        QCOMPARE(editor.dialogs().filter(usersTag).size(), 2);
        QCOMPARE(QStringList(check.faults.values()).join('\n'), "");
        QVERIFY(check.sightings > 100);
    }

    void theCheckFindsALabelAndATooltipThatWouldShowMarkup() {
        QLabel label(QString::fromStdString(awkward("label")));
        label.setToolTip(QString::fromStdString(awkward("tooltip")));
        MarkupCheck check;
        check.readAll();
        QCOMPARE(check.faults.size(), 2);
    }

    void anEndlessLoopStopsTheRunAndIsNamed() {
        EditorDriver editor;
        QVERIFY(editor.window().files().open(editor.write("spin.nerve.json", projectWith(R"(
            "graphs": [{"name": "main", "root": "spin", "nodes": [
                {"id": "spin", "type": "repeat", "times": "-1", "guard": "time >= 2", "children": ["now"]},
                {"id": "now", "type": "succeed"}]}],
            "brains": [{"name": "b", "graphs": ["main"]}], "kinds": [{"name": "k", "brain": "b"}],
            "scenarios": [{"name": "s", "map": ["."], "agents": [{"name": "bob", "kind": "k", "at": [0, 0]}]}])"))));
        QVERIFY(editor.settle());
        editor.press(Qt::Key_F5);
        QVERIFY(editor.settle());
        QVERIFY2(editor.banner().startsWith(
                     "Paused at tick 2: bob reaches the limit of 10000 rounds in one tick, at main/spin"),
                 qPrintable(editor.banner()));
        QVERIFY(editor.workspace().mind()->steps.size() < 3000);
    }

    void numbersAreTypedAndSavedAlikeUnderADecimalComma() {
        const CommaLocale german;
        QVERIFY(CommaLocale::isInForce());
        EditorDriver editor;
        QVERIFY(QDir(editor.path({})).mkdir("Mes données"));
        const QString path = editor.write("Mes données/embûche.nerve.json", bytesOf(ambushFile));
        QVERIFY(editor.window().files().open(path));
        editor.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(bytesOf(path), bytesOf(ambushFile));
        editor.clickRow("outline", "road");
        editor.click("field:to scenario road, agent pike1");
        editor.fill("facts.weapons[1].damage", "40.25");
        editor.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(bytesOf(path).contains("\"damage\": 40.25"));
        editor.playhead().seek(5);
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().tick(), 5);
    }

    // Saving it would put it in canonical form.
    void anIncludedFileThatWasNotEditedIsNeverWritten() {
        EditorDriver editor;
        editor.window().files().startAutosave(editor.path("recovery"));
        const QByteArray library = projectWith(R"("kinds":[{"name":"k"}])");
        editor.write("outside.nerve.json", library);
        QVERIFY(QDir(editor.path({})).mkdir("inside"));
        const QString path = editor.write("inside/p.nerve.json", projectWith(R"(
            "includes": [{"file": "../outside.nerve.json"}, {"file": "../missing.nerve.json"}], "kinds": [{"name": "own"}])"));
        QVERIFY(editor.window().files().open(path));
        editor.workspace().selection().select({"kind", "own"});
        editor.fill("help", "Mine");
        editor.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(bytesOf(path).contains("Mine"));
        QCOMPARE(bytesOf(editor.path("outside.nerve.json")), library);
        QCOMPARE(QDir(editor.path({})).entryList(QDir::Files), QStringList{"outside.nerve.json"});
    }
};

NERVE_TEST(WindowInputTest)

} // namespace nerve::test

#include "window_input_test.moc"
