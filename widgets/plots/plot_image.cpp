#include "widgets/plots/plot_image.h"

#include "core/base/text.h"
#include "core/debug/history.h"
#include "core/presets/presets.h"
#include "widgets/document/file_bytes.h"

#include "widgets/theme/plain_text.h"

#include <QFileInfo>
#include <QWidget>

#include <QBuffer>
#include <algorithm>

namespace nerve::ui {
namespace {

// What is no series of the run is taken for an expression.
QString addExpressions(const debug::Recording& recording, SeriesList& available, const SeriesChoice& choice) {
    std::vector<std::string> keys;
    for (const debug::SeriesInfo& series : available)
        keys.push_back(seriesKey(available, series));
    for (const std::string& key : unknownKeys(available, choice)) {
        const Checked<debug::SeriesInfo> series = recording.seriesOf(key);
        if (!series)
            return toQt(key.find_first_of(" (+-*<>=") == std::string::npos
                            ? noSuch("series", key, keys)
                            : quote(key) + ": " + series.diagnostics.list().front().message);
        available.push_back(*series);
    }
    return {};
}

} // namespace

QString plotTitle(const Project& project, const debug::RunInfo& info, const sim::RunSetup& setup, int agent) {
    QStringList parts{toQt(project.name), toQt(info.scenario), agent < 0 ? QString() : toQt(info.entities[agent].name),
                      info.isGame ? QString() : ChartView::tr("seed %1").arg(setup.seed)};
    for (const auto* list : {&setup.presets, &setup.overrides})
        for (const sim::Override& given : *list)
            parts << toQt(given.name + " = " + given.value);
    parts.removeAll(QString());
    return parts.join(" · ");
}

QString savePlot(const debug::RunInfo& info, const debug::History& history, const ChartRequest& request,
                 const PlotImage& image) {
    const QString suffix = QFileInfo(image.path).suffix().toLower();
    // This also keeps a slip on the command line from overwriting a project.
    if (suffix != "png" && suffix != "pdf" && suffix != "csv")
        return ChartView::tr("the file's name must end in .png, .pdf or .csv");
    const ChartData data = chartData(info, history, request);
    const int lastTick = std::min(
        request.lastTick, std::max(history.lastTick(), request.otherHistory ? request.otherHistory->lastTick() : 0));
    if (data.charts.empty())
        return ChartView::tr("there is no series to plot");
    if (image.firstTick > lastTick)
        return ChartView::tr("the run ends at tick %1, before the plot would start").arg(lastTick);
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (suffix == "csv") {
        buffer.write(QByteArray::fromStdString(chartCsv(info, history, request)));
    } else {
        const QSize size =
            image.size.isValid() ? image.size : QSize(880, 60 + 130 * static_cast<int>(data.charts.size()));
        QWidget holder;
        ChartView view(holder);
        view.hidden() = image.hidden;
        view.show(data, image.firstTick, lastTick, size, image.title);
        if (!(suffix == "pdf" ? view.writePdf(buffer, size, image.title)
                              : view.image(size).convertToFormat(QImage::Format_RGB888).save(&buffer, "PNG", 0)))
            return ChartView::tr("the plots could not be drawn at that size");
    }
    const QString failure = writeWhole(image.path, buffer.data().toStdString());
    return failure.isEmpty() ? failure : ChartView::tr("%1 could not be written: %2").arg(image.path, failure);
}

QString runAndSavePlot(const Project& project, const sim::RunSetup& setup, const std::string& agent,
                       const SeriesChoice& series, PlotImage image) {
    Checked<debug::Recording> recording = debug::Recording::start(project, setup, {});
    if (!recording)
        return toQt(recording.diagnostics.errorText());
    ChartRequest request{recording->availableSeries()};
    if (QString failure = addExpressions(*recording, request.available, series); !failure.isEmpty())
        return failure;
    request.chosen = chosenSeries(request.available, series);
    if (request.chosen.empty())
        return ChartView::tr("there is no series to plot");
    recording->watch({namesToSample(request.chosen)});
    request.firstTick = image.firstTick;
    debug::History history;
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
    return savePlot(info, history, request, image);
}

} // namespace nerve::ui
