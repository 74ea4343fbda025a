#include "widgets/plots/chart_data.h"

#include "widgets/debugger/run_history.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>

namespace nerve::ui {
namespace {

ChartLine lineOf(const Curve& curve, const QString& name, int entity, bool emphasised) {
    ChartLine line{name, entity, emphasised};
    const std::vector<int>& ticks = curve.ticks;
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        const bool starts = i == 0 || ticks[i - 1] + 1 < ticks[i];
        const bool ends = i + 1 == ticks.size() || ticks[i] + 1 < ticks[i + 1];
        if (starts && i > 0) {
            line.ticks << ticks[i] - 1;
            line.values << qQNaN();
        }
        // A lone sample becomes a short dash, or it would not show at all.
        if (starts && ends) {
            line.ticks << ticks[i] - 0.5;
            line.values << curve.values[i];
        }
        line.ticks << ticks[i];
        line.values << curve.values[i];
    }
    return line;
}

Band bandOf(const Curve* curve, const debug::SeriesInfo& series) {
    Band band{toQt(series.name)};
    for (std::size_t i = 0; curve && i < curve->ticks.size(); ++i) {
        const int tick = curve->ticks[i];
        if (curve->values[i] == 0)
            continue;
        if (!band.spans.empty() && band.spans.back().second + 1 == tick)
            band.spans.back().second = tick;
        else
            band.spans.emplace_back(tick, tick);
    }
    return band;
}

Chart rowsChart(const RunHistory& history, const ChartRequest& request, const debug::SeriesInfo& series) {
    Chart chart{toQt(series.label), toQt(series.assessment), Chart::Lines::rows};
    for (const auto& [name, curve] : history.curves(request.agent, series.name))
        if (!name.empty())
            chart.lines.push_back(lineOf(curve, toQt(name), curve.subject, name == request.subject));
    std::stable_sort(chart.lines.begin(), chart.lines.end(),
                     [](const ChartLine& a, const ChartLine& b) { return a.entity < b.entity; });
    return chart;
}

Chart summaryChart(const debug::RunInfo& info, const RunHistory& history, const ChartRequest& request,
                   const SeriesList& group) {
    constexpr std::size_t mostAgents = 6;
    const debug::SeriesInfo& first = group.front();
    Chart chart{toQt(first.label), toQt(first.assessment), Chart::Lines::agents};
    if (group.size() == 1) {
        std::vector<int> agents;
        for (int other = 0; other < std::ssize(info.entities); ++other)
            if (history.summary(other, first.name))
                agents.push_back(other);
        for (const int other : agents)
            if (agents.size() <= mostAgents || other == request.agent)
                chart.lines.push_back(lineOf(*history.summary(other, first.name), toQt(info.entities[other].name),
                                             other, other == request.agent));
    } else {
        chart = {toQt(first.assessment), {}, Chart::Lines::series};
        for (const debug::SeriesInfo& series : group)
            if (const Curve* curve = history.summary(request.agent, series.name))
                chart.lines.push_back(lineOf(*curve, toQt(series.label), -1, true));
    }
    const Curve* threshold = history.summary(request.agent, thresholdSeries);
    for (const debug::SeriesInfo& series : group)
        if (threshold && hasThreshold(request.available, series) && history.summary(request.agent, series.name))
            chart.threshold = lineOf(*threshold, {}, -1, false);
    return chart;
}

} // namespace

ChartData chartData(const debug::RunInfo& info, const RunHistory& history, const ChartRequest& request) {
    const auto isFlag = [](const debug::SeriesInfo& series) { return series.isBool && !series.perRow; };
    // A band needs a chart to lie on.
    const bool hasBands = !std::all_of(request.chosen.begin(), request.chosen.end(), isFlag);
    ChartData data;
    std::vector<SeriesList> groups;
    for (const debug::SeriesInfo& series : request.chosen) {
        const auto shared = std::find_if(groups.begin(), groups.end(), [&](const SeriesList& group) {
            return !series.perRow && !group.front().perRow && !series.assessment.empty() &&
                   group.front().assessment == series.assessment;
        });
        if (hasBands && isFlag(series))
            data.bands.push_back(bandOf(history.summary(request.agent, series.name), series));
        else if (shared == groups.end())
            groups.push_back({series});
        else
            shared->push_back(series);
    }
    for (const SeriesList& group : groups)
        data.charts.push_back(group.front().perRow ? rowsChart(history, request, group.front())
                                                   : summaryChart(info, history, request, group));
    return data;
}

} // namespace nerve::ui
