#include "widgets/plots/chart_data.h"

#include "core/base/text.h"
#include "core/debug/history.h"
#include "core/debug/usual_names.h"
#include "core/exchange/sheet.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>
#include <functional>

namespace nerve::ui {
namespace {

using debug::Curve;
using debug::History;

// More than any plot has pixels.
constexpr int mostStretches = 2000;

const Curve* curveOf(const History& history, const CurveKey& key) {
    const History::Curves& curves = history.curves(key.agent, key.series);
    const auto found = curves.find(key.subject);
    return found == curves.end() ? nullptr : &found->second;
}

// With one more at each end, so that a line runs on to the edge.
std::pair<std::size_t, std::size_t> samplesWithin(const Curve& curve, const ChartRequest& request) {
    const std::size_t first = std::ranges::lower_bound(curve.ticks, request.firstTick) - curve.ticks.begin();
    const std::size_t end = std::ranges::upper_bound(curve.ticks, request.lastTick) - curve.ticks.begin();
    return {first > 0 ? first - 1 : 0, std::min(end + 1, curve.ticks.size())};
}

// The ticks that one pair of points stands for.
int stretchOf(const History& history, const ChartRequest& request) {
    return std::max(history.stride(),
                    (std::min(request.lastTick, history.lastTick()) - request.firstTick) / mostStretches);
}

void trace(const History& history, const CurveKey& key, const ChartRequest& request, QList<double>& ticks,
           QList<double>& values) {
    const Curve* curve = curveOf(history, key);
    if (!curve)
        return;
    const int stretch = stretchOf(history, request);
    const auto [first, end] = samplesWithin(*curve, request);
    const auto add = [&](double tick, double value) {
        ticks << tick;
        values << value;
    };
    for (std::size_t i = first, next = first; i < end; i = next) {
        std::size_t low = i;
        std::size_t high = i;
        for (next = i + 1; next < end && curve->ticks[next] < curve->ticks[i] + stretch; ++next) {
            low = curve->values[next] < curve->values[low] ? next : low;
            high = curve->values[next] > curve->values[high] ? next : high;
        }
        const bool starts = i == first || curve->ticks[i - 1] + stretch < curve->ticks[i];
        const bool ends = next == end || curve->ticks[next - 1] + stretch < curve->ticks[next];
        if (starts && i > first)
            add(curve->ticks[i] - 1, qQNaN());
        // A lone sample becomes a short dash, or it would not show at all.
        if (starts && ends && low == high)
            add(curve->ticks[i] - 0.5, curve->values[i]);
        add(curve->ticks[std::min(low, high)], curve->values[std::min(low, high)]);
        if (low != high)
            add(curve->ticks[std::max(low, high)], curve->values[std::max(low, high)]);
    }
}

class ChartBuilder {
public:
    ChartBuilder(const debug::RunInfo& info, const History& history, const ChartRequest& request)
        : m_info(info), m_history(history), m_request(request) {
        const auto found = std::ranges::find_if(info.entities, &debug::EntityInfo::isDirector);
        m_director = found == info.entities.end() ? -1 : static_cast<int>(found - info.entities.begin());
    }

    ChartData build() {
        const SeriesList& chosen = m_request.chosen;
        const auto isFlag = [](const debug::SeriesInfo& series) {
            return isEnumeration(series) || (series.isBool && !series.perRow);
        };
        // A band needs a chart to lie on.
        const bool hasBands = !std::ranges::all_of(chosen, isFlag);
        const bool isDirected = m_director >= 0 && std::ranges::any_of(chosen, [&](const auto& series) {
                                    return ownerOf(series) == m_director;
                                });
        m_data.compares = m_request.otherHistory != nullptr;
        if (isDirected)
            addEffects();
        int lane = 0;
        for (const debug::SeriesInfo& series : chosen)
            if (hasBands && isEnumeration(series))
                addMemberBands(isDirected ? m_director : m_request.agent, series.name, lane++);
        std::vector<SeriesList> groups;
        for (const debug::SeriesInfo& series : chosen) {
            const auto shared = std::ranges::find_if(groups, [&](const SeriesList& group) {
                return !series.perRow && !group.front().perRow && !series.assessment.empty() &&
                       group.front().assessment == series.assessment;
            });
            if (hasBands && isEnumeration(series))
                continue;
            if (hasBands && isFlag(series))
                m_data.bands.push_back(bandOf({ownerOf(series), series.name}, toQt(series.name), lane++, -1,
                                              [](double value) { return value != 0; }));
            else if (shared == groups.end())
                groups.push_back({series});
            else
                shared->push_back(series);
        }
        for (const SeriesList& group : groups)
            m_data.charts.push_back(group.front().perRow ? rowsChart(group.front()) : summaryChart(group));
        return std::move(m_data);
    }

private:
    int ownerOf(const debug::SeriesInfo& series) const {
        return m_history.curves(m_request.agent, series.name).empty() &&
                       !m_history.curves(m_director, series.name).empty()
                   ? m_director
                   : m_request.agent;
    }

    std::vector<int> agentsFor(const debug::SeriesInfo& series) const {
        std::vector<int> agents{ownerOf(series)};
        for (const int other : m_request.others)
            if (std::ranges::count(agents, other) == 0)
                agents.push_back(other);
        return agents;
    }

    bool exists(const CurveKey& key) const {
        return curveOf(m_history, key) ||
               (m_data.compares && curveOf(*m_request.otherHistory, inOtherRun(m_info, m_request, key)));
    }

    ChartLine lineOf(const CurveKey& key, const QString& name, int entity, bool emphasised) {
        ChartLine line{.name = name, .entity = entity, .emphasised = emphasised, .source = key};
        trace(m_history, key, m_request, line.ticks, line.values);
        if (m_data.compares)
            trace(*m_request.otherHistory, inOtherRun(m_info, m_request, key), m_request, line.otherTicks,
                  line.otherValues);
        m_data.shown.push_back(key);
        return line;
    }

    Band bandOf(const CurveKey& key, const QString& name, int lane, int member,
                const std::function<bool(double)>& holds) {
        Band band{name, {}, lane, member};
        const Curve* curve = curveOf(m_history, key);
        if (!curve)
            return band;
        m_data.shown.push_back(key);
        const int stretch = stretchOf(m_history, m_request);
        for (auto [i, end] = samplesWithin(*curve, m_request); i < end; ++i) {
            const int tick = curve->ticks[i];
            if (!holds(curve->values[i]))
                continue;
            if (band.spans.empty() || band.spans.back().second + stretch < tick)
                band.spans.emplace_back(tick, tick);
            band.spans.back().second = tick + m_history.stride() - 1;
        }
        return band;
    }

    void addMemberBands(int agent, const std::string& series, int lane) {
        std::vector<Band>& bands = m_data.bands;
        const auto before = std::ssize(bands);
        for (const auto& [name, curve] : m_history.curves(agent, series))
            bands.push_back(bandOf({agent, series, name}, toQt(name), lane, static_cast<int>(curve.values.front()),
                                   [](double) { return true; }));
        std::sort(bands.begin() + before, bands.end(),
                  [](const Band& a, const Band& b) { return a.member < b.member; });
    }

    void addEffects() {
        using enum sim::EventKind;
        std::vector<EffectMarks>& marks = m_data.marks = {{spawn}, {despawn}, {place}, {post}, {unlock}};
        for (const debug::LogEntry& entry : m_history.log())
            for (EffectMarks& each : marks)
                // Without a target, a spawn has found no room.
                if (const sim::Event& event = entry.event;
                    event.actor == m_director && event.kind == each.kind && (event.target >= 0 || event.kind == unlock))
                    ++each.counts[event.tick];
        std::erase_if(marks, [](const EffectMarks& each) { return each.counts.empty(); });
    }

    // With those that only the other run has.
    std::vector<std::pair<std::string, int>> rowsOf(int agent, const std::string& series) const {
        std::map<std::string, int> rows;
        for (const auto& [name, curve] : m_history.curves(agent, series))
            rows.emplace(name, curve.subject);
        if (m_data.compares)
            for (const auto& row : m_request.otherHistory->curves(inOtherRun(m_info, m_request, {agent}).agent, series))
                rows.emplace(row.first, indexOfNamed(m_info.entities, row.first));
        rows.erase(std::string());
        std::vector<std::pair<std::string, int>> sorted(rows.begin(), rows.end());
        std::ranges::stable_sort(sorted, {}, &std::pair<std::string, int>::second);
        return sorted;
    }

    Chart rowsChart(const debug::SeriesInfo& series) {
        const bool isStatus = series.name == debug::statusSeries;
        Chart chart{toQt(series.label), toQt(series.assessment),
                    isStatus ? Chart::Lines::statuses : Chart::Lines::rows};
        const std::vector<int> agents = agentsFor(series);
        for (const int agent : agents) {
            const QString whose =
                agents.size() > 1 && agent >= 0 ? toQt(m_info.entities[agent].name) + ": " : QString();
            for (const auto& [name, subject] : rowsOf(agent, series.name)) {
                const CurveKey key{agent, series.name, name};
                const bool emphasised = agent == agents.front() && name == m_request.subject;
                if (!isStatus) {
                    chart.lines.push_back(lineOf(key, whose + toQt(name), subject, emphasised));
                    continue;
                }
                for (int status = 0; !statusName(status).isEmpty(); ++status)
                    chart.statuses.push_back(bandOf(key, statusName(status), static_cast<int>(chart.lines.size()),
                                                    status, [status](double value) { return value == status; }));
                chart.lines.push_back(
                    {.name = whose + toQt(name), .entity = subject, .emphasised = emphasised, .source = key});
            }
        }
        return chart;
    }

    Chart summaryChart(const SeriesList& group) {
        constexpr std::size_t mostAgents = 6;
        const debug::SeriesInfo& first = group.front();
        const int own = ownerOf(first);
        std::vector<int> agents = agentsFor(first);
        Chart chart{toQt(first.label), toQt(first.assessment), Chart::Lines::agents};
        if (group.size() == 1) {
            std::vector<int> all;
            for (int other = 0; other < std::ssize(m_info.entities); ++other)
                if (exists({other, first.name}))
                    all.push_back(other);
            for (const int other : all)
                if ((all.size() <= mostAgents && m_request.others.empty() && debug::isAlwaysRead(m_info, other)) ||
                    std::ranges::count(agents, other) > 0)
                    chart.lines.push_back(
                        lineOf({other, first.name}, toQt(m_info.entities[other].name), other, other == own));
        } else {
            chart = {toQt(first.assessment), {}, Chart::Lines::series};
            for (const int agent : agents)
                for (const debug::SeriesInfo& series : group)
                    if (exists({agent, series.name}))
                        chart.lines.push_back(
                            lineOf({agent, series.name},
                                   toQt((agents.size() > 1 ? m_info.entities[agent].name + ": " : "") + series.label),
                                   -1, agent == own));
        }
        for (const debug::SeriesInfo& series : group) {
            if (!hasThreshold(m_request.available, series) || !m_history.summary(own, series.name))
                continue;
            const std::string& emergency = findNamed(m_request.available, series.assessment + ".emergency")->formula;
            chart.threshold = lineOf({own, debug::findUsualIn(emergency, thresholdSeries)}, {}, -1, false);
        }
        return chart;
    }

    const debug::RunInfo& m_info;
    const History& m_history;
    const ChartRequest& m_request;
    int m_director;
    ChartData m_data;
};

} // namespace

SeriesList seriesKeptBy(const std::vector<Brain>& brains, const debug::RunInfo& info, int agent, SeriesList series) {
    std::vector<std::string> kept{"scores", "props"};
    for (int i = 0; i < std::ssize(info.entities); ++i)
        if (i == agent || info.entities[i].isDirector)
            if (const Brain* brain = findNamed(brains, info.entities[i].brain))
                kept.insert(kept.end(), brain->assessments.begin(), brain->assessments.end());
    std::erase_if(series, [&](const debug::SeriesInfo& each) {
        const bool mayShowOthers = !each.perRow && !each.isBool;
        return !mayShowOthers && !each.assessment.empty() && std::ranges::count(kept, each.assessment) == 0;
    });
    return series;
}

ChartData chartData(const debug::RunInfo& info, const History& history, const ChartRequest& request) {
    return ChartBuilder(info, history, request).build();
}

std::optional<double> valueAt(const History& history, const CurveKey& key, int tick) {
    const Curve* curve = curveOf(history, key);
    if (!curve || tick > history.lastTick())
        return std::nullopt;
    tick -= tick % history.stride();
    const auto found = std::ranges::lower_bound(curve->ticks, tick);
    return found != curve->ticks.end() && *found == tick ? std::optional(curve->values[found - curve->ticks.begin()])
                                                         : std::nullopt;
}

CurveKey inOtherRun(const debug::RunInfo& info, const ChartRequest& request, CurveKey key) {
    key.agent = key.agent < 0 ? -1 : indexOfNamed(request.otherInfo->entities, info.entities[key.agent].name);
    return key;
}

std::string chartCsv(const debug::RunInfo& info, const History& history, const ChartRequest& request) {
    std::vector<CurveKey> keys = chartData(info, history, request).shown;
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    std::vector<std::pair<int, std::string>> rows;
    const auto add = [&](const Curve* curve, const CurveKey& key, const char* run) {
        if (!curve)
            return;
        const std::string names =
            ',' + csvText(info.entities[key.agent].name) + ',' + csvText(key.subject) + ',' + csvText(key.series) + ',';
        for (std::size_t i = 0; i < curve->ticks.size(); ++i)
            if (const int tick = curve->ticks[i]; tick >= request.firstTick && tick <= request.lastTick)
                rows.emplace_back(tick, std::to_string(tick) + names + formatNumber(curve->values[i]) + run + '\n');
    };
    for (const CurveKey& key : keys) {
        add(curveOf(history, key), key, request.otherHistory ? ",this" : "");
        if (request.otherHistory)
            add(curveOf(*request.otherHistory, inOtherRun(info, request, key)), key, ",other");
    }
    std::ranges::stable_sort(rows, {}, &std::pair<int, std::string>::first);
    std::string csv =
        request.otherHistory ? "tick,agent,subject,series,value,run\n" : "tick,agent,subject,series,value\n";
    for (const auto& row : rows)
        csv += row.second;
    return csv;
}

QString statusName(int status) {
    return QStringList{"unacknowledged", "acknowledged", "assumed", "orphaned"}.value(status);
}

} // namespace nerve::ui
