// What the plots show for one agent, as plain values.
#pragma once

#include "widgets/debugger/series_choice.h"

#include <QList>
#include <QString>

namespace nerve::ui {

class RunHistory;

struct ChartLine {
    QString name;
    int entity = -1; // -1 for a line that is about none
    bool emphasised = false;
    QList<double> ticks;
    QList<double> values; // NaN marks a gap, where the value did not exist
};

struct Chart {
    // What there is a line for.
    enum class Lines { agents, rows, series };

    QString title;
    QString source; // the assessment
    Lines kind = Lines::series;
    std::vector<ChartLine> lines;
    ChartLine threshold;
};

// When a bool was true. It is shaded across all charts.
struct Band {
    QString name;
    std::vector<std::pair<int, int>> spans; // the first and last tick of each
};

struct ChartData {
    std::vector<Chart> charts;
    std::vector<Band> bands;
};

struct ChartRequest {
    SeriesList available;
    SeriesList chosen;
    int agent = -1;
    std::string subject; // whose lines are emphasised
};

// A column has a chart with a line for each row. The number summaries of one assessment share a chart; one that is
// alone there is drawn for the other agents too, if they are few.
ChartData chartData(const debug::RunInfo& info, const RunHistory& history, const ChartRequest& request);

} // namespace nerve::ui
