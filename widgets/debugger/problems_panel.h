// The project's errors and warnings. A click goes to the place, and a menu offers quick fixes.
#pragma once

#include "core/base/diagnostic.h"
#include "widgets/theme/panel.h"

namespace nerve::ui {

class Workspace;

class ProblemsPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit ProblemsPanel(Workspace& workspace);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void sizeColumns();
    // The current one while the list has the focus; else one of what is selected; else the first that has a fix.
    int rowToFix() const;
    void offerFixes(int row);

    Workspace& m_workspace;
    QTreeWidget* m_list;
    QAction* m_quickFix;
    std::vector<Diagnostic> m_problems; // one for each row
};

} // namespace nerve::ui
