// Danger, priority and salience on one time axis, with the playhead, which can be dragged.
#pragma once

#include "widgets/plots/chart_data.h"
#include "widgets/theme/panel.h"

class QCPAxisRect;
class QCPItemLine;
class QCPLegend;
class QCPTextElement;
class QCustomPlot;

namespace nerve::ui {

class PlotsPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit PlotsPanel(Workspace& workspace);

    const ChartData& charts() const { return m_data; }
    // Where a tick lies in the widget named "plot".
    QPoint pointAt(int tick) const;
    int playheadTick() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Chart {
        QCPTextElement* title = nullptr;
        QCPAxisRect* area = nullptr;
        QCPLegend* legend = nullptr;
    };

    void addChart(int row, const QString& title);
    void restyle();
    void redraw();
    void drawLines(int row);
    void drawMarks();
    void movePlayhead();
    void chooseLegendEntry(QPoint point);

    Workspace& m_workspace;
    QCustomPlot* m_plot;
    std::array<Chart, ChartData::count> m_charts;
    QCPItemLine* m_playhead = nullptr;
    ChartData m_data;
    bool m_scrubbing = false; // the time axis holds still meanwhile
};

} // namespace nerve::ui
