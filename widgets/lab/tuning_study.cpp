// The search for values that meet a goal: its attempts, its confirmation and its verdict, and applying the values.
#include "core/batch/tuning.h"
#include "widgets/debugger/workspace.h"
#include "widgets/lab/offers.h"
#include "widgets/lab/result_table.h"
#include "widgets/lab/run_changes.h"
#include "widgets/lab/studies.h"
#include "widgets/lab/study.h"
#include "widgets/lab/study_chart.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QSplitter>

namespace nerve::ui {
namespace {

class TuningStudy : public Study {
    Q_DECLARE_TR_FUNCTIONS(TuningStudy)
public:
    explicit TuningStudy(RunOpener& opener)
        : Study(opener, "tuning",
                {tr("Tuning"), tr("Searches for values that meet your goals, and confirms them on fresh seeds."),
                 tr("Tune"),
                 tr("Add a goal, such as a side surviving 70% of the time, and the parameters that may move.\nThen "
                    "press Tune. Nothing changes until you apply the values.")}),
          m_goals(addField(new LinesField("goals", tr("Goals"), tr("METRIC = 70%, or with < or >"),
                                          [this] { return offerGoals(workspace()); }))),
          m_knobs(addField(new LinesField("knobs", tr("What may move"), tr("PARAMETER = LEAST:MOST"),
                                          [this] { return offerKnobs(workspace()); }))),
          m_changes(addChanges("changes", tr("Overrides"))),
          m_mostAttempts(makeNumber(2, 1000, batch::TuningPlan().attempts)), m_goal(new QComboBox),
          m_apply(new QPushButton), m_verdict(plainLabel({}, "verdict")),
          m_chart(new StudyChart("attemptChart", tr("Attempts"), StudyChart::Form::dots)),
          m_table(new ResultTable("attempts", tr("Attempts"))) {
        std::tie(m_runs, m_firstSeed) = addSeeds(tr("Runs of an attempt"), 100);
        addField(new FormField("mostAttempts", tr("Attempts at most"), m_mostAttempts));
        addToForm(m_ownMetrics);
        nameWidget(*m_goal, "shownGoal", tr("The goal that the chart shows"));
        m_goal->setFixedWidth(210);
        nameWidget(*m_apply, "applyValues", tr("Apply the values"));
        m_verdict->setObjectName("tuningVerdict");
        addTool(m_goal);
        addTool(m_apply);
        auto* split = new QSplitter(Qt::Vertical);
        split->addWidget(m_chart);
        split->addWidget(m_table);
        split->setChildrenCollapsible(false);
        split->setSizes({5000, 5000});
        results().addWidget(m_verdict);
        results().addWidget(split, 1);
        connect(m_goal, &QComboBox::activated, this, [this] { present(); });
        connect(m_apply, &QPushButton::clicked, this, [this] { apply(); });
    }

private:
    using PlanPointer = std::shared_ptr<const batch::TuningPlan>;

    bool readForm(batch::TuningPlan& plan) const {
        const auto parseKnob = [&](std::string_view line) { return batch::parseKnob(line, workspace().project()); };
        if (!m_goals->readInto(plan.goals, batch::parseGoal) || !m_knobs->readInto(plan.knobs, parseKnob) ||
            !m_ownMetrics->readInto(plan.base.metrics, batch::parseMetric))
            return false;
        if (plan.goals.empty())
            m_goals->complain(tr("Add a goal."));
        else if (plan.knobs.empty())
            m_knobs->complain(tr("Add a parameter that may move."));
        return !plan.goals.empty() && !plan.knobs.empty();
    }

    void start() override {
        const Checked<sim::RunSetup> setup = withChanges({scenario()}, m_changes->lines());
        if (!m_changes->accepts(setup))
            return;
        const batch::Arm arm{std::make_shared<const Project>(workspace().project()), *setup};
        batch::TuningPlan wanted{.base = {.arms = {arm},
                                          .firstSeed = static_cast<std::uint64_t>(m_firstSeed->value()),
                                          .runs = m_runs->value()},
                                 .attempts = m_mostAttempts->value()};
        if (!readForm(wanted))
            return;
        launch([this, plan = std::make_shared<const batch::TuningPlan>(std::move(wanted))](BackgroundJob& job) {
            const auto tell = [&](const batch::Tuning& tuning) {
                job.post([this, plan, tuning] { adopt(plan, tuning); });
            };
            const Checked<batch::Tuning> tuned = batch::tune(*plan, 0, [&](const batch::Tuning& tuning) {
                if (job.wantsNews())
                    tell(tuning);
                return !job.isStopped();
            });
            if (tuned)
                tell(*tuned);
            else
                job.post([this, why = tuned.diagnostics] { refuse(sentencesOf(why)); });
        });
    }

    void forget() override {
        m_plan.reset();
        m_tuning = {};
        m_goals->clear();
        m_knobs->clear();
        m_changes->clear();
    }

    const batch::Arm& base() const { return m_plan->base.arms.front(); }

    void adopt(const PlanPointer& plan, const batch::Tuning& tuning) {
        m_tuning = tuning;
        if (std::exchange(m_plan, plan) != plan) {
            m_goal->clear();
            for (const batch::Goal& goal : plan->goals)
                m_goal->addItem(toQt(goal.metric));
            m_goal->setVisible(plan->goals.size() > 1);
            setTitle(tr("Tuning %1").arg(toQt(base().setup.scenario)));
            setSubject(*base().project, base().setup.scenario);
        }
        setProgress(tuning.runs, tuning.mostRuns);
        present();
        followState();
    }

    std::function<void()> openingOf(const batch::Attempt& attempt) const {
        RunLink link{base().project, base().setup};
        for (const sim::Override& value : attempt.values)
            batch::setOverride(link.setup, value.name, value.value);
        link.setup.seed = attempt.firstSeed;
        return opening(std::move(link));
    }

    ResultRow rowOf(const QString& name, const batch::Attempt& attempt) const {
        const QString values =
            attempt.values.empty() ? tr("as it is") : changesOf({.overrides = attempt.values}).join(", ");
        ResultRow row{{name, openingOf(attempt), tr("Open its first run, seed %1").arg(attempt.firstSeed)}};
        for (std::size_t i = 0; i < attempt.estimates.size(); ++i)
            row.push_back({toQt(batch::describe(attempt.estimates[i], m_tuning.metrics[i].unit))});
        row.push_back({values, {}, values});
        return row;
    }

    void present() {
        const std::size_t goal = std::max(0, m_goal->currentIndex());
        const batch::Metric& metric = m_tuning.metrics[goal];
        StudyFigures figures{.metric = toQt(metric.name),
                             .unit = metric.unit,
                             .across = tr("attempt"),
                             .goal = m_plan->goals[goal].value};
        std::vector<ResultRow> rows;
        for (const batch::Attempt& attempt : m_tuning.attempts) {
            figures.steps << QString::number(rows.size() + 1);
            const ResultRow& row = rows.emplace_back(rowOf(figures.steps.back(), attempt));
            figures.points.push_back(
                {attempt.estimates[goal], row.back().text + '\n' + row[goal + 1].text, row.front().open});
        }
        if (m_tuning.confirmation)
            rows.push_back(rowOf(tr("On fresh seeds"), *m_tuning.confirmation));
        // The latest is the one to watch.
        std::ranges::reverse(rows);
        QStringList columns{tr("Attempt")};
        for (std::size_t i = 0; i < m_plan->goals.size(); ++i)
            columns << toQt(batch::describe(m_plan->goals[i], m_tuning.metrics[i].unit));
        m_table->setColumns(columns + QStringList(tr("Values")), static_cast<int>(columns.size()));
        m_table->setRows(std::move(rows));
        m_chart->setFigures(std::move(figures));
    }

    bool hasValues() const {
        return m_tuning.verdict != batch::Tuning::searching && m_tuning.verdict != batch::Tuning::alreadyMet &&
               m_tuning.confirmation && !m_tuning.confirmation->values.empty();
    }

    void followState() override {
        const bool isMet = m_tuning.verdict == batch::Tuning::met || m_tuning.verdict == batch::Tuning::alreadyMet;
        const bool isOpen = m_tuning.verdict == batch::Tuning::searching;
        m_verdict->setText(!m_plan       ? QString()
                           : !isOpen     ? toQt(batch::describe(m_tuning, *m_plan))
                           : isRunning() ? tr("Searching…")
                                         : tr("The search was cancelled, so there is no verdict."));
        setTone(*m_verdict, isOpen || isMet ? "verdict" : "refusal");
        m_apply->setText(isMet || isOpen ? tr("Apply the values") : tr("Apply the nearest values"));
        m_apply->setEnabled(hasValues() && !isRunning() && !isOutdated());
    }

    void apply() {
        const std::vector<sim::Override>& values = m_tuning.confirmation->values;
        Checked<Project> tuned = batch::applyValues(workspace().project(), base().setup.scenario, values);
        if (!tuned)
            return refuse(sentencesOf(tuned.diagnostics));
        // Kinds and scenarios may change too, so every view must look again.
        Command command{tr("apply the tuned values"), {Change::Kind::reloaded}};
        command.replace(
            [](Project & project) -> auto& { return project; }, std::move(*tuned));
        workspace().document().apply(std::move(command));
        QString applied =
            tr("The project now has %1. One Undo takes that back.").arg(changesOf({.overrides = values}).join(", "));
        if (!changesOf(base().setup).isEmpty())
            applied += ' ' + tr("The overrides are not written, and without them it may miss the goal.");
        setNotice((applied + '\n' + sentencesOf(tuned.diagnostics, Severity::warning)).trimmed());
    }

    LinesField* m_goals;
    LinesField* m_knobs;
    LinesField* m_changes;
    LinesField* m_ownMetrics =
        new LinesField("ownMetrics", tr("Metrics of your own"), "crowd = max: count(agents)", {});
    QSpinBox* m_runs = nullptr;
    QSpinBox* m_firstSeed = nullptr;
    QSpinBox* m_mostAttempts;
    QComboBox* m_goal;
    QPushButton* m_apply;
    QLabel* m_verdict;
    StudyChart* m_chart;
    ResultTable* m_table;
    PlanPointer m_plan;
    batch::Tuning m_tuning;
};

} // namespace

Study* makeTuningStudy(RunOpener& opener) {
    return new TuningStudy(opener);
}

} // namespace nerve::ui
