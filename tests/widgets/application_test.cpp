// What surrounds the editing: the welcome page, templates, the command palette, menus, help, history, layout and drops.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/theme/theme.h"
#include "widgets/window/bundled_projects.h"
#include "widgets/window/commands.h"
#include "widgets/window/project_files.h"

#include <QAction>
#include <QDropEvent>
#include <QLabel>
#include <QListView>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QSettings>
#include <QStackedWidget>
#include <QTest>
#include <QTextEdit>
#include <QTreeWidget>

namespace nerve::test {
namespace {

QAction& actionOf(QWidget& window, const char* name) {
    return *window.findChild<QAction*>(name);
}

void command(EditorDriver& editor, const QString& letters) {
    editor.press(Qt::Key_K, Qt::ControlModifier);
    editor.type(letters);
    editor.press(Qt::Key_Return);
}

// Over the middle of the widget, and through the native window as a real one comes. True if it is taken.
bool drop(QWidget& widget, const QString& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    const QPoint at = widget.mapTo(widget.window(), widget.rect().center());
    QDragEnterEvent enter(at, Qt::MoveAction | Qt::CopyAction, &data, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(widget.window()->windowHandle(), &enter);
    QDropEvent release(at, Qt::MoveAction | Qt::CopyAction, &data, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(widget.window()->windowHandle(), &release);
    return enter.isAccepted() && release.isAccepted() && release.dropAction() == Qt::CopyAction;
}

} // namespace

class ApplicationTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup() { QSettings().clear(); }

    void withoutAFileTheEditorStartsOnTheWelcomePageAndEnterGivesAnEmptyProjectInDesign() {
        const QTemporaryDir recovery;
        ui::MainWindow window;
        window.start({}, recovery.path());
        QVERIFY(QTest::qWaitForWindowActive(&window));
        QVERIFY(window.findChild<QWidget*>("example:ambush")->isVisible());
        QVERIFY(!window.findChild<QWidget*>("outline")->isVisible());
        QTest::keyClick(window.focusWidget(), Qt::Key_Return);
        QVERIFY(window.findChild<QWidget*>("outline")->isVisible() && actionOf(window, "design").isChecked());
        QVERIFY(window.workspace().project() == Project{.name = "untitled"});
    }

    void theWelcomePageOpensExamplesAndRecentFilesAndEscapeLeavesIt() {
        EditorDriver editor;
        QVERIFY(editor.window().files().open(editor.write("mine.nerve.json", bytesOf(ambushFile))));
        command(editor, "welcome");
        editor.click("example:horde");
        QCOMPARE(editor.project().name, "horde");
        QVERIFY(editor.find("arena").isVisible());
        command(editor, "welcome");
        editor.click("recent:mine.nerve.json");
        QCOMPARE(editor.workspace().document().path(), editor.path("mine.nerve.json"));
        const QSize canvas = editor.canvas().size();
        command(editor, "welcome");
        editor.press(Qt::Key_Escape);
        QTRY_COMPARE(editor.canvas().size(), canvas);
        QVERIFY(editor.canvas().hasFocus());
        command(editor, "welcome");
        editor.press(Qt::Key_F9);
        QTRY_VERIFY(editor.canvas().isVisible() && editor.find("outline").isVisible());
    }

    void everyTemplateChecksCleanAndThoseWithAnEnemyPlayAndPassTheirTests() {
        EditorDriver editor;
        QCOMPARE(ui::bundledTemplates().size(), 4U);
        for (const ui::BundledProject& bundled : ui::bundledTemplates()) {
            command(editor, "welcome");
            editor.click("template:" + bundled.stem);
            QVERIFY2(editor.workspace().document().problems().empty(), qPrintable(bundled.stem));
            QVERIFY(actionOf(editor.window(), "design").isChecked() && !editor.find("arena").isVisible());
            if (bundled.stem == "empty")
                continue;
            editor.press(Qt::Key_F8);
            QVERIFY(editor.settle());
            QVERIFY(editor.playhead().tick() > 20 && editor.find("arena").isVisible());
            QCOMPARE(QProcess::execute(NERVE_BIN_DIR "/nerve",
                                       {"test", NERVE_SOURCE_DIR "/resources" + bundled.path.mid(1)}),
                     0);
        }
    }

    void thePaletteFindsACommandByAFewLettersAndShowsItsKey() {
        EditorDriver editor;
        editor.press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        editor.type("dsgn");
        const QTreeWidgetItem* first = editor.find<QTreeWidget>("commandList").currentItem();
        QCOMPARE(first->text(0), "Design");
        QCOMPARE(first->text(2), QKeySequence(Qt::CTRL | Qt::Key_1).toString(QKeySequence::NativeText));
        editor.press(Qt::Key_Return);
        QVERIFY(!editor.find("arena").isVisible() && !editor.find("commandPalette").isVisible());
        QVERIFY(editor.canvas().hasFocus());

        command(editor, "qqqq");
        QVERIFY(editor.find("commandPalette").isVisible() && !editor.find("commandList").isVisible());
        editor.press(Qt::Key_Escape);
        QVERIFY(editor.canvas().hasFocus() && !editor.find("commandPalette").isVisible());
    }

    void thePaletteGoesToGraphsScenariosAndPanels() {
        EditorDriver editor;
        command(editor, "graph weap");
        QCOMPARE(editor.workspace().selection().graph(), "weapon");
        command(editor, "road");
        QVERIFY(editor.workspace().selection().place() == (Place{"scenario", "road"}));
        command(editor, "team raiders");
        QVERIFY(editor.workspace().selection().place() == (Place{"team", "raiders"}));
        command(editor, "show hist");
        QVERIFY(editor.find("history").isVisible());
    }

    void whatAPanelOffersIsInAMenuAndInThePaletteWhileItsPageShows() {
        EditorDriver editor;
        command(editor, "road");
        QWidget& page = *editor.find<QStackedWidget>("stage").currentWidget();
        int runs = 0;
        QAction* added = page.addAction("Flood the &quay", [&] { ++runs; });
        const QList<ui::ListedCommand> commands = ui::commandsOf(editor.window());
        QVERIFY(std::any_of(commands.begin(), commands.end(), [&](const ui::ListedCommand& listed) {
            return listed.action == added && listed.group == "Scenario";
        }));
        command(editor, "quay");
        QCOMPARE(runs, 1);
        command(editor, "graph main");
        command(editor, "quay");
        QCOMPARE(runs, 1);
    }

    void noKeyThatWorksEverywhereHasASecondMeaning() {
        EditorDriver editor;
        const QList<ui::ListedCommand> commands = ui::commandsOf(editor.window());
        QStringList clashes;
        for (const ui::ListedCommand& a : commands)
            for (const ui::ListedCommand& b : commands)
                for (const QKeySequence& key : a.action->shortcuts())
                    if (a.action != b.action && b.action->shortcuts().contains(key) &&
                        (a.action->shortcutContext() == Qt::WindowShortcut ||
                         a.action->shortcutContext() == Qt::ApplicationShortcut))
                        clashes << key.toString() + ": " + a.title + ", " + b.title;
        QVERIFY(commands.size() > 40);
        QCOMPARE(clashes.join("; "), "");
    }

    void theEditMenuFollowsTheTextBeingEditedOrElseThePage() {
        EditorDriver editor;
        editor.clickNode("in_danger");
        editor.fill("test", "true");
        actionOf(editor.window(), "editSelectAll").trigger();
        actionOf(editor.window(), "editCut").trigger();
        QCOMPARE(editor.find<QTextEdit>("field:test").toPlainText(), "");
        editor.clickNode("in_danger");
        actionOf(editor.window(), "editDelete").trigger();
        QVERIFY(!editor.node("main", "in_danger"));
    }

    void f1ExplainsTheSelectedNodeAndElseListsTheKeys() {
        EditorDriver editor;
        const auto text = [&] { return editor.find<QTextEdit>("helpText").toPlainText(); };
        editor.press(Qt::Key_F1);
        QVERIFY(text().contains("Play or pause") && text().contains("F5"));
        editor.press(Qt::Key_Escape);
        QVERIFY(!editor.find("helpCard").isVisible() && editor.canvas().hasFocus());
        editor.clickNode("in_danger");
        editor.press(Qt::Key_F1);
        const NodeDescriptor& condition = *findDescriptor("condition");
        QCOMPARE(editor.find<QLabel>("helpTitle").text(), "Condition");
        QVERIFY(text().contains(QString::fromStdString(std::string(condition.help))));
        for (const Setting& setting : condition.settings)
            QVERIFY(text().contains(QString::fromStdString(std::string(setting.title))));
        editor.workspace().selection().select(ui::nodePlace("main", "react"));
        QCOMPARE(editor.find<QLabel>("helpTitle").text(), "Sequence");
        editor.press(Qt::Key_F1);
        QVERIFY(!editor.find("helpCard").isVisible());
    }

    void aClickInTheHistoryGoesBackOrOnToThatEdit() {
        EditorDriver editor;
        std::vector<std::string> states{writeProject(editor.project())};
        for (const char* parameter : {"threshold", "sight", "leash"}) {
            editor.workspace().selection().select({"parameter", parameter});
            editor.fill("value", "7");
            states.push_back(writeProject(editor.project()));
        }
        editor.clickTab("palette", "History");
        auto& list = editor.find<QListView>("historyList");
        QCOMPARE(list.model()->rowCount(), 4);
        for (const int row : {1, 3, 0, 2}) {
            QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                              list.visualRect(list.model()->index(row, 0)).center());
            QCOMPARE(writeProject(editor.project()), states[row]);
        }
    }

    void theArrangementItsPanelsAndTheThemeAreRememberedUntilReset() {
        const QTemporaryDir recovery;
        const auto shows = [](QWidget& window, const char* name) {
            return window.findChild<QWidget*>(name)->isVisible();
        };
        {
            EditorDriver editor;
            command(editor, "panels arena");
            editor.press(Qt::Key_1, Qt::ControlModifier);
            command(editor, "panels nodes");
            command(editor, "light theme");
            editor.press(Qt::Key_Q, Qt::ControlModifier);
        }
        ui::Theme::instance().apply(true);
        ui::MainWindow window;
        window.start(ambushFile, recovery.path());
        QVERIFY(!ui::Theme::instance().isDark() && actionOf(window, "design").isChecked());
        QVERIFY(shows(window, "outlineDock") && !shows(window, "paletteDock"));
        actionOf(window, "debug").trigger();
        QVERIFY(shows(window, "paletteDock") && shows(window, "mindDock") && !shows(window, "arenaDock"));
        actionOf(window, "resetLayout").trigger();
        QVERIFY(shows(window, "arenaDock"));
        actionOf(window, "design").trigger();
        QVERIFY(shows(window, "paletteDock"));
    }

    void onASmallScreenDesignHasRoomForThePreviewAndForAScenario() {
        EditorDriver editor;
        editor.window().resize(1366, 768);
        editor.press(Qt::Key_1, Qt::ControlModifier);
        editor.clickTab("run", "Preview");
        QTRY_VERIFY(editor.find("runDock").height() >= 300 && editor.find("runDock").width() >= 800);
        editor.clickRow("outline", "road");
        QTRY_VERIFY(editor.find("stage").height() >= 520 && editor.find("stage").width() >= 800);
        QCOMPARE(editor.window().size(), QSize(1366, 768));
    }

    void aFileThatIsDroppedAnywhereIsOpenedOrImported() {
        EditorDriver editor;
        const ui::Document& document = editor.workspace().document();
        QVERIFY(drop(editor.canvas(), editor.write("plain.json", bytesOf(ambushFile))));
        QTRY_COMPARE(document.path(), editor.path("plain.json"));
        QVERIFY(drop(
            editor.find("field:threshold"),
            editor.write("door.xml", "<root BTCPP_format='4'><BehaviorTree ID='M'><Open/></BehaviorTree></root>")));
        QTRY_COMPARE(document.fileName(), "door.nerve.json");
        editor.answerWithButton(QMessageBox::Cancel);
        QVERIFY(drop(editor.find("outline"), editor.path("plain.json")));
        QTRY_COMPARE(editor.dialogs().size(), 1);
        QCOMPARE(document.fileName(), "door.nerve.json");
        QVERIFY(!drop(editor.find("transport"), editor.write("photo.png", "")));
    }
};

NERVE_TEST(ApplicationTest)

} // namespace nerve::test

#include "application_test.moc"
