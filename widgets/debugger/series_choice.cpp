#include "widgets/debugger/series_choice.h"

#include "core/base/text.h"
#include "core/debug/usual_names.h"

#include <algorithm>

namespace nerve::ui {
namespace {

const debug::SeriesInfo* findSummary(const SeriesList& available, const std::string& name) {
    const auto found = std::find_if(available.begin(), available.end(), [&](const debug::SeriesInfo& series) {
        return series.name == name && !series.perRow;
    });
    return found == available.end() ? nullptr : &*found;
}

using Names = std::vector<std::string>;

// The assessments that have a series with that label and go by the usual name.
Names modelsCalled(const SeriesList& available, const char* usual, const char* label) {
    Names found;
    for (const debug::SeriesInfo& series : available)
        if (series.label == label && debug::goesBy(series.assessment, usual) &&
            (found.empty() || found.back() != series.assessment))
            found.push_back(series.assessment);
    return found;
}

// Those that have both labels and go by the usual name, or else the first that has both.
Names modelsWith(const SeriesList& available, const char* usual, const char* one, const char* other) {
    const auto lacksOther = [&](const std::string& model) { return !findNamed(available, model + '.' + other); };
    Names found = modelsCalled(available, usual, one);
    std::erase_if(found, lacksOther);
    for (const debug::SeriesInfo& series : available)
        if (found.empty() && series.label == one && !lacksOther(series.assessment))
            found.push_back(series.assessment);
    return found;
}

Names seriesOf(const Names& models, const Names& labels) {
    Names names;
    for (const std::string& model : models)
        for (const std::string& label : labels)
            names.push_back((model + '.').append(label));
    return names;
}

// The models of one name in several namespaces count as one chart, as a brain mostly keeps just one of them.
Names defaultKeys(const SeriesList& available) {
    constexpr int mostCharts = 3;
    constexpr std::size_t mostOwnLines = 3;
    Names keys;
    int charts = 0;
    const auto addChart = [&](const Names& names) {
        if (charts == mostCharts || names.empty() || !findNamed(available, names.front()))
            return;
        ++charts;
        keys.insert(keys.end(), names.begin(), names.end());
    };
    // What a director paces the game by gets the whole panel.
    addChart(seriesOf(modelsCalled(available, "intensity", "intensity"), {"intensity"}));
    if (charts > 0)
        keys.push_back(debug::findUsual(namesOf(available), "phase"));
    addChart(seriesOf(modelsCalled(available, "game", "gap"), {"gap"}));
    if (charts > 0)
        return keys;
    Names meters = seriesOf(modelsCalled(available, "suspicion", "level"), {"level"});
    std::erase_if(meters, [&](const std::string& name) { return !findSummary(available, name); });
    addChart(meters);
    addChart(seriesOf(modelsWith(available, "morale", "ours", "enemy"), {"ours", "enemy", "run"}));
    const Names threats = modelsWith(available, "threat", "danger", "priority");
    addChart(seriesOf(threats, {"danger", "emergency"}));
    addChart(seriesOf(threats, {"priority"}));
    addChart({"salience"});
    // Without a usual model, the project's own summaries are what its agents decide by.
    Names own;
    for (const debug::SeriesInfo& series : available)
        if (charts == 0 && own.size() < mostOwnLines && !series.assessment.empty() && !series.perRow && !series.isBool)
            own.push_back(series.name);
    addChart(own);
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

std::vector<std::string> unknownKeys(const SeriesList& available, const SeriesChoice& choice) {
    Names keys = choice.value_or(Names());
    std::erase_if(keys, [&](const std::string& key) { return !chosenSeries(available, Names{key}).empty(); });
    return keys;
}

bool hasThreshold(const SeriesList& available, const debug::SeriesInfo& series) {
    const debug::SeriesInfo* emergency = findSummary(available, series.assessment + ".emergency");
    return series.label == "danger" && !series.perRow && emergency &&
           !debug::findUsualIn(emergency->formula, thresholdSeries).empty();
}

std::vector<std::string> namesToSample(const SeriesList& chosen) {
    std::vector<std::string> names = namesOf(chosen);
    names.emplace_back(thresholdSeries);
    // The threshold may have the namespace of its assessment.
    for (const debug::SeriesInfo& series : chosen)
        if (series.label == "danger")
            for (std::size_t end = 0; (end = series.assessment.find('_', end)) != std::string::npos;)
                names.push_back(series.assessment.substr(0, ++end) + thresholdSeries);
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

} // namespace nerve::ui
