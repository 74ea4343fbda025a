// Where a run stops: at emergencies, and whenever an expression becomes true for an agent.
#pragma once

#include <QWidget>

class QPushButton;
class QTreeWidget;

namespace nerve::ui {

class Playhead;
class TextField;
class Workspace;

class BreakpointsPanel : public QWidget {
    Q_OBJECT
public:
    explicit BreakpointsPanel(Workspace& workspace);

    void focusEntry();

private:
    void add();
    void removeCurrent();
    void readSwitches();
    void refresh();
    void refreshButtons();

    Playhead& m_playhead;
    QTreeWidget* m_list;
    TextField* m_entry;
    QPushButton* m_add;
    QPushButton* m_remove;
};

} // namespace nerve::ui
