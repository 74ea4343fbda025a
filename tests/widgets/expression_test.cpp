// Completion, colours, help and mistakes in the fields that take an expression.
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/inspector/text_field.h"
#include "widgets/theme/theme.h"

#include <QApplication>
#include <QHelpEvent>
#include <QLabel>
#include <QTest>
#include <QTextBlock>
#include <QTextDocumentFragment>
#include <QToolTip>
#include <QTreeWidget>

namespace nerve::test {
namespace {

// Has the test of a condition in ambush's first graph in the inspector.
class Editor : public EditorDriver {
public:
    Editor() {
        const Graph& graph = *workspace().graph();
        const auto condition = std::find_if(graph.nodes.begin(), graph.nodes.end(),
                                            [](const Node& each) { return each.type == "condition"; });
        m_place = ui::nodePlace(graph.name, condition->id);
        workspace().selection().select(m_place);
    }

    ui::TextField& field() { return find<ui::TextField>("field:test"); }
    QString saved() { return QString::fromStdString(node(m_place.item, m_place.partId)->settings["test"].asText()); }

    // Empty unless the list shows.
    QStringList suggestions() {
        QStringList names;
        for (const QTreeWidget* list : window().findChildren<QTreeWidget*>("suggestionList"))
            for (int row = 0; list->isVisible() && row < list->topLevelItemCount(); ++row)
                names << list->topLevelItem(row)->text(0);
        return names;
    }

    QString shown(const QString& label) {
        const auto& found = find<QLabel>(label);
        return found.isVisible() ? found.text() : QString();
    }

    QString hover(ui::TextField& over, int position) {
        QTextCursor cursor = over.textCursor();
        cursor.setPosition(position);
        const QPoint point = over.cursorRect(cursor).center() + QPoint(3, 0);
        QHelpEvent help(QEvent::ToolTip, point, over.viewport()->mapToGlobal(point));
        QApplication::sendEvent(over.viewport(), &help);
        return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
    }

private:
    Place m_place;
};

QColor colourAt(const ui::TextField& field, int position) {
    for (const QTextLayout::FormatRange& range : field.document()->firstBlock().layout()->formats())
        if (range.start <= position && position < range.start + range.length)
            return range.format.foreground().color();
    return {};
}

} // namespace

class ExpressionTest : public QObject {
    Q_OBJECT
private slots:
    void whatIsTypedBlindArrivesAsTyped() {
        Editor editor;
        for (const Qt::Key end : {Qt::Key_Return, Qt::Key_Tab}) {
            for (const char* text : {"health < max_hea", "threat.", "any(h in hostiles where h.faction == e", "t",
                                     "min(health, 3) > 1 and not threat.emergency", "team == 'pa"}) {
                editor.fill("test", text);
                editor.press(end);
                QCOMPARE(editor.saved(), text);
                QCOMPARE(editor.suggestions(), QStringList());
                QCOMPARE(editor.field().hasFocus(), end == Qt::Key_Return);
            }
        }
    }

    void aChosenSuggestionReplacesTheWordAndIsUndoneWithTheTyping() {
        Editor editor;
        const QString before = editor.saved();
        editor.fill("test", "threat.emer");
        QCOMPARE(editor.suggestions().value(0), "emergency");
        editor.press(Qt::Key_Down);
        QVERIFY(editor.shown("suggestionHelp").contains("summary of threat"));
        editor.press(Qt::Key_Tab);
        QCOMPARE(editor.saved(), "threat.emergency");
        QVERIFY(editor.field().hasFocus());
        QCOMPARE(editor.suggestions(), QStringList());
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.saved(), before);
    }

    void typingOnForgetsTheChoice() {
        Editor editor;
        editor.fill("test", "hea");
        editor.press(Qt::Key_Down);
        editor.type("l");
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.saved(), "heal");
    }

    void aClickInsertsAFunctionAndItsParametersAreHinted() {
        Editor editor;
        editor.fill("test", "clam");
        auto& list = editor.find<QTreeWidget>("suggestionList");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.topLevelItem(0)).center());
        QCOMPARE(editor.saved(), "clamp(");
        QVERIFY(editor.shown("callHint").contains("<u>x</u>"));
        editor.type("1, ");
        QVERIFY(editor.shown("callHint").contains("<u>low</u>"));
        editor.type("0, 2)");
        QCOMPARE(editor.shown("callHint"), "");
    }

    void controlSpaceCompletesInTheMiddleOfTextBeyondAscii() {
        Editor editor;
        editor.fill("test", "");
        editor.field().insertPlainText(QStringLiteral("'é😀' == max_hex + 1"));
        for (int i = 0; i < 5; ++i)
            editor.press(Qt::Key_Left);
        editor.press(Qt::Key_Space, Qt::ControlModifier);
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.saved(), QStringLiteral("'é😀' == max_health + 1"));
        QCOMPARE(colourAt(editor.field(), 22), ui::categoryColour(Category::state));
        QCOMPARE(colourAt(editor.field(), 18), ui::colours().text);
    }

    void escapeClosesTheListBeforeItLeavesTheField() {
        Editor editor;
        editor.fill("test", "hea");
        QVERIFY(editor.suggestions().contains("health"));
        editor.press(Qt::Key_Escape);
        QCOMPARE(editor.suggestions(), QStringList());
        QVERIFY(editor.field().hasFocus());
        editor.press(Qt::Key_Escape);
        QVERIFY(editor.canvas().hasFocus());
    }

    void aNameThatIsDeclaredMeanwhileIsOffered() {
        Editor editor;
        editor.fill("test", "zest");
        QCOMPARE(editor.suggestions(), QStringList());
        ui::Command declare{"declare", {ui::Change::Kind::declaration}};
        declare.insert(std::mem_fn(&Project::variables), 0, Variable{"zestful"});
        editor.workspace().document().apply(std::move(declare));
        editor.type("f");
        QCOMPARE(editor.suggestions(), QStringList{"zestful"});
    }

    void wordsAreColouredByWhatTheyAreInEitherTheme() {
        Editor editor;
        editor.fill("test", "not abs(health) > 1");
        for (const bool dark : {false, true}) {
            ui::Theme::instance().apply(dark);
            QCOMPARE(colourAt(editor.field(), 0), ui::categoryColour(Category::utility));
            QCOMPARE(colourAt(editor.field(), 4), ui::colours().accent);
            QCOMPARE(colourAt(editor.field(), 8), ui::colours().text);
        }
        editor.fill("label", "not abs");
        QVERIFY(!colourAt(editor.find<ui::TextField>("field:label"), 0).isValid());
        QCOMPARE(editor.suggestions(), QStringList());
    }

    void hoveringGivesTheTypeTheHelpAsPlainTextAndTheMistake() {
        Editor editor;
        ui::Command declare{"declare", {ui::Change::Kind::declaration}};
        Variable zest{"zest"};
        zest.help = "Is <b>keen</b>.";
        declare.insert(std::mem_fn(&Project::variables), 0, std::move(zest));
        editor.workspace().document().apply(std::move(declare));
        editor.fill("test", "zest < helth");
        const QString help = editor.hover(editor.field(), 1);
        QVERIFY2(help.startsWith("zest: number") && help.endsWith("Is <b>keen</b>."), qPrintable(help));
        QVERIFY(editor.hover(editor.field(), 9).contains("did you mean 'health'"));
        QCOMPARE(editor.field().extraSelections().value(0).cursor.selectedText(), "helth");

        editor.press(Qt::Key_Home);
        editor.press(Qt::Key_F12);
        QCOMPARE(editor.workspace().selection().place().item, "zest");
    }

    void aBreakpointIsCompletedAndCheckedAsItIsTyped() {
        Editor editor;
        editor.find("arena").setFocus();
        editor.press(Qt::Key_F9);
        auto& entry = editor.find<ui::TextField>("breakpointEntry");
        editor.type("1 < helth ");
        QCOMPARE(entry.extraSelections().value(0).cursor.selectedText(), "helth");
        QVERIFY(editor.shown("expressionMistake").contains("did you mean 'health'"));
        for (int i = 0; i < 4; ++i)
            editor.press(Qt::Key_Backspace);
        editor.press(Qt::Key_Down);
        editor.press(Qt::Key_Return);
        QCOMPARE(entry.text(), "1 < health");
        QVERIFY(entry.extraSelections().isEmpty());
        QCOMPARE(editor.playhead().breakpoints().size(), 1U);
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.playhead().breakpoints().back().subject, "1 < health");
        QCOMPARE(entry.text(), "");
    }
};

NERVE_TEST(ExpressionTest)

} // namespace nerve::test

#include "expression_test.moc"
