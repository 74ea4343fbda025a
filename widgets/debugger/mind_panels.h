// What the selected agent knows at the playhead: its props, and its own facts.
#pragma once

#include "widgets/theme/panel.h"

namespace nerve::ui {

class Workspace;

class PropsPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit PropsPanel(Workspace& workspace);

private:
    void refresh();

    Workspace& m_workspace;
    QTreeWidget* m_list;
    QLabel* m_evicted;
};

class BlackboardPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit BlackboardPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Workspace& m_workspace;
    QTreeWidget* m_list;
};

} // namespace nerve::ui
