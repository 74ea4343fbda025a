#include "widgets/debugger/breakpoints_panel.h"

#include "widgets/debugger/breakpoint_dialog.h"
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
    : m_workspace(workspace), m_playhead(workspace.playhead()),
      m_list(makeList("breakpointList", tr("Breakpoints"), {tr("stop when"), tr("hits so far")})),
      m_entry(new TextField), m_add(new QPushButton(tr("Add"))), m_other(new QPushButton(tr("Other…"))),
      m_edit(new QPushButton(tr("Edit…"))), m_remove(new QPushButton(tr("Remove"))) {
    nameWidget(*this, "breakpoints", tr("Breakpoints"));
    setWindowTitle(tr("Breakpoints"));
    nameWidget(*m_entry, "breakpointEntry", tr("New breakpoint"));
    nameWidget(*m_add, "addBreakpoint", tr("Add the breakpoint"));
    nameWidget(*m_other, "otherBreakpoint", tr("Add a breakpoint of another kind"));
    nameWidget(*m_edit, "editBreakpoint", tr("Edit the breakpoint"));
    m_other->setToolTip(tr("On a node, a change, an event or dithering"));
    nameWidget(*m_remove, "removeBreakpoint", tr("Remove the breakpoint"));
    m_list->header()->setSectionResizeMode(0, QHeaderView::Interactive);
    m_entry->setFont(codeFont(12));
    m_entry->standAt(workspace, {"breakpoint"});
    m_entry->setPlaceholderText(tr("Stop when, such as health < 30"));

    auto* row = new QHBoxLayout;
    row->addWidget(m_entry, 1);
    for (QPushButton* button : {m_add, m_other, m_edit, m_remove})
        row->addWidget(button);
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
    connect(m_other, &QPushButton::clicked, this, [this] { edit(-1); });
    connect(m_edit, &QPushButton::clicked, this, [this] { edit(m_list->currentIndex().row()); });
    connect(m_list, &QTreeWidget::activated, this, [this](const QModelIndex& index) { edit(index.row()); });
    connect(&m_playhead, &Playhead::stateChanged, this, &BreakpointsPanel::refresh);
    connect(&m_playhead, &Playhead::notesChanged, this, &BreakpointsPanel::refresh);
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
    std::vector<debug::Breakpoint> breakpoints = m_playhead.breakpoints();
    const auto same = std::find_if(breakpoints.begin(), breakpoints.end(), [&](const debug::Breakpoint& other) {
        return other == debug::Breakpoint{.subject = expression, .enabled = other.enabled};
    });
    if (same == breakpoints.end())
        breakpoints.push_back({expression});
    else
        same->enabled = true;
    m_entry->showText({});
    refreshButtons();
    m_playhead.setBreakpoints(std::move(breakpoints));
}

void BreakpointsPanel::edit(int row) {
    const debug::Breakpoint given =
        row < 0 ? debug::Breakpoint{.trigger = debug::Trigger::enters} : m_playhead.breakpoints()[row];
    const std::optional<debug::Breakpoint> edited = editBreakpoint(m_workspace, this, given, row == 0);
    std::vector<debug::Breakpoint> breakpoints = m_playhead.breakpoints();
    if (!edited || row >= std::ssize(breakpoints))
        return;
    (row < 0 ? breakpoints.emplace_back() : breakpoints[row]) = *edited;
    m_playhead.setBreakpoints(std::move(breakpoints));
}

void BreakpointsPanel::showEvent(QShowEvent*) {
    refresh();
}

void BreakpointsPanel::resizeEvent(QResizeEvent*) {
    refresh();
}

void BreakpointsPanel::removeCurrent() {
    const int row = m_list->currentIndex().row();
    if (row <= 0)
        return;
    std::vector<debug::Breakpoint> breakpoints = m_playhead.breakpoints();
    breakpoints.erase(breakpoints.begin() + row);
    m_playhead.setBreakpoints(std::move(breakpoints));
}

void BreakpointsPanel::readSwitches() {
    std::vector<debug::Breakpoint> breakpoints = m_playhead.breakpoints();
    for (int row = 0; row < std::ssize(breakpoints); ++row)
        breakpoints[row].enabled = m_list->topLevelItem(row)->checkState(0) == Qt::Checked;
    m_playhead.setBreakpoints(std::move(breakpoints));
}

void BreakpointsPanel::refresh() {
    constexpr int mostListed = 12;
    if (!isVisible())
        return;
    const QSignalBlocker quiet(m_list);
    const std::vector<debug::Breakpoint>& breakpoints = m_playhead.breakpoints();
    std::vector<QStringList> listed(breakpoints.size());
    std::vector<int> counts(breakpoints.size());
    for (const debug::Hit& hit : m_playhead.history().hits())
        if (m_playhead.hasBegun() && hit.breakpoint < std::ssize(counts) && counts[hit.breakpoint]++ < mostListed)
            listed[hit.breakpoint] << tr("%1 at %2").arg(m_workspace.entityName(hit.agent), QString::number(hit.tick));
    const auto refusalOf = [&](int row) {
        return row == 0 && !m_playhead.hasEmergencies() ? QString()
                                                        : toQt(m_playhead.refusal(breakpointKey(breakpoints[row])));
    };
    QList<QStringList> rows;
    for (int row = 0; row < std::ssize(breakpoints); ++row) {
        const QString hits = !breakpoints[row].enabled ? tr("off")
                             : counts[row] == 0        ? tr("none")
                             : counts[row] <= mostListed
                                 ? listed[row].join(", ")
                                 : tr("%1 hits: %2, …").arg(QString::number(counts[row]), listed[row].join(", "));
        rows << QStringList{toQt(describe(breakpoints[row])),
                            refusalOf(row).isEmpty() ? hits : tr("Ignored: %1").arg(refusalOf(row))};
    }
    if (!m_playhead.hasEmergencies())
        rows[0][1] = tr("This project has no %1.").arg(debug::emergencyBreakpoint);
    fillList(*m_list, rows);
    for (int row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        item->setCheckState(0, breakpoints[row].enabled ? Qt::Checked : Qt::Unchecked);
        item->setFont(0, breakpoints[row].trigger == debug::Trigger::becomesTrue ? codeFont(12) : textFont(13));
        item->setIcon(1, refusalOf(row).isEmpty() ? QIcon() : icon("error", &Colours::failure));
        for (const int column : {0, 1})
            item->setToolTip(column, plainToolTip(rows[row][column]));
    }
    constexpr int leastForHits = 110;
    m_list->resizeColumnToContents(0);
    m_list->setColumnWidth(0, std::min(m_list->columnWidth(0) + 16, m_list->viewport()->width() - leastForHits));
    refreshButtons();
}

void BreakpointsPanel::refreshButtons() {
    m_add->setEnabled(!m_entry->text().trimmed().isEmpty());
    m_remove->setEnabled(m_list->currentIndex().row() > 0);
    m_edit->setEnabled(m_list->currentIndex().row() >= 0);
}

} // namespace nerve::ui
