// What has happened in the run, with its breakpoint hits. A click goes to that tick and agent.
#pragma once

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
    QTreeWidgetItem* addRow(int tick, int entity, const std::string& text, bool isHit);

    Workspace& m_workspace;
    QTreeWidget* m_list;
    std::size_t m_logShown = 0;
    std::size_t m_hitsShown = 0;
};

} // namespace nerve::ui
