// What the plots show for one agent, as plain values.
#pragma once

#include "widgets/debugger/series_choice.h"

#include <QList>
#include <QString>

#include <map>

namespace nerve::debug {
class History;
} // namespace nerve::debug

namespace nerve::ui {

// Where a history has the samples of a line.
struct CurveKey {
    int agent = -1;
    std::string series;
    std::string subject;
    auto operator<=>(const CurveKey&) const = default;
};

struct ChartLine {
    QString name;
    int entity = -1; // -1 for a line that is about none
    bool emphasised = false;
    // Within the request's ticks. Where they are many, only the extremes of each short stretch.
    QList<double> ticks;
    QList<double> values; // NaN marks a gap, where the value did not exist
    CurveKey source;
    QList<double> otherTicks; // of the same line in the other run
    QList<double> otherValues;
};

// When a bool was true, or an enumeration had one member. It lies across all charts.
struct Band {
    QString name;
    std::vector<std::pair<int, int>> spans; // the first and last tick of each
    int lane = 0;                           // the first is shaded, and further ones are stripes
    int member = -1;                        // its index in the enumeration
};

struct Chart {
    // What there is a line for.
    enum class Lines { agents, rows, series, statuses };

    QString title;
    QString source; // the assessment
    Lines kind = Lines::series;
    std::vector<ChartLine> lines;
    ChartLine threshold;
    std::vector<Band> statuses; // in place of values: each line is a lane of these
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
    bool compares = false;
    std::vector<int> changes;    // the ticks at which the run was changed
    std::vector<CurveKey> shown; // all that the charts and bands are made of
};

struct ChartRequest {
    SeriesList available;
    SeriesList chosen;
    int agent = -1;
    std::string subject;     // whose lines are emphasised
    std::vector<int> others; // agents to draw as well
    int firstTick = 0;
    int lastTick = std::numeric_limits<int>::max();
    const debug::RunInfo* otherInfo = nullptr; // of a run to compare with
    const debug::History* otherHistory = nullptr;
};

// Without the columns and bools of those assessments that neither the agent nor the director keeps, which have no line.
SeriesList seriesKeptBy(const std::vector<Brain>& brains, const debug::RunInfo& info, int agent, SeriesList series);

// A column has a chart with a line for each row. The number summaries of one assessment share a chart; one that is
// alone there is drawn for the other agents too, if they are few.
// What only the director has is drawn whoever is selected, and brings the director's enumerations and effects along.
ChartData chartData(const debug::RunInfo& info, const debug::History& history, const ChartRequest& request);

// None where it has no sample. If only some ticks have samples, it is that of the last.
std::optional<double> valueAt(const debug::History& history, const CurveKey& key, int tick);
// The same curve in the other run of the request, whose agents may have other entities.
CurveKey inOtherRun(const debug::RunInfo& info, const ChartRequest& request, CurveKey key);
// Every sample behind the charts, as `nerve run --csv` writes them. A comparison adds the column `run`.
std::string chartCsv(const debug::RunInfo& info, const debug::History& history, const ChartRequest& request);

// By its index, as in a sample.
QString statusName(int status);

} // namespace nerve::ui
