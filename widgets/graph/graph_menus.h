// The canvas's commands as actions with their keys, in the Graph menu and in the context menus.
#pragma once

#include <QKeySequence>
#include <QObject>
#include <QPointF>

#include <functional>
#include <optional>

class QAction;
class QMenu;

namespace nerve::ui {

class GraphCanvas;
class GraphPanel;
class GraphScene;
class Workspace;

class GraphMenus : public QObject {
    Q_OBJECT
public:
    // The actions are added to the panel. Their keys work while its canvas has the focus.
    explicit GraphMenus(GraphPanel& panel);

    QMenu* menu() const { return m_menu; }
    // Enables those that would do something now.
    void refresh();

private:
    using Condition = std::function<bool()>;

    QAction* add(QMenu* menu, const char* name, const QString& text, const QList<QKeySequence>& keys,
                 Condition condition, const std::function<void()>& deed, const char* iconName = nullptr);
    void addAdding();
    void addClipboard();
    void addShaping(QMenu* menu);
    void addRemarks(QMenu* menu);
    void addView(QMenu* menu);
    void addGraphs();
    void popUp(QPoint at);
    void exportImage(const QString& suffix);

    GraphPanel& m_panel;
    GraphCanvas& m_canvas;
    Workspace& m_workspace;
    GraphScene& m_scene;
    QMenu* m_menu;
    QMenu* m_context;
    QMenu* m_colours = nullptr;
    std::optional<QPointF> m_clicked; // in the scene, while the background's menu is open
    std::vector<std::pair<QAction*, Condition>> m_conditions;

    const Condition m_hasGraph;
    const Condition m_hasCurrent;
    const Condition m_hasRemark;
};

} // namespace nerve::ui
