#include "widgets/debugger/jobs_panel.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTreeWidget>

#include <algorithm>

namespace nerve::ui {
namespace {

// The first job is interrupted too while the tree above the queue has turned to another branch.
bool isWorking(const Project& project, const debug::Mind& mind) {
    return std::any_of(mind.visits.begin(), mind.visits.end(), [&](const debug::NodeVisit& visit) {
        const Graph* graph =
            visit.result == debug::NodeResult::running ? findNamed(project.graphs, visit.graph) : nullptr;
        const Node* node = graph ? graph->find(visit.node) : nullptr;
        return node && node->type == "jobs";
    });
}

} // namespace

JobsPanel::JobsPanel(Workspace& workspace)
    : HintedPanel("jobs", tr("Jobs")), m_workspace(workspace),
      m_list(makeList("jobTable", tr("Queue of jobs"),
                      {tr("#"), tr("job"), tr("state"), tr("priority"), tr("posted at"), tr("arguments")})),
      m_refused(plainLabel({}, "warning")) {
    nameWidget(*m_refused, "refusedJobs", tr("Refused jobs"));
    m_list->setProperty("dense", true);
    m_list->setFont(textFont(12));
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins(8, 0, 8, 4);
    column->addWidget(m_list, 1);
    column->addWidget(m_refused);
    connect(&workspace, &Workspace::mindChanged, this, &JobsPanel::refresh);
}

void JobsPanel::refresh() {
    const debug::Mind* mind = m_workspace.mind();
    if (m_workspace.project().vocabulary.jobs.empty())
        return setHint(tr("This project has no jobs. Declare them under Project, Jobs."));
    if (!mind)
        return setHint(m_workspace.whyNoMind());
    const bool isRunning = !mind->jobs.empty() && mind->jobs.front().started && isWorking(m_workspace.project(), *mind);
    QList<QStringList> rows;
    for (const debug::JobView& job : mind->jobs) {
        QStringList arguments;
        for (const debug::NamedReading& argument : job.arguments)
            arguments << toQt(argument.name) + " = " +
                             (argument.value.text.empty() ? tr("absent") : toQt(argument.value.text));
        rows << QStringList{QString::number(rows.size() + 1),
                            toQt(job.name),
                            rows.isEmpty() && isRunning ? tr("running")
                            : job.started               ? tr("interrupted")
                                                        : tr("waiting"),
                            QString::number(job.priority, 'g', 4),
                            QString::number(job.postedAt),
                            arguments.join(", ")};
    }
    fillList(*m_list, rows);
    for (int row = 0; row < rows.size(); ++row)
        m_list->topLevelItem(row)->setForeground(2, row == 0 && isRunning     ? colours().running
                                                    : mind->jobs[row].started ? colours().text
                                                                              : colours().muted);
    m_refused->setText(tr("Refused so far, for lack of room or of a Job node: %1").arg(mind->refusedJobs));
    m_refused->setVisible(mind->refusedJobs > 0);
    setHint(rows.isEmpty() && mind->refusedJobs == 0
                ? tr("%1 has no job at this tick.").arg(m_workspace.entityName(m_workspace.agent()))
                : QString());
}

} // namespace nerve::ui
