// The chosen series of the selected agent on one time axis, with the playhead, which can be dragged.
#pragma once

#include "widgets/plots/chart_view.h"
#include "widgets/theme/panel.h"

class QScrollArea;

namespace nerve::ui {

class TimeWindow;
class Workspace;

class PlotsPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit PlotsPanel(Workspace& workspace);

    // Its widget is named "plot".
    const ChartView& view() const { return m_view; }
    // What the legend gives beside the line's name: its value under the pointer, or else at the playhead.
    QString valueText(const Chart& chart, const ChartLine& line) const;
    // This one has a menu.
    QAction* seriesAction() const { return m_series; }
    QAction* saveAction() const { return m_save; }

signals:
    void noticed(const QString& headline, const QString& detail);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    ChartRequest request() const;
    void redraw();
    void showPlayhead();
    void reportRefusals();
    void save();
    void chooseLegendEntry(QPoint point, bool selects);

    Workspace& m_workspace;
    TimeWindow& m_window;
    ChartView m_view;
    QScrollArea* m_scroller;
    QAction* m_series;
    QAction* m_save;
    std::optional<int> m_cursor;
    std::set<std::string> m_reported;
    std::pair<double, double> m_drawnWindow;
};

} // namespace nerve::ui
