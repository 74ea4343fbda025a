#include "widgets/scenario/scenario_editor.h"

#include "widgets/theme/plain_text.h"

namespace nerve::ui {

ScenarioEditor::ScenarioEditor(Workspace&) {
    nameWidget(*this, "scenarioEditor", tr("Scenario"));
    setWindowTitle(tr("Scenario"));
}

} // namespace nerve::ui
