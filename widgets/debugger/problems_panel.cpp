#include "widgets/debugger/problems_panel.h"

#include "widgets/debugger/workspace.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QTreeWidget>

#include <algorithm>

namespace nerve::ui {

ProblemsPanel::ProblemsPanel(Workspace& workspace)
    : HintedPanel("problems", tr("Problems")), m_workspace(workspace),
      m_list(makeList("problemList", tr("Problems"), {tr("where"), tr("problem")})) {
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins(6, 0, 0, 0);
    column->addWidget(m_list);
    const auto visit = [this](QTreeWidgetItem* item) {
        m_workspace.selection().select(m_problems[m_list->indexOfTopLevelItem(item)].place);
    };
    connect(m_list, &QTreeWidget::itemClicked, this, visit);
    connect(m_list, &QTreeWidget::itemActivated, this, visit);
    connect(&workspace.document(), &Document::changed, this, &ProblemsPanel::refresh);
}

void ProblemsPanel::refresh() {
    m_problems = m_workspace.document().problems().list();
    std::stable_partition(m_problems.begin(), m_problems.end(),
                          [](const Diagnostic& problem) { return problem.severity == Severity::error; });
    QList<QStringList> rows;
    for (const Diagnostic& problem : m_problems) {
        const std::string where = describe(problem.place);
        rows << QStringList{where.empty() ? tr("project") : toQt(where), toQt(problem.message)};
    }
    fillList(*m_list, rows);
    for (int row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        const bool isError = m_problems[row].severity == Severity::error;
        item->setIcon(0, isError ? icon("error", &Colours::failure) : icon("warning", &Colours::running));
        item->setData(0, Qt::AccessibleDescriptionRole, isError ? tr("error") : tr("warning"));
        item->setToolTip(1, plainToolTip(item->text(1)));
    }
    setWindowTitle(rows.isEmpty() ? tr("Problems") : tr("Problems (%1)").arg(rows.size()));
    setHint(rows.isEmpty() ? tr("No problems. The project is checked after every edit.") : QString());
}

} // namespace nerve::ui
