// The fight at the playhead, as it is or as the selected agent believes it.
// It follows the action until the user pans or zooms, and a click selects.
// While the user plays an agent, keys and clicks steer that instead; see arena_steering.cpp.
#pragma once

#include "widgets/arena/arena_geometry.h"
#include "widgets/arena/arena_legend.h"

#include <QWidget>

#include <set>

namespace nerve::ui {

class Workspace;

class ArenaView : public QWidget {
    Q_OBJECT
public:
    explicit ArenaView(Workspace& workspace);

    const Camera& camera() const { return m_camera; }
    const ArenaScene& scene() const { return m_scene; }
    const ArenaLegend& legend() const { return m_legend; }
    // The tool tip at that point; empty for bare floor.
    QString describe(QPointF pixel) const;

    // The assessment whose places it draws. For an agent that lacks it, or an empty name, it draws those in use.
    const std::string& search() const { return m_search; }
    void showSearch(std::string assessment);

    QAction* beliefAction() const { return m_belief; }
    QAction* legendAction() const { return m_showLegend; }
    QAction* followAction() const { return m_follow; }
    QAction* wholeMapAction() const { return m_wholeMap; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void refresh(bool afresh);
    void stopFollowing();
    bool isPlaying() const;
    // The agent whom the user plays, else the selected one if recorded inputs move it, else -1.
    int trackedAgent() const;
    void followControl();
    void walk(bool deliberate);
    void steerTo(const QMouseEvent& event);
    void paintHints(QPainter& painter) const;
    int legendHeight() const;
    const Figure* figureAt(const std::vector<Figure>& figures, QPointF pixel) const;
    QStringList describePlaces(QPointF pixel) const;
    QString describeGround(QPointF tile) const;
    QString caption() const;

    Workspace& m_workspace;
    Camera m_camera;
    ArenaScene m_scene;
    ArenaLegend m_legend;
    std::string m_search;
    QAction* m_belief;
    QAction* m_showLegend;
    QAction* m_follow;
    QAction* m_wholeMap;
    QPoint m_lastPointer;
    bool m_dragged = false;
    int m_carried = -1; // the entity that is being dragged to another place
    bool m_wasPlaying = false;
    bool m_tracking = false;
    std::set<int> m_heldKeys;
};

} // namespace nerve::ui
