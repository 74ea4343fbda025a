#include "tests/widgets/stopped_editor.h"

#include "core/base/text.h"
#include "widgets/why/reason_tree.h"

#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QTest>

namespace nerve::test {

StoppedEditor::StoppedEditor() {
    go(Qt::Key_F8);
}

void StoppedEditor::trigger(const char* action) {
    window().findChild<QAction*>(action)->trigger();
    QVERIFY(settle());
}

void StoppedEditor::go(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    press(key, modifiers);
    QVERIFY(settle());
}

QString StoppedEditor::text(const QString& label) {
    const QLabel& found = find<QLabel>(label);
    return found.isVisible() ? found.text() : QString();
}

QString StoppedEditor::reasons() {
    QStringList lines;
    for (QTreeWidgetItemIterator item(&find<QTreeWidget>("reasons")); *item; ++item)
        lines << (*item)->text(0) + " | " + (*item)->data(0, ui::ReasonTree::detailRole).toString();
    return lines.join('\n');
}

void StoppedEditor::openReason(const QString& titleStart) {
    auto& tree = find<QTreeWidget>("reasons");
    for (QTreeWidgetItemIterator item(&tree); *item; ++item) {
        if (!(*item)->text(0).startsWith(titleStart) || (*item)->isExpanded())
            continue;
        tree.scrollToItem(*item);
        return QTest::mouseClick(tree.viewport(), Qt::LeftButton, {},
                                 tree.visualItemRect(*item).topLeft() + QPoint(30, 8));
    }
    QFAIL(qPrintable("There is no reason " + titleStart + " in:\n" + reasons()));
}

double StoppedEditor::parameterOf(const std::string& agent, const std::string& name) {
    const debug::Mind& mind =
        playhead().frame().entities.at(indexOfNamed(playhead().info().entities, agent)).mind.value();
    return findNamed(mind.parameters, name)->value.number.value();
}

void StoppedEditor::inDialog(const std::function<void()>& open, const std::function<void(QDialog&)>& fill) {
    answerWith([&](QWidget& widget) {
        auto& dialog = dynamic_cast<QDialog&>(widget);
        fill(dialog);
        // After a failure, the test must not wait for ever.
        if (QTest::currentTestFailed())
            dialog.reject();
    });
    open();
    window().activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window()) && settle());
}

} // namespace nerve::test
