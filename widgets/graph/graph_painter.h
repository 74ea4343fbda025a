// Paints a graph's frames, wires, comments and cards, for the canvas and for image files.
#pragma once

#include <QColor>
#include <QRectF>
#include <QString>

#include <vector>

class QPainter;

namespace nerve::ui {

class GraphScene;

struct RemarkColour {
    const char* name; // in the file
    QString title;
    QColor colour;
};
// The first is that of a remark with any other name.
std::vector<RemarkColour> remarkColours();

// Only what reaches into `area` is painted, and `zoom` decides in how much detail.
void paintGraph(QPainter& painter, const GraphScene& scene, const QRectF& area, double zoom, bool withSelection);

// As SVG or PNG, by the end of the path. Gives the reason for a failure.
QString saveGraphImage(const GraphScene& scene, const QString& path);

} // namespace nerve::ui
