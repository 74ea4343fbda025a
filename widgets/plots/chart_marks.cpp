#include "widgets/plots/chart_marks.h"

#include "widgets/theme/theme.h"

#include <QCoreApplication>
#include <QPainter>

#include <algorithm>
#include <array>

namespace nerve::ui {
namespace {

constexpr double rowHeight = 8;

struct Text {
    Q_DECLARE_TR_FUNCTIONS(ChartMarks)
};

QColor colourOf(const Band& band) {
    const Colours& c = colours();
    const QColor violet = categoryColour(Category::utility);
    const std::array flags{c.failure, c.running, c.success, violet};
    const std::array members{c.running, c.failure, violet, c.success, c.accent, c.hazard, c.muted};
    return band.member < 0 ? flags[band.lane % flags.size()] : members[band.member % members.size()];
}

void paintBar(QPainter& painter, QPointF foot, double height) {
    painter.fillRect(QRectF(foot.x() - 1, foot.y() - height, 2, height), withAlpha(colours().text, 190));
}

void paintGlyph(QPainter& painter, sim::EventKind kind, QPointF at) {
    const Colours& c = colours();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(c.canvas, 0.8));
    if (kind == sim::EventKind::place) {
        painter.setBrush(c.success);
        painter.drawPolygon(
            QPolygonF{at + QPointF(0, -5), at + QPointF(5, 0), at + QPointF(0, 5), at + QPointF(-5, 0)});
    } else if (kind == sim::EventKind::post) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(categoryColour(Category::job));
        painter.drawPolygon(QPolygonF{at + QPointF(-3.5, -3), at + QPointF(3.5, -3), at + QPointF(0, 3.5)});
    } else if (kind == sim::EventKind::unlock) {
        painter.setBrush(categoryColour(Category::decorator));
        painter.drawRect(QRectF(at - QPointF(4, 4), QSizeF(8, 8)));
    } else {
        painter.setPen(Qt::NoPen);
        painter.setBrush(c.muted);
        painter.drawEllipse(at, 1.5, 1.5);
    }
    painter.restore();
}

} // namespace

// Only the first lane is shaded, as shades on top of each other could not be told apart.
void paintBand(QPainter& painter, const Band& band, const QRectF& area, const TimeScale& scale, bool named) {
    const QFont font = textFont(10, QFont::Medium);
    for (const auto& [first, last] : band.spans) {
        QRectF box(QPointF(scale(first - 0.5), area.top()), QPointF(scale(last + 0.5), area.bottom()));
        if (band.lane > 0)
            box = {box.left(), area.top() + 4.0 * (band.lane - 1) + 1, box.width(), 3};
        box &= area;
        painter.fillRect(box, withAlpha(colourOf(band), band.lane == 0 ? 42 : 200));
        if (!named || band.member < 0 || band.lane > 0 ||
            QFontMetricsF(font).horizontalAdvance(band.name) + 4 > box.width())
            continue;
        painter.setFont(font);
        painter.setPen(colourOf(band));
        painter.drawText(box.adjusted(0, 1, 0, 0), Qt::AlignHCenter | Qt::AlignTop | Qt::TextSingleLine, band.name);
    }
}

void paintEffects(QPainter& painter, const std::vector<EffectMarks>& marks, const QRectF& area,
                  const TimeScale& scale) {
    double row = area.bottom() - rowHeight / 2 - 1;
    const double floor = area.bottom() - effectRowsHeight(marks);
    for (const EffectMarks& each : marks) {
        int most = 8;
        for (const auto& entry : each.counts)
            most = std::max(most, entry.second);
        for (const auto& [tick, count] : each.counts) {
            const double x = scale(tick);
            if (x < area.left() || x > area.right())
                continue;
            if (each.kind == sim::EventKind::spawn)
                paintBar(painter, {x, floor}, 4 + 0.3 * area.height() * count / most);
            else
                paintGlyph(painter, each.kind, {x, row});
        }
        row -= each.kind == sim::EventKind::spawn ? 0 : rowHeight;
    }
}

double effectRowsHeight(const std::vector<EffectMarks>& marks) {
    const auto rows = std::count_if(marks.begin(), marks.end(),
                                    [](const EffectMarks& each) { return each.kind != sim::EventKind::spawn; });
    return rows == 0 ? 0 : static_cast<double>(rows) * rowHeight + 3;
}

QString effectName(sim::EventKind kind) {
    switch (kind) {
    case sim::EventKind::spawn:
        return Text::tr("spawns");
    case sim::EventKind::place:
        return Text::tr("item");
    case sim::EventKind::post:
        return Text::tr("job");
    case sim::EventKind::unlock:
        return Text::tr("unlock");
    default:
        return Text::tr("despawn");
    }
}

void paintBandKey(QPainter& painter, const Band& band, const QRect& box) {
    const int inset = band.lane == 0 ? 0 : 3;
    painter.fillRect(box.adjusted(0, inset, 0, -inset), withAlpha(colourOf(band), band.lane == 0 ? 80 : 200));
}

void paintEffectKey(QPainter& painter, sim::EventKind kind, const QRect& box) {
    if (kind == sim::EventKind::spawn)
        paintBar(painter, QPointF(box.right() - 3, box.bottom() + 1), box.height());
    else
        paintGlyph(painter, kind, QPointF(box.right() - 4, box.center().y() + 0.5));
}

} // namespace nerve::ui
