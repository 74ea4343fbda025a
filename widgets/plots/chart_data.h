// What the plots show for one agent, as plain values.
#pragma once

#include "widgets/debugger/series_choice.h"

#include <QList>
#include <QString>

#include <map>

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

// When a bool was true, or an enumeration had one member. It lies across all charts.
struct Band {
    QString name;
    std::vector<std::pair<int, int>> spans; // the first and last tick of each
    int lane = 0;                           // the first is shaded, and further ones are stripes
    int member = -1;                        // its index in the enumeration
};

// When a director had one kind of effect.
struct EffectMarks {
    sim::EventKind kind = sim::EventKind::spawn;
    std::map<int, int> counts; // by tick
};

struct ChartData {
    std::vector<Chart> charts;
    std::vector<Band> bands;
    std::vector<EffectMarks> marks;
};

struct ChartRequest {
    SeriesList available;
    SeriesList chosen;
    int agent = -1;
    std::string subject; // whose lines are emphasised
};

// Without the columns and bools of those assessments that neither the agent nor the director keeps, which have no line.
SeriesList seriesKeptBy(const std::vector<Brain>& brains, const debug::RunInfo& info, int agent, SeriesList series);

// A column has a chart with a line for each row. The number summaries of one assessment share a chart; one that is
// alone there is drawn for the other agents too, if they are few.
// What only the director has is drawn whoever is selected, and brings the director's enumerations and effects along.
ChartData chartData(const debug::RunInfo& info, const RunHistory& history, const ChartRequest& request);

} // namespace nerve::ui
