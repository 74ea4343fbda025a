// What part of the map the arena shows, and where its labels go. It needs no window.
#pragma once

#include "core/debug/frame.h"

#include <QRectF>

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

// The tiles around an agent and the living that it knows of; while it knows no enemy, also things and all agents.
QRectF actionBounds(const debug::Frame& frame, int agent);

struct LabelRequest {
    QRectF marker; // what it names
    QSizeF size;
};

// A place for each label, near its marker, inside the view, and clear of the markers and the labels before it.
// An empty rectangle where there is no room.
std::vector<QRectF> placeLabels(const std::vector<LabelRequest>& labels, const QRectF& view);

} // namespace nerve::ui
