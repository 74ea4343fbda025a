// What F1 shows over the window: the help of a node type, from its descriptor, or else the keys.
#pragma once

#include <QFrame>
#include <QPointer>

class QLabel;
class QMainWindow;
class QTextBrowser;

namespace nerve {
struct NodeDescriptor;
} // namespace nerve

namespace nerve::ui {

class Workspace;

class HelpCard : public QFrame {
    Q_OBJECT
public:
    HelpCard(Workspace& workspace, QMainWindow& window);

    // Shows help for the type that the list of nodes has in focus, or the selected node, or the keys. If that is
    // what it shows already, it closes.
    void toggle();
    void showKeys();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const NodeDescriptor* typeAtHand() const;
    void present(const NodeDescriptor* type);
    void open();
    void place();
    void dismiss();

    Workspace& m_workspace;
    QMainWindow& m_window;
    QLabel* m_title;
    QTextBrowser* m_text;
    const NodeDescriptor* m_type = nullptr; // null for the keys
    QPointer<QWidget> m_focusBefore;
};

} // namespace nerve::ui
