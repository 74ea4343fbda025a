// The arena with the controls that pick an agent, take it over, and keep what was played.
#pragma once

#include <QWidget>

class QComboBox;
class QLabel;

namespace nerve::ui {

class ArenaView;
class Workspace;

class ArenaPanel : public QWidget {
    Q_OBJECT
public:
    explicit ArenaPanel(Workspace& workspace);

    ArenaView& view() const { return *m_view; }
    // For the Run menu.
    QList<QAction*> playActions() const { return {m_takeOver, m_keep, m_clear}; }

private:
    void refreshAgents();
    void refreshSearches();
    void refreshActions();
    void keep();

    Workspace& m_workspace;
    ArenaView* m_view;
    QComboBox* m_agents;
    QComboBox* m_searches; // shows for an agent with several assessments of places
    QWidget* m_recording;  // the row that shows while there are inputs
    QLabel* m_count;
    QAction* m_takeOver;
    QAction* m_keep;
    QAction* m_clear;
};

} // namespace nerve::ui
