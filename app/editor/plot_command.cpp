#include "app/editor/plot_command.h"

#include "core/includes/join.h"
#include "widgets/plots/plot_image.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QCommandLineParser>
#include <QCoreApplication>
#include <QTextStream>

#include <algorithm>
#include <limits>

namespace nerve::ui {
namespace {

class PlotCommand {
    Q_DECLARE_TR_FUNCTIONS(PlotCommand)
public:
    static QList<QCommandLineOption> options() {
        return {{"plot", tr("Open no window, but run a scenario and write its plots to this PNG, PDF or CSV file."),
                 "OUT.png"},
                {"scenario", tr("The scenario to plot; the first by default."), "NAME"},
                {"agent", tr("Whose series to plot; the first that has them by default."), "NAME"},
                {"series", tr("What to plot, such as threat.danger,threat.emergency; by default what the editor does."),
                 "LIST"},
                {"seed", tr("The run's seed; 1 by default."), "N"},
                {"ticks", tr("Replaces the scenario's limit."), "N"},
                {"from", tr("The first tick to show."), "N"},
                {"preset", tr("Give an assessment another preset."), "ASSESSMENT=PRESET"},
                {"set", tr("Give a parameter this value for every agent."), "NAME=VALUE"},
                {"heading", tr("Replaces the plot's heading."), "TEXT"},
                {"size", tr("Of the image, in pixels."), "WIDTHxHEIGHT"},
                {"light", tr("Plot in the light theme.")}};
    }

    explicit PlotCommand(const QCommandLineParser& parser) : m_parser(parser) {}

    int run() {
        if (!m_parser.isSet("plot") || m_parser.positionalArguments().size() != 1)
            return fail(tr("a plot needs a project and an image: nerve-editor FILE --plot OUT.png"), 2);
        sim::RunSetup setup{.scenario = m_parser.value("scenario").toStdString(),
                            .overrides = pairs("set"),
                            .presets = pairs("preset")};
        setup.seed = whole("seed", 0, std::numeric_limits<std::uint64_t>::max()).value_or(1);
        if (const auto ticks = whole("ticks", 1, mostTicks))
            setup.ticks = static_cast<int>(*ticks);
        const PlotImage image{m_parser.value("plot"), m_parser.value("heading"),
                              static_cast<int>(whole("from", 0, mostTicks).value_or(0)), size()};
        if (!m_mistake.isEmpty())
            return fail(m_mistake, 2);

        const Checked<Project> project = loadWholeProject(m_parser.positionalArguments().front().toStdString());
        if (!project)
            return fail(toQt(project.diagnostics.errorText()), 1);
        Theme::instance().apply(!m_parser.isSet("light"));
        const QString failure = runAndSavePlot(*project, setup, m_parser.value("agent").toStdString(), series(), image);
        return failure.isEmpty() ? 0 : fail(failure, 1);
    }

private:
    static constexpr std::uint64_t mostTicks = std::numeric_limits<int>::max();

    static int fail(const QString& why, int status) {
        QTextStream(stderr) << (why.contains("error: ") ? why : tr("error: %1").arg(why)) << '\n';
        return status;
    }

    std::optional<std::uint64_t> whole(const QString& option, std::uint64_t least, std::uint64_t most) {
        bool isNumber = false;
        const std::uint64_t number = m_parser.value(option).toULongLong(&isNumber);
        if (isNumber && number >= least && number <= most)
            return number;
        if (m_parser.isSet(option))
            m_mistake = tr("--%1 takes a whole number from %2 to %3").arg(option).arg(least).arg(most);
        return std::nullopt;
    }

    std::vector<sim::Override> pairs(const QString& option) {
        std::vector<sim::Override> list;
        for (const QString& given : m_parser.values(option)) {
            if (given.indexOf('=') < 1)
                m_mistake = tr("--%1 takes NAME=VALUE").arg(option);
            list.push_back({given.section('=', 0, 0).toStdString(), given.section('=', 1).toStdString()});
        }
        return list;
    }

    QSize size() {
        if (!m_parser.isSet("size"))
            return {};
        const QString text = m_parser.value("size");
        const QSize given(text.section('x', 0, 0).toInt(), text.section('x', 1).toInt());
        if (given != given.expandedTo({400, 120}).boundedTo({8000, 8000}))
            m_mistake = tr("--size takes WIDTHxHEIGHT, from 400x120 to 8000x8000");
        return given;
    }

    SeriesChoice series() const {
        if (!m_parser.isSet("series"))
            return std::nullopt;
        // A comma within brackets belongs to an expression.
        QStringList given{QString()};
        int depth = 0;
        for (const QChar c : m_parser.values("series").join(',')) {
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (c == ',' && depth == 0)
                given << QString();
            else
                given.back() += c;
        }
        for (QString& key : given)
            key = key.trimmed();
        given.removeAll(QString());
        given.removeDuplicates();
        std::vector<std::string> keys;
        for (const QString& key : given)
            keys.push_back(key.toStdString());
        return keys;
    }

    const QCommandLineParser& m_parser;
    QString m_mistake;
};

} // namespace

void addPlotOptions(QCommandLineParser& parser) {
    parser.addOptions(PlotCommand::options());
}

bool asksForPlot(const QCommandLineParser& parser) {
    const QList<QCommandLineOption> options = PlotCommand::options();
    return std::any_of(options.begin(), options.end(),
                       [&](const QCommandLineOption& option) { return parser.isSet(option); });
}

int runPlotCommand(const QCommandLineParser& parser) {
    return PlotCommand(parser).run();
}

} // namespace nerve::ui
