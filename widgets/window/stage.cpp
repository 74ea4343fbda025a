#include "widgets/window/stage.h"

#include "widgets/debugger/workspace.h"
#include "widgets/graph/graph_panel.h"
#include "widgets/scenario/scenario_editor.h"
#include "widgets/sheet/assessment_sheet.h"

namespace nerve::ui {

Stage::Stage(Workspace& workspace)
    : m_workspace(workspace), m_graph(new GraphPanel(workspace)), m_scenario(new ScenarioEditor(workspace)),
      m_sheet(new AssessmentSheet(workspace)) {
    setObjectName("stage");
    addWidget(m_graph);
    addWidget(m_scenario);
    addWidget(m_sheet);
    connect(&workspace.selection(), &Selection::placeSelected, this, &Stage::followSelection);
}

void Stage::followSelection() {
    const Place& place = m_workspace.selection().place();
    if (place.section == "scenario" && !place.item.empty())
        setCurrentWidget(m_scenario);
    else if (place.section == "assessment" && !place.item.empty())
        setCurrentWidget(m_sheet);
    else if (place.section == "graph" || place.section.empty())
        setCurrentWidget(m_graph);
}

} // namespace nerve::ui
