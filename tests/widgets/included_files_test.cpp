// A project of several files in the window: the outline, edits, saving, and changes on disk.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/document/layout_edits.h"
#include "widgets/window/project_files.h"

#include <QAction>
#include <QDir>
#include <QLabel>
#include <QMessageBox>
#include <QTest>
#include <QTreeWidget>

namespace nerve::test {

namespace {

// Not canonical, so that writing a file needlessly shows. A ` stands for a double quote.
QByteArray fileOf(QByteArray members) {
    return R"({"format": "nerve-project", "version": 1, )" + members.replace('`', '"') + "}";
}

QByteArray library(const QByteArray& limit = "3") {
    return fileOf("`parameters`: [{`name`: `limit`, `value`: " + limit + R"(}],
        `graphs`: [{`name`: `patrol`, `root`: `go`, `nodes`: [{`id`: `go`, `type`: `condition`, `test`: `time < limit`}]}],
        `brains`: [{`name`: `mind`, `graphs`: [`patrol`]}], `kinds`: [{`name`: `base`, `brain`: `mind`}])");
}

QByteArray mainFile(const QByteArray& includes = "{`file`: `guards.nerve.json`, `as`: `guards`}") {
    return fileOf("`includes`: [" + includes + R"(], `parameters`: [{`name`: `own`, `value`: 1}],
        `kinds`: [{`name`: `sentry`, `extends`: `guards_base`}],
        `scenarios`: [{`name`: `yard`, `map`: [`..`], `agents`: [{`name`: `a`, `kind`: `sentry`, `at`: [0, 0]}]}])");
}

class Editor : public EditorDriver {
public:
    explicit Editor(const QByteArray& main = mainFile()) {
        write("guards.nerve.json", library());
        window().files().open(write("main.nerve.json", main));
    }

    Project onDisk(const QString& name) const { return loadProject(path(name).toStdString()).value.value(); }
    std::string errors() { return workspace().document().problems().errorText(); }
    double valueOf(const char* parameter) { return findNamed(project().parameters, parameter)->value.asNumber(); }
    void set(const char* parameter, const QString& text) {
        workspace().selection().select({"parameter", parameter});
        fill("value", text);
    }
    void save() { press(Qt::Key_S, Qt::ControlModifier); }
    void undo() { window().findChild<QAction*>("undo")->trigger(); }
};

} // namespace

class IncludedFilesTest : public QObject {
    Q_OBJECT
private slots:
    void theOutlineListsWhatAFileDeclaresUnderItAndTheProjectRuns() {
        Editor editor;
        const auto parentOf = [&](const char* text) {
            const auto items =
                editor.find<QTreeWidget>("outline").findItems(text, Qt::MatchExactly | Qt::MatchRecursive);
            return items.size() == 1 ? items.front()->parent()->text(0) : QString::number(items.size());
        };
        for (const char* name : {"patrol", "mind", "base", "limit"})
            QCOMPARE(parentOf(name), "guards.nerve.json");
        QCOMPARE(parentOf("sentry"), "Agent kinds");
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QVERIFY(editor.face("go").result);
    }

    void savingMendsAnUneditedFileThatWasSpoiltOnDisk() {
        for (const char* name : {"main.nerve.json", "guards.nerve.json"}) {
            Editor editor;
            const Project good = editor.onDisk(name);
            editor.write(name, "<<<<<<< ours");
            QTRY_VERIFY(editor.window().isWindowModified());
            editor.answerWithButton(QMessageBox::Yes);
            editor.save();
            QVERIFY(editor.onDisk(name) == good && !editor.window().isWindowModified());
        }
    }

    void thePageOfAnIncludedThingAndTheSaveNameItsFile() {
        Editor editor;
        const auto namesTheFile = [&] {
            const auto labels = editor.find("inspector").findChildren<QLabel*>();
            return std::any_of(labels.begin(), labels.end(), [](const QLabel* label) {
                return label->isVisible() && label->text().startsWith("In guards.nerve.json.");
            });
        };
        editor.set("own", "2");
        QVERIFY(!namesTheFile());
        editor.set("guards_limit", "4");
        QVERIFY(namesTheFile());
        editor.save();
        QVERIFY2(editor.banner().startsWith("Saved, with guards.nerve.json"), qPrintable(editor.banner()));
    }

    void theQuestionBeforeDiscardingNamesTheEditedFiles() {
        Editor editor;
        for (const char* parameter : {"guards_limit", "own"}) {
            editor.set(parameter, "4");
            editor.answerWithButton(QMessageBox::Cancel);
            editor.press(Qt::Key_N, Qt::ControlModifier);
        }
        QCOMPARE(editor.dialogs().size(), 2);
        QVERIFY(editor.dialogs()[0].contains("to guards.nerve.json?"));
        QVERIFY(editor.dialogs()[1].contains("to main.nerve.json, guards.nerve.json?"));
    }

    void anEditIsSavedInItsOwnFileAloneWithoutTheNamespace() {
        Editor editor;
        editor.clickRow("outline", "patrol");
        editor.clickNode("go");
        editor.fill("test", "guards_limit + limit > own");
        QCOMPARE(editor.errors(), "");
        editor.workspace().document().apply(ui::moveNodes(editor.project(), "guards_patrol", {{"go", {40, 80}}}));
        editor.save();
        const Project saved = editor.onDisk("guards.nerve.json");
        QCOMPARE(saved.graphs.at(0).nodes.at(0).settings["test"].asText(), "limit + limit > own");
        QCOMPARE(saved.layout.at(0).graph, "patrol");
        QCOMPARE(bytesOf(editor.path("main.nerve.json")), mainFile());
        QVERIFY(!editor.window().isWindowModified());

        editor.undo();
        editor.undo();
        editor.save();
        QVERIFY(editor.onDisk("guards.nerve.json") == *readProject(library().toStdString()));
    }

    void savingTheMainFileInlinesNothing() {
        Editor editor;
        editor.set("own", "2");
        editor.save();
        Project expected = *readProject(mainFile().toStdString());
        expected.parameters[0].value = 2;
        QVERIFY(editor.onDisk("main.nerve.json") == expected);
        QCOMPARE(bytesOf(editor.path("guards.nerve.json")), library());
    }

    void anIncludeIsAddedAndRemovedWithUndo() {
        Editor editor(mainFile(""));
        QVERIFY(!editor.errors().empty());
        editor.clickRow("outline", "Includes");
        editor.answerWithPath(editor.path("guards.nerve.json"));
        editor.click("field:include.add");
        QCOMPARE(editor.errors(), "");
        editor.save();
        QVERIFY(editor.onDisk("main.nerve.json") == *readProject(mainFile().toStdString()));

        editor.set("guards_limit", "9");
        editor.clickRow("outline", "Includes");
        editor.click("field:include1.remove");
        QVERIFY(editor.project().graphs.empty());
        editor.undo();
        QCOMPARE(editor.valueOf("guards_limit"), 9.0);
    }

    void referencesFollowAChangeOfTheNamespace() {
        Editor editor;
        editor.workspace().selection().select({"kind", "sentry"});
        editor.fill("parameters.guards_limit", "8");
        editor.clickRow("outline", "Includes");
        for (const std::string prefix : {"watch_", "", "guards_"}) {
            editor.fill("include1.as", QString::fromStdString(prefix).remove('_'));
            editor.press(Qt::Key_Return);
            QCOMPARE(editor.errors(), "");
            QCOMPARE(editor.project().kinds.at(0).extends, prefix + "base");
            QCOMPARE(editor.project().kinds.at(0).parameters[prefix + "limit"], Json(8));
        }
        editor.save();
        QCOMPARE(bytesOf(editor.path("guards.nerve.json")), library());
    }

    void aTypedNamespaceIsSavedWithoutEnterAndDroppedWithItsInclude() {
        Editor editor(mainFile(""));
        editor.clickRow("outline", "Includes");
        editor.answerWithPath(editor.path("guards.nerve.json"));
        editor.click("field:include.add");
        editor.fill("include1.as", "watch");
        editor.save();
        QCOMPARE(editor.onDisk("main.nerve.json").includes.at(0).as, "watch");
        editor.undo();
        editor.fill("include1.file", "other.json");
        editor.undo();
        QTest::qWait(0);
        QVERIFY(editor.project() == *readProject(mainFile("").toStdString()));
    }

    void aGraphAndAVariableAreAddedToAnIncludedFile() {
        Editor editor;
        editor.workspace().selection().select({"file", "guards.nerve.json"});
        editor.answerWithText("flank");
        editor.window().findChild<QAction*>("newTree")->trigger();
        QCOMPARE(editor.workspace().selection().graph(), "guards_flank");
        editor.workspace().selection().select({"file", "guards.nerve.json"});
        editor.click("field:variable.add");
        editor.fill("name", "guards_seen");
        editor.press(Qt::Key_Return);
        editor.save();
        const Project saved = editor.onDisk("guards.nerve.json");
        QCOMPARE(saved.graphs.at(1).name, "flank");
        QCOMPARE(saved.variables.at(0).name, "seen");
    }

    void aMissingFileBlocksTheExportUntilItAppears() {
        Editor editor(mainFile("{`file`: `guards.nerve.json`, `as`: `guards`}, {`file`: `late.json`}"));
        QVERIFY(editor.workspace().document().whyNotExport().contains("there is no file late.json"));
        editor.write("late.json", fileOf("`kinds`: [{`name`: `crate`}]"));
        QTRY_COMPARE(editor.errors(), "");
        QVERIFY(findNamed(editor.project().kinds, "crate"));
        QVERIFY(!editor.window().isWindowModified());
    }

    void aChangeOnDiskIsReloadedAndEditsOfOtherFilesStay() {
        Editor editor;
        editor.set("own", "2");
        editor.write("guards.nerve.json", library("7"));
        QTRY_COMPARE(editor.valueOf("guards_limit"), 7.0);
        QCOMPARE(editor.valueOf("own"), 2.0);
        QVERIFY(editor.window().isWindowModified() && editor.dialogs().isEmpty());
        editor.undo();
        QCOMPARE(editor.valueOf("guards_limit"), 3.0);
    }

    void savingOverAnotherProgramsChangeOfAnIncludedFileAsksFirst() {
        Editor editor;
        editor.set("guards_limit", "5");
        editor.answerWithButton(QMessageBox::No);
        editor.write("guards.nerve.json", library("7"));
        QTRY_COMPARE(editor.dialogs().size(), 1);
        editor.answerWithButton(QMessageBox::No);
        editor.save();
        QVERIFY(editor.dialogs().value(1).contains("changed guards.nerve.json"));
        QCOMPARE(bytesOf(editor.path("guards.nerve.json")), library("7"));
    }

    void savingInAnotherFolderKeepsTheIncludesEvenAfterAnUndo() {
        Editor editor;
        ui::Document& document = editor.workspace().document();
        QVERIFY(!document.save(editor.path("guards.nerve.json")).isEmpty());
        editor.set("own", "2");
        QVERIFY(QDir().mkdir(editor.path("copy")));
        QCOMPARE(document.save(editor.path("copy/main.nerve.json")), "");
        QCOMPARE(editor.onDisk("copy/main.nerve.json").includes.at(0).file, "../guards.nerve.json");
        editor.undo();
        QCOMPARE(editor.valueOf("own"), 1.0);
        QCOMPARE(editor.errors(), "");
    }
};

NERVE_TEST(IncludedFilesTest)

} // namespace nerve::test

#include "included_files_test.moc"
