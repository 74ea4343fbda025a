// Works the real window as a user does, with mouse and key events.
#pragma once

#include "widgets/graph/graph_canvas.h"
#include "widgets/graph/graph_scene.h"
#include "widgets/window/main_window.h"

#include <QTemporaryDir>
#include <QTimer>

#include <deque>
#include <functional>

class QTreeWidget;

namespace nerve::test {

inline constexpr const char* ambushFile = NERVE_SOURCE_DIR "/resources/examples/ambush.nerve.json";

QByteArray bytesOf(const QString& path);

class EditorDriver {
public:
    // Opens the bundled example, as the program does.
    EditorDriver();

    ui::MainWindow& window() { return m_window; }
    ui::Workspace& workspace() { return m_window.workspace(); }
    ui::Playhead& playhead() { return workspace().playhead(); }
    const Project& project() { return workspace().project(); }
    // A path in a folder that lasts as long as the driver.
    QString path(const QString& name) const { return m_folder.filePath(name); }
    QString write(const QString& name, const QByteArray& bytes) const;

    // The widget of that name that is not hidden, else any. Without one, the test program ends.
    template <class Widget = QWidget>
    Widget& find(const QString& name) {
        auto* widget = qobject_cast<Widget*>(findWidget(name));
        if (!widget)
            qFatal("There is no widget '%s' of that class.", qPrintable(name));
        return *widget;
    }

    void click(const QString& name);
    void clickTab(const QString& bar, const QString& captionStart);
    // The first row of the list or tree whose cell in `column` holds the text.
    void clickRow(const QString& list, const QString& text, int column = 0);
    void choose(const QString& comboBox, const QString& text);
    // These go to the widget that has the focus.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& text);
    // Replaces the text of one of the inspector's fields.
    void fill(const QString& key, const QString& text);
    void drag(QWidget& widget, QPoint from, QPoint to);

    ui::GraphCanvas& canvas() { return find<ui::GraphCanvas>("canvas"); }
    const ui::NodeBox& box(const std::string& id);
    const ui::NodeFace& face(const std::string& id);
    const Node* node(const std::string& graph, const std::string& id);
    QPoint centreOf(const std::string& id);
    void clickNode(const std::string& id);
    void doubleClickNode(const std::string& id);
    void wire(const std::string& parent, const std::string& child);

    // Waits until the playhead has stopped and shows what was asked for.
    [[nodiscard]] bool settle();
    QString banner();

    // Each answers the next modal dialog that opens, in the order of the calls.
    void answerWithPath(const QString& path);
    void answerWithButton(int standardButton);
    void answerWithText(const QString& text);
    void answerWith(std::function<void(QWidget& dialog)> answer) { m_answers.push_back(std::move(answer)); }
    // The text of each message box that was answered, and the name that each file dialog suggested.
    const QStringList& dialogs() const { return m_dialogs; }

private:
    QWidget* findWidget(const QString& name);
    QWidget* focused();
    void answerDialog();

    QTemporaryDir m_folder;
    ui::MainWindow m_window;
    QTimer m_dialogWatch;
    std::deque<std::function<void(QWidget&)>> m_answers;
    QStringList m_dialogs;
};

} // namespace nerve::test
