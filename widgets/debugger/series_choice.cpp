#include "widgets/debugger/series_choice.h"

#include "core/base/text.h"

#include <algorithm>

namespace nerve::ui {
namespace {

const debug::SeriesInfo* findSummary(const SeriesList& available, const std::string& name) {
    const auto found = std::find_if(available.begin(), available.end(), [&](const debug::SeriesInfo& series) {
        return series.name == name && !series.perRow;
    });
    return found == available.end() ? nullptr : &*found;
}

// The assessment that has both names: the one called `usual`, or else the first.
std::string modelWith(const SeriesList& available, const std::string& usual, const char* one, const char* other) {
    std::string found;
    for (const debug::SeriesInfo& series : available)
        if (series.label == one && findNamed(available, series.assessment + '.' + other) &&
            (found.empty() || series.assessment == usual))
            found = series.assessment;
    return found;
}

std::vector<std::string> defaultKeys(const SeriesList& available) {
    constexpr int mostCharts = 3;
    std::vector<std::string> keys;
    int charts = 0;
    const auto addChart = [&](const std::vector<std::string>& names) {
        if (charts == mostCharts || !findNamed(available, names.front()))
            return;
        ++charts;
        keys.insert(keys.end(), names.begin(), names.end());
    };
    const std::string morale = modelWith(available, "morale", "ours", "enemy");
    const std::string threat = modelWith(available, "threat", "danger", "priority");
    // What a director paces the game by gets the whole panel.
    addChart({"intensity.intensity", "phase"});
    addChart({"game.gap"});
    if (charts > 0)
        return keys;
    if (findSummary(available, "suspicion.level"))
        addChart({"suspicion.level"});
    addChart({morale + ".ours", morale + ".enemy", morale + ".run"});
    addChart({threat + ".danger", threat + ".emergency"});
    addChart({threat + ".priority"});
    addChart({"salience"});
    for (const char* fact : {"energy", "health"})
        if (charts < 2)
            addChart({fact});
    for (const debug::SeriesInfo& series : available)
        if (charts == 0 && !series.isBool && !isEnumeration(series))
            addChart({series.name});
    return keys;
}

} // namespace

std::string seriesKey(const SeriesList& available, const debug::SeriesInfo& series) {
    return series.perRow && findSummary(available, series.name) ? series.assessment + ".rows." + series.label
                                                                : series.name;
}

SeriesList chosenSeries(const SeriesList& available, const SeriesChoice& choice) {
    SeriesList chosen;
    for (const std::string& key : choice ? *choice : defaultKeys(available))
        for (const debug::SeriesInfo& series : available)
            if (key.ends_with(series.label) && seriesKey(available, series) == key)
                chosen.push_back(series);
    return chosen;
}

bool hasThreshold(const SeriesList& available, const debug::SeriesInfo& series) {
    const debug::SeriesInfo* emergency = findSummary(available, series.assessment + ".emergency");
    return series.label == "danger" && !series.perRow && emergency &&
           emergency->formula.find(thresholdSeries) != std::string::npos;
}

std::vector<std::string> namesToSample(const SeriesList& chosen) {
    std::vector<std::string> names = namesOf(chosen);
    names.emplace_back(thresholdSeries);
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

} // namespace nerve::ui
