// The selected agent's threat assessment at the playhead, with the total and the formula of the selected column.
#pragma once

#include "widgets/theme/panel.h"

namespace nerve::debug {
struct AssessmentTable;
} // namespace nerve::debug

namespace nerve::ui {

class Workspace;

class ThreatPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit ThreatPanel(Workspace& workspace);

    // Shows every input and column, not only the main ones.
    QAction* allColumnsAction() const { return m_allColumns; }

private:
    const debug::AssessmentTable* table() const;
    void refresh();
    void fill(const debug::AssessmentTable& threats);
    void chooseColumn(int section);

    Workspace& m_workspace;
    QTreeWidget* m_list;
    QLabel* m_formula;
    QAction* m_allColumns;
    std::string m_column = "priority";
};

} // namespace nerve::ui
