#include "widgets/plots/chart_data.h"

#include "core/base/text.h"
#include "core/debug/usual_names.h"
#include "widgets/debugger/run_history.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>
#include <functional>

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

Band bandOf(const Curve* curve, const std::string& name, int lane, int member) {
    Band band{toQt(name), {}, lane, member};
    for (std::size_t i = 0; curve && i < curve->ticks.size(); ++i) {
        const int tick = curve->ticks[i];
        if (member < 0 && curve->values[i] == 0)
            continue;
        if (!band.spans.empty() && band.spans.back().second + 1 == tick)
            band.spans.back().second = tick;
        else
            band.spans.emplace_back(tick, tick);
    }
    return band;
}

void addMemberBands(std::vector<Band>& bands, const RunHistory::Curves& members, int lane) {
    const auto before = std::ssize(bands);
    for (const auto& [name, curve] : members)
        bands.push_back(bandOf(&curve, name, lane, static_cast<int>(curve.values.front())));
    std::sort(bands.begin() + before, bands.end(), [](const Band& a, const Band& b) { return a.member < b.member; });
}

std::vector<EffectMarks> effectsOf(const RunHistory& history, int director) {
    using enum sim::EventKind;
    std::vector<EffectMarks> marks{{spawn}, {despawn}, {place}, {post}, {unlock}};
    for (const debug::LogEntry& entry : history.log())
        for (EffectMarks& each : marks)
            // Without a target, a spawn has found no room.
            if (const sim::Event& event = entry.event;
                event.actor == director && event.kind == each.kind && (event.target >= 0 || event.kind == unlock))
                ++each.counts[event.tick];
    std::erase_if(marks, [](const EffectMarks& each) { return each.counts.empty(); });
    return marks;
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
    for (const debug::SeriesInfo& series : group) {
        if (!hasThreshold(request.available, series) || !history.summary(request.agent, series.name))
            continue;
        const std::string& emergency = findNamed(request.available, series.assessment + ".emergency")->formula;
        if (const Curve* threshold = history.summary(request.agent, debug::findUsualIn(emergency, thresholdSeries)))
            chart.threshold = lineOf(*threshold, {}, -1, false);
    }
    return chart;
}

} // namespace

SeriesList seriesKeptBy(const std::vector<Brain>& brains, const debug::RunInfo& info, int agent, SeriesList series) {
    std::vector<std::string> kept;
    for (int i = 0; i < std::ssize(info.entities); ++i)
        if (i == agent || info.entities[i].isDirector)
            if (const Brain* brain = findNamed(brains, info.entities[i].brain))
                kept.insert(kept.end(), brain->assessments.begin(), brain->assessments.end());
    std::erase_if(series, [&](const debug::SeriesInfo& each) {
        const bool mayShowOthers = !each.perRow && !each.isBool;
        return !mayShowOthers && !each.assessment.empty() &&
               std::find(kept.begin(), kept.end(), each.assessment) == kept.end();
    });
    return series;
}

ChartData chartData(const debug::RunInfo& info, const RunHistory& history, const ChartRequest& request) {
    const auto isFlag = [](const debug::SeriesInfo& series) {
        return isEnumeration(series) || (series.isBool && !series.perRow);
    };
    // A band needs a chart to lie on.
    const bool hasBands = !std::all_of(request.chosen.begin(), request.chosen.end(), isFlag);
    const auto found =
        std::find_if(info.entities.begin(), info.entities.end(), std::mem_fn(&debug::EntityInfo::isDirector));
    const int director = found == info.entities.end() ? -1 : static_cast<int>(found - info.entities.begin());
    const auto ownerOf = [&](const debug::SeriesInfo& series) {
        return history.curves(request.agent, series.name).empty() && !history.curves(director, series.name).empty()
                   ? director
                   : request.agent;
    };
    const bool isDirected =
        director >= 0 && std::any_of(request.chosen.begin(), request.chosen.end(),
                                     [&](const debug::SeriesInfo& series) { return ownerOf(series) == director; });
    ChartData data;
    if (isDirected)
        data.marks = effectsOf(history, director);
    int lane = 0;
    for (const debug::SeriesInfo& series : request.chosen)
        if (hasBands && isEnumeration(series))
            addMemberBands(data.bands, history.curves(isDirected ? director : request.agent, series.name), lane++);
    std::vector<SeriesList> groups;
    for (const debug::SeriesInfo& series : request.chosen) {
        const auto shared = std::find_if(groups.begin(), groups.end(), [&](const SeriesList& group) {
            return !series.perRow && !group.front().perRow && !series.assessment.empty() &&
                   group.front().assessment == series.assessment;
        });
        if (hasBands && isEnumeration(series))
            continue;
        if (hasBands && isFlag(series))
            data.bands.push_back(bandOf(history.summary(ownerOf(series), series.name), series.name, lane++, -1));
        else if (shared == groups.end())
            groups.push_back({series});
        else
            shared->push_back(series);
    }
    ChartRequest own = request;
    for (const SeriesList& group : groups) {
        own.agent = ownerOf(group.front());
        data.charts.push_back(group.front().perRow ? rowsChart(history, own, group.front())
                                                   : summaryChart(info, history, own, group));
    }
    return data;
}

} // namespace nerve::ui
