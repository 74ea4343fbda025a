// The fight at the playhead. It follows the action until the user pans or zooms, and a click selects.
#pragma once

#include "widgets/arena/arena_geometry.h"

#include <QWidget>

namespace nerve::ui {

class Workspace;

class ArenaView : public QWidget {
    Q_OBJECT
public:
    explicit ArenaView(Workspace& workspace);

    const Camera& camera() const { return m_camera; }
    QAction* followAction() const { return m_follow; }
    QAction* wholeMapAction() const { return m_wholeMap; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void aim(bool afresh);
    void takeOver();
    // -1 for none.
    int entityAt(QPointF pixel) const;
    QString caption(int entity) const;

    Workspace& m_workspace;
    Camera m_camera;
    QAction* m_follow;
    QAction* m_wholeMap;
    QPoint m_lastPointer;
    bool m_dragged = false;
};

} // namespace nerve::ui
