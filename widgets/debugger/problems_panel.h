// The project's errors and warnings. A click goes to the place.
#pragma once

#include "core/base/diagnostic.h"
#include "widgets/theme/panel.h"

namespace nerve::ui {

class Workspace;

class ProblemsPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit ProblemsPanel(Workspace& workspace);

private:
    void refresh();

    Workspace& m_workspace;
    QTreeWidget* m_list;
    std::vector<Diagnostic> m_problems; // one for each row
};

} // namespace nerve::ui
