#include "widgets/arena/arena_geometry.h"

#include <QtMath>

#include <algorithm>
#include <array>
#include <cmath>

namespace nerve::ui {
namespace {

constexpr double leastScale = 0.25;
constexpr double mostScale = 80;
constexpr double mostFramingScale = 22;
constexpr double edge = 14; // pixels kept free around what is framed

double scaleFor(const QRectF& tiles, QSizeF view) {
    const double scale =
        std::min((view.width() - 2 * edge) / tiles.width(), (view.height() - 2 * edge) / tiles.height());
    return std::clamp(scale, leastScale, mostFramingScale);
}

// How far a ray of unit direction gets before it enters a wall or leaves the map.
double freeLength(const debug::RunInfo& map, QPointF from, QPointF direction, double most) {
    const QPoint step(direction.x() < 0 ? -1 : 1, direction.y() < 0 ? -1 : 1);
    const double acrossX = 1 / std::max(std::abs(direction.x()), 1e-12);
    const double acrossY = 1 / std::max(std::abs(direction.y()), 1e-12);
    QPoint tile = from.toPoint();
    for (double nextX = acrossX / 2, nextY = acrossY / 2;;) {
        const double length = std::min(nextX, nextY);
        if (nextX < nextY) {
            tile.rx() += step.x();
            nextX += acrossX;
        } else {
            tile.ry() += step.y();
            nextY += acrossY;
        }
        if (length >= most || !QRect(0, 0, map.width, map.height).contains(tile) ||
            map.walls[tile.y() * map.width + tile.x()])
            return std::min(length, most);
    }
}

} // namespace

void Camera::frame(const QRectF& tiles) {
    if (tiles.isEmpty())
        return;
    centre = tiles.center();
    scale = scaleFor(tiles, view);
}

void Camera::follow(const QRectF& tiles) {
    if (tiles.isEmpty())
        return;
    const QRectF wanted(toScreen(tiles.topLeft()), toScreen(tiles.bottomRight()));
    if (!QRectF({}, view).contains(wanted) || scaleFor(tiles, view) > 1.35 * scale)
        frame(tiles);
}

void Camera::zoom(double factor, QPointF pixel) {
    const QPointF fixed = toTile(pixel);
    scale = std::clamp(scale * factor, leastScale, mostScale);
    centre += fixed - toTile(pixel);
}

double markerRadius(const Camera& camera) {
    return std::clamp(camera.scale * 0.45, 4.0, 14.0);
}

QPolygonF coneOutline(const debug::RunInfo& map, QPointF eye, QPointF facing, const debug::ConeView& cone) {
    if (!(cone.range > 0 && cone.halfAngle >= 0))
        return {};
    QPolygonF outline;
    if (cone.halfAngle < 180)
        outline << eye;
    const int rays = std::max(1, qCeil(4 * cone.halfAngle));
    const double first = std::atan2(facing.y(), facing.x()) - qDegreesToRadians(cone.halfAngle);
    for (int ray = 0; ray <= rays; ++ray) {
        const double angle = first + qDegreesToRadians(2 * cone.halfAngle * ray / rays);
        const QPointF direction(std::cos(angle), std::sin(angle));
        const double stretch = map.tileDistance ? 1 / std::max(std::abs(direction.x()), std::abs(direction.y())) : 1;
        outline << eye + direction * freeLength(map, eye, direction, cone.range * stretch);
    }
    return outline;
}

std::vector<QRectF> placeLabels(const std::vector<LabelRequest>& labels, const std::vector<QRectF>& markers,
                                const QRectF& view) {
    static constexpr std::array<QPoint, 8> directions{
        {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    std::vector<QRectF> taken = markers;
    const auto isFree = [&](const QRectF& place, std::size_t own) {
        // Close beside another marker, it would be read as that one's name.
        const QRectF padded = place.adjusted(-3, -3, 3, 3);
        for (std::size_t i = 0; i < taken.size(); ++i)
            if (taken[i].intersects(i < markers.size() && taken[i] != labels[own].marker ? padded : place))
                return false;
        return view.contains(place);
    };
    const auto findRoom = [&](std::size_t own) {
        const LabelRequest& label = labels[own];
        for (int ring = 0; ring < label.rings && view.intersects(label.marker); ++ring) {
            for (const QPoint direction : directions) {
                const QSizeF reach = (label.marker.size() + label.size) / 2 + QSizeF(1 + 9 * ring, 1 + 9 * ring);
                QRectF place({}, label.size);
                place.moveCenter(label.marker.center() +
                                 QPointF(direction.x() * reach.width(), direction.y() * reach.height()));
                if (isFree(place, own))
                    return place;
            }
        }
        return QRectF();
    };
    for (std::size_t i = 0; i < labels.size(); ++i)
        taken.push_back(findRoom(i));
    return {taken.begin() + std::ssize(markers), taken.end()};
}

} // namespace nerve::ui
