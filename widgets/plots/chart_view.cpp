#include "widgets/plots/chart_view.h"

#include "widgets/plots/chart_area.h"
#include "widgets/theme/theme.h"

#include <QPdfWriter>

namespace nerve::ui {
namespace {

constexpr int valuesWidth = 38;
constexpr int gap = 6;
constexpr int mostLines = 60;

// The lines that show between the ticks, from the one that matters most: emphasised, or with the most area under it.
std::vector<int> rankLines(const Chart& chart, const QCPRange& ticks) {
    std::vector<std::pair<double, int>> weights;
    for (int i = 0; i < std::ssize(chart.lines); ++i) {
        const ChartLine& line = chart.lines[i];
        double weight = chart.kind == Chart::Lines::statuses || !line.otherTicks.empty() ? 0 : -1;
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

// All that changes as the playhead moves, on a layer of its own, so that the lines are not drawn again.
class ChartView::Overlay : public QCPLayerable {
public:
    explicit Overlay(ChartView& view) : QCPLayerable(view.m_plot, "overlay"), m_view(view) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }

    void draw(QCPPainter* painter) override {
        if (m_view.m_areas.empty() || !m_view.m_playhead)
            return;
        const ChartArea& first = *m_view.m_areas.front();
        const auto drawLine = [&](int tick, double width, const QColor& colour) {
            if (first.time().range().contains(tick))
                painter->fillRect(
                    QRectF(QPointF(first.time().coordToPixel(tick) - width / 2, first.top() - 1),
                           QPointF(first.time().coordToPixel(tick) + width / 2, m_view.m_areas.back()->bottom() + 2)),
                    colour);
        };
        drawLine(*m_view.m_playhead, 2, colours().text);
        if (m_view.m_cursor)
            drawLine(*m_view.m_cursor, 1, colours().accent);
        if (!m_view.m_textOf)
            return;
        for (const ChartArea* area : m_view.m_areas)
            area->drawValues(*painter, m_view.m_textOf);
        painter->setFont(textFont(10));
        painter->setPen(m_view.m_cursor ? colours().accent : colours().muted);
        painter->drawText(
            QRect(first.right() + 8, 0, parentPlot()->width() - first.right() - 24, ChartArea::headHeight - 3),
            Qt::AlignRight | Qt::AlignVCenter,
            ChartView::tr("at tick %1").arg(m_view.m_cursor.value_or(*m_view.m_playhead)));
    }

private:
    ChartView& m_view;
};

double roundedUp(double value) {
    const double unit = std::pow(10, std::floor(std::log10(value)));
    for (const double factor : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0})
        if (value <= factor * unit)
            return factor * unit;
    return 10 * unit;
}

ChartView::ChartView(QWidget& parent) : m_plot(new QCustomPlot(&parent)), m_overlay(new Overlay(*this)) {
    m_plot->setAutoAddPlottableToLegend(false);
    m_plot->plotLayout()->clear();
    m_plot->plotLayout()->setRowSpacing(0);
}

QWidget& ChartView::widget() const {
    return *m_plot;
}

void ChartView::makeAreas() {

    m_plot->plotLayout()->clear();
    m_areas.clear();
    for (std::size_t i = 0; i < m_data.charts.size(); ++i)
        m_plot->plotLayout()->addElement(static_cast<int>(i), 0,
                                         m_areas.emplace_back(new ChartArea(m_plot, m_data, i)));
}

void ChartView::show(ChartData data, double firstTick, double lastTick, QSize size, const QString& title) {
    m_data = std::move(data);
    m_plot->clearPlottables();
    if (m_areas.size() != m_data.charts.size())
        makeAreas();
    const int count = static_cast<int>(m_areas.size());
    const int head = ChartArea::headHeight + (title.isEmpty() ? 0 : 6);
    const int pitch = std::max(1, (size.height() - head - ChartArea::footHeight) / count);
    m_plot->setBackground(colours().panel);
    m_plot->setMinimumSize(320, count * 44 + head + ChartArea::footHeight);
    m_plot->plotLayout()->setMargins({0, head - gap / 2, 0, ChartArea::footHeight});

    const QCPRange ticks(firstTick - 0.5, lastTick + 0.5);
    ChartArea::LegendShape shape{std::max(2, (pitch - 2) / ChartArea::entryHeight), 1, m_textOf ? 60 : 80};
    std::vector<std::vector<int>> ranked;
    int columns = 1;
    for (const Chart& chart : m_data.charts) {
        for (const int line : ranked.emplace_back(rankLines(chart, ticks)))
            shape.entryWidth =
                std::max(shape.entryWidth, QFontMetrics(textFont(11)).horizontalAdvance(chart.lines[line].name) + 26);
        columns = std::max(columns, (static_cast<int>(ranked.back().size()) + shape.rows - 1) / shape.rows);
    }
    shape.entryWidth = std::min(shape.entryWidth, 130);
    if (m_textOf) {
        const bool hasStatuses = std::ranges::count(m_data.charts, Chart::Lines::statuses, &Chart::kind) > 0;
        shape.valueWidth = hasStatuses || m_data.compares ? 78 : 36;
        shape.entryWidth += shape.valueWidth;
    }
    // There are only twelve colours to name lines by.
    shape.rows = std::min(shape.rows, 12);
    shape.columns = std::max(1, std::min({columns, size.width() * (m_textOf ? 4 : 3) / 10 / shape.entryWidth,
                                          (11 + shape.rows) / shape.rows}));
    for (int i = 0; i < count; ++i) {
        m_areas[i]->setMargins(
            {ChartArea::titleWidth + valuesWidth, gap + 1, shape.columns * shape.entryWidth + 10, gap + 1});
        m_areas[i]->time().setRange(ticks);
        std::set<int> hiddenLines;
        for (const int line : ranked[i])
            if (m_hidden.contains(keyOf(m_data.charts[i], m_data.charts[i].lines[line])))
                hiddenLines.insert(line);
        m_areas[i]->fill(ranked[i], hiddenLines, shape, title, pitch - 2 * (gap + 1));
    }
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void ChartView::setPlayhead(int tick, std::optional<int> cursor) {
    m_playhead = tick;
    m_cursor = cursor;
    if (m_plot->isVisible() && !m_areas.empty())
        m_overlay->layer()->replot();
}

bool ChartView::writePdf(QIODevice& device, QSize size, const QString& title) const {
    // At this resolution a pixel is a point.
    constexpr int dotsAnInch = 72;
    QPdfWriter pdf(&device);
    pdf.setTitle(title);
    pdf.setResolution(dotsAnInch);
    pdf.setPageSize(QPageSize(size, QPageSize::Point, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    QCPPainter painter;
    if (!painter.begin(&pdf))
        return false;
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
    m_plot->toPainter(&painter, size.width(), size.height());
    return painter.end();
}

QImage ChartView::image(QSize size) const {
    return m_plot->toPixmap(size.width(), size.height()).toImage();
}

QPoint ChartView::pointAt(int tick) const {
    return {qRound(m_areas.front()->time().coordToPixel(tick)), m_areas.front()->center().y()};
}

std::pair<int, int> ChartView::timeAxis() const {
    return {m_areas.front()->left(), m_areas.front()->right() + 1};
}

std::optional<int> ChartView::tickAt(double x) const {
    const QCPAxis& time = m_areas.front()->time();
    const double tick = time.pixelToCoord(x);
    return time.range().contains(tick) ? std::optional(std::max(0, qRound(tick))) : std::nullopt;
}

QRect ChartView::legendEntryOf(std::size_t chart, int line) const {
    return m_areas[chart]->entryOf(line);
}

std::pair<const Chart*, const ChartLine*> ChartView::legendEntryAt(QPoint point) const {
    for (const ChartArea* area : m_areas)
        if (const ChartLine* line = area->entryAt(point))
            return {&area->chart(), line};
    return {};
}

} // namespace nerve::ui
