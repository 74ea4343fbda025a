// Editing an assessment as a spreadsheet.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QLabel>
#include <QTableWidget>
#include <QTest>

namespace nerve::test {
namespace {

// Two hostiles at turn 0 of the archer's published table, as a German spreadsheet saves them.
constexpr const char* archersTable = "Turn 0\r\n\r\n"
                                     "Threats;Distance;His Range;His Speed;My Range;My Speed;TTKM;MTTK;Allies\r\n"
                                     "Dog;5;1;2;25;1;150;1;3\r\n"
                                     "Zombie;5;1;0,7;25;1;40;10;3\r\n";

class SheetDriver : public EditorDriver {
public:
    SheetDriver() { clickRow("outline", "threat"); }

    QTableWidget& grid() { return find<QTableWidget>("sheetGrid"); }
    QString label(const QString& name) { return find<QLabel>(name).text(); }
    const Assessment& threat() { return *findNamed(project().assessments, "threat"); }

    int columnOf(const QString& name) {
        for (int column = 0; column < grid().columnCount(); ++column)
            if (grid().horizontalHeaderItem(column)->text() == name)
                return column;
        return -1;
    }

    QString figures(const QString& name) {
        QStringList texts;
        for (int row = 1, column = columnOf(name); column >= 0 && row < grid().rowCount(); ++row)
            texts << grid().item(row, column)->text();
        return texts.join(' ');
    }

    void clickColumn(const QString& name) {
        const QTableWidgetItem* item = grid().item(0, columnOf(name));
        grid().scrollToItem(item);
        QTest::mouseClick(grid().viewport(), Qt::LeftButton, {}, grid().visualItemRect(item).center());
    }

    void add(const QString& kind, const QString& name, const QString& formula) {
        click("sheetAdd" + kind + "Button");
        for (const QString& text : {name, formula}) {
            type(text);
            press(Qt::Key_Return);
        }
    }

    void paste(const QString& table) {
        QApplication::clipboard()->setText(table);
        grid().setFocus();
        press(Qt::Key_V, Qt::ControlModifier);
    }
};

} // namespace

class SheetTest : public QObject {
    Q_OBJECT
private slots:
    void aNewColumnIsComputedAtThePlayheadWhichStaysWhereItWas() {
        SheetDriver editor;
        editor.playhead().setScenario("standoff");
        QVERIFY(editor.settle());
        editor.workspace().selection().selectAgent("archer");
        QTRY_COMPARE(editor.label("sheetStatus"), "archer at tick 0 of standoff.");
        editor.add("Column", "reach", "=my_range * 2");
        QTRY_COMPARE(editor.figures("reach"), "50 50 50 50 50 50");

        editor.playhead().seek(2);
        QVERIFY(editor.settle());
        editor.clickColumn("reach");
        editor.type("time + my_range");
        editor.press(Qt::Key_Return);
        QTRY_VERIFY2(editor.figures("reach").startsWith("27 27"), qPrintable(editor.figures("reach")));
        QCOMPARE(editor.playhead().tick(), 2);
        QVERIFY(editor.grid().hasFocus());
    }

    void aPastedTableIsComputedAtEachKeyAndCopiedBack() {
        SheetDriver editor;
        editor.paste(archersTable);
        QCOMPARE(editor.figures("ottk"), "0.25 2.50");
        QCOMPARE(editor.figures("priority"), "2.73 2.91");
        editor.click("sheetAddColumnButton");
        editor.press(Qt::Key_Return);
        editor.type("ttkm");
        QCOMPARE(editor.figures("column1"), "150 40");
        editor.type(" / mtk");
        QCOMPARE(editor.figures("column1") + " " + editor.figures("ottk"), "error error 0.25 2.50");
        QCOMPARE(editor.label("sheetMessage"), "Column 8: unknown name 'mtk'; did you mean 'mttk'?");
        editor.press(Qt::Key_Backspace);
        editor.type("tk");
        editor.press(Qt::Key_Return);
        editor.add("Summary", "slack", "min(rows, column1)");
        editor.press(Qt::Key_C, Qt::ControlModifier);
        const QString copied = QApplication::clipboard()->text();
        QVERIFY2(copied.contains("target\tZombie\n") && copied.contains("slack\t4\n\nname\tdistance\t"),
                 qPrintable(copied));
        QVERIFY2(copied.endsWith("\t4\n"), qPrintable(copied));
    }

    void aTableThatCannotBeReadSaysWhereAndChangesNothing() {
        SheetDriver editor;
        editor.paste(archersTable);
        editor.paste(QString(archersTable).replace("150", "lots"));
        QVERIFY2(editor.label("sheetStatus").contains("row 4 ('Dog'), column 'TTKM'"),
                 qPrintable(editor.label("sheetStatus")));
        QCOMPARE(editor.figures("ttkm"), "150 40");
        editor.paste(QString(archersTable).replace("TTKM", "TKM"));
        QCOMPARE(editor.label("sheetStatus"), "2 rows. The table has no column for ttkm.");
    }

    void aPresetsFormulaIsOverriddenAndResetButNeverRemoved() {
        SheetDriver editor;
        const std::string before = writeProject(editor.project());
        editor.paste(archersTable);
        editor.clickColumn("ottk");
        editor.press(Qt::Key_Delete);
        editor.type("ttkm");
        editor.press(Qt::Key_Escape);
        QCOMPARE(writeProject(editor.project()), before);
        editor.type("mttk");
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.figures("ottk"), "1 10");
        QCOMPARE(editor.label("sheetOrigin"), "preset's column, changed");
        editor.click("sheetResetButton");
        QCOMPARE(editor.figures("ottk"), "0.25 2.50");
        QCOMPARE(writeProject(editor.project()), before);
    }

    void formulasAreRenamedMovedAndRemovedAndAllIsUndone() {
        SheetDriver editor;
        const std::string before = writeProject(editor.project());
        editor.paste(QString(archersTable).replace("Allies", "Allies;Fear").replace(";3\r", ";3;7\r"));
        editor.add("Input", "fear", "1");
        editor.add("Column", "one", "fear + 1");
        editor.add("Column", "two", "one * 2");
        QCOMPARE(editor.figures("two"), "16 16");
        editor.press(Qt::Key_Left, Qt::AltModifier);
        QCOMPARE(editor.columnOf("one"), editor.columnOf("two") + 1);
        editor.press(Qt::Key_Right);
        editor.click("sheetName");
        editor.press(Qt::Key_A, Qt::ControlModifier);
        editor.type("ottk");
        editor.press(Qt::Key_Return);
        QVERIFY(editor.columnOf("one") >= 0 && editor.label("sheetMessage").contains("ottk"));
        editor.press(Qt::Key_A, Qt::ControlModifier);
        editor.type("dread");
        editor.press(Qt::Key_Return);
        editor.press(Qt::Key_Return);
        QCOMPARE(findNamed(editor.threat().columns, "two")->value, "dread * 2");
        editor.press(Qt::Key_Delete);
        QCOMPARE(editor.columnOf("dread"), -1);
        QCOMPARE(editor.figures("two"), "error error");
        while (editor.workspace().document().undoStack().canUndo())
            editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(writeProject(editor.project()), before);
    }

    void aSummaryThatNamesAColumnAloneIsToldOfRows() {
        SheetDriver editor;
        editor.workspace().document().reset({.assessments = {{.name = "prey"}}}, "prey");
        editor.workspace().selection().select({"assessment", "prey"});
        editor.add("Column", "scare", "1 / distance");
        for (const char* formula : {"max(scare)", "max(hostiles, scare)", "scare"}) {
            editor.add("Summary", "worst", formula);
            QVERIFY2(editor.label("sheetMessage").endsWith("as in max(rows, scare)"),
                     qPrintable(editor.label("sheetMessage")));
            editor.press(Qt::Key_Delete);
        }
    }

    void anEmptyAssessmentGetsRowsWithItsFirstColumn() {
        SheetDriver editor;
        editor.workspace().document().reset({.assessments = {{.name = "prey"}}}, "prey");
        editor.workspace().selection().select({"assessment", "prey"});
        QVERIFY(editor.find("sheetHint").isVisible());
        QCOMPARE(editor.label("sheetStatus"), "");
        editor.add("Column", "near", "distance < 4");
        QCOMPARE(editor.project().assessments[0].over, "hostiles");
        QVERIFY(editor.label("sheetStatus").contains("paste a table"));
        editor.paste("name\tdistance\n<b>rat</b>\t3\nbear\t9\n");
        QCOMPARE(editor.figures("near"), "true false");
        QCOMPARE(editor.figures("distance"), "3 9");
        editor.clickColumn("distance");
        QCOMPARE(editor.workspace().selection().place().partId, "near");
    }
};

NERVE_TEST(SheetTest)

} // namespace nerve::test

#include "sheet_test.moc"
