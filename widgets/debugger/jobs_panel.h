// The selected agent's queue of jobs at the playhead.
#pragma once

#include "widgets/theme/panel.h"

namespace nerve::ui {

class Workspace;

class JobsPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit JobsPanel(Workspace& workspace);

private:
    void refresh();

    Workspace& m_workspace;
    QTreeWidget* m_list;
    QLabel* m_refused;
};

} // namespace nerve::ui
