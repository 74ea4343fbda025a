// The chosen series of the selected agent on one time axis, with the playhead, which can be dragged.
#pragma once

#include "widgets/plots/chart_view.h"
#include "widgets/theme/panel.h"

namespace nerve::ui {

class Workspace;

class PlotsPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit PlotsPanel(Workspace& workspace);

    // Its widget is named "plot".
    const ChartView& view() const { return m_view; }
    // This one has a menu.
    QAction* seriesAction() const { return m_series; }
    QAction* saveAction() const { return m_save; }

signals:
    void saved(const QString& headline, const QString& path);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    ChartData currentData() const;
    void redraw();
    void save();
    void chooseLegendEntry(QPoint point);

    Workspace& m_workspace;
    ChartView m_view;
    QAction* m_series;
    QAction* m_save;
    double m_span = 1;
    bool m_scrubbing = false; // the time axis holds still meanwhile
};

} // namespace nerve::ui
