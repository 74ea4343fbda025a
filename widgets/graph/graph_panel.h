// The stage's page for graphs: a tab for each, the way down to a nested one, and the canvas.
#pragma once

#include "widgets/document/graph_edits.h"

#include <QWidget>

class QMenu;

namespace nerve::ui {

class GraphCanvas;
class GraphMenus;
class PanelHeader;
class Workspace;

class GraphPanel : public QWidget {
    Q_OBJECT
public:
    explicit GraphPanel(Workspace& workspace);

    GraphCanvas& canvas() const { return *m_canvas; }
    // For the menu bar. It has all of the panel's actions.
    QMenu* menu() const;

    // The subtree nodes through which the open graph was reached, the outermost first.
    const std::vector<NodeRef>& trail() const { return m_trail; }
    // Goes back to that one of them.
    void ascendTo(std::size_t step);

private:
    void refreshTabs();
    void followTrail();

    Workspace& m_workspace;
    PanelHeader* m_header;
    QWidget* m_crumbs;
    GraphCanvas* m_canvas;
    GraphMenus* m_menus = nullptr;
    std::vector<NodeRef> m_trail;
    std::string m_trailEnd; // the graph that the trail leads to
};

} // namespace nerve::ui
