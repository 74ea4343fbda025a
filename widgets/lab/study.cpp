#include "widgets/lab/study.h"

#include "core/compile/unused_graphs.h"
#include "widgets/debugger/workspace.h"
#include "widgets/lab/offers.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>
#include <QStackedWidget>

#include <cmath>

namespace nerve::ui {
namespace {

constexpr int progressSteps = 1000;

QString durationOf(double seconds) {
    return seconds < 90     ? Study::tr("%1 s").arg(seconds, 0, 'f', seconds < 10 ? 1 : 0)
           : seconds < 5400 ? Study::tr("%1 min").arg(std::lround(seconds / 60))
                            : Study::tr("%1 h").arg(seconds / 3600, 0, 'f', 1);
}

} // namespace

Study::Study(RunOpener& opener, const QString& name, const Words& words) : m_opener(opener), m_words(words) {
    nameWidget(*this, name + "Study", words.title);
    setWindowTitle(words.title);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(makeForm());
    row->addWidget(makeResults(), 1);
    setFocusProxy(m_run);

    connect(m_run, &QPushButton::clicked, this, [this] {
        isRunning() ? m_job.stop() : run();
        refreshState();
    });
    connect(&m_job, &BackgroundJob::finished, this, &Study::finish);
    connect(&workspace().playhead(), &Playhead::stateChanged, this, &Study::refresh);
    connect(&workspace().document(), &Document::changed, this, [this](const Change& change) {
        if (change.kind == Change::Kind::project) {
            m_job.abandon();
            m_essence.reset();
            showResults(false);
            m_status->clear();
            forget();
        }
        refuse({});
        refresh();
    });
}

QWidget* Study::makeForm() {
    auto* fields = new QWidget;
    m_form = new QVBoxLayout(fields);
    m_form->setContentsMargins(14, 12, 14, 4);
    m_form->setSpacing(10);
    m_form->addWidget(plainLabel(m_words.purpose, ""));
    m_form->addStretch(1);
    m_scroll = new QScrollArea;
    m_scroll->setWidget(fields);
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    m_run = new QPushButton(m_words.run);
    nameWidget(*m_run, "runStudy", m_words.run);
    m_run->setToolTip(QKeySequence(Qt::CTRL | Qt::Key_Return).toString(QKeySequence::NativeText));
    setTone(*m_run, "primary");
    m_refusal = plainLabel({}, "refusal");
    m_refusal->setObjectName("studyRefusal");
    m_refusal->hide();
    auto* foot = new QVBoxLayout;
    foot->setContentsMargins(14, 6, 14, 12);
    foot->setSpacing(8);
    foot->addWidget(m_refusal);
    foot->addWidget(m_run);

    auto* side = new QWidget;
    side->setAttribute(Qt::WA_StyledBackground);
    side->setObjectName("studyForm");
    side->setFixedWidth(300);
    auto* column = new QVBoxLayout(side);
    // Room for the border.
    column->setContentsMargins(0, 0, 1, 0);
    column->addWidget(m_scroll);
    column->addLayout(foot);
    return side;
}

QWidget* Study::makeResults() {
    m_title = plainLabel({}, "title");
    m_title->setObjectName("studyTitle");
    m_tools = new QHBoxLayout;
    m_tools->addWidget(m_title, 1);
    m_progress = new QProgressBar;
    nameWidget(*m_progress, "studyProgress", tr("Progress"));
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(220, 6);
    m_progress->hide();
    m_status = plainLabel({}, "muted");
    m_status->setObjectName("studyStatus");
    auto* progress = new QHBoxLayout;
    progress->addWidget(m_progress);
    progress->addWidget(m_status, 1);
    m_notice = plainLabel({}, "warning");
    m_notice->setObjectName("studyNotice");
    m_notice->hide();

    auto* shown = new QWidget;
    m_results = new QVBoxLayout(shown);
    m_results->setContentsMargins(16, 10, 16, 10);
    m_results->setSpacing(6);
    m_results->addLayout(m_tools);
    m_results->addLayout(progress);
    m_results->addWidget(m_notice);

    m_hint = plainLabel(m_words.hint, "muted");
    m_hint->setObjectName("studyHint");
    m_hint->setAlignment(Qt::AlignCenter);
    m_hint->setMargin(60);
    m_pages = new QStackedWidget;
    m_pages->addWidget(m_hint);
    m_pages->addWidget(shown);
    return m_pages;
}

bool Study::minds(const Place& place) const {
    return place.part != "test" && !compile::isInUnusedGraph(place, workspace().document().problems());
}

const std::string& Study::scenario() const {
    return workspace().playhead().setup().scenario;
}

std::function<void()> Study::opening(RunLink link) const {
    return [opener = &m_opener, run = std::move(link)] { opener->open(run); };
}

void Study::addToForm(QWidget* widget) {
    m_form->insertWidget(m_form->count() - 1, widget);
    // The button comes after the last field, as it does on the screen.
    for (QWidget* field : widget->findChildren<QWidget*>())
        if (field->focusPolicy() != Qt::NoFocus && !field->focusProxy() && field->window() == window())
            setTabOrder(field, m_run);
}

LinesField* Study::addChanges(const QString& name, const QString& caption) {
    return addField(
        new LinesField(name, caption, tr("none; or NAME = VALUE"), [this] { return offerChanges(workspace()); }));
}

QSpinBox* Study::makeNumber(int least, int most, int value) {
    auto* number = new QSpinBox;
    number->setRange(least, most);
    number->setValue(value);
    number->setButtonSymbols(QAbstractSpinBox::NoButtons);
    number->setCorrectionMode(QAbstractSpinBox::CorrectToNearestValue);
    return number;
}

std::pair<QSpinBox*, QSpinBox*> Study::addSeeds(const QString& caption, int runs) {
    // Any seed that comes of these fits the transport's box, and a test.
    const std::pair boxes(makeNumber(1, 1'000'000, runs), makeNumber(1, 1'000'000'000, 1));
    auto* both = new QWidget;
    auto* row = new QHBoxLayout(both);
    row->setContentsMargins({});
    row->addWidget(new FormField("studyRuns", caption, boxes.first), 1);
    row->addWidget(new FormField("studyFirstSeed", tr("First seed"), boxes.second), 1);
    addToForm(both);
    return boxes;
}

void Study::addTool(QWidget* tool) {
    m_tools->addWidget(tool);
}

void Study::run() {
    if (isRunning())
        return;
    refuse({});
    for (FormField* field : findChildren<FormField*>())
        field->complain({});
    for (QSpinBox* number : findChildren<QSpinBox*>())
        number->interpretText();
    Diagnostics errors;
    for (const Diagnostic& problem : workspace().document().problems().list())
        if (problem.severity == Severity::error && minds(problem.place))
            errors.error(problem.place, problem.message);
    if (errors.hasErrors())
        return refuse(tr("The project has errors, which Problems lists.") + '\n' +
                      sentencesOf(errors).section('\n', 0, 0));
    if (workspace().project().scenarios.empty())
        return refuse(tr("The project has no scenario. Choose Project, New scenario."));
    start();
    if (QWidget* blamed = focusWidget(); blamed && !isRunning() && m_scroll->isAncestorOf(blamed))
        QTimer::singleShot(0, blamed, [this, blamed] { m_scroll->ensureWidgetVisible(blamed); });
}

void Study::refuse(const QString& why) {
    m_refusal->setText(why);
    m_refusal->setVisible(!why.isEmpty());
}

void Study::launch(BackgroundJob::Work work) {
    m_done.reset();
    m_lastStatus = m_status->text();
    m_status->setText(tr("Preparing the runs…"));
    m_progress->reset();
    m_clock.start();
    m_job.start(std::move(work));
    refreshState();
}

void Study::setProgress(std::uint64_t done, std::uint64_t total) {
    m_done = done;
    const double share = total == 0 ? 0 : std::min(1.0, static_cast<double>(done) / static_cast<double>(total));
    m_progress->setRange(0, progressSteps);
    m_progress->setValue(static_cast<int>(share * progressSteps));
    QString status = tr("%L1 of %L2 runs").arg(done).arg(total);
    if (const double seconds = static_cast<double>(m_clock.elapsed()) / 1000; share > 0 && seconds > 0.4)
        status += " · " + tr("about %1 left").arg(durationOf(seconds / share - seconds));
    m_status->setText(status);
}

void Study::finish() {
    const QString took = durationOf(static_cast<double>(m_clock.elapsed()) / 1000);
    const QString ending = m_job.isStopped() ? tr("Cancelled after %L1 runs, in %2") : tr("%L1 runs in %2");
    m_status->setText(!m_essence ? QString() : m_done ? ending.arg(*m_done).arg(took) : m_lastStatus);
    refreshState();
}

void Study::setSubject(const Project& project, const std::string& scenario) {
    m_essence = essenceOf(project, scenario);
    m_scenario = scenario;
    m_noticeRevision = -1;
    if (!isRunning())
        m_status->clear();
    showResults(true);
    refresh();
}

void Study::showResults(bool shown) {
    m_pages->setCurrentIndex(shown ? 1 : 0);
}

void Study::setTitle(const QString& title) {
    m_title->setText(title);
}

void Study::setNotice(const QString& notice) {
    m_noticeRevision = workspace().document().revision();
    m_notice->setText(notice);
    m_notice->show();
}

void Study::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refresh();
}

void Study::refresh() {
    if (!isVisible())
        return;
    m_isOutdated = m_essence && !(*m_essence == essenceOf(workspace().project(), m_scenario));
    if (m_noticeRevision != workspace().document().revision()) {
        const bool isOfAnother = m_essence && !m_scenario.empty() && m_scenario != scenario();
        m_notice->setText(
            m_isOutdated  ? tr("The project has changed since. These results, and the runs that they open, are of the "
                                "project as it was. Run the study again to see the change.")
            : isOfAnother ? tr("These results are of the scenario %1. The next run is of %2.")
                                .arg(toQt(m_scenario), toQt(scenario()))
                          : QString());
        m_notice->setVisible(!m_notice->text().isEmpty());
    }
    followProject();
    refreshState();
}

void Study::refreshState() {
    m_run->setText(!isRunning() ? m_words.run : m_job.isStopped() ? tr("Stopping…") : tr("Cancel"));
    m_run->setAccessibleName(m_run->text());
    setTone(*m_run, isRunning() ? "" : "primary");
    m_progress->setVisible(isRunning());
    m_hint->setText(isRunning() ? tr("Preparing the runs…") : m_words.hint);
    followState();
}

} // namespace nerve::ui
