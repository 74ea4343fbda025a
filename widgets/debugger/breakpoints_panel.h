// Where a run stops: at emergencies, and whenever an expression becomes true for an agent.
#pragma once

#include <QWidget>

class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace nerve::ui {

class Playhead;

class BreakpointsPanel : public QWidget {
    Q_OBJECT
public:
    explicit BreakpointsPanel(Playhead& playhead);

    void focusEntry();

private:
    void add();
    void removeCurrent();
    void readSwitches();
    void refresh();
    void refreshButtons();

    Playhead& m_playhead;
    QTreeWidget* m_list;
    QLineEdit* m_entry;
    QPushButton* m_add;
    QPushButton* m_remove;
};

} // namespace nerve::ui
