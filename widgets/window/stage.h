// The centre of the window. It shows the editor for what is selected: a graph, a scenario's map or an assessment.
#pragma once

#include <QStackedWidget>

namespace nerve::ui {

class AssessmentSheet;
class GraphPanel;
class ProjectFiles;
class ScenarioEditor;
class WelcomePage;
class Workspace;

class Stage : public QStackedWidget {
    Q_OBJECT
public:
    Stage(Workspace& workspace, ProjectFiles& files);

    GraphPanel& graph() const { return *m_graph; }
    ScenarioEditor& scenario() const { return *m_scenario; }
    AssessmentSheet& sheet() const { return *m_sheet; }

    // The welcome page shows until something is selected or opened.
    void showWelcome();
    void leaveWelcome();
    bool isWelcoming() const;

private:
    void followSelection();

    Workspace& m_workspace;
    GraphPanel* m_graph;
    ScenarioEditor* m_scenario;
    AssessmentSheet* m_sheet;
    WelcomePage* m_welcome;
    QWidget* m_beforeWelcome = nullptr;
};

} // namespace nerve::ui
