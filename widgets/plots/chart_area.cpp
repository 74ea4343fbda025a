#include "widgets/plots/chart_area.h"

#include "widgets/plots/chart_marks.h"
#include "widgets/theme/theme.h"

namespace nerve::ui {
namespace {

QColor lineColour(const Chart& chart, int line) {
    return chart.lines[line].entity >= 0 ? entityColour(chart.lines[line].entity) : teamColour(line);
}

void write(QPainter& painter, const QRect& box, const QString& text, const QFont& font, const QColor& colour,
           Qt::Alignment alignment = Qt::AlignLeft) {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                     QFontMetrics(font).elidedText(text, Qt::ElideMiddle, box.width()));
}

QColor statusColour(int status) {
    return std::array{colours().wall, colours().success, colours().running, colours().hazard}.at(status);
}

} // namespace

ChartArea::ChartArea(QCustomPlot* plot, const ChartData& data, std::size_t index)
    : QCPAxisRect(plot), m_data(data), m_index(index) {
    setLayer("grid");
    setAutoMargins(QCP::msNone);
    setMinimumSize(50, 10);
    for (QCPAxis* side : axes()) {
        side->setVisible(true);
        side->setTickLabels(side == &values() || (side == &time() && index + 1 == data.charts.size()));
        side->setTickLabelFont(textFont(10));
        side->setTickPen(Qt::NoPen);
        side->setSubTicks(false);
        side->grid()->setVisible(false);
    }
    auto wholeTicks = QSharedPointer<QCPAxisTickerFixed>::create();
    wholeTicks->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    wholeTicks->setTickCount(8);
    time().setTicker(wholeTicks);
}

void ChartArea::fill(const std::vector<int>& ranked, const std::set<int>& hidden, LegendShape shape,
                     const QString& heading, int pixels) {
    m_shape = shape;
    m_heading = heading;
    m_hidden = hidden;
    const int room = shape.rows * shape.columns;
    m_named.assign(ranked.begin(),
                   ranked.begin() + (std::ssize(ranked) > room ? std::max(room - 1, 1) : std::ssize(ranked)));
    std::sort(m_named.begin(), m_named.end());
    m_unnamed = static_cast<int>(ranked.size() - m_named.size());
    QCPRange extent(0, 0);
    const auto include = [&](const QList<double>& ticks, const QList<double>& figures) {
        for (qsizetype k = 0; k < ticks.size(); ++k)
            if (time().range().contains(ticks[k]) && std::isfinite(figures[k]))
                extent.expand(figures[k]);
    };
    for (auto index = ranked.rbegin(); index != ranked.rend(); ++index) {
        const ChartLine& line = chart().lines[*index];
        if (hidden.contains(*index))
            continue;
        const bool isNamed = std::binary_search(m_named.begin(), m_named.end(), *index);
        // Wide pens are slow on long series.
        const double width = line.ticks.size() > 1000 || !isNamed ? 1 : line.emphasised ? 2.2 : 1.4;
        const QPen pen = isNamed ? penOf(*index, width) : QPen(colours().wall, width);
        if (!line.otherTicks.empty() && isNamed) {
            addLine(line.otherTicks, line.otherValues, QPen(withAlpha(pen.color(), 170), 1, Qt::DotLine));
            include(line.otherTicks, line.otherValues);
        }
        addLine(line.ticks, line.values, pen);
        include(line.ticks, line.values);
    }
    const auto addThreshold = [&](QList<double> ticks, QList<double> figures, const QPen& pen) {
        if (figures.empty())
            return;
        ticks << std::max(time().range().upper, ticks.back());
        figures << figures.back();
        addLine(ticks, figures, pen)->setLineStyle(QCPGraph::lsStepLeft);
        extent.expand(figures.back() * 1.3);
    };
    const ChartLine& threshold = chart().threshold;
    addThreshold(threshold.otherTicks, threshold.otherValues, QPen(withAlpha(colours().failure, 170), 1, Qt::DotLine));
    addThreshold(threshold.ticks, threshold.values, QPen(colours().failure, 1, Qt::DashLine));
    scaleValues(extent, pixels);
}

QRect ChartArea::entryOf(int line) const {
    const auto entry = std::ranges::find(m_named, line);
    return entry == m_named.end() ? QRect() : entryBox(static_cast<int>(entry - m_named.begin()));
}

void ChartArea::drawValues(QPainter& painter, const ChartView::ValueText& textOf) const {
    for (const int line : m_named) {
        QRect box = entryOf(line).adjusted(0, 0, -6, 0);
        box.setLeft(box.right() - m_shape.valueWidth + 2);
        if (!m_hidden.contains(line))
            write(painter, box, textOf(chart(), chart().lines[line]), textFont(10), colours().text, Qt::AlignRight);
    }
}

QCPGraph* ChartArea::addLine(const QList<double>& ticks, const QList<double>& figures, const QPen& pen) {
    QCPGraph* graph = parentPlot()->addGraph(&time(), &values());
    graph->setPen(pen);
    graph->setAntialiased(ticks.size() <= 1000);
    graph->setData(ticks, figures, true);
    return graph;
}

// A lane for each line that the legend names, in its order.
void ChartArea::drawStatuses(QPainter& painter) const {
    std::vector<int> lanes = m_named;
    std::erase_if(lanes, [&](int line) { return m_hidden.contains(line); });
    const double pitch = std::min<double>(entryHeight, static_cast<double>(height()) /
                                                           std::max<double>(1, static_cast<double>(lanes.size())));
    for (const Band& band : chart().statuses) {
        const auto lane = std::ranges::find(lanes, band.lane);
        if (lane == lanes.end())
            continue;
        const double y = top() + pitch * static_cast<double>(lane - lanes.begin());
        painter.fillRect(QRectF(left() - 9, y + 1, 6, std::max(1.0, pitch - 2)), lineColour(chart(), band.lane));
        for (const auto& [first, last] : band.spans)
            painter.fillRect(QRectF(QPointF(time().coordToPixel(first - 0.5), y + 1),
                                    QPointF(time().coordToPixel(last + 0.5), y + std::max(2.0, pitch - 1))) &
                                 QRectF(rect()),
                             withAlpha(statusColour(band.member), 200));
    }
}

const ChartLine* ChartArea::entryAt(QPoint point) const {
    for (int i = 0; i < std::ssize(m_named); ++i)
        if (entryBox(i).contains(point))
            return &chart().lines[m_named[i]];
    return nullptr;
}

void ChartArea::draw(QCPPainter* painter) {
    painter->fillRect(rect(), colours().canvas);
    drawBands(*painter);
    drawStatuses(*painter);
    drawTitle(*painter);
    drawLegend(*painter);
    if (m_index == 0)
        drawHead(*painter);
    if (m_index + 1 == m_data.charts.size())
        write(*painter, {8, bottom() + 4, titleWidth, footHeight}, ChartView::tr("tick"), textFont(10),
              colours().muted);
    if (m_named.empty())
        write(*painter, rect(), ChartView::tr("No values so far."), textFont(11), colours().muted, Qt::AlignHCenter);
}

// Colours come round again in a crowd, and then the dashes tell lines apart.
QPen ChartArea::penOf(int line, double width) const {
    const QColor colour = lineColour(chart(), line);
    const auto repeats = std::count_if(m_named.begin(), m_named.end(),
                                       [&](int other) { return other < line && lineColour(chart(), other) == colour; });
    return {colour, width, repeats == 0 ? Qt::SolidLine : repeats == 1 ? Qt::DashLine : Qt::DotLine, Qt::FlatCap};
}

// A low chart has room for labels only at the ends of its axis.
void ChartArea::scaleValues(const QCPRange& extent, int pixels) {
    const double least = extent.lower < 0 ? -roundedUp(-extent.lower) : 0;
    const double most = extent.upper > 0 ? roundedUp(extent.upper) : least < 0 ? 0 : 1;
    // The names of the bands go above the lines, and the director's effects below them.
    const bool hasNames = m_index == 0 && !m_data.bands.empty() && m_data.bands.front().member >= 0;
    const double above = hasNames ? 14 : 0;
    const double below = m_index == 0 ? effectRowsHeight(m_data.marks) : 0;
    const double room = std::max(pixels - above - below, 20.0);
    values().setRange(least - std::max(0.04, below / room) * (most - least),
                      most + std::max(0.04, above / room) * (most - least));
    auto ends = QSharedPointer<QCPAxisTickerText>::create();
    const double middle = least < 0 ? 0 : most / 2;
    const bool hasRoom = m_shape.rows >= 6 && std::min(middle - least, most - middle) > 0.15 * (most - least);
    for (const double value : {least, hasRoom ? middle : least, most})
        ends->addTick(value, QString::number(value, 'g', std::abs(value) < 1e6 ? 6 : 3).replace("e+0", "e"));
    values().setTicker(ends);
    values().setTickLabels(chart().kind != Chart::Lines::statuses);
    for (QCPAxis* side : axes()) {
        side->setBasePen(QPen(colours().line));
        side->setTickLabelColor(colours().muted);
    }
}

void ChartArea::drawBands(QPainter& painter) const {
    const TimeScale scale = [this](double tick) { return time().coordToPixel(tick); };
    for (const Band& band : m_data.bands)
        paintBand(painter, band, rect(), scale, m_index == 0);
    if (m_index == 0)
        paintEffects(painter, m_data.marks, rect(), scale);
    painter.setPen(QPen(colours().accent, 1, Qt::DashLine));
    for (const int tick : m_data.changes)
        if (time().range().contains(tick - 0.5))
            painter.drawLine(QLineF(scale(tick - 0.5), top(), scale(tick - 0.5), bottom()));
}

void ChartArea::drawTitle(QPainter& painter) const {
    const bool hasSource = !chart().source.isEmpty() && chart().source != chart().title;
    const QRect box(8, center().y() - (hasSource ? 15 : 8), titleWidth, 16);
    write(painter, box, chart().title, textFont(12, QFont::DemiBold), colours().text);
    if (hasSource)
        write(painter, box.translated(0, 14), chart().source, textFont(11), colours().muted);
}

QRect ChartArea::entryBox(int entry) const {
    return {right() + 8 + entry / m_shape.rows * m_shape.entryWidth, top() - 3 + entry % m_shape.rows * entryHeight,
            m_shape.entryWidth, entryHeight};
}

void ChartArea::drawLegend(QPainter& painter) const {
    const auto drawEntry = [&](int entry, const QString& name, const QPen& pen, bool emphasised, bool isHidden) {
        const QRect box = entryBox(entry);
        painter.setPen(isHidden ? QPen(colours().line) : pen);
        painter.drawLine(box.left(), box.center().y() + 1, box.left() + 14, box.center().y() + 1);
        QFont font = textFont(11);
        font.setStrikeOut(isHidden);
        write(painter, box.adjusted(18, 0, -4 - m_shape.valueWidth, 0), name, font,
              emphasised && !isHidden ? colours().text : colours().muted);
    };
    int entry = 0;
    for (const int index : m_named)
        drawEntry(entry++, chart().lines[index].name, penOf(index, chart().lines[index].emphasised ? 3 : 1.4),
                  chart().lines[index].emphasised, m_hidden.contains(index));
    if (m_unnamed > 0)
        drawEntry(entry, ChartView::tr("%1 more").arg(m_unnamed), QPen(colours().wall, 1.4), false, false);
}

// The heading, and from the right what the bands and the threshold are.
void ChartArea::drawHead(QPainter& painter) const {
    QRect room(8, top() - headHeight - 3, right() - 8, headHeight);
    const auto drawKey = [&](const QString& name) {
        write(painter, room, name, textFont(11), colours().muted, Qt::AlignRight);
        room.setRight(room.right() - QFontMetrics(textFont(11)).horizontalAdvance(name) - 30);
        return QRect(room.right() + 12, room.center().y() - 3, 14, 9);
    };
    const auto fits = [&](const QString& name) {
        return QFontMetrics(textFont(11)).horizontalAdvance(name) + 20 < room.width();
    };
    if (m_data.compares) {
        const QRect key = drawKey(ChartView::tr("other run"));
        painter.setPen(QPen(colours().text, 1, Qt::DotLine));
        painter.drawLine(key.left(), key.center().y(), key.right() + 2, key.center().y());
    }
    for (auto marks = m_data.marks.rbegin(); marks != m_data.marks.rend() && fits(effectName(marks->kind)); ++marks)
        paintEffectKey(painter, marks->kind, drawKey(effectName(marks->kind)));
    for (auto band = m_data.bands.rbegin(); band != m_data.bands.rend() && fits(band->name); ++band)
        paintBandKey(painter, *band, drawKey(band->name));
    const auto limited = std::find_if(m_data.charts.begin(), m_data.charts.end(),
                                      [](const Chart& other) { return !other.threshold.values.empty(); });
    if (limited != m_data.charts.end()) {
        const QRect key = drawKey(ChartView::tr("threshold %1").arg(limited->threshold.values.back()));
        painter.setPen(QPen(colours().failure, 1, Qt::DashLine));
        painter.drawLine(key.left(), key.center().y(), key.right() + 2, key.center().y());
    }
    if (std::ranges::count(m_data.charts, Chart::Lines::statuses, &Chart::kind) > 0)
        for (int status = 3; status > 0 && fits(statusName(status)); --status)
            painter.fillRect(drawKey(statusName(status)).adjusted(0, 2, 0, -2), withAlpha(statusColour(status), 200));
    write(painter, room, m_heading, textFont(12, QFont::Medium), colours().text);
}

} // namespace nerve::ui
