// The map of the scenario that Play runs, worked with a tool by the mouse or by a cursor that the keys move.
#pragma once

#include "widgets/scenario/map_sketch.h"

#include <QWidget>

namespace nerve::ui {

class Workspace;

struct MapTool {
    enum class Kind { select, wall, water, shadow, erase, hazard, trap, agent, item, route };
    enum class Shape { brush, line, rectangle, outline };

    Kind kind = Kind::select;
    Shape shape = Shape::brush;
    std::string agentKind; // also an item's
    std::string team;
    std::string fact; // that holds the route

    bool paints() const { return kind >= Kind::wall && kind <= Kind::erase; }
};

class MapView : public QWidget {
    Q_OBJECT
public:
    explicit MapView(Workspace& workspace);

    // Null while the project has none.
    const Scenario* scenario() const;
    const MapSketch& sketch() const { return m_sketch; }
    const Place& selected() const { return m_selected; }
    const Camera& camera() const { return m_camera; }
    QPoint pixelOf(Tile tile) const { return m_camera.toScreen(centreOf(tile)).toPoint(); }
    // Those that the tool can grab.
    std::vector<Handle> handles() const;

    const MapTool& tool() const { return m_tool; }
    void setTool(MapTool tool);
    // Applies it and selects what it made, or tells why not. Edits with the same `run` in a row are one undo step.
    void carryOut(ScenarioEdit edit, const QString& run = {});

    void fit();
    void zoomBy(double factor);
    void selectNext(int step);
    void selectNextPoint();
    void selectNextCone();
    // These work on the selected thing, or on its chosen point or cone.
    void turnBy(double degrees);
    void changeCone(bool isAngle, double by);
    void duplicateSelected();
    void deleteSelected();

signals:
    // What the pointer is over, or why an edit was refused. Empty when there is nothing more to say than the tool's
    // use.
    void hinted(const QString& text, bool isRefusal);
    void sketchChanged();
    void escaped();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    // The edit that letting go at that place would make. Until then the map shows it on a draft of the project.
    using Gesture = std::function<ScenarioEdit(QPointF tile, bool withShift)>;

    void refresh();
    bool describesSelected(const Place& place) const;
    void followSelection();
    void select(const Place& place);
    void reveal(QPointF tile);
    void pan(QPointF pixels);
    std::optional<Handle> handleAt(QPointF pixel) const;
    void hover(QPointF pixel);
    std::vector<debug::ConeView> measuredCones() const;

    Gesture gestureAt(QPointF tile, bool erasing);
    Gesture strokeFrom(Tile first, MapTool::Kind kind) const;
    Gesture dragOf(const MapThing& thing, Tile grabbed);
    Gesture dragOf(const Handle& handle);
    void drawGesture(QPointF tile, bool withShift);
    void finishGesture();
    void dropGesture();
    void useToolAtCursor();
    void step(Tile way, bool withShift);

    Workspace& m_workspace;
    MapTool m_tool;
    MapSketch m_sketch;
    Camera m_camera;
    bool m_isFitted = true; // until the user pans or zooms
    bool m_isStale = true;
    Place m_selected;
    std::optional<std::size_t> m_point; // among the sketch's
    std::size_t m_cone = 0;
    std::vector<debug::ConeView> m_measured;

    Tile m_cursor{1, 1};
    bool m_showsCursor = false;
    std::optional<Handle> m_hovered;
    QPointF m_lastPixel;
    Qt::MouseButton m_button = Qt::NoButton; // that began the drag under way
    bool m_isPanning = false;
    bool m_hasMoved = false;

    Gesture m_gesture;
    ScenarioEdit m_pending;
    std::optional<Project> m_draft;
    std::optional<std::pair<std::size_t, debug::ConeView>> m_draftCone;
};

} // namespace nerve::ui
