#include "widgets/arena/arena_geometry.h"

#include <algorithm>
#include <array>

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

QRectF around(debug::Point point) {
    return {point.x - 1.5, point.y - 1.5, 3, 3};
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

QRectF actionBounds(const debug::Frame& frame, int agent) {
    QRectF bounds;
    QRectF neutrals;
    bool knowsEnemy = false;
    if (agent >= 0 && frame.entities[agent].mind) {
        bounds = around(frame.entities[agent].position);
        for (const debug::PropView& prop : frame.entities[agent].mind->props) {
            if (!prop.alive)
                continue;
            (prop.faction == "neutral" ? neutrals : bounds) |= around(prop.position);
            knowsEnemy = knowsEnemy || prop.faction == "enemy";
        }
    }
    // In peace, things are what agents decide about.
    if (!knowsEnemy) {
        bounds |= neutrals;
        for (const debug::EntityView& entity : frame.entities)
            if (entity.mind)
                bounds |= around(entity.position);
    }
    return bounds;
}

std::vector<QRectF> placeLabels(const std::vector<LabelRequest>& labels, const QRectF& view) {
    static constexpr std::array<QPoint, 8> directions{
        {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    constexpr int rings = 7;
    std::vector<QRectF> taken;
    taken.reserve(2 * labels.size());
    for (const LabelRequest& label : labels)
        taken.push_back(label.marker);
    const auto isFree = [&](const QRectF& place, std::size_t own) {
        // Close beside another marker, it would be read as that one's name.
        const QRectF padded = place.adjusted(-5, -5, 5, 5);
        for (std::size_t i = 0; i < taken.size(); ++i)
            if (taken[i].intersects(i < labels.size() && i != own ? padded : place))
                return false;
        return view.contains(place);
    };
    const auto findRoom = [&](std::size_t own) {
        const LabelRequest& label = labels[own];
        for (int ring = 0; ring < rings && view.intersects(label.marker); ++ring) {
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
    return {taken.begin() + std::ssize(labels), taken.end()};
}

} // namespace nerve::ui
