// Opening, saving and exporting from the window, and what the user is told when they fail.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/window/project_files.h"

#include <QAction>
#include <QDir>
#include <QMessageBox>
#include <QProcess>
#include <QTest>

namespace nerve::test {

namespace {

// The example as a text editor would leave it after a rename.
QByteArray ambushNamed(const QByteArray& name) {
    return bytesOf(ambushFile).replace("\"ambush\"", '"' + name + '"');
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT
private slots:
    void theWindowExportsWhatTheCommandLineExports() {
        EditorDriver editor;
        editor.answerWithPath(editor.path("window.runtime.json"));
        editor.click("exportButton");
        QCOMPARE(editor.dialogs(), QStringList{"ambush.runtime.json"});
        QCOMPARE(QProcess::execute(NERVE_BIN_DIR "/nerve",
                                   {"export", ambushFile, "--format", "runtime", "-o", editor.path("command.json")}),
                 0);
        QVERIFY(bytesOf(editor.path("window.runtime.json")).contains("nerve-runtime"));
        QCOMPARE(bytesOf(editor.path("window.runtime.json")), bytesOf(editor.path("command.json")));
    }

    void anExportHoldsUnsavedEdits() {
        EditorDriver editor;
        editor.fill("threshold", "1.25");
        editor.answerWithPath(editor.path("a.runtime.json"));
        editor.press(Qt::Key_E, Qt::ControlModifier);
        const Checked<Project> exported =
            readProject(bytesOf(editor.path("a.runtime.json")).toStdString(), FileKind::runtimeExport);
        QVERIFY(exported);
        QCOMPARE(findNamed(exported->parameters, "threshold")->value.asNumber(), 1.25);
    }

    void codeAndChartsAreExportedFromTheMenu() {
        EditorDriver editor;
        const auto exported = [&](const char* action, const char* name) {
            editor.answerWithPath(editor.path(name));
            editor.window().findChild<QAction*>(action)->trigger();
            return bytesOf(editor.path(name));
        };
        QVERIFY(exported("exportHeader", "a.h").contains("#define AMBUSH_PARAMETER_THRESHOLD \"threshold\"\n"));
        QVERIFY(exported("exportStubs", "a.c").contains("#include \"a.h\"\n"));
        QVERIFY(exported("exportCSharp", "a.cs").contains("\"threshold\""));
        QVERIFY(QDir(editor.path("sdk")).mkpath("."));
        exported("exportSdk", "sdk");
        QVERIFY(bytesOf(editor.path("sdk/nerve.h")).contains("nerve_world_create"));
        QVERIFY(exported("exportMermaid", "a.md").contains("\n# ambush\n\n## main\n"));
    }

    void whatBehaviorTreeCppCannotExpressIsNamed() {
        EditorDriver editor;
        editor.answerWithPath(editor.path("a.xml"));
        editor.answerWithButton(QMessageBox::Ok);
        editor.window().findChild<QAction*>("exportBtcpp")->trigger();
        QVERIFY(bytesOf(editor.path("a.xml")).contains("<TreeNodesModel>"));
        QVERIFY2(editor.dialogs().back().contains("cannot express"), qPrintable(editor.dialogs().back()));
    }

    void anExportIsRefusedWithTheErrors() {
        EditorDriver editor;
        editor.clickNode("in_danger");
        editor.fill("test", "panic");
        editor.answerWithButton(QMessageBox::Ok);
        editor.click("exportButton");
        QCOMPARE(editor.dialogs().size(), 1);
        QVERIFY(editor.dialogs().front().contains("in_danger") && editor.dialogs().front().contains("panic"));
        QVERIFY(editor.find("problemList").isVisible());
    }

    void anExportNeverReplacesTheProject() {
        EditorDriver editor;
        const QString file = editor.write("a.nerve.json", bytesOf(ambushFile));
        QVERIFY(editor.window().files().open(file));
        QVERIFY(editor.workspace().document().exportTo(file).contains("own file"));
        QCOMPARE(bytesOf(file), bytesOf(ambushFile));
        const QString other = editor.write("other.json", bytesOf(ambushFile));
        QVERIFY(editor.workspace().document().exportTo(other).contains("is a project file"));
        QCOMPARE(bytesOf(other), bytesOf(ambushFile));
    }

    void aFileThatChangesOnDiskIsReloadedEachTime() {
        EditorDriver editor;
        const QString file = editor.write("a.nerve.json", bytesOf(ambushFile));
        QVERIFY(editor.window().files().open(file));
        editor.clickTab("graph", "weapon");
        QVERIFY(QFile::remove(file) && QFile::rename(editor.write("swap", ambushNamed("replaced")), file));
        QTRY_COMPARE(editor.project().name, "replaced");
        editor.write("a.nerve.json", ambushNamed("rewritten"));
        QTRY_COMPARE(editor.project().name, "rewritten");
        QVERIFY(!editor.window().isWindowModified());
        QCOMPARE(editor.workspace().selection().graph(), "weapon");
    }

    void aFileThatIsSpoiltOnDiskCountsAsUnsavedUntilItIsMended() {
        EditorDriver editor;
        QVERIFY(editor.window().files().open(editor.write("a.nerve.json", bytesOf(ambushFile))));
        editor.write("a.nerve.json", "<<<<<<< ours");
        QTRY_VERIFY(editor.window().isWindowModified());
        QCOMPARE(editor.project().name, "ambush");
        editor.write("a.nerve.json", ambushNamed("mended"));
        QTRY_COMPARE(editor.project().name, "mended");
        QVERIFY(!editor.window().isWindowModified() && editor.dialogs().isEmpty());
    }

    void aChangeOnDiskReplacesUnsavedEditsOnlyWhenAskedAndUndoBringsThemBack() {
        EditorDriver editor;
        QVERIFY(editor.window().files().open(editor.write("a.nerve.json", bytesOf(ambushFile))));
        editor.fill("threshold", "2");
        const Project edited = editor.project();
        editor.answerWithButton(QMessageBox::Yes);
        editor.write("a.nerve.json", ambushNamed("theirs"));
        QTRY_COMPARE(editor.project().name, "theirs");
        QCOMPARE(editor.dialogs().size(), 1);
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.project() == edited && editor.window().isWindowModified());
    }

    void savingOverAnotherProgramsChangeAsksFirst() {
        EditorDriver editor;
        const QString file = editor.write("a.nerve.json", bytesOf(ambushFile));
        QVERIFY(editor.window().files().open(file));
        editor.fill("threshold", "2");
        editor.answerWithButton(QMessageBox::No);
        editor.write("a.nerve.json", ambushNamed("theirs"));
        QTRY_COMPARE(editor.dialogs().size(), 1);
        editor.answerWithButton(QMessageBox::No);
        editor.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(bytesOf(file), ambushNamed("theirs"));
        editor.answerWithButton(QMessageBox::Yes);
        editor.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(bytesOf(file).toStdString(), writeProject(editor.project()));
        QCOMPARE(editor.dialogs().size(), 3);
    }

    void aFileThatCannotBeReadIsExplainedAndTheProjectStays() {
        EditorDriver editor;
        for (const QString& path :
             {editor.write("cut.nerve.json", "{\n\"format\": "), editor.path("absent"), editor.path(".")}) {
            editor.answerWithButton(QMessageBox::Ok);
            QVERIFY(!editor.window().files().open(path));
            QVERIFY(editor.dialogs().back().contains("could not be opened"));
            QCOMPARE(editor.project().name, "ambush");
        }
        QVERIFY(editor.dialogs().front().contains("cut.nerve.json:2"));
    }

    void aFailedSaveIsExplainedAndKeepsTheChanges() {
        EditorDriver editor;
        QVERIFY(QDir().mkdir(editor.path("folder")));
        QVERIFY(editor.window().files().open(editor.write("folder/a.nerve.json", bytesOf(ambushFile))));
        editor.fill("threshold", "2");
        QVERIFY(QDir(editor.path("folder")).removeRecursively());
        editor.answerWithButton(QMessageBox::Ok);
        editor.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(editor.dialogs().value(0).contains("could not be saved"));
        QVERIFY(editor.window().isWindowModified());
    }

    void closingWithChangesAsksFirst() {
        EditorDriver editor;
        editor.fill("threshold", "2");
        editor.answerWithButton(QMessageBox::Cancel);
        editor.press(Qt::Key_Q, Qt::ControlModifier);
        QVERIFY(editor.window().isVisible());
        editor.answerWithButton(QMessageBox::Save);
        editor.answerWithPath(editor.path("kept.nerve.json"));
        editor.press(Qt::Key_Q, Qt::ControlModifier);
        QVERIFY(!editor.window().isVisible());
        const Checked<Project> saved = loadProject(editor.path("kept.nerve.json").toStdString());
        QVERIFY(saved);
        QCOMPARE(findNamed(saved->parameters, "threshold")->value.asNumber(), 2.0);
    }

    void aNewProjectTakesTheNameOfItsFirstFile() {
        EditorDriver editor;
        editor.press(Qt::Key_N, Qt::ControlModifier);
        editor.answerWithPath(editor.path("guard.nerve.json"));
        editor.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readProject(bytesOf(editor.path("guard.nerve.json")).toStdString())->name, "guard");
        QVERIFY(!editor.window().isWindowModified());
    }

    void aNewProjectRunsAtOnce() {
        EditorDriver editor;
        editor.press(Qt::Key_N, Qt::ControlModifier);
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QVERIFY(editor.face("idle").result);
    }
};

NERVE_TEST(FilesTest)

} // namespace nerve::test

#include "files_test.moc"
