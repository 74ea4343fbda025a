// File, Import, on trees that were written for BehaviorTree.CPP.
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/window/project_files.h"

#include <QDirIterator>
#include <QMessageBox>
#include <QTest>
#include <QTreeWidget>

namespace nerve::test {

class ImportWindowTest : public QObject {
    Q_OBJECT
private slots:
    void anImportIsUnsavedAndListsItsWarnings() {
        EditorDriver editor;
        editor.answerWithPath(editor.write("door.xml",
                                           "<root BTCPP_format='4'><BehaviorTree ID='Main'><Sequence>"
                                           "<Open/><SubTree ID='Missing'/></Sequence></BehaviorTree></root>"));
        editor.press(Qt::Key_I, Qt::ControlModifier);
        QCOMPARE(editor.workspace().document().fileName(), "door.nerve.json");
        QVERIFY(editor.window().isWindowModified() && editor.workspace().document().path().isEmpty());
        const auto& problems = editor.find<QTreeWidget>("problemList");
        QVERIFY(problems.isVisible() && !problems.findItems("door.xml", Qt::MatchContains).isEmpty());
    }

    void aFileThatCannotBeImportedIsExplainedAndTheProjectStays() {
        EditorDriver editor;
        editor.answerWithButton(QMessageBox::Ok);
        QVERIFY(!editor.window().files().importFrom(editor.write("cut.xml", "<root><BehaviorTree")));
        QVERIFY(editor.dialogs().value(0).contains("could not be imported"));
        QCOMPARE(editor.project().name, "ambush");
    }

    void everyPublishedTreeImportsIsLaidOutWithoutOverlapsAndSaves() {
        const QString folder = NERVE_SOURCE_DIR "/../shared/btcpp/xml";
        if (!QFileInfo::exists(folder))
            QSKIP("the published trees are not in ../shared");
        EditorDriver editor;
        int files = 0;
        for (QDirIterator next(folder, {"*.xml", "*.btproj"}, QDir::Files, QDirIterator::Subdirectories);
             next.hasNext();) {
            const QString path = next.next();
            QVERIFY2(editor.window().files().importFrom(path), qPrintable(path));
            for (const Graph& graph : editor.project().graphs) {
                editor.workspace().selection().select({"graph", graph.name});
                const std::vector<ui::NodeBox>& boxes = editor.canvas().graphScene().geometry().boxes;
                QCOMPARE(boxes.size(), graph.nodes.size());
                for (const ui::NodeBox& a : boxes)
                    QVERIFY2(std::none_of(boxes.begin(), boxes.end(),
                                          [&](const ui::NodeBox& b) { return &a != &b && a.rect.intersects(b.rect); }),
                             qPrintable(path));
            }
            const QString saved = editor.path(QString("%1.nerve.json").arg(++files));
            editor.answerWithPath(saved);
            editor.press(Qt::Key_S, Qt::ControlModifier);
            const Checked<Project> read = loadProject(saved.toStdString());
            QVERIFY2(read && writeProject(*read) == writeProject(editor.project()), qPrintable(path));
        }
        QVERIFY(files > 0);
    }
};

NERVE_TEST(ImportWindowTest)

} // namespace nerve::test

#include "import_menu_test.moc"
