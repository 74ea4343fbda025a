// The centre of the window. It shows the lab, or the editor for what is selected: a graph, a scenario's map or an
// assessment.
#pragma once

#include <QStackedWidget>

namespace nerve::ui {

class AssessmentSheet;
class GraphPanel;
class LabPage;
class ProjectFiles;
class RunOpener;
class ScenarioEditor;
class WelcomePage;
class Workspace;

class Stage : public QStackedWidget {
    Q_OBJECT
public:
    Stage(Workspace& workspace, ProjectFiles& files, RunOpener& opener);

    GraphPanel& graph() const { return *m_graph; }
    ScenarioEditor& scenario() const { return *m_scenario; }
    AssessmentSheet& sheet() const { return *m_sheet; }
    // It is made when it is first wanted.
    LabPage& lab();

    // The welcome page shows until something is selected or opened.
    void showWelcome();
    void leaveWelcome();
    bool isWelcoming() const;
    // In front of the editors, and behind the welcome page.
    void setLabShown(bool shown);

signals:
    // See LabPage.
    void testsCounted(int passed, int all);

private:
    void followSelection();
    QWidget* workPage();

    Workspace& m_workspace;
    RunOpener& m_opener;
    GraphPanel* m_graph;
    ScenarioEditor* m_scenario;
    AssessmentSheet* m_sheet;
    WelcomePage* m_welcome;
    LabPage* m_lab = nullptr;
    QWidget* m_editor; // for what is selected
    bool m_showsLab = false;
};

} // namespace nerve::ui
