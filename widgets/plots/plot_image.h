// Writes plots to a PNG, PDF or CSV file, from the window or from a run that has none.
#pragma once

#include "widgets/plots/chart_view.h"

#include <QSize>

namespace nerve::ui {

struct PlotImage {
    QString path;
    QString title;
    int firstTick = 0;
    QSize size; // invalid for one that suits the number of charts
    ChartView::Hidden hidden;
};

// As in "ambush · road · pike1 · seed 1", with the presets and overrides.
QString plotTitle(const Project& project, const debug::RunInfo& info, const sim::RunSetup& setup, int agent);

// Each gives the reason for a failure.
[[nodiscard]] QString savePlot(const debug::RunInfo& info, const debug::History& history, const ChartRequest& request,
                               const PlotImage& image);
// Runs a scenario to its end. Without a name it takes the first agent that has the first series.
[[nodiscard]] QString runAndSavePlot(const Project& project, const sim::RunSetup& setup, const std::string& agent,
                                     const SeriesChoice& series, PlotImage image);

} // namespace nerve::ui
