#include "widgets/plots/chart_view.h"

#include "widgets/plots/chart_marks.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <qcustomplot.h>

#include <algorithm>

namespace nerve::ui {
namespace {

constexpr int titleWidth = 84;
constexpr int valuesWidth = 38;
constexpr int headHeight = 17;
constexpr int footHeight = 16;
constexpr int gap = 6;
constexpr int entryHeight = 14;
constexpr int mostLines = 60;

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

// The lines that show between the ticks, from the one that matters most: emphasised, or with the most area under it.
std::vector<int> rankLines(const Chart& chart, const QCPRange& ticks) {
    std::vector<std::pair<double, int>> weights;
    for (int i = 0; i < std::ssize(chart.lines); ++i) {
        const ChartLine& line = chart.lines[i];
        double weight = -1;
        for (qsizetype k = 0; k < line.ticks.size(); ++k)
            if (ticks.contains(line.ticks[k]) && std::isfinite(line.values[k]))
                weight = std::max(weight, 0.0) + std::abs(line.values[k]);
        if (weight >= 0)
            weights.emplace_back(line.emphasised ? -qInf() : -weight, i);
    }
    std::sort(weights.begin(), weights.end());
    std::vector<int> ranked;
    for (std::size_t i = 0; i < std::min<std::size_t>(weights.size(), mostLines); ++i)
        ranked.push_back(weights[i].second);
    return ranked;
}

} // namespace

// One chart. It draws its title, bands and legend itself, in its margins, so that they have no say in its size.
class ChartArea : public QCPAxisRect {
public:
    struct LegendShape {
        int rows = 1;
        int columns = 1;
        int entryWidth = 0;
    };

    ChartArea(QCustomPlot* plot, const ChartData& data, std::size_t index)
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

    const Chart& chart() const { return m_data.charts[m_index]; }
    QCPAxis& time() const { return *axis(QCPAxis::atBottom); }
    QCPAxis& values() const { return *axis(QCPAxis::atLeft); }

    // Lines beyond what the legend can name are drawn in grey.
    void fill(const std::vector<int>& ranked, LegendShape shape, const QString& heading, int pixels) {
        m_shape = shape;
        m_heading = heading;
        const int room = shape.rows * shape.columns;
        m_named.assign(ranked.begin(),
                       ranked.begin() + (std::ssize(ranked) > room ? std::max(room - 1, 1) : std::ssize(ranked)));
        std::sort(m_named.begin(), m_named.end());
        m_unnamed = static_cast<int>(ranked.size() - m_named.size());
        QCPRange extent(0, 0);
        for (auto index = ranked.rbegin(); index != ranked.rend(); ++index) {
            const ChartLine& line = chart().lines[*index];
            const bool isNamed = std::binary_search(m_named.begin(), m_named.end(), *index);
            // Wide pens are slow on long series.
            const double width = line.ticks.size() > 2000 || !isNamed ? 1 : line.emphasised ? 2.2 : 1.4;
            addLine(line, isNamed ? penOf(*index, width) : QPen(colours().wall, width));
            for (qsizetype k = 0; k < line.ticks.size(); ++k)
                if (time().range().contains(line.ticks[k]) && std::isfinite(line.values[k]))
                    extent.expand(line.values[k]);
        }
        if (ChartLine threshold = chart().threshold; !threshold.values.empty()) {
            threshold.ticks << std::max(time().range().upper, threshold.ticks.back());
            threshold.values << threshold.values.back();
            addLine(threshold, QPen(colours().failure, 1, Qt::DashLine))->setLineStyle(QCPGraph::lsStepLeft);
            extent.expand(threshold.values.back() * 1.3);
        }
        scaleValues(extent, pixels);
    }

    const ChartLine* entryAt(QPoint point) const {
        for (int i = 0; i < std::ssize(m_named); ++i)
            if (entryBox(i).contains(point))
                return &chart().lines[m_named[i]];
        return nullptr;
    }

protected:
    void draw(QCPPainter* painter) override {
        painter->fillRect(rect(), colours().canvas);
        drawBands(*painter);
        drawTitle(*painter);
        drawLegend(*painter);
        if (m_index == 0)
            drawHead(*painter);
        if (m_index + 1 == m_data.charts.size())
            write(*painter, {8, bottom() + 4, titleWidth, footHeight}, ChartView::tr("tick"), textFont(10),
                  colours().muted);
        if (m_named.empty())
            write(*painter, rect(), ChartView::tr("No values so far."), textFont(11), colours().muted,
                  Qt::AlignHCenter);
    }

private:
    // Colours come round again in a crowd, and then the dashes tell lines apart.
    QPen penOf(int line, double width) const {
        const QColor colour = lineColour(chart(), line);
        const auto repeats = std::count_if(m_named.begin(), m_named.end(), [&](int other) {
            return other < line && lineColour(chart(), other) == colour;
        });
        return {colour, width, repeats == 0 ? Qt::SolidLine : repeats == 1 ? Qt::DashLine : Qt::DotLine, Qt::FlatCap};
    }

    QCPGraph* addLine(const ChartLine& line, const QPen& pen) {
        QCPGraph* graph = parentPlot()->addGraph(&time(), &values());
        graph->setPen(pen);
        graph->setData(line.ticks, line.values, true);
        return graph;
    }

    // A low chart has room for labels only at the ends of its axis.
    void scaleValues(const QCPRange& extent, int pixels) {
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
            ends->addTick(value, QString::number(value, 'g', std::abs(value) < 1e5 ? 5 : 1).replace("e+0", "e"));
        values().setTicker(ends);
        for (QCPAxis* side : axes()) {
            side->setBasePen(QPen(colours().line));
            side->setTickLabelColor(colours().muted);
        }
    }

    void drawBands(QPainter& painter) const {
        const TimeScale scale = [this](double tick) { return time().coordToPixel(tick); };
        for (const Band& band : m_data.bands)
            paintBand(painter, band, rect(), scale, m_index == 0);
        if (m_index == 0)
            paintEffects(painter, m_data.marks, rect(), scale);
    }

    void drawTitle(QPainter& painter) const {
        const bool hasSource = !chart().source.isEmpty() && chart().source != chart().title;
        const QRect box(8, center().y() - (hasSource ? 15 : 8), titleWidth, 16);
        write(painter, box, chart().title, textFont(12, QFont::DemiBold), colours().text);
        if (hasSource)
            write(painter, box.translated(0, 14), chart().source, textFont(11), colours().muted);
    }

    QRect entryBox(int entry) const {
        return {right() + 8 + entry / m_shape.rows * m_shape.entryWidth, top() - 3 + entry % m_shape.rows * entryHeight,
                m_shape.entryWidth, entryHeight};
    }

    void drawLegend(QPainter& painter) const {
        const auto drawEntry = [&](int entry, const QString& name, const QPen& pen, bool emphasised) {
            const QRect box = entryBox(entry);
            painter.setPen(pen);
            painter.drawLine(box.left(), box.center().y() + 1, box.left() + 14, box.center().y() + 1);
            write(painter, box.adjusted(18, 0, -4, 0), name, textFont(11),
                  emphasised ? colours().text : colours().muted);
        };
        int entry = 0;
        for (const int index : m_named)
            drawEntry(entry++, chart().lines[index].name, penOf(index, chart().lines[index].emphasised ? 3 : 1.4),
                      chart().lines[index].emphasised);
        if (m_unnamed > 0)
            drawEntry(entry, ChartView::tr("%1 more").arg(m_unnamed), QPen(colours().wall, 1.4), false);
    }

    // The heading, and from the right what the bands and the threshold are.
    void drawHead(QPainter& painter) const {
        QRect room(8, top() - headHeight - 3, right() - 8, headHeight);
        const auto drawKey = [&](const QString& name) {
            write(painter, room, name, textFont(11), colours().muted, Qt::AlignRight);
            room.setRight(room.right() - QFontMetrics(textFont(11)).horizontalAdvance(name) - 30);
            return QRect(room.right() + 12, room.center().y() - 3, 14, 9);
        };
        const auto fits = [&](const QString& name) {
            return QFontMetrics(textFont(11)).horizontalAdvance(name) + 20 < room.width();
        };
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
        write(painter, room, m_heading, textFont(12, QFont::Medium), colours().text);
    }

    const ChartData& m_data;
    std::size_t m_index;
    LegendShape m_shape;
    QString m_heading;
    std::vector<int> m_named; // indices of lines
    int m_unnamed = 0;
};

double roundedUp(double value) {
    const double unit = std::pow(10, std::floor(std::log10(value)));
    for (const double factor : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0})
        if (value <= factor * unit)
            return factor * unit;
    return 10 * unit;
}

ChartView::ChartView(QWidget& parent) : m_plot(new QCustomPlot(&parent)) {
    m_plot->setAutoAddPlottableToLegend(false);
    m_plot->plotLayout()->clear();
    m_plot->plotLayout()->setRowSpacing(0);
}

QWidget& ChartView::widget() const {
    return *m_plot;
}

void ChartView::makeAreas() {
    m_plot->clearItems();
    m_plot->plotLayout()->clear();
    m_areas.clear();
    for (std::size_t i = 0; i < m_data.charts.size(); ++i)
        m_plot->plotLayout()->addElement(static_cast<int>(i), 0,
                                         m_areas.emplace_back(new ChartArea(m_plot, m_data, i)));
    m_playhead = new QCPItemLine(m_plot);
    m_playhead->setLayer("overlay");
    m_playhead->setClipToAxisRect(false);
    m_playhead->setVisible(false);
    for (const auto& [end, area] :
         {std::pair(m_playhead->start, m_areas.front()), std::pair(m_playhead->end, m_areas.back())}) {
        end->setAxes(&area->time(), &area->values());
        end->setAxisRect(area);
        end->setTypeY(QCPItemPosition::ptAxisRectRatio);
    }
}

void ChartView::show(ChartData data, double firstTick, double lastTick, QSize size, const QString& title) {
    m_data = std::move(data);
    m_plot->clearPlottables();
    if (m_areas.size() != m_data.charts.size())
        makeAreas();
    const int count = static_cast<int>(m_areas.size());
    const int head = headHeight + (title.isEmpty() ? 0 : 6);
    const int pitch = std::max(1, (size.height() - head - footHeight) / count);
    m_plot->setBackground(colours().panel);
    m_plot->setMinimumSize(320, count * 44 + head + footHeight);
    m_plot->plotLayout()->setMargins({0, head - gap / 2, 0, footHeight});
    m_playhead->setPen(QPen(colours().text, 1.5));

    const QCPRange ticks(firstTick - 0.5, lastTick + 0.5);
    ChartArea::LegendShape shape{std::max(2, (pitch - 2) / entryHeight), 1, 80};
    std::vector<std::vector<int>> ranked;
    int columns = 1;
    for (const Chart& chart : m_data.charts) {
        for (const int line : ranked.emplace_back(rankLines(chart, ticks)))
            shape.entryWidth =
                std::max(shape.entryWidth, QFontMetrics(textFont(11)).horizontalAdvance(chart.lines[line].name) + 26);
        columns = std::max(columns, (static_cast<int>(ranked.back().size()) + shape.rows - 1) / shape.rows);
    }
    shape.entryWidth = std::min(shape.entryWidth, 130);
    // There are only twelve colours to name lines by.
    shape.rows = std::min(shape.rows, 12);
    shape.columns =
        std::max(1, std::min({columns, size.width() * 3 / 10 / shape.entryWidth, (11 + shape.rows) / shape.rows}));
    for (int i = 0; i < count; ++i) {
        m_areas[i]->setMargins({titleWidth + valuesWidth, gap + 1, shape.columns * shape.entryWidth + 10, gap + 1});
        m_areas[i]->time().setRange(ticks);
        m_areas[i]->fill(ranked[i], shape, title, pitch - 2 * (gap + 1));
    }
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void ChartView::setPlayhead(int tick) {
    if (!m_playhead)
        return;
    m_playhead->setVisible(true);
    m_playhead->start->setCoords(tick, -0.01);
    m_playhead->end->setCoords(tick, 1.01);
    if (m_plot->isVisible())
        m_playhead->layer()->replot();
}

int ChartView::playhead() const {
    return m_playhead ? qRound(m_playhead->start->key()) : 0;
}

QImage ChartView::image(QSize size) const {
    return m_plot->toPixmap(size.width(), size.height()).toImage();
}

QPoint ChartView::pointAt(int tick) const {
    return {qRound(m_areas.front()->time().coordToPixel(tick)), m_areas.front()->center().y()};
}

bool ChartView::isOnTimeAxis(QPoint point) const {
    return !m_areas.empty() && point.x() >= m_areas.front()->left() - 6 && point.x() <= m_areas.front()->right() + 6;
}

int ChartView::tickAt(double x) const {
    const QCPAxis& time = m_areas.front()->time();
    return qRound(std::clamp(time.pixelToCoord(x), 0.0, time.range().upper - 0.5));
}

std::pair<const Chart*, const ChartLine*> ChartView::legendEntryAt(QPoint point) const {
    for (const ChartArea* area : m_areas)
        if (const ChartLine* line = area->entryAt(point))
            return {&area->chart(), line};
    return {};
}

} // namespace nerve::ui
