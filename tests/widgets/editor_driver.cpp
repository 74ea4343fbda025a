#include "tests/widgets/editor_driver.h"

#include "core/base/text.h"
#include "widgets/window/project_files.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QScrollArea>
#include <QTabBar>
#include <QTest>
#include <QTextEdit>
#include <QTreeWidget>

namespace nerve::test {

QByteArray bytesOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

EditorDriver::EditorDriver() {
    m_window.resize(1600, 960);
    m_window.show();
    if (!QTest::qWaitForWindowActive(&m_window) || !m_window.files().open(ui::firstExample) || !settle())
        qFatal("The editor did not open its example.");
    QObject::connect(&m_dialogWatch, &QTimer::timeout, [this] { answerDialog(); });
    m_dialogWatch.start(5);
}

QString EditorDriver::write(const QString& name, const QByteArray& bytes) const {
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Could not write %s.", qPrintable(name));
    return file.fileName();
}

QWidget* EditorDriver::findWidget(const QString& name) {
    // Lets pending layouts and deletions happen, as they would between a user's actions.
    QTest::qWait(0);
    const QList<QWidget*> widgets = m_window.findChildren<QWidget*>(name);
    for (QWidget* widget : widgets)
        if (widget->isVisible())
            return widget;
    return widgets.value(0);
}

QWidget* EditorDriver::focused() {
    // The inspector moves the focus once its form is laid out.
    QTest::qWait(0);
    // Without a window manager, nothing gives the focus back after a dialog or a popup.
    if (QGuiApplication::focusWindow() != m_window.windowHandle()) {
        m_window.activateWindow();
        if (!QTest::qWaitFor([this] { return QGuiApplication::focusWindow() == m_window.windowHandle(); }))
            qFatal("The window did not become active.");
    }
    return m_window.focusWidget() ? m_window.focusWidget() : &m_window;
}

void EditorDriver::click(const QString& name) {
    QWidget& widget = find(name);
    QVERIFY2(widget.isVisible() && widget.isEnabled(), qPrintable(name));
    QTest::mouseClick(&widget, Qt::LeftButton, {}, QPoint(8, widget.height() / 2));
}

void EditorDriver::clickTab(const QString& bar, const QString& captionStart) {
    auto& tabs = find<QTabBar>(bar + "Tabs");
    for (int i = 0; i < tabs.count(); ++i)
        if (tabs.tabText(i).startsWith(captionStart))
            return QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(i).center());
    QFAIL(qPrintable("There is no tab " + captionStart));
}

void EditorDriver::clickRow(const QString& list, const QString& text, int column) {
    auto& tree = find<QTreeWidget>(list);
    QList<QTreeWidgetItem*> items = tree.findItems(text, Qt::MatchExactly | Qt::MatchRecursive, column);
    items += tree.findItems(text, Qt::MatchContains | Qt::MatchRecursive, column);
    QVERIFY2(tree.isVisible() && !items.isEmpty(), qPrintable(text));
    tree.scrollToItem(items.front());
    const QRect row = tree.visualItemRect(items.front());
    // A group's row starts with the arrow that folds it.
    const int inset = items.front()->childCount() > 0 ? 40 : 11;
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, QPoint(row.left() + inset, row.center().y()));
}

void EditorDriver::choose(const QString& comboBox, const QString& text) {
    auto& combo = find<QComboBox>(comboBox);
    const int index = combo.findText(text, Qt::MatchEndsWith);
    QVERIFY2(index >= 0, qPrintable(text));
    combo.setFocus();
    QTest::keyClick(&combo, Qt::Key_Space);
    QTest::keyClick(combo.view(), Qt::Key_Home);
    for (int i = 0; i < index; ++i)
        QTest::keyClick(combo.view(), Qt::Key_Down);
    QTest::keyClick(combo.view(), Qt::Key_Return);
}

void EditorDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(focused(), key, modifiers);
}

void EditorDriver::type(const QString& text) {
    // One at a time, so that a field which loses the focus to its own edit is noticed.
    for (const QChar character : text)
        QTest::keyClicks(focused(), character);
}

void EditorDriver::fill(const QString& key, const QString& text) {
    auto& field = find<QTextEdit>("field:" + key);
    find<QScrollArea>("inspector").ensureWidgetVisible(&field);
    focused();
    QTest::mouseClick(field.viewport(), Qt::LeftButton);
    press(Qt::Key_A, Qt::ControlModifier);
    if (text.isEmpty())
        press(Qt::Key_Delete);
    type(text);
}

void EditorDriver::drag(QWidget& widget, QPoint from, QPoint to) {
    QTest::mousePress(&widget, Qt::LeftButton, {}, from);
    QTest::mouseMove(&widget, (from + to) / 2);
    QTest::mouseMove(&widget, to);
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
}

const ui::NodeBox& EditorDriver::box(const std::string& id) {
    const ui::NodeBox* found = canvas().graphScene().geometry().find(id);
    if (!found)
        qFatal("The canvas has no node '%s'.", id.c_str());
    return *found;
}

const ui::NodeFace& EditorDriver::face(const std::string& id) {
    return *canvas().graphScene().face(box(id).id);
}

const Node* EditorDriver::node(const std::string& graph, const std::string& id) {
    const Graph* found = findNamed(project().graphs, graph);
    return found ? found->find(id) : nullptr;
}

QPoint EditorDriver::centreOf(const std::string& id) {
    return canvas().mapFromScene(box(id).rect.center());
}

void EditorDriver::clickNode(const std::string& id) {
    focused();
    QVERIFY2(canvas().rect().contains(centreOf(id)), id.c_str());
    QTest::mouseClick(canvas().viewport(), Qt::LeftButton, {}, centreOf(id));
}

void EditorDriver::doubleClickNode(const std::string& id) {
    QTest::mouseDClick(canvas().viewport(), Qt::LeftButton, {}, centreOf(id));
}

void EditorDriver::wire(const std::string& parent, const std::string& child) {
    drag(*canvas().viewport(), canvas().mapFromScene(box(parent).outPort()), centreOf(child));
}

bool EditorDriver::settle() {
    return QTest::qWaitFor([this] { return playhead().isSettled(); }, 120'000);
}

QString EditorDriver::banner() {
    return find("banner").accessibleDescription();
}

void EditorDriver::answerWithPath(const QString& path) {
    m_answers.emplace_back([this, path](QWidget& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        QVERIFY(name);
        m_dialogs << name->text();
        // A file that is selected in the list would win over the name.
        dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

void EditorDriver::answerWithButton(int standardButton) {
    m_answers.emplace_back([this, standardButton](QWidget& dialog) {
        auto* message = qobject_cast<QMessageBox*>(&dialog);
        QVERIFY(message);
        QCOMPARE(message->textFormat(), Qt::PlainText);
        m_dialogs << message->text();
        QTest::mouseClick(message->button(static_cast<QMessageBox::StandardButton>(standardButton)), Qt::LeftButton);
    });
}

void EditorDriver::answerWithText(const QString& text) {
    m_answers.emplace_back([text](QWidget& dialog) {
        auto* entry = dialog.findChild<QLineEdit*>();
        QVERIFY(entry);
        entry->selectAll();
        QTest::keyClicks(entry, text);
        QTest::keyClick(entry, Qt::Key_Return);
    });
}

void EditorDriver::answerDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (!dialog)
        return;
    if (m_answers.empty()) {
        dialog->reject();
        QFAIL(qPrintable("An unexpected dialog opened: " + dialog->objectName()));
    }
    const auto answer = std::move(m_answers.front());
    m_answers.pop_front();
    answer(*dialog);
}

} // namespace nerve::test
