// Where a run stops: at emergencies, and at whatever else the user asks for.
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

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void add();
    // A new one for -1.
    void edit(int row);
    void removeCurrent();
    void readSwitches();
    void refresh();
    void refreshButtons();

    Workspace& m_workspace;
    Playhead& m_playhead;
    QTreeWidget* m_list;
    TextField* m_entry;
    QPushButton* m_add;
    QPushButton* m_other;
    QPushButton* m_edit;
    QPushButton* m_remove;
};

} // namespace nerve::ui
