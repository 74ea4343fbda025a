// The signs that the arena draws. The legend draws the same ones, so that the two cannot disagree.
#pragma once

#include "widgets/arena/arena_scene.h"

#include <QPainterPath>

class QPainter;

namespace nerve::ui {

// In the legend's order.
enum class Mark {
    item,
    tank,
    closet,
    hidden,
    played,
    dead,
    health,
    energy,
    suspicion,
    member,
    acknowledged,
    assumed,
    orphaned,
    unacknowledged,
    stimulus,
    glimpsed,
    heard,
    told,
    target,
    ghost,
    twin,
    cone,
    dwellCone,
    range,
    path,
    aim,
    trail,
    leader,
    place,
    bestPlace,
    rejectedPlace,
    waitingPlace,
    claim,
    shadow,
    water,
    hazard,
    fire,
    trap,
    sound,
    call,
    shot,
    drain,
    repair,
    gift,
    hack,
    arrival,
};

inline constexpr double twinOpacity = 0.4;

QRectF squareAround(QPointF centre, double radius);

// Of the marks that are lines, rings or areas.
QPen penOf(Mark mark);
QBrush brushOf(Mark mark);

// These take pixels. Teams differ in shape as well as in colour.
QPainterPath bodyShape(const Figure& figure, QPointF centre, double radius);
// Gives the room that it took.
QRectF paintFigure(QPainter& painter, const Figure& figure, QPointF centre, double radius);
// A mark at one place, such as a trap or a badge.
void paintSign(QPainter& painter, Mark mark, QPointF centre, double radius);
// A flag whose pole stands at `foot`. Gives the room that it took.
QRectF paintStake(QPainter& painter, QPointF foot, double radius, const QColor& colour);
void paintMeter(QPainter& painter, const QRectF& box, double suspicion);
// A mark from one place to another. Those that pass something on end in an arrow.
void paintLink(QPainter& painter, Mark mark, QLineF line);

} // namespace nerve::ui
