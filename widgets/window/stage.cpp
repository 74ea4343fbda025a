#include "widgets/window/stage.h"

#include "widgets/debugger/workspace.h"
#include "widgets/graph/graph_canvas.h"
#include "widgets/graph/graph_panel.h"
#include "widgets/lab/lab_page.h"
#include "widgets/scenario/scenario_editor.h"
#include "widgets/sheet/assessment_sheet.h"
#include "widgets/window/welcome_page.h"

#include <QMenu>

namespace nerve::ui {

Stage::Stage(Workspace& workspace, ProjectFiles& files, RunOpener& opener)
    : m_workspace(workspace), m_opener(opener), m_graph(new GraphPanel(workspace)),
      m_scenario(new ScenarioEditor(workspace)), m_sheet(new AssessmentSheet(workspace)),
      m_welcome(new WelcomePage(files)), m_editor(m_graph) {
    setObjectName("stage");
    addWidget(m_graph);
    addWidget(m_scenario);
    addWidget(m_sheet);
    addWidget(m_welcome);
    setFocusProxy(&m_graph->canvas());
    connect(this, &Stage::currentChanged, this,
            [this] { setFocusProxy(currentWidget() == m_graph ? &m_graph->canvas() : currentWidget()); });
    connect(m_welcome, &WelcomePage::dismissed, this, &Stage::leaveWelcome);
    // The Graph menu is always there, and what it does must be seen.
    connect(m_graph->menu(), &QMenu::triggered, this, [this] {
        if (currentWidget() != m_graph)
            m_workspace.selection().select({"graph", m_workspace.selection().graph()});
    });
    connect(&workspace.selection(), &Selection::placeSelected, this, &Stage::followSelection);
}

bool Stage::isWelcoming() const {
    return currentWidget() == m_welcome;
}

void Stage::showWelcome() {
    setCurrentWidget(m_welcome);
}

void Stage::leaveWelcome() {
    if (isWelcoming())
        setCurrentWidget(workPage());
}

LabPage& Stage::lab() {
    if (!m_lab) {
        addWidget(m_lab = new LabPage(m_opener));
        connect(m_lab, &LabPage::testsCounted, this, &Stage::testsCounted);
    }
    return *m_lab;
}

QWidget* Stage::workPage() {
    return m_showsLab ? &lab() : m_editor;
}

void Stage::setLabShown(bool shown) {
    m_showsLab = shown;
    if (!isWelcoming())
        setCurrentWidget(workPage());
}

void Stage::followSelection() {
    const Place& place = m_workspace.selection().place();
    if (place.section == "scenario" && !place.item.empty())
        m_editor = m_scenario;
    else if (place.section == "assessment" && !place.item.empty())
        m_editor = m_sheet;
    else if (place.section == "graph" || place.section.empty())
        m_editor = m_graph;
    setCurrentWidget(workPage());
}

} // namespace nerve::ui
