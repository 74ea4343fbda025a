#include "widgets/plots/chart_data.h"

#include "widgets/debugger/workspace.h"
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

} // namespace

ChartData chartData(Workspace& workspace) {
    ChartData charts;
    const Playhead& playhead = workspace.playhead();
    if (!playhead.hasBegun())
        return charts;
    const RunHistory& history = playhead.history();
    const int agent = workspace.agent();
    for (int other = 0; other < std::ssize(playhead.info().entities); ++other)
        if (const Curve* curve = history.summary(other, dangerSeries))
            charts.lines[ChartData::danger].push_back(
                lineOf(*curve, workspace.entityName(other), other, other == agent));

    const auto addSubjects = [&](ChartData::Chart chart, const char* series) {
        std::vector<ChartLine>& lines = charts.lines[chart];
        for (const auto& [name, curve] : history.curves(agent, series))
            if (!name.empty())
                lines.push_back(lineOf(curve, toQt(name), curve.subject, name == workspace.selection().subject()));
        std::stable_sort(lines.begin(), lines.end(),
                         [](const ChartLine& a, const ChartLine& b) { return a.entity < b.entity; });
    };
    addSubjects(ChartData::priority, prioritySeries);
    addSubjects(ChartData::salience, salienceSeries);

    if (const Curve* curve = history.summary(agent, thresholdSeries); curve && history.summary(agent, dangerSeries))
        charts.threshold = lineOf(*curve, {}, -1, false);
    if (const Curve* curve = history.summary(agent, emergencySeries)) {
        for (std::size_t i = 0; i < curve->ticks.size(); ++i) {
            const int tick = curve->ticks[i];
            if (curve->values[i] == 0)
                continue;
            if (!charts.emergencies.empty() && charts.emergencies.back().second + 1 == tick)
                charts.emergencies.back().second = tick;
            else
                charts.emergencies.emplace_back(tick, tick);
        }
    }
    return charts;
}

} // namespace nerve::ui
