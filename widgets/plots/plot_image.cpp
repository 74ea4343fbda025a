#include "widgets/plots/plot_image.h"

#include "core/base/text.h"
#include "core/presets/presets.h"
#include "widgets/debugger/run_history.h"
#include "widgets/plots/chart_view.h"
#include "widgets/theme/plain_text.h"

#include <QSaveFile>
#include <QWidget>

#include <algorithm>

namespace nerve::ui {
namespace {

QString checkKeys(const SeriesList& available, const SeriesChoice& choice) {
    std::vector<std::string> keys;
    for (const debug::SeriesInfo& series : available)
        keys.push_back(seriesKey(available, series));
    for (const std::string& key : choice.value_or(std::vector<std::string>()))
        if (std::find(keys.begin(), keys.end(), key) == keys.end())
            return toQt(noSuch("series", key, keys));
    return {};
}

} // namespace

QString plotTitle(const Project& project, const debug::RunInfo& info, const sim::RunSetup& setup, int agent) {
    QStringList parts{toQt(project.name), toQt(info.scenario), agent < 0 ? QString() : toQt(info.entities[agent].name),
                      ChartView::tr("seed %1").arg(setup.seed)};
    for (const auto* list : {&setup.presets, &setup.overrides})
        for (const sim::Override& given : *list)
            parts << toQt(given.name + " = " + given.value);
    parts.removeAll(QString());
    return parts.join(" · ");
}

QString savePlot(const ChartData& data, int lastTick, const PlotImage& image) {
    // This also keeps a slip on the command line from overwriting a project.
    if (!image.path.endsWith(".png", Qt::CaseInsensitive))
        return ChartView::tr("the image's name must end in .png");
    if (data.charts.empty())
        return ChartView::tr("there is no series to plot");
    if (image.firstTick > lastTick)
        return ChartView::tr("the run ends at tick %1, before the plot would start").arg(lastTick);
    const QSize size = image.size.isValid() ? image.size : QSize(880, 60 + 130 * static_cast<int>(data.charts.size()));
    QWidget holder;
    ChartView view(holder);
    view.show(data, image.firstTick, lastTick, size, image.title);
    QSaveFile file(image.path);
    if (file.open(QIODevice::WriteOnly) &&
        view.image(size).convertToFormat(QImage::Format_RGB888).save(&file, "PNG", 0) && file.commit())
        return {};
    return ChartView::tr("%1 could not be written: %2").arg(image.path, file.errorString());
}

QString runAndSavePlot(const Project& project, const sim::RunSetup& setup, const std::string& agent,
                       const SeriesChoice& series, PlotImage image) {
    Checked<debug::Recording> recording = debug::Recording::start(project, setup, {});
    if (!recording)
        return toQt(recording.diagnostics.errorText());
    ChartRequest request{recording->availableSeries()};
    if (QString failure = checkKeys(request.available, series); !failure.isEmpty())
        return failure;
    request.chosen = chosenSeries(request.available, series);
    if (request.chosen.empty())
        return ChartView::tr("there is no series to plot");
    recording->watchSeries(namesToSample(request.chosen));
    RunHistory history;
    while (!recording->finished())
        history.append(recording->extend());

    // Only now are the spawned known.
    const debug::RunInfo& info = recording->info();
    std::vector<std::string> agents;
    for (int i = 0; i < std::ssize(info.entities); ++i) {
        if (info.entities[i].brain.empty())
            continue;
        agents.push_back(info.entities[i].name);
        if (request.agent < 0 &&
            (agent.empty() ? !history.curves(i, request.chosen.front().name).empty() : agents.back() == agent))
            request.agent = i;
    }
    if (request.agent < 0)
        return agent.empty() ? ChartView::tr("no agent has a value of %1").arg(toQt(request.chosen.front().name))
                             : toQt(noSuch("agent", agent, agents));
    if (!series)
        request.chosen = seriesKeptBy(applyPresets(project)->brains, info, request.agent, std::move(request.chosen));
    if (image.title.isEmpty())
        image.title = plotTitle(project, info, setup, request.agent);
    return savePlot(chartData(info, history, request), history.lastTick(), image);
}

} // namespace nerve::ui
