// The centre of the window: a tab for each graph, the canvas, and the actions that edit it.
#pragma once

#include <QWidget>

#include <functional>

class QMenu;

namespace nerve {
struct Project;
} // namespace nerve

namespace nerve::ui {

class GraphCanvas;
class PanelHeader;
class Workspace;
struct Command;
struct NodeRef;

class GraphPanel : public QWidget {
    Q_OBJECT
public:
    explicit GraphPanel(Workspace& workspace);

    GraphCanvas& canvas() const { return *m_canvas; }
    // For the menu bar; it is also the canvas's context menu.
    QMenu* menu() const { return m_menu; }

private:
    using NodeEdit = std::function<Command(const Project&, const NodeRef&)>;

    QAction* addEntry(const char* name, const QString& text, const QString& iconName, const QKeySequence& key);
    // The action is enabled whenever the edit would do something to the selected node.
    QAction* addNodeEdit(QAction* action, NodeEdit edit);
    void buildMenu();
    void newGraph(const char* rootType, const QString& title);
    void refreshTabs();
    void refreshActions();

    Workspace& m_workspace;
    PanelHeader* m_header;
    GraphCanvas* m_canvas;
    QMenu* m_menu;
    std::vector<std::pair<QAction*, std::function<bool()>>> m_conditions;
};

} // namespace nerve::ui
