// Runs any command, or goes to any part of the project, by a few letters of its name.
#pragma once

#include "core/base/diagnostic.h"

#include <QFrame>
#include <QPointer>

class QLabel;
class QLineEdit;
class QMainWindow;
class QTreeWidget;

namespace nerve::ui {

class Workspace;

class CommandPalette : public QFrame {
    Q_OBJECT
public:
    CommandPalette(Workspace& workspace, QMainWindow& window);

    void open();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Entry {
        QString title;
        QString group;
        QString keys;
        QPointer<QAction> action; // null for a place
        Place place;
    };

    void gather();
    void filter();
    void place();
    void dismiss();
    void runCurrent();

    Workspace& m_workspace;
    QMainWindow& m_window;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    QLabel* m_noMatch;
    QPointer<QWidget> m_focusBefore;
    std::vector<Entry> m_entries;
    QStringList m_lastRun; // titles, the latest first
};

} // namespace nerve::ui
