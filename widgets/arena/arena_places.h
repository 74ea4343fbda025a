// The places of an agent's searches, as the arena and the tables show them.
#pragma once

#include "core/debug/frame.h"

#include <QColor>
#include <QPointF>
#include <QString>

class QPainter;

namespace nerve::ui {

struct PlaceMark {
    debug::PlaceView place;
    QString name;
    double share = 1; // of the way from the search's lowest score to its highest
};

std::vector<PlaceMark> placeMarks(const debug::AssessmentTable& table);
// The assessment of places that is being searched, or else whose best place the agent claims, makes for or stands on.
// Null if there is none.
const debug::AssessmentTable* placesInUse(const debug::Frame& frame, int agent);

// Such as "best", "passed" or "fails reachable".
QString verdictOf(const debug::PlaceView& place);
QColor scoreColour(double share);
// In pixels.
void paintPlace(QPainter& painter, const PlaceMark& mark, QPointF centre, double radius);

} // namespace nerve::ui
