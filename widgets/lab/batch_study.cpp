#include "widgets/lab/batch_study.h"

#include "core/batch/batch.h"
#include "core/batch/report.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/file_bytes.h"
#include "widgets/lab/run_changes.h"
#include "widgets/theme/plain_text.h"

#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>

#include <cmath>

namespace nerve::ui {

void BatchStudy::addSharedParts(const QString& runsCaption, int runs, bool choosesMetric) {
    std::tie(m_runs, m_firstSeed) = addSeeds(runsCaption, runs);
    m_ownMetrics = new LinesField("ownMetrics", tr("Metrics of your own"), "crowd = max: count(agents)", {});
    addToForm(m_ownMetrics);

    m_metric = new QComboBox;
    nameWidget(*m_metric, "studyMetric", tr("Metric"));
    m_metric->setMaxVisibleItems(25);
    m_metric->setFixedWidth(210);
    addTool(m_metric);
    connect(m_metric, &QComboBox::currentIndexChanged, this, [this] { present(); });
    m_save = new QPushButton(tr("Save the report…"));
    nameWidget(*m_save, "saveReport", m_save->text());
    auto* formats = new QMenu(m_save);
    for (const auto& [suffix, title] :
         {std::pair("html", tr("A page with charts (HTML)")), std::pair("csv", tr("A table (CSV)")),
          std::pair("json", tr("All data (JSON)"))})
        formats->addAction(title, this, [this, format = suffix] { saveReport(format); });
    connect(m_save, &QPushButton::clicked, this,
            [this, formats] { formats->popup(m_save->mapToGlobal(m_save->rect().bottomLeft())); });
    addTool(m_save);
    for (QWidget* part : std::initializer_list<QWidget*>{m_metric, m_ownMetrics})
        part->setVisible(choosesMetric);
}

std::optional<batch::Arm> BatchStudy::changed(batch::Arm arm, LinesField& changes) {
    const Checked<sim::RunSetup> setup = withChanges(arm.setup, changes.lines());
    if (!changes.accepts(setup))
        return std::nullopt;
    arm.setup = *setup;
    return arm;
}

std::optional<batch::Plan> BatchStudy::accepted(Checked<batch::Plan> plan) {
    if (!plan)
        refuse(sentencesOf(plan.diagnostics));
    return std::move(plan.value);
}

void BatchStudy::start() {
    const auto project = std::make_shared<const Project>(workspace().project());
    std::optional<batch::Plan> plan = makePlan({project, {scenario()}});
    if (!plan)
        return;
    plan->runs = m_runs->value();
    plan->firstSeed = m_firstSeed->value();
    if (!m_ownMetrics->readInto(plan->metrics, batch::parseMetric))
        return;
    static int batchesBegun = 0;
    const BatchResults begun{std::make_shared<const batch::Plan>(std::move(*plan)), nullptr, project, versions(),
                             ++batchesBegun};
    launch([this, begun](BackgroundJob& job) {
        const Checked<batch::Batch> prepared = batch::Batch::prepare(*begun.plan);
        if (!prepared)
            return job.post([this, why = prepared.diagnostics] { refuse(sentencesOf(why)); });
        batch::Summary soFar(prepared->outline());
        const auto tell = [&] {
            BatchResults news = begun;
            news.summary = std::make_shared<const batch::Summary>(soFar);
            job.post([this, news] {
                adopt(news);
                setProgress(summary().runs(), outline().size());
                emit resultsArrived(news);
            });
        };
        tell();
        prepared->run([&](const batch::RunResult& result) {
            soFar.add(result);
            if (job.wantsNews())
                tell();
            return !job.isStopped();
        });
        tell();
    });
}

void BatchStudy::adopt(const BatchResults& results) {
    if (results.serial < m_shown.serial)
        return;
    if (std::exchange(m_shown, results).plan != results.plan) {
        const QSignalBlocker quiet(m_metric);
        const QString chosen = m_metric->currentText();
        m_metric->clear();
        for (const batch::Metric& each : outline().metrics) {
            m_metric->addItem(toQt(each.name));
            m_metric->setItemData(m_metric->count() - 1, plainToolTip(toQt(each.help)), Qt::ToolTipRole);
        }
        const int again = m_metric->findText(chosen);
        m_metric->setCurrentIndex(again >= 0 ? again : static_cast<int>(outline().usualMetric()));
        setTitle(toQt(batch::titleOf(outline())));
        setSubject(*results.project, outline().scenario);
    }
    present();
    followState();
}

void BatchStudy::forget() {
    m_shown = {};
    const QSignalBlocker quiet(m_metric);
    m_metric->clear();
    for (LinesField* field : findChildren<LinesField*>())
        field->clear();
}

void BatchStudy::followState() {
    m_save->setEnabled(!isRunning() && hasResults() && summary().runs() > 0);
}

std::size_t BatchStudy::metric() const {
    return std::max(0, m_metric->currentIndex());
}

void BatchStudy::chooseMetric(int metric) {
    m_metric->setCurrentIndex(metric);
}

RunLink BatchStudy::linkTo(std::size_t arm, std::uint64_t seed) const {
    RunLink link{.project = m_shown.plan->arms[arm].project,
                 .setup = m_shown.plan->arms[arm].setup,
                 .version = m_shown.versions.value(static_cast<qsizetype>(arm))};
    link.setup.seed = seed;
    return link;
}

ResultCell BatchStudy::meanCell(std::size_t arm, std::size_t metric) const {
    const batch::Estimate estimate = summary().estimate(arm, metric);
    const batch::Unit in = outline().metrics[metric].unit;
    if (estimate.count == 0)
        return {meanOf(estimate, in)};
    const std::uint64_t seed = summary().tally(arm, metric).typical().seed;
    return {meanOf(estimate, in), opening(linkTo(arm, seed)),
            tr("%1 in %L2 runs. A click opens a typical one, seed %3.")
                .arg(toQt(batch::describe(estimate, in)))
                .arg(estimate.count)
                .arg(seed)};
}

ResultCell BatchStudy::runCell(std::size_t arm, const batch::Outlier& run, batch::Unit unit) const {
    const QString value = unit != batch::Unit::rate ? toQt(batch::describe(run.value, unit))
                          : run.value > 0           ? tr("yes")
                                                    : tr("no");
    return {tr("%1 (seed %2)").arg(value).arg(run.seed), opening(linkTo(arm, run.seed)),
            tr("Open this run in the debugger")};
}

double BatchStudy::reachOf(std::size_t arm, std::size_t metric) const {
    const batch::Estimate difference = summary().difference(arm, metric);
    const double reach = std::max(std::abs(difference.low), std::abs(difference.high));
    return difference.count == 0 ? 0 : std::isfinite(reach) ? reach : std::abs(difference.mean);
}

ResultRow BatchStudy::differenceCells(std::size_t arm, std::size_t metric, double reach) const {
    const batch::Estimate difference = summary().difference(arm, metric);
    const batch::Unit in = outline().metrics[metric].unit;
    const bool isClear = difference.count > 0 && difference.excludes(0);
    const auto colour = isClear ? &Colours::text : &Colours::muted;
    const QString help = isClear ? tr("The interval leaves out zero, so this is hardly luck.")
                                 : tr("The interval includes zero, so this may be luck.");
    const QString mark = !isClear ? "" : difference.mean > 0 ? " ▲" : " ▼";
    const double end = reach > 0 ? reach : 1;
    return {{meanOf(difference, in, true) + mark, {}, help, colour},
            {intervalOf(difference, in, true), {}, help, colour},
            {{}, {}, help, isClear ? &Colours::running : &Colours::muted, IntervalBar{difference, -end, end}}};
}

void BatchStudy::saveReport(const QString& suffix) {
    const Document& document = workspace().document();
    // The results may be replaced while the dialog is open.
    const std::shared_ptr<const batch::Summary> saved = m_shown.summary;
    QFileDialog dialog(this, tr("Save the report"),
                       document.path().isEmpty() ? QDir::currentPath() : QFileInfo(document.path()).path(),
                       tr("*.%1;;All files (*)").arg(suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(stemOf(document.fileName()) + "-report." + suffix);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString path = dialog.selectedFiles().value(0);
    const QString failure = isProjectFile(path) ? tr("That is a project file. Choose another name.")
                            : suffix == "html"  ? writeWhole(path, batch::writeHtml(*saved))
                            : suffix == "csv"   ? writeWhole(path, batch::writeCsv(*saved))
                                                : writeWhole(path, writeJson(batch::toJson(*saved)));
    const QString shown = QDir::toNativeSeparators(path);
    if (failure.isEmpty())
        emit workspace().playhead().noticed(tr("Saved the report"), shown);
    else
        showFailure(this, tr("%1 could not be written.").arg(shown), failure);
}

} // namespace nerve::ui
