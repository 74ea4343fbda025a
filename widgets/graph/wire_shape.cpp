#include "widgets/graph/wire_shape.h"

#include <QLineF>

#include <algorithm>
#include <cmath>

namespace nerve::ui {
namespace {

// Curves that go further sideways than this would lie too close to tell apart.
constexpr double longestCurve = 420;

// A wire in its own terms: `ahead` is the way that it leaves, and `aside` the way to where its bend ends.
struct Course {
    QPointF ahead;
    QPointF aside;
    QPointF end;
    double span = 0;
    double swerve = 0;

    explicit Course(const WireShape& wire) : ahead(outwards(wire.leaves)), end(wire.to - ahead * wire.run) {
        span = QPointF::dotProduct(end - wire.from, ahead);
        const QPointF rest = end - wire.from - ahead * span;
        swerve = rest.manhattanLength();
        aside = swerve > 0 ? rest / swerve : QPointF();
    }

    bool hasTrunk() const { return span > 0 && swerve > longestCurve && swerve > 3 * span; }
    double pull() const { return span > 0 ? std::max(span * 0.6, 18.0) : std::min(40 - span / 3, 140.0); }
};

} // namespace

Side opposite(Side side) {
    return static_cast<Side>((static_cast<int>(side) + 2) % 4);
}

QPointF outwards(Side side) {
    constexpr QPointF ways[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    return ways[static_cast<int>(side)];
}

QPainterPath WireShape::path() const {
    const Course course(*this);
    QPainterPath path(from);
    if (course.hasTrunk()) {
        const QPointF half = course.ahead * course.span / 2;
        const QPointF bend = course.aside * 28;
        path.quadTo(from + half, from + half + bend);
        path.lineTo(course.end - half - bend);
        path.quadTo(course.end - half, course.end);
    } else if (course.swerve == 0 && course.span > 0) {
        path.lineTo(course.end);
    } else {
        const QPointF pull = course.ahead * course.pull();
        path.cubicTo(from + pull, course.end - pull, course.end);
    }
    if (run > 0)
        path.lineTo(to);
    return path;
}

QRectF WireShape::bounds() const {
    const double room = QPointF::dotProduct(to - from, outwards(leaves)) - run > 18 ? 4 : 64;
    return QRectF(from, to).normalized().adjusted(-room, -room, room, room);
}

std::optional<double> WireShape::trunk() const {
    const Course course(*this);
    return course.hasTrunk() ? std::optional(course.span * (course.aside.x() + course.aside.y())) : std::nullopt;
}

double WireShape::distanceTo(QPointF point) const {
    double least = QLineF(point, from).length();
    for (const QPolygonF& line : path().toSubpathPolygons()) {
        for (qsizetype i = 1; i < line.size(); ++i) {
            const QPointF step = line[i] - line[i - 1];
            const double squared = QPointF::dotProduct(step, step);
            const double share = squared > 0 ? QPointF::dotProduct(point - line[i - 1], step) / squared : 0;
            least = std::min(least, QLineF(point, line[i - 1] + step * std::clamp(share, 0.0, 1.0)).length());
        }
    }
    return least;
}

QPainterPath arrowPath(const QRectF& from, const QRectF& to) {
    const bool isBeyond = from.left() > to.right();
    const QPointF start(isBeyond ? from.left() : from.right(), from.top() + 35);
    const QPointF tip(to.right() + 4, to.top() + 9);
    const double turn = isBeyond ? tip.x() + 16 : std::max(start.x(), tip.x()) + 26;
    QPainterPath path(start);
    path.cubicTo({isBeyond ? turn - 10 : turn, start.y()}, {turn + (isBeyond ? 14 : 0), tip.y()}, tip);
    for (const double side : {-5.0, 5.0}) {
        path.moveTo(tip);
        path.lineTo(tip + QPointF(7, side));
    }
    return path;
}

} // namespace nerve::ui
