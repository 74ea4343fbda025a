// The selected assessment as a spreadsheet.
#pragma once

#include "core/base/diagnostic.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSplitter;

namespace nerve {
struct Assessment;
}

namespace nerve::ui {

class FormulaBar;
class PanelHeader;
class SheetFigures;
class SheetGrid;
class Workspace;

class AssessmentSheet : public QWidget {
    Q_OBJECT
public:
    explicit AssessmentSheet(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void makeActions();
    void layOut();
    // With its preset filled in. Null if it is gone.
    const Assessment* assessment() const;
    void followSelection();
    void refresh();
    void enableActions();
    void shareHeight();
    void select(const Place& formula);
    void focusGrid();
    void add(const std::string& part);
    void copyResults();

    Workspace& m_workspace;
    SheetFigures* m_figures;
    PanelHeader* m_header;
    FormulaBar* m_bar = nullptr;
    SheetGrid* m_grid;
    SheetGrid* m_summaries;
    QSplitter* m_tables;
    QLabel* m_hint;
    QComboBox* m_source;
    QLabel* m_status;

    QList<QAction*> m_adding; // as formulaParts
    QAction* m_earlier = nullptr;
    QAction* m_later = nullptr;
    QAction* m_reset = nullptr;
    QAction* m_remove = nullptr;
    QAction* m_paste = nullptr;
    QAction* m_copy = nullptr;

    Place m_current;        // a formula, or only its assessment if that has none
    int m_currentIndex = 0; // among all formulas, which finds a neighbour when it goes
};

} // namespace nerve::ui
