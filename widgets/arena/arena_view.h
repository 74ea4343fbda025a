// The fight at the playhead, as it is or as the selected agent believes it.
// It follows the action until the user pans or zooms, and a click selects.
#pragma once

#include "widgets/arena/arena_geometry.h"
#include "widgets/arena/arena_legend.h"

#include <QWidget>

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

private:
    void refresh(bool afresh);
    void takeOver();
    int legendHeight() const;
    const Figure* figureAt(const std::vector<Figure>& figures, QPointF pixel) const;
    QString describeGround(QPointF tile) const;
    QString caption() const;

    Workspace& m_workspace;
    Camera m_camera;
    ArenaScene m_scene;
    ArenaLegend m_legend;
    QAction* m_belief;
    QAction* m_showLegend;
    QAction* m_follow;
    QAction* m_wholeMap;
    QPoint m_lastPointer;
    bool m_dragged = false;
};

} // namespace nerve::ui
