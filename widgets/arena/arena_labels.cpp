#include "widgets/arena/arena_labels.h"

#include "widgets/arena/arena_geometry.h"
#include "widgets/theme/theme.h"

#include <QPainter>

#include <algorithm>

namespace nerve::ui {
namespace {

constexpr double dotWidth = 8;
constexpr double pixelsPerLabel = 9000; // of the view's area; any denser, and names hide the fight

void paintStem(QPainter& painter, const ArenaLabel& label, const QRectF& place) {
    const auto nearest = [](const QRectF& box, QPointF point) {
        return QPointF(std::clamp(point.x(), box.left(), box.right()), std::clamp(point.y(), box.top(), box.bottom()));
    };
    const QPointF to = nearest(place, label.marker.center());
    if (const QLineF stem(nearest(label.marker, to), to); stem.length() > 4) {
        painter.setPen(colours().muted);
        painter.drawLine(stem);
    }
}

} // namespace

void paintLabels(QPainter& painter, std::vector<ArenaLabel> labels, std::vector<QRectF> markers, const QRectF& view,
                 QPointF focus) {
    std::erase_if(labels, [&](const ArenaLabel& label) { return !view.intersects(label.marker); });
    std::erase_if(markers, [&](const QRectF& marker) { return !view.intersects(marker); });
    const auto order = [&](const ArenaLabel& label) {
        return std::pair(label.rank, QLineF(focus, label.marker.center()).length());
    };
    std::stable_sort(labels.begin(), labels.end(),
                     [&](const ArenaLabel& a, const ArenaLabel& b) { return order(a) < order(b); });
    const auto most = static_cast<std::size_t>(std::clamp(view.width() * view.height() / pixelsPerLabel, 8.0, 60.0));
    const bool isCrowd = markers.size() > most;
    labels.resize(std::min(labels.size(), most));

    painter.setFont(textFont(11, QFont::Medium));
    const QFontMetricsF metrics(painter.font());
    std::vector<LabelRequest> requests;
    requests.reserve(labels.size());
    for (ArenaLabel& label : labels) {
        label.text = metrics.elidedText(label.text, Qt::ElideMiddle, 160);
        requests.push_back({label.marker,
                            {metrics.horizontalAdvance(label.text) + 5 + (label.entity < 0 ? 0 : dotWidth), 14},
                            label.rank <= ArenaLabel::Rank::involved ? 7
                            : isCrowd                                ? 1
                                                                     : 3});
    }
    const std::vector<QRectF> places = placeLabels(requests, markers, view);
    for (std::size_t i = 0; i < places.size(); ++i)
        if (!places[i].isEmpty())
            paintStem(painter, labels[i], places[i]);
    for (std::size_t i = 0; i < places.size(); ++i) {
        QRectF place = places[i];
        if (place.isEmpty())
            continue;
        painter.setPen(Qt::NoPen);
        painter.setBrush(withAlpha(colours().canvas, 185));
        painter.drawRoundedRect(place, 3, 3);
        if (labels[i].entity >= 0) {
            painter.setBrush(entityColour(labels[i].entity));
            painter.drawEllipse(QPointF(place.left() + 5, place.center().y()), 2.2, 2.2);
            place.setLeft(place.left() + dotWidth);
        }
        painter.setPen(labels[i].colour);
        painter.drawText(place, Qt::AlignCenter | Qt::TextSingleLine, labels[i].text);
    }
}

} // namespace nerve::ui
