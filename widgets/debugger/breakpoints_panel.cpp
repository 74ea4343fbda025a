#include "widgets/debugger/breakpoints_panel.h"

#include "widgets/debugger/workspace.h"
#include "widgets/inspector/text_field.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/panel.h"
#include "widgets/theme/plain_text.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

#include <algorithm>

namespace nerve::ui {

BreakpointsPanel::BreakpointsPanel(Workspace& workspace)
    : m_playhead(workspace.playhead()),
      m_list(makeList("breakpointList", tr("Breakpoints"), {tr("stop when"), tr("hits so far")})),
      m_entry(new TextField), m_add(new QPushButton(tr("Add"))), m_remove(new QPushButton(tr("Remove"))) {
    nameWidget(*this, "breakpoints", tr("Breakpoints"));
    setWindowTitle(tr("Breakpoints"));
    nameWidget(*m_entry, "breakpointEntry", tr("New breakpoint"));
    nameWidget(*m_add, "addBreakpoint", tr("Add the breakpoint"));
    nameWidget(*m_remove, "removeBreakpoint", tr("Remove the breakpoint"));
    m_list->header()->setSectionResizeMode(0, QHeaderView::Interactive);
    m_list->setColumnWidth(0, 320);
    m_entry->setFont(codeFont(12));
    m_entry->standAt(workspace, {"breakpoint"});
    m_entry->setPlaceholderText(tr("Stop when this becomes true for an agent, such as health < 30"));

    auto* row = new QHBoxLayout;
    row->addWidget(m_entry, 1);
    row->addWidget(m_add);
    row->addWidget(m_remove);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 0, 8, 8);
    column->addWidget(m_list, 1);
    column->addLayout(row);

    auto* deleteKey = new QAction(m_list);
    deleteKey->setShortcut(Qt::Key_Delete);
    deleteKey->setShortcutContext(Qt::WidgetShortcut);
    m_list->addAction(deleteKey);
    connect(deleteKey, &QAction::triggered, this, &BreakpointsPanel::removeCurrent);
    connect(m_remove, &QPushButton::clicked, this, &BreakpointsPanel::removeCurrent);
    connect(m_add, &QPushButton::clicked, this, &BreakpointsPanel::add);
    connect(m_entry, &TextField::entered, this, &BreakpointsPanel::add);
    connect(m_entry, &TextField::edited, this, &BreakpointsPanel::refreshButtons);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &BreakpointsPanel::refreshButtons);
    connect(m_list, &QTreeWidget::itemChanged, this, &BreakpointsPanel::readSwitches);
    connect(&m_playhead, &Playhead::breakpointsChanged, this, &BreakpointsPanel::refresh);
    connect(&m_playhead, &Playhead::historyChanged, this, &BreakpointsPanel::refresh);
    refresh();
}

void BreakpointsPanel::focusEntry() {
    m_entry->setFocus();
}

void BreakpointsPanel::add() {
    const std::string expression = m_entry->text().trimmed().toStdString();
    if (expression.empty())
        return;
    std::vector<Breakpoint> breakpoints = m_playhead.breakpoints();
    const auto same = std::find_if(breakpoints.begin(), breakpoints.end(),
                                   [&](const Breakpoint& other) { return other.expression == expression; });
    if (same == breakpoints.end())
        breakpoints.push_back({expression});
    else
        same->enabled = true;
    m_entry->showText({});
    refreshButtons();
    m_playhead.setBreakpoints(std::move(breakpoints));
}

void BreakpointsPanel::removeCurrent() {
    const int row = m_list->currentIndex().row();
    if (row <= 0)
        return;
    std::vector<Breakpoint> breakpoints = m_playhead.breakpoints();
    breakpoints.erase(breakpoints.begin() + row);
    m_playhead.setBreakpoints(std::move(breakpoints));
}

void BreakpointsPanel::readSwitches() {
    std::vector<Breakpoint> breakpoints = m_playhead.breakpoints();
    for (int row = 0; row < std::ssize(breakpoints); ++row)
        breakpoints[row].enabled = m_list->topLevelItem(row)->checkState(0) == Qt::Checked;
    m_playhead.setBreakpoints(std::move(breakpoints));
}

void BreakpointsPanel::refresh() {
    const QSignalBlocker quiet(m_list);
    const std::vector<Breakpoint>& breakpoints = m_playhead.breakpoints();
    QList<QStringList> rows;
    for (const Breakpoint& breakpoint : breakpoints) {
        QStringList ticks;
        for (const debug::Hit& hit : m_playhead.history().hits())
            if (m_playhead.hasBegun() && hit.expression == breakpoint.expression && ticks.size() < 12)
                ticks
                    << tr("%1 at %2").arg(toQt(m_playhead.info().entities[hit.agent].name), QString::number(hit.tick));
        const QString refusal = toQt(m_playhead.refusal(breakpoint.expression));
        const QString hits = !breakpoint.enabled ? tr("off") : ticks.isEmpty() ? tr("none") : ticks.join(", ");
        rows << QStringList{toQt(breakpoint.expression), refusal.isEmpty() ? hits : tr("Ignored: %1").arg(refusal)};
    }
    rows[0][0] = tr("An agent enters an emergency");
    if (!m_playhead.hasEmergencies())
        rows[0][1] = tr("This project has no %1.").arg(debug::emergencyBreakpoint);
    fillList(*m_list, rows);
    for (int row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        item->setCheckState(0, breakpoints[row].enabled ? Qt::Checked : Qt::Unchecked);
        item->setFont(0, row == 0 ? textFont(13) : codeFont(12));
        item->setIcon(1, m_playhead.refusal(breakpoints[row].expression).empty() ? QIcon()
                                                                                 : icon("error", &Colours::failure));
    }
    refreshButtons();
}

void BreakpointsPanel::refreshButtons() {
    m_add->setEnabled(!m_entry->text().trimmed().isEmpty());
    m_remove->setEnabled(m_list->currentIndex().row() > 0);
}

} // namespace nerve::ui
