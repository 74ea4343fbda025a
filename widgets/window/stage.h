// The centre of the window. It shows the editor for what is selected: a graph, a scenario's map or an assessment.
#pragma once

#include <QStackedWidget>

namespace nerve::ui {

class AssessmentSheet;
class GraphPanel;
class ScenarioEditor;
class Workspace;

class Stage : public QStackedWidget {
    Q_OBJECT
public:
    explicit Stage(Workspace& workspace);

    GraphPanel& graph() const { return *m_graph; }
    ScenarioEditor& scenario() const { return *m_scenario; }
    AssessmentSheet& sheet() const { return *m_sheet; }

private:
    void followSelection();

    Workspace& m_workspace;
    GraphPanel* m_graph;
    ScenarioEditor* m_scenario;
    AssessmentSheet* m_sheet;
};

} // namespace nerve::ui
