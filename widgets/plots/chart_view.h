// Draws charts one above the other on one time axis, for the window and for image files alike.
#pragma once

#include "widgets/plots/chart_data.h"

#include <QCoreApplication>
#include <QImage>

class QCPItemLine;
class QCustomPlot;
class QWidget;

namespace nerve::ui {

class ChartArea;

class ChartView {
    Q_DECLARE_TR_FUNCTIONS(ChartView)
public:
    // The widget belongs to the parent.
    explicit ChartView(QWidget& parent);
    ChartView(const ChartView&) = delete;
    ChartView& operator=(const ChartView&) = delete;

    QWidget& widget() const;
    const ChartData& data() const { return m_data; }

    // There must be at least one chart. The legends are fitted to the size.
    void show(ChartData data, double firstTick, double lastTick, QSize size, const QString& title = {});
    void setPlayhead(int tick);
    int playhead() const;
    QImage image(QSize size) const;

    // These go by the widget's pixels.
    QPoint pointAt(int tick) const;
    bool isOnTimeAxis(QPoint point) const;
    int tickAt(double x) const;
    // The line whose legend entry is there, and its chart; nulls for none.
    std::pair<const Chart*, const ChartLine*> legendEntryAt(QPoint point) const;

private:
    void makeAreas();

    QCustomPlot* m_plot;
    std::vector<ChartArea*> m_areas;
    QCPItemLine* m_playhead = nullptr;
    ChartData m_data;
};

// The nearest round number that is no smaller.
double roundedUp(double value);

} // namespace nerve::ui
