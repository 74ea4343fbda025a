#include "widgets/arena/arena_marks.h"

#include "widgets/theme/theme.h"

#include <QPainter>
#include <QtMath>

namespace nerve::ui {
namespace {

QPointF polar(double degrees, double radius) {
    return QPointF(std::cos(qDegreesToRadians(degrees)), std::sin(qDegreesToRadians(degrees))) * radius;
}

// With a corner at `degrees`. Every second corner is drawn in to `inner` of the radius, which makes a star.
QPolygonF regular(QPointF centre, double radius, int corners, double degrees, double inner = 1) {
    QPolygonF polygon;
    for (int i = 0; i <= corners; ++i)
        polygon << centre + polar(degrees + 360.0 * i / corners, i % corners % 2 == 0 ? radius : radius * inner);
    return polygon;
}

void paintBar(QPainter& painter, QRectF bar, double share, const QColor& colour) {
    painter.fillRect(bar, colours().wall);
    bar.setWidth(bar.width() * share);
    painter.fillRect(bar, colour);
}

void paintBody(QPainter& painter, const Figure& figure, QPointF centre, double radius) {
    const QColor colour = teamColour(figure.team);
    const QPainterPath shape = bodyShape(figure, centre, radius);
    const QRectF box = shape.boundingRect();
    const bool isTank = figure.shape == Figure::Shape::tank;
    if (figure.shape == Figure::Shape::closet) {
        painter.fillPath(shape, colours().card);
        painter.setPen(
            QPen(colours().muted, 1.2, figure.certainty == Certainty::orphaned ? Qt::DotLine : Qt::SolidLine));
        painter.drawLine(QPointF(centre.x(), box.top()), QPointF(centre.x(), box.bottom()));
        return painter.strokePath(shape, painter.pen());
    }
    if (figure.isPlayed) {
        painter.setPen(QPen(colours().success, 1.8));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(centre, radius + 3.5, radius + 3.5);
    }
    if (figure.certainty == Certainty::unacknowledged) {
        painter.fillPath(shape, withAlpha(colours().canvas, 200));
        painter.strokePath(shape, QPen(colours().running, 1.1, Qt::DashLine));
        return paintSign(painter, Mark::unacknowledged, centre, radius);
    }
    if (figure.isMember)
        paintSign(painter, Mark::member, centre, radius + 3.5);
    if (!figure.facing.isNull()) {
        painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(centre, centre + figure.facing * (radius + 3));
    }
    const int alpha = figure.certainty == Certainty::orphaned                   ? 0
                      : figure.certainty == Certainty::assumed || figure.hidden ? 80
                                                                                : 255;
    if (isTank) {
        painter.fillPath(shape, colours().canvas);
        painter.fillRect(box.adjusted(2, 2 + (box.height() - 4) * (1 - figure.energy.value_or(0)), -2, -2),
                         withAlpha(colours().energy, std::max(alpha, 45)));
    } else {
        painter.fillPath(shape, withAlpha(colour, alpha));
    }
    painter.strokePath(shape, alpha == 0              ? QPen(colour, 1.3, Qt::DotLine)
                              : alpha < 255 || isTank ? QPen(colour, 1.5)
                                                      : QPen(colours().canvas, 0.8));
}

} // namespace

QRectF squareAround(QPointF centre, double radius) {
    return {centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius};
}

QPen penOf(Mark mark) {
    const Colours& c = colours();
    switch (mark) {
    case Mark::cone:
        return {withAlpha(c.accent, 70), 1};
    case Mark::dwellCone:
        return {withAlpha(categoryColour(Category::utility), 130), 1, Qt::DashLine};
    case Mark::range:
        return {withAlpha(c.failure, 110), 1, Qt::DashLine};
    case Mark::path:
        return {c.running, 1.6, Qt::DashLine};
    case Mark::aim:
        return {c.failure, 1.2};
    case Mark::trail:
        return {withAlpha(c.muted, 70), 4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
    case Mark::leader:
        return {withAlpha(c.text, 110), 1.2, Qt::DotLine};
    case Mark::hazard:
        return {withAlpha(c.hazard, 150), 1};
    case Mark::sound:
        return {withAlpha(c.muted, 90), 1};
    case Mark::call:
        return {withAlpha(c.running, 190), 1.4};
    case Mark::shot:
        return {c.text, 1.6};
    case Mark::drain:
        return {c.energy, 2};
    case Mark::gift:
        return {c.running, 2};
    case Mark::repair:
        return {c.success, 2};
    case Mark::hack:
        return {categoryColour(Category::decorator), 2};
    default:
        return Qt::NoPen;
    }
}

QBrush brushOf(Mark mark) {
    switch (mark) {
    case Mark::cone:
        return withAlpha(colours().accent, 24);
    case Mark::dwellCone:
        return withAlpha(categoryColour(Category::utility), 14);
    case Mark::shadow:
        return QColor(0, 0, 0, Theme::instance().isDark() ? 150 : 34);
    case Mark::water:
        return colours().water;
    case Mark::hazard:
        return {withAlpha(colours().hazard, 130), Qt::BDiagPattern};
    case Mark::fire:
        return withAlpha(colours().fire, 110);
    default:
        return Qt::NoBrush;
    }
}

QPainterPath bodyShape(const Figure& figure, QPointF centre, double radius) {
    QPainterPath path;
    const int side = figure.team < 0 ? 0 : figure.team % 6;
    if (figure.shape == Figure::Shape::tank)
        path.addRoundedRect(squareAround(centre, radius).adjusted(0, -2, 0, 2), 2, 2);
    else if (figure.shape == Figure::Shape::closet)
        path.addRect(squareAround(centre, radius).adjusted(0, -1.5, 0, 1.5));
    else if (figure.shape == Figure::Shape::item)
        path.addPolygon(regular(centre, radius * 0.8, 4, 0));
    else if (side == 0)
        path.addEllipse(centre, radius, radius);
    else if (side == 1)
        path.addRoundedRect(squareAround(centre, radius - 0.5), 2, 2);
    else if (side == 2)
        path.addPolygon(regular(centre, radius * 1.3, 3, 90));
    else if (side == 3)
        path.addPolygon(regular(centre, radius * 1.15, 5, -90));
    else if (side == 4)
        path.addPolygon(regular(centre, radius * 1.3, 10, -90, 0.55));
    else
        path.addPolygon(regular(centre, radius * 1.1, 6, 0));
    return path;
}

QRectF paintFigure(QPainter& painter, const Figure& figure, QPointF centre, double radius) {
    QRectF room = squareAround(centre, radius);
    if (figure.alive) {
        // Its closet shows around one who hides.
        paintBody(painter, figure, centre, figure.hidden ? radius * 0.6 : radius);
    } else {
        const QRectF box = squareAround(centre, radius * 0.7);
        painter.setPen(QPen(withAlpha(teamColour(figure.team), 150), 1.6));
        painter.drawLine(box.topLeft(), box.bottomRight());
        painter.drawLine(box.topRight(), box.bottomLeft());
    }
    const auto addBar = [&](double share, const QColor& colour) {
        const QRectF bar(room.left(), room.top() - (room.height() > room.width() + 1 ? 2.6 : 4.5), room.width(), 2);
        paintBar(painter, bar, share, colour);
        room |= bar;
    };
    if (figure.shape == Figure::Shape::agent && figure.energy)
        addBar(*figure.energy, colours().energy);
    // Seen from afar, a crowd's full bars would hide the crowd.
    const bool showsFull = figure.shape == Figure::Shape::agent && (radius > 5 || figure.energy);
    if (const double share = figure.health.value_or(1); figure.health && (showsFull || share < 1))
        addBar(share, share > 0.5 ? colours().success : share > 0.25 ? colours().running : colours().failure);
    if (figure.suspicion) {
        const double width = std::max(room.width(), 16.0);
        const QRectF meter(centre.x() - width / 2, room.top() - 7, width, 5);
        paintMeter(painter, meter, *figure.suspicion);
        room |= meter;
    }
    for (const auto& [isSo, badge] : {std::pair(figure.glimpsed, Mark::glimpsed), std::pair(figure.heard, Mark::heard),
                                      std::pair(figure.told, Mark::told)}) {
        if (!isSo)
            continue;
        paintSign(painter, badge, {room.right() + 6, centre.y()}, 4.5);
        room.setRight(room.right() + 11);
    }
    if (!figure.role.isEmpty()) {
        paintSign(painter, Mark::target, centre, radius + 4);
        room |= squareAround(centre, radius + 4);
    }
    return room;
}

void paintSign(QPainter& painter, Mark mark, QPointF centre, double radius) {
    const QRectF box = squareAround(centre, radius);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colours().text, 1.1));
    if (mark == Mark::trap) {
        painter.setPen(QPen(colours().failure, 1.3));
        painter.drawPolygon(regular(centre, radius, 3, -90));
    } else if (mark == Mark::glimpsed) {
        QPainterPath eye(centre - QPointF(radius, 0));
        eye.quadTo(centre - QPointF(0, 1.3 * radius), centre + QPointF(radius, 0));
        eye.quadTo(centre + QPointF(0, 1.3 * radius), centre - QPointF(radius, 0));
        painter.drawPath(eye);
        painter.drawEllipse(centre, 0.7, 0.7);
    } else if (mark == Mark::heard) {
        for (const double wave : {0.5, 1.1, 1.7})
            painter.drawArc(squareAround(centre - QPointF(radius, 0), wave * radius), -40 * 16, 80 * 16);
    } else if (mark == Mark::told) {
        const QRectF bubble = box.adjusted(0.5, 0.5, -0.5, -0.6 * radius);
        painter.setBrush(colours().text);
        painter.drawRoundedRect(bubble, 1.5, 1.5);
        painter.drawLine(bubble.center(), box.bottomLeft() + QPointF(1.5, 0));
    } else if (mark == Mark::target) {
        painter.setPen(QPen(colours().running, 1.5));
        for (const QPointF corner : {box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()}) {
            const QPointF inward = (centre - corner) * 0.45;
            painter.drawPolyline(QPolygonF{corner + QPointF(inward.x(), 0), corner, corner + QPointF(0, inward.y())});
        }
    } else if (mark == Mark::unacknowledged) {
        painter.setPen(colours().running);
        const QFont before = painter.font();
        painter.setFont(textFont(std::max(9, qRound(1.6 * radius)), QFont::Bold));
        painter.drawText(squareAround(centre, 2 * radius), Qt::AlignCenter, QStringLiteral("?"));
        painter.setFont(before);
    } else if (mark == Mark::stimulus) {
        painter.setPen(QPen(colours().running, 1.2));
        painter.setBrush(withAlpha(colours().running, 70));
        painter.drawPolygon(regular(centre, radius * 1.15, 16, -90, 0.5));
    } else if (mark == Mark::member) {
        painter.setPen(QPen(colours().accent, 1.4));
        painter.drawPolygon(regular(centre, radius * 1.1, 6, 0));
    } else if (mark == Mark::arrival) {
        for (int degrees = 0; degrees < 360; degrees += 45)
            painter.drawLine(centre + polar(degrees, radius * 0.65), centre + polar(degrees, radius));
    }
}

QRectF paintStake(QPainter& painter, QPointF foot, double radius, const QColor& colour) {
    const QPointF top = foot - QPointF(0, 2 * radius);
    painter.setPen(QPen(colour, 1.3));
    painter.setBrush(colour);
    painter.drawLine(foot, top);
    painter.drawPolygon(QPolygonF{top, top + QPointF(1.1 * radius, 0.45 * radius), top + QPointF(0, 0.9 * radius)});
    return {top, foot + QPointF(1.1 * radius, 0)};
}

void paintMeter(QPainter& painter, const QRectF& box, double suspicion) {
    painter.setPen(QPen(colours().muted, 0.8));
    painter.setBrush(colours().canvas);
    painter.drawRect(box);
    painter.fillRect(QRectF(box.topLeft(), QSizeF(box.width() * suspicion, box.height())),
                     suspicion < 1 ? colours().running : colours().failure);
}

void paintLink(QPainter& painter, Mark mark, QLineF line) {
    const QPen pen = penOf(mark);
    painter.setPen(pen);
    painter.drawLine(line);
    if (mark != Mark::drain && mark != Mark::gift && mark != Mark::repair && mark != Mark::hack)
        return;
    const QPointF tip = line.p2() + polar(-line.angle(), 2);
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawPolygon(QPolygonF{tip, tip + polar(150 - line.angle(), 8), tip + polar(210 - line.angle(), 8)});
}

} // namespace nerve::ui
