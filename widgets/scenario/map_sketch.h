// A scenario's start as the map editor shows it, and the handles of what is selected. It needs no window.
#pragma once

#include "widgets/arena/arena_geometry.h"
#include "widgets/arena/arena_scene.h"
#include "widgets/document/scenario_edits.h"

class QPainter;

namespace nerve::ui {

inline QPointF centreOf(Tile tile) {
    return QPoint(tile.x, tile.y);
}

struct Handle {
    enum class Kind { turn, range, angle, point, hazardCorner, mapCorner };

    Kind kind = Kind::turn;
    QPointF pixel;
    std::size_t index = 0; // of the cone or the point
    bool isFixed = false;  // by a formula
};

// Whatever lies off the map is drawn just beside it, where it can be dragged back.
struct MapSketch {
    Q_DECLARE_TR_FUNCTIONS(MapSketch)
public:
    struct Route {
        QPointF start;
        int team = -1;
        bool isSelected = false;
        std::vector<FactPoint> points;
    };

    debug::RunInfo map;
    ArenaScene scene;
    std::vector<MapThing> things;
    int selected = -1; // among those
    std::vector<Route> routes;
    std::vector<FactPoint> points; // of the selected thing
    std::vector<ConeValues> cones; // of the selected agent; scene.cones has their values
    std::vector<MapThing> faulty;

    const MapThing* selectedThing() const { return selected < 0 ? nullptr : &things[selected]; }
    // The selected one comes first, unless it is a hazard under something else.
    const MapThing* thingAt(const Camera& camera, QPointF tile) const;
    std::vector<Handle> handles(const Camera& camera) const;
    // How far the selected agent is from a place, by the scenario's measure.
    double distanceTo(QPointF tile) const;
    // What dragging the handle changes.
    QString describe(const Handle& handle) const;
};

// `measured` are the selected agent's cones in a run, which tell what formulas give; they may be missing.
MapSketch sketchMap(const Project& project, const Project& resolved, const Scenario& scenario, const Place& selection,
                    const Diagnostics& problems, const std::vector<debug::ConeView>& measured);

void paintSketch(QPainter& painter, const Camera& camera, const MapSketch& sketch);
void paintHandle(QPainter& painter, const MapSketch& sketch, const Handle& handle, bool isActive);

} // namespace nerve::ui
