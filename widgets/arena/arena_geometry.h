// What part of the map the arena shows, how far a cone reaches, and where its labels go. It needs no window.
#pragma once

#include "core/debug/recording.h"

#include <QPolygonF>

namespace nerve::ui {

inline QPointF toQt(debug::Point point) {
    return {point.x, point.y};
}

struct Camera {
    QPointF centre;   // in tiles
    double scale = 0; // pixels a tile
    QSizeF view;      // in pixels

    QPointF toScreen(QPointF tile) const { return (tile - centre) * scale + QRectF({}, view).center(); }
    QPointF toTile(QPointF pixel) const { return (pixel - QRectF({}, view).center()) / scale + centre; }

    void frame(const QRectF& tiles);
    // Frames them only if they have left the view or shrunk a lot, so that the picture does not jitter.
    void follow(const QRectF& tiles);
    void zoom(double factor, QPointF pixel);
};

// Of an agent's marker, in pixels.
double markerRadius(const Camera& camera);

// What a cone covers, in tiles. It ends at walls and at the map's edge, but not at water.
QPolygonF coneOutline(const debug::RunInfo& map, QPointF eye, QPointF facing, const debug::ConeView& cone);

struct LabelRequest {
    QRectF marker; // what it names
    QSizeF size;
    int rings = 7; // how far from the marker it may go
};

// A place for each label, near its marker, inside the view, and clear of all markers and the labels before it.
// An empty rectangle where there is no room.
std::vector<QRectF> placeLabels(const std::vector<LabelRequest>& labels, const std::vector<QRectF>& markers,
                                const QRectF& view);

} // namespace nerve::ui
