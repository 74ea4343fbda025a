// One of the selected agent's assessments at the playhead: its rows, its summaries, and the formula that was clicked.
#pragma once

#include "widgets/theme/panel.h"

class QComboBox;
class QTreeWidgetItem;

namespace nerve::debug {
struct AssessmentTable;
} // namespace nerve::debug

namespace nerve::ui {

class Workspace;

class AssessmentPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit AssessmentPanel(Workspace& workspace);

    // These two belong in the panel's header. The action shows every input and column, not only the main ones.
    QComboBox* chooser() const { return m_chooser; }
    QAction* allColumnsAction() const { return m_allColumns; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    // Offers the agent's assessments, and gives the name of the one to show.
    std::string refreshChooser();
    void fillRows(const debug::AssessmentTable& table);
    void fillSummaries(const debug::AssessmentTable& table);
    void showFormula(const debug::AssessmentTable& table);
    void choose(const QTreeWidgetItem* item, int section);

    Workspace& m_workspace;
    QComboBox* m_chooser;
    QTreeWidget* m_list;
    QLabel* m_summaries;
    QLabel* m_formula;
    QAction* m_allColumns;
    std::string m_wanted; // by the user; an agent that lacks it shows its default
    std::string m_column = "priority";
};

} // namespace nerve::ui
