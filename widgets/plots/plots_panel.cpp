#include "widgets/plots/plots_panel.h"

#include "widgets/debugger/workspace.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <qcustomplot.h>

namespace nerve::ui {
namespace {

constexpr int leastSpan = 20;
constexpr int legendRowHeight = 15;
constexpr int mostLegendColumns = 4;
constexpr int leastLegendWidth = 136;

// Labels only the ends of a value axis, which is all that a low chart has room for.
class EndsTicker : public QCPAxisTickerText {
public:
    explicit EndsTicker(double bottom, double top) {
        addTick(bottom, QString::number(bottom, 'g', 3));
        addTick(top, QString::number(top, 'g', 3));
    }
};

// The nearest round number that is no smaller.
double roundedUp(double value) {
    const double unit = std::pow(10, std::floor(std::log10(value)));
    for (const double factor : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0})
        if (value <= factor * unit)
            return factor * unit;
    return 10 * unit;
}

} // namespace

PlotsPanel::PlotsPanel(Workspace& workspace)
    : HintedPanel("plots", tr("Plots")), m_workspace(workspace), m_plot(new QCustomPlot) {
    nameWidget(*m_plot, "plot", tr("Danger, priority and salience over time"));
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins({});
    column->addWidget(m_plot);
    m_plot->setMinimumSize(320, 130);
    m_plot->setCursor(Qt::SplitHCursor);
    m_plot->setAutoAddPlottableToLegend(false);
    m_plot->plotLayout()->clear();
    m_plot->plotLayout()->setRowSpacing(0);
    m_plot->plotLayout()->setColumnSpacing(2);
    m_plot->plotLayout()->setMargins({6, 4, 4, 0});
    addChart(ChartData::danger, tr("Danger"));
    addChart(ChartData::priority, tr("Priority"));
    addChart(ChartData::salience, tr("Salience"));
    m_plot->plotLayout()->setColumnStretchFactors({0.001, 1, 0.001});

    m_playhead = new QCPItemLine(m_plot);
    m_playhead->setLayer("overlay");
    m_playhead->setClipToAxisRect(false);
    const auto pin = [](QCPItemPosition* end, QCPAxisRect* area) {
        end->setAxes(area->axis(QCPAxis::atBottom), area->axis(QCPAxis::atLeft));
        end->setAxisRect(area);
        end->setTypeY(QCPItemPosition::ptAxisRectRatio);
    };
    pin(m_playhead->start, m_charts.front().area);
    pin(m_playhead->end, m_charts.back().area);

    m_plot->installEventFilter(this);
    connect(&workspace.playhead(), &Playhead::historyChanged, this, &PlotsPanel::redraw);
    connect(&workspace.playhead(), &Playhead::stateChanged, this, [this] {
        if (!m_workspace.playhead().hasBegun() || !hint().isEmpty())
            redraw();
    });
    connect(&workspace.playhead(), &Playhead::frameChanged, this, &PlotsPanel::movePlayhead);
    connect(&workspace.selection(), &Selection::agentChanged, this, &PlotsPanel::redraw);
    connect(&workspace.selection(), &Selection::subjectChanged, this, &PlotsPanel::redraw);
    connect(&Theme::instance(), &Theme::changed, this, &PlotsPanel::restyle);
    restyle();
}

void PlotsPanel::addChart(int row, const QString& title) {
    Chart& chart = m_charts[row];
    chart = {new QCPTextElement(m_plot, title, textFont(12, QFont::DemiBold)), new QCPAxisRect(m_plot), new QCPLegend};
    m_plot->plotLayout()->addElement(row, 0, chart.title);
    m_plot->plotLayout()->addElement(row, 1, chart.area);
    // In a holder, so that the size of the legend has no say in the height of the chart.
    auto* holder = new QCPLayoutInset;
    m_plot->plotLayout()->addElement(row, 2, holder);
    holder->addElement(chart.legend, Qt::AlignLeft | Qt::AlignTop);
    chart.title->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
    // Without a maximum of its own, a title keeps its row as low as its text.
    chart.title->setMaximumSize(60, 10000);

    const bool isLast = row + 1 == ChartData::count;
    chart.area->setLayer("background");
    chart.area->setAutoMargins(QCP::msNone);
    chart.area->setMargins({34, 7, 6, isLast ? 22 : 7});
    chart.area->setMinimumSize(50, 20);
    m_plot->plotLayout()->setRowStretchFactor(row, isLast ? 1.2 : 1);
    for (QCPAxis* axis : chart.area->axes()) {
        axis->setVisible(true);
        axis->setTickLabels(axis->axisType() == QCPAxis::atLeft || (axis->axisType() == QCPAxis::atBottom && isLast));
        axis->setTickLabelFont(textFont(10));
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->grid()->setVisible(false);
    }
    auto wholeTicks = QSharedPointer<QCPAxisTickerFixed>::create();
    wholeTicks->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    wholeTicks->setTickCount(8);
    chart.area->axis(QCPAxis::atBottom)->setTicker(wholeTicks);

    chart.legend->setLayer("legend");
    chart.legend->setBorderPen(Qt::NoPen);
    chart.legend->setBrush(Qt::NoBrush);
    chart.legend->setFont(textFont(11));
    chart.legend->setIconSize(10, 8);
    chart.legend->setIconTextPadding(4);
    chart.legend->setMargins({2, 4, 0, 0});
    chart.legend->setRowSpacing(0);
    chart.legend->setColumnSpacing(6);

    chart.legend->setFillOrder(QCPLayoutGrid::foRowsFirst);
}

void PlotsPanel::restyle() {
    m_plot->setBackground(colours().panel);
    m_playhead->setPen(QPen(colours().text, 1.5));
    for (const Chart& chart : m_charts) {
        chart.title->setTextColor(colours().text);
        chart.area->setBackground(colours().canvas);
        chart.legend->setTextColor(colours().muted);
        for (QCPAxis* axis : chart.area->axes()) {
            axis->setBasePen(QPen(colours().line));
            axis->setTickLabelColor(colours().muted);
        }
    }
    redraw();
}

QPoint PlotsPanel::pointAt(int tick) const {
    const QCPAxisRect& area = *m_charts.front().area;
    return {qRound(area.axis(QCPAxis::atBottom)->coordToPixel(tick)), area.center().y()};
}

int PlotsPanel::playheadTick() const {
    return qRound(m_playhead->start->key());
}

void PlotsPanel::redraw() {
    const Playhead& playhead = m_workspace.playhead();
    m_data = chartData(m_workspace);
    setHint(playhead.hasBegun() ? QString() : m_workspace.whyNoMind());
    for (const Chart& chart : m_charts)
        chart.legend->clearItems();
    m_plot->clearPlottables();
    for (int i = m_plot->itemCount(); i-- > 0;)
        if (m_plot->item(i) != m_playhead)
            m_plot->removeItem(i);

    // The axis grows in steps, so that the lines do not creep while the run plays.
    const int last = playhead.history().lastTick();
    const double span = playhead.outcome() ? std::max(last, 1) : roundedUp(std::max(leastSpan, last + 2));
    for (int row = 0; row < ChartData::count; ++row) {
        if (!m_scrubbing)
            m_charts[row].area->axis(QCPAxis::atBottom)->setRange(-0.5, span + 0.5);
        drawLines(row);
    }
    drawMarks();
    movePlayhead();
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void PlotsPanel::drawLines(int row) {
    const Chart& chart = m_charts[row];
    QCPAxis* values = chart.area->axis(QCPAxis::atLeft);
    const std::vector<ChartLine>& lines = m_data.lines[row];
    const int legendRows = std::max(1, (m_plot->height() - 26) / ChartData::count / legendRowHeight);
    chart.legend->setWrap(legendRows);
    double bottom = 0;
    double top =
        row == ChartData::danger && !m_data.threshold.values.empty() ? m_data.threshold.values.back() * 1.3 : 0;
    for (const ChartLine& line : lines) {
        QCPGraph* graph = m_plot->addGraph(chart.area->axis(QCPAxis::atBottom), values);
        graph->setName(QFontMetrics(textFont(11)).elidedText(line.name, Qt::ElideRight, 70));
        // Wide pens are slow on long series.
        graph->setPen(QPen(entityColour(line.entity), line.ticks.size() > 2000 ? 1 : line.emphasised ? 2.4 : 1.3));
        graph->setData(line.ticks, line.values, true);
        if (chart.legend->itemCount() < legendRows * mostLegendColumns && graph->addToLegend(chart.legend)) {
            QCPAbstractLegendItem* entry = chart.legend->itemWithPlottable(graph);
            entry->setTextColor(line.emphasised ? colours().text : colours().muted);
        }
        for (const double value : line.values) {
            bottom = std::fmin(bottom, value);
            top = std::fmax(top, value);
        }
    }
    top = top > 0 ? roundedUp(top) : 1;
    bottom = bottom < 0 ? -roundedUp(-bottom) : 0;
    values->setRange(bottom - 0.04 * (top - bottom), top + 0.04 * (top - bottom));
    values->setTicker(QSharedPointer<EndsTicker>::create(bottom, top));
    chart.legend->layout()->setMinimumSize(std::max(leastLegendWidth, chart.legend->minimumOuterSizeHint().width()), 0);
    if (lines.empty()) {
        auto* note = new QCPItemText(m_plot);
        note->setClipAxisRect(chart.area);
        note->position->setType(QCPItemPosition::ptAxisRectRatio);
        note->position->setAxisRect(chart.area);
        note->position->setCoords(0.5, 0.5);
        note->setFont(textFont(11));
        note->setColor(colours().muted);
        if (row != ChartData::salience && !m_workspace.playhead().hasThreats())
            note->setText(tr("This project has no assessment called threat."));
        else if (row == ChartData::danger)
            note->setText(tr("No agent has assessed danger."));
        else
            note->setText(tr("None for %1 so far.").arg(m_workspace.entityName(m_workspace.agent())));
    }
}

void PlotsPanel::drawMarks() {
    const auto pin = [](QCPItemPosition* position, QCPAxisRect* area) {
        position->setAxes(area->axis(QCPAxis::atBottom), area->axis(QCPAxis::atLeft));
        position->setAxisRect(area);
    };
    for (const Chart& chart : m_charts) {
        for (const auto& emergency : m_data.emergencies) {
            auto* shade = new QCPItemRect(m_plot);
            shade->setLayer("grid");
            shade->setClipAxisRect(chart.area);
            shade->setPen(Qt::NoPen);
            shade->setBrush(withAlpha(colours().failure, 38));
            for (QCPItemPosition* corner : shade->positions()) {
                pin(corner, chart.area);
                corner->setTypeY(QCPItemPosition::ptAxisRectRatio);
            }
            shade->topLeft->setCoords(emergency.first - 0.5, 0);
            shade->bottomRight->setCoords(emergency.second + 0.5, 1);
        }
    }
    if (m_data.threshold.values.empty())
        return;
    // A parameter keeps its value throughout a run, so its line can cross the whole chart.
    const double threshold = m_data.threshold.values.back();
    QCPAxisRect* area = m_charts[ChartData::danger].area;
    auto* line = new QCPItemStraightLine(m_plot);
    auto* label = new QCPItemText(m_plot);
    line->setClipAxisRect(area);
    label->setClipAxisRect(area);
    for (QCPItemPosition* position : {line->point1, line->point2, label->position}) {
        pin(position, area);
        position->setTypeX(QCPItemPosition::ptAxisRectRatio);
        position->setCoords(position == line->point1 ? 0 : 0.994, threshold);
    }
    line->setPen(QPen(colours().failure, 1, Qt::DashLine));
    const bool isHigh = threshold > area->axis(QCPAxis::atLeft)->range().upper * 0.6;
    label->setPositionAlignment(Qt::AlignRight | (isHigh ? Qt::AlignTop : Qt::AlignBottom));
    label->setFont(textFont(11));
    label->setColor(colours().failure);
    label->setBrush(withAlpha(colours().canvas, 170));
    label->setPadding({2, 0, 6, 0});
    label->setText(tr("threshold %1").arg(threshold));
}

void PlotsPanel::movePlayhead() {
    const int tick = m_workspace.playhead().tick();
    m_playhead->start->setCoords(tick, -0.08);
    m_playhead->end->setCoords(tick, 1.08);
    if (m_plot->isVisible())
        m_playhead->layer()->replot();
}

void PlotsPanel::chooseLegendEntry(QPoint point) {
    int graph = 0;
    for (int row = 0; row < ChartData::count; ++row) {
        for (const ChartLine& line : m_data.lines[row]) {
            const QCPAbstractLegendItem* entry = m_charts[row].legend->itemWithPlottable(m_plot->graph(graph++));
            if (!entry || !entry->outerRect().contains(point))
                continue;
            if (row == ChartData::danger)
                return m_workspace.selectEntity(line.entity);
            return m_workspace.selection().selectSubject(line.name.toStdString());
        }
    }
}

bool PlotsPanel::eventFilter(QObject*, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::Resize)
        QMetaObject::invokeMethod(this, &PlotsPanel::redraw, Qt::QueuedConnection);
    if (type != QEvent::MouseButtonPress && type != QEvent::MouseButtonDblClick && type != QEvent::MouseMove &&
        type != QEvent::MouseButtonRelease)
        return false;
    const auto& mouse = *static_cast<QMouseEvent*>(event);
    const QCPAxisRect& area = *m_charts.front().area;
    if (type == QEvent::MouseButtonRelease) {
        m_scrubbing = false;
        redraw();
    } else if (type != QEvent::MouseMove && mouse.button() == Qt::LeftButton) {
        m_scrubbing = mouse.pos().x() >= area.left() - 6 && mouse.pos().x() <= area.right() + 6;
        chooseLegendEntry(mouse.pos());
    }
    if (m_scrubbing) {
        const QCPAxis& time = *area.axis(QCPAxis::atBottom);
        const double tick = std::clamp(time.pixelToCoord(mouse.position().x()), 0.0, time.range().upper - 0.5);
        m_workspace.playhead().seek(qRound(tick));
    }
    return true;
}

} // namespace nerve::ui
