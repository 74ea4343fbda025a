#include "widgets/lab/study_chart.h"

#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QToolTip>
#include <qcustomplot.h>

#include <cmath>

namespace nerve::ui {
namespace {

constexpr int reachPixels = 16;
constexpr int mostInLegend = 12;

// Shows a share as a percentage.
class UnitTicker : public QCPAxisTicker {
public:
    explicit UnitTicker(batch::Unit unit) : m_isShare(unit != batch::Unit::number) {}

protected:
    QString getTickLabel(double tick, const QLocale&, QChar, int) override {
        return m_isShare ? QString::number(tick * 100) + '%' : QString::number(tick);
    }

private:
    bool m_isShare;
};

void dress(QCPAxis& axis, const QString& title, bool hasGrid) {
    axis.setLabel(title);
    axis.setLabelFont(textFont(12, QFont::Medium));
    axis.setLabelColor(colours().text);
    axis.setTickLabelFont(textFont(11));
    axis.setTickLabelColor(colours().muted);
    axis.setBasePen(QPen(colours().line));
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.grid()->setVisible(hasGrid);
    axis.grid()->setPen(QPen(withAlpha(colours().line, 150)));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

// Every so many, so that the names do not run into each other.
void nameSteps(QCPAxis& axis, const std::vector<double>& keys, const QStringList& names) {
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (qsizetype i = 0; i < names.size(); i += 1 + (names.size() - 1) / 16)
        ticker->addTick(keys[i], names[i]);
    axis.setTicker(ticker);
}

std::vector<double> countUp(qsizetype size) {
    std::vector<double> keys(size);
    std::iota(keys.begin(), keys.end(), 0);
    return keys;
}

// Numbers lie where they belong; anything else is spread evenly.
std::vector<double> keysOf(const QStringList& steps) {
    std::vector<double> keys;
    for (const QString& step : steps) {
        bool isNumber = false;
        keys.push_back(step.toDouble(&isNumber));
        if (!isNumber || !std::isfinite(keys.back()))
            return countUp(steps.size());
    }
    return keys;
}

QCPRange padded(QCPRange range, double share) {
    const double margin = range.size() > 0 ? range.size() * share : std::max(0.5, std::abs(range.lower) * share);
    return {range.lower - margin, range.upper + margin};
}

// After viridis, whose lightness rises evenly, so that it needs no sense of hue.
QCPColorGradient heatColours() {
    QCPColorGradient gradient;
    gradient.setColorStops({{0, 0x440154}, {0.25, 0x3b528b}, {0.5, 0x21918c}, {0.75, 0x5ec962}, {1, 0xfde725}});
    return gradient;
}

} // namespace

StudyChart::StudyChart(const QString& name, const QString& title, Form form) : m_form(form), m_plot(new QCustomPlot) {
    nameWidget(*this, name, title);
    setMouseTracking(true);
    setMinimumHeight(180);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_plot);
    m_plot->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->setAutoAddPlottableToLegend(false);
    QCPLayoutGrid& grid = *m_plot->plotLayout();
    grid.setMargins({6, 4, 10, 4});
    if (form == Form::heatMap) {
        grid.addElement(0, 1, m_scale = new QCPColorScale(m_plot));
        m_scale->setBarWidth(12);
        m_scale->setGradient(heatColours());
        auto* margins = new QCPMarginGroup(m_plot);
        m_plot->axisRect()->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
        m_scale->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
    } else {
        // Above the curves, where it covers none. Without the filler beside it, an empty one would narrow the chart.
        auto* head = new QCPLayoutGrid;
        grid.insertRow(0);
        grid.addElement(0, 0, head);
        head->addElement(0, 0, m_plot->legend);
        head->addElement(0, 1, new QCPLayoutElement(m_plot));
        head->setColumnStretchFactor(0, 0.001);
        grid.setRowStretchFactor(0, 0.001);
        grid.setRowSpacing(0);
        m_plot->legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
        m_plot->legend->setWrap(4);
        m_plot->legend->setColumnSpacing(16);
        m_plot->legend->setMargins({60, 2, 0, 0});
        m_plot->legend->setBorderPen(Qt::NoPen);
        m_plot->legend->setBrush(Qt::NoBrush);
        m_plot->legend->setFont(textFont(12));
        m_plot->legend->setVisible(true);
    }
    connect(&Theme::instance(), &Theme::changed, this, &StudyChart::draw);
    draw();
}

void StudyChart::setFigures(StudyFigures figures) {
    m_figures = std::move(figures);
    draw();
}

void StudyChart::draw() {
    m_plot->clearPlottables();
    m_plot->clearItems();
    m_plot->setBackground(colours().canvas);
    m_keys = m_form == Form::heatMap ? countUp(m_figures.steps.size()) : keysOf(m_figures.steps);
    dress(*m_plot->xAxis, m_figures.across, false);
    nameSteps(*m_plot->xAxis, m_keys, m_figures.steps);
    if (!m_figures.points.empty())
        m_form == Form::heatMap ? drawHeatMap() : drawCurves();
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void StudyChart::drawCurves() {
    const StudyFigures& f = m_figures;
    std::optional<QCPRange> values;
    const auto cover = [&](double value) {
        values = values ? values->expanded(value) : QCPRange(value, value);
        return value;
    };
    m_plot->legend->setTextColor(colours().text);
    for (int series = 0; series < f.series.size(); ++series) {
        const QColor colour = f.series.size() == 1 ? colours().accent : entityColour(series);
        QCPGraph* low = m_plot->addGraph();
        QCPGraph* high = m_plot->addGraph();
        QCPGraph* mean = m_plot->addGraph();
        for (std::size_t step = 0; step < m_keys.size(); ++step) {
            const batch::Estimate& estimate = f.points[step * f.series.size() + series].estimate;
            if (estimate.count == 0)
                continue;
            mean->addData(m_keys[step], cover(estimate.mean));
            if (!std::isfinite(estimate.high - estimate.low))
                continue;
            low->addData(m_keys[step], cover(estimate.low));
            high->addData(m_keys[step], cover(estimate.high));
            // A band needs neighbours that belong together.
            if (m_form == Form::dots || m_keys.size() == 1) {
                auto* whisker = new QCPItemLine(m_plot);
                whisker->start->setCoords(m_keys[step], estimate.low);
                whisker->end->setCoords(m_keys[step], estimate.high);
                whisker->setPen(QPen(withAlpha(colour, 110), 3));
            }
        }
        low->setPen(Qt::NoPen);
        high->setPen(Qt::NoPen);
        if (m_form == Form::curves) {
            high->setBrush(withAlpha(colour, 45));
            high->setChannelFillGraph(low);
        }
        // Curves differ in their marks as well as in colour.
        constexpr std::array marks{QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare, QCPScatterStyle::ssDiamond,
                                   QCPScatterStyle::ssTriangle};
        mean->setPen(QPen(colour, 2));
        mean->setLineStyle(m_form == Form::curves ? QCPGraph::lsLine : QCPGraph::lsNone);
        mean->setScatterStyle({marks.at(series % marks.size()), colour, colour, 7});
        mean->setName(f.apart + " = " + f.series[series]);
        if (!f.apart.isEmpty() && series < mostInLegend)
            mean->addToLegend();
    }
    if (f.goal) {
        auto* line = new QCPItemStraightLine(m_plot);
        line->point1->setCoords(0, cover(*f.goal));
        line->point2->setCoords(1, *f.goal);
        line->setPen(QPen(colours().running, 1, Qt::DashLine));
    }
    const auto [least, most] = std::ranges::minmax(m_keys);
    m_plot->xAxis->setRange(padded({least, most}, 0.04));
    dress(*m_plot->yAxis, f.metric, true);
    m_plot->yAxis->setTicker(QSharedPointer<UnitTicker>::create(f.unit));
    const QCPRange range = padded(values.value_or(QCPRange(0, 1)), 0.08);
    m_plot->yAxis->setRange(
        f.unit == batch::Unit::number ? range : QCPRange(std::max(range.lower, -0.03), std::min(range.upper, 1.03)));
}

void StudyChart::drawHeatMap() {
    const StudyFigures& f = m_figures;
    const auto columns = static_cast<int>(f.steps.size());
    const auto rows = static_cast<int>(f.series.size());
    std::optional<QCPRange> values;
    for (const StudyFigures::Point& point : f.points)
        if (const double mean = point.estimate.mean; point.estimate.count > 0)
            values = values ? values->expanded(mean) : QCPRange(mean, mean);
    const bool isFlatShare = values && values->size() == 0 && f.unit != batch::Unit::number;
    const QCPRange range = values && !isFlatShare ? padded(*values, 0) : QCPRange(0, 1);
    auto* map = new QCPColorMap(m_plot->xAxis, m_plot->yAxis);
    map->data()->setSize(columns, rows);
    map->data()->setRange({0, columns - 1.0}, {0, rows - 1.0});
    map->setInterpolate(false);
    map->setColorScale(m_scale);
    m_scale->setDataRange(range);
    for (int i = 0; const StudyFigures::Point& point : f.points) {
        const auto [column, row] = std::div(i++, rows);
        map->data()->setCell(column, row, point.estimate.count > 0 ? point.estimate.mean : range.lower);
        map->data()->setAlpha(column, row, point.estimate.count > 0 ? 255 : 0);
        if (point.estimate.count == 0 || columns > 14 || rows > 14)
            continue;
        auto* figure = new QCPItemText(m_plot);
        figure->position->setCoords(column, row);
        figure->setText(toQt(batch::describe(point.estimate.mean, f.unit)));
        figure->setFont(textFont(11));
        figure->setColor(point.estimate.mean > range.center() ? Qt::black : Qt::white);
    }
    m_plot->xAxis->setRange(-0.5, columns - 0.5);
    m_plot->yAxis->setRange(-0.5, rows - 0.5);
    dress(*m_plot->yAxis, f.apart, false);
    nameSteps(*m_plot->yAxis, countUp(rows), f.series);
    dress(*m_scale->axis(), f.metric, false);
    m_scale->axis()->setTicker(QSharedPointer<UnitTicker>::create(f.unit));
}

QPoint StudyChart::positionOf(std::size_t point) const {
    const std::size_t rows = m_figures.series.size();
    const double value =
        m_form == Form::heatMap ? static_cast<double>(point % rows) : m_figures.points[point].estimate.mean;
    return QPointF(m_plot->xAxis->coordToPixel(m_keys[point / rows]), m_plot->yAxis->coordToPixel(value)).toPoint();
}

const StudyFigures::Point* StudyChart::pointAt(QPoint position) const {
    const bool isOnCell = m_form == Form::heatMap && m_plot->axisRect()->rect().contains(position);
    double nearest = isOnCell ? HUGE_VAL : m_form == Form::heatMap ? 0 : reachPixels;
    const StudyFigures::Point* found = nullptr;
    for (std::size_t i = 0; i < m_figures.points.size(); ++i) {
        const double distance = QLineF(position, positionOf(i)).length();
        if (distance < nearest && (isOnCell || m_figures.points[i].open)) {
            nearest = distance;
            found = &m_figures.points[i];
        }
    }
    return found && found->open ? found : nullptr;
}

void StudyChart::mouseMoveEvent(QMouseEvent* event) {
    const StudyFigures::Point* point = pointAt(event->position().toPoint());
    setCursor(point ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QToolTip::showText(event->globalPosition().toPoint(), point ? plainToolTip(point->words) : QString(), this);
}

void StudyChart::mousePressEvent(QMouseEvent* event) {
    event->accept();
}

void StudyChart::mouseReleaseEvent(QMouseEvent* event) {
    const StudyFigures::Point* point = pointAt(event->position().toPoint());
    if (!point || event->button() != Qt::LeftButton)
        return;
    QToolTip::hideText();
    std::function(point->open)();
}

} // namespace nerve::ui
