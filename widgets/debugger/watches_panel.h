// Expressions with their values for the selected agent at the playhead, and when those last changed.
#pragma once

#include <QWidget>

class QPushButton;
class QTreeWidget;

namespace nerve::ui {

class TextField;
class Workspace;

class WatchesPanel : public QWidget {
    Q_OBJECT
public:
    explicit WatchesPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void add();
    void removeCurrent();
    void refresh();
    void refreshButtons();

    Workspace& m_workspace;
    QTreeWidget* m_list;
    TextField* m_entry;
    QPushButton* m_add;
    QPushButton* m_plot;
    QPushButton* m_remove;
};

} // namespace nerve::ui
