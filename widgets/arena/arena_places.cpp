#include "widgets/arena/arena_places.h"

#include "widgets/arena/arena_marks.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

namespace nerve::ui {

std::vector<PlaceMark> placeMarks(const debug::AssessmentTable& table) {
    double lowest = std::numeric_limits<double>::max();
    double highest = std::numeric_limits<double>::lowest();
    for (const debug::PlaceView& place : table.places) {
        lowest = std::min(lowest, place.score.value_or(lowest));
        highest = std::max(highest, place.score.value_or(highest));
    }
    std::vector<PlaceMark> marks;
    marks.reserve(table.places.size());
    // Halved, so that no difference overflows.
    for (const debug::PlaceView& place : table.places)
        marks.push_back({place, toQt(table.rows[marks.size()].name),
                         place.score && highest / 2 > lowest / 2
                             ? (*place.score / 2 - lowest / 2) / (highest / 2 - lowest / 2)
                             : 1});
    return marks;
}

const debug::AssessmentTable* placesInUse(const debug::Frame& frame, int agent) {
    const debug::EntityView& self = frame.entities[agent];
    if (!self.mind)
        return nullptr;
    const debug::Point goal = self.path.empty() ? self.position : self.path.back();
    const auto isTakenUp = [&](const debug::PlaceView& place) {
        const auto isClaimed = [&](const debug::ClaimView& claim) {
            return claim.holder == agent && claim.place == place.position;
        };
        return place.isBest && (goal == debug::Point{std::round(place.position.x), std::round(place.position.y)} ||
                                std::any_of(frame.claims.begin(), frame.claims.end(), isClaimed));
    };
    const debug::AssessmentTable* found = nullptr;
    for (const debug::AssessmentTable& table : self.mind->assessments) {
        const std::vector<debug::PlaceView>& places = table.places;
        if (std::any_of(places.begin(), places.end(), std::mem_fn(&debug::PlaceView::waiting)))
            return &table;
        if (!found && std::any_of(places.begin(), places.end(), isTakenUp))
            found = &table;
    }
    return found;
}

QString verdictOf(const debug::PlaceView& place) {
    if (!place.rejectedBy.empty())
        return ArenaScene::tr("fails %1").arg(toQt(place.rejectedBy));
    return place.isBest    ? ArenaScene::tr("best")
           : place.passed  ? ArenaScene::tr("passed")
           : place.waiting ? ArenaScene::tr("waiting")
                           : ArenaScene::tr("not judged");
}

QColor scoreColour(double share) {
    // From violet to yellow, and brighter all the way against the floor, so that it reads without colour vision too.
    const bool isDark = Theme::instance().isDark();
    const QColor low(isDark ? 0x6a58b8 : 0xb9a8ee);
    const QColor middle(isDark ? 0x22a884 : 0x2fae8f);
    const QColor high(isDark ? 0xfde725 : 0x7a5c00);
    const QColor& from = share < 0.5 ? low : middle;
    const QColor& to = share < 0.5 ? middle : high;
    const auto part = static_cast<float>(share < 0.5 ? 2 * share : 2 * share - 1);
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), part), std::lerp(from.greenF(), to.greenF(), part),
                            std::lerp(from.blueF(), to.blueF(), part));
}

void paintPlace(QPainter& painter, const PlaceMark& mark, QPointF centre, double radius) {
    const debug::PlaceView& place = mark.place;
    painter.setBrush(Qt::NoBrush);
    if (!place.rejectedBy.empty()) {
        const QRectF box = squareAround(centre, radius * 0.7);
        painter.setPen(QPen(withAlpha(colours().failure, 170), 1.1));
        painter.drawLine(box.topLeft(), box.bottomRight());
        painter.drawLine(box.topRight(), box.bottomLeft());
        return;
    }
    if (place.isBest) {
        painter.setPen(QPen(scoreColour(1), 1.5));
        painter.drawEllipse(centre, 2 * radius + 1, 2 * radius + 1);
    }
    painter.setPen(place.passed ? QPen(Qt::NoPen) : QPen(withAlpha(colours().text, place.waiting ? 200 : 70), 1.1));
    painter.setBrush(place.passed ? QBrush(scoreColour(mark.share)) : QBrush());
    painter.drawEllipse(centre, radius, radius);
}

} // namespace nerve::ui
