// The course of a wire between two sides of cards.
#pragma once

#include <QPainterPath>

#include <optional>

namespace nerve::ui {

enum class Side { left, top, right, bottom };

Side opposite(Side side);
// Of length 1, away from the card.
QPointF outwards(Side side);

struct WireShape {
    QPointF from;
    QPointF to;
    Side leaves = Side::right; // it arrives at the opposite side
    double run = 0;            // the length of a straight stretch at its end

    QPainterPath path() const;
    QRectF bounds() const;
    // A wire that goes far sideways runs along a trunk, which its siblings on that side share. This tells trunks of one
    // parent apart; none for a plain curve.
    std::optional<double> trunk() const;
    double distanceTo(QPointF point) const;
};

// From a transition's card round to its state's, with a head.
QPainterPath arrowPath(const QRectF& from, const QRectF& to);

} // namespace nerve::ui
