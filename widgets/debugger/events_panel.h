// What has happened in the run, with its breakpoint hits. A click goes to that tick and agent.
#pragma once

#include "core/debug/breakpoint.h"
#include "widgets/theme/panel.h"

class QTreeWidgetItem;

namespace nerve::ui {

class Workspace;

class EventsPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit EventsPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void clear();
    void refresh();
    QTreeWidgetItem* addRow(int tick, int entity, const std::string& text, const debug::Hit* hit);
    void addRows();

    Workspace& m_workspace;
    QTreeWidget* m_list;
    QLabel* m_range;
    int m_firstTick = 0; // of those that the list holds
    int m_lastTick = -1;
};

} // namespace nerve::ui
