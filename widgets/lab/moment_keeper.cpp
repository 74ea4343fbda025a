#include "widgets/lab/moment_keeper.h"

#include "core/base/text.h"
#include "core/batch/moment.h"
#include "widgets/debugger/workspace.h"
#include "widgets/lab/form_fields.h"
#include "widgets/lab/run_opener.h"
#include "widgets/theme/plain_text.h"

#include <QAction>
#include <QWidget>

namespace nerve::ui {

MomentKeeper::MomentKeeper(RunOpener& opener, QWidget* parent)
    : QObject(parent), m_opener(opener), m_workspace(opener.workspace()),
      m_action(new QAction(tr("Keep this moment as a t&est"), this)) {
    m_action->setObjectName("keepMoment");
    m_action->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_T);
    m_action->setShortcutContext(Qt::ApplicationShortcut);
    connect(m_action, &QAction::triggered, this, &MomentKeeper::keep);
    connect(&m_workspace.playhead(), &Playhead::stateChanged, this, &MomentKeeper::refresh);
    connect(&m_job, &BackgroundJob::finished, this, &MomentKeeper::refresh);
    refresh();
}

void MomentKeeper::refresh() {
    m_action->setEnabled(m_workspace.playhead().hasBegun() && !m_job.isRunning());
}

QString MomentKeeper::whyNot() const {
    const Playhead& playhead = m_workspace.playhead();
    if (playhead.tape())
        return tr("This is a game's run, and a test plays a scenario. Save it as a recording instead.");
    if (!playhead.branch().empty())
        return tr("The run was changed midway, which a test cannot repeat. Discard the what-if first.");
    if (!playhead.inputs().empty())
        return tr("You played an agent in this run. Keep it as a scenario first.");
    if (!m_opener.otherVersion().isEmpty())
        return tr("This run is of %1, and a test runs the open project.").arg(m_opener.otherVersion());
    if (m_workspace.agent() < 0)
        return tr("Select the agent whom the test is to be about.");
    return {};
}

void MomentKeeper::keep() {
    Playhead& playhead = m_workspace.playhead();
    playhead.pause();
    if (const QString why = whyNot(); !why.isEmpty())
        return refuse(why);
    const int agent = m_workspace.agent();
    const batch::KeptMoment moment{playhead.setup(), playhead.tick(), m_workspace.selection().agent(),
                                   playhead.history().decisionAt(agent, playhead.tick()).node,
                                   m_workspace.entityName(playhead.frame().entities[agent].target).toStdString()};
    m_job.start([this, moment, project = m_workspace.project(),
                 revision = m_workspace.document().revision()](BackgroundJob& job) {
        job.post([this, moment, revision, test = batch::testOfMoment(project, moment)] {
            if (!test)
                refuse(sentencesOf(test.diagnostics));
            else if (revision != m_workspace.document().revision())
                refuse(tr("The project was edited meanwhile."));
            else
                add(moment.setup.scenario, *test);
        });
    });
    refresh();
}

void MomentKeeper::add(const std::string& scenario, const ScenarioTest& test) {
    const int index = indexOfNamed(m_workspace.project().scenarios, scenario);
    Command command{tr("keep a moment as a test"), {Change::Kind::scenario, scenario}};
    command.insert(
        [index](Project & project) -> auto& { return project.scenarios[index].tests; },
        m_workspace.project().scenarios[index].tests.size(), test);
    m_workspace.document().apply(std::move(command));
    m_workspace.selection().select({"scenario", scenario, "test", test.name});
}

void MomentKeeper::refuse(const QString& why) {
    showFailure(static_cast<QWidget*>(parent())->window(), tr("This moment cannot be kept as a test."), why);
}

} // namespace nerve::ui
