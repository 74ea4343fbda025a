#include "widgets/debugger/watches_panel.h"

#include "widgets/debugger/value_menu.h"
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

namespace nerve::ui {
namespace {

enum Column { expressionColumn, valueColumn, sinceColumn, nextColumn };
constexpr int expressionRole = Qt::UserRole + 1;

QString expressionOf(const QTreeWidgetItem* item) {
    return item ? item->data(expressionColumn, expressionRole).toString() : QString();
}

} // namespace

WatchesPanel::WatchesPanel(Workspace& workspace)
    : m_workspace(workspace), m_list(makeList("watchList", tr("Watches"),
                                              {tr("expression"), tr("value"), tr("last change"), tr("next change")})),
      m_entry(new TextField), m_add(new QPushButton(tr("Add"))), m_plot(new QPushButton(tr("Plot"))),
      m_remove(new QPushButton(tr("Remove"))) {
    nameWidget(*this, "watches", tr("Watches"));
    setWindowTitle(tr("Watches"));
    nameWidget(*m_entry, "watchEntry", tr("New watch"));
    nameWidget(*m_add, "addWatch", tr("Add the watch"));
    nameWidget(*m_plot, "plotWatch", tr("Plot the watch"));
    nameWidget(*m_remove, "removeWatch", tr("Remove the watch"));
    m_list->header()->setSectionResizeMode(QHeaderView::Interactive);
    m_list->setColumnWidth(expressionColumn, 220);
    m_list->setColumnWidth(valueColumn, 110);
    m_list->setColumnWidth(sinceColumn, 170);
    m_entry->setFont(codeFont(12));
    m_entry->standAt(workspace, {"watch"});
    m_entry->setPlaceholderText(tr("Watch any expression, such as count(hostiles)"));
    auto* row = new QHBoxLayout;
    row->addWidget(m_entry, 1);
    for (QPushButton* button : {m_add, m_plot, m_remove})
        row->addWidget(button);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 0, 8, 8);
    column->addWidget(m_list, 1);
    column->addLayout(row);
    offerValues(*m_list, workspace, [](const QTreeWidgetItem* item, int) { return expressionOf(item); });

    auto* deleteKey = new QAction(m_list);
    deleteKey->setShortcut(Qt::Key_Delete);
    deleteKey->setShortcutContext(Qt::WidgetShortcut);
    m_list->addAction(deleteKey);
    connect(deleteKey, &QAction::triggered, this, &WatchesPanel::removeCurrent);
    connect(m_remove, &QPushButton::clicked, this, &WatchesPanel::removeCurrent);
    connect(m_add, &QPushButton::clicked, this, &WatchesPanel::add);
    connect(m_plot, &QPushButton::clicked, this,
            [this] { m_workspace.plot(expressionOf(m_list->currentItem()).toStdString()); });
    connect(m_entry, &TextField::entered, this, &WatchesPanel::add);
    connect(m_entry, &TextField::edited, this, &WatchesPanel::refreshButtons);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &WatchesPanel::refreshButtons);
    connect(m_list, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item, int clicked) {
        if (const QVariant tick = item->data(clicked, Qt::UserRole); tick.isValid())
            m_workspace.playhead().seek(tick.toInt());
    });
    connect(&workspace.playhead(), &Playhead::notesChanged, this, &WatchesPanel::refresh);
    connect(&workspace, &Workspace::mindChanged, this, &WatchesPanel::refresh);
}

void WatchesPanel::showEvent(QShowEvent*) {
    refresh();
}

void WatchesPanel::add() {
    m_workspace.watch(m_entry->text().trimmed().toStdString());
    m_entry->showText({});
    refreshButtons();
}

void WatchesPanel::removeCurrent() {
    const int row = m_list->currentIndex().row();
    debug::Notes notes = m_workspace.playhead().notes();
    if (row < 0 || row >= std::ssize(notes.watches))
        return;
    notes.watches.erase(notes.watches.begin() + row);
    m_workspace.playhead().setNotes(std::move(notes));
}

void WatchesPanel::refresh() {
    if (!isVisible())
        return;
    const Playhead& playhead = m_workspace.playhead();
    const std::vector<std::string>& watches = playhead.notes().watches;
    QList<QStringList> rows;
    std::vector<std::array<QVariant, 2>> ticks(watches.size());
    for (int i = 0; i < std::ssize(watches); ++i) {
        QStringList& row = rows.emplace_back(QStringList{toQt(watches[i]), QStringLiteral("–"), {}, {}});
        const std::span<const debug::WatchedValue> values = playhead.history().watched(m_workspace.agent(), i);
        const auto next = std::ranges::upper_bound(values, playhead.tick(), {}, &debug::WatchedValue::tick);
        const auto shown = [](const std::string& text) { return text.empty() ? QStringLiteral("–") : toQt(text); };
        if (const std::string refusal = playhead.refusal(watchKey(watches[i])); !refusal.empty())
            row = {tr("%1: %2").arg(row[0], toQt(refusal))};
        if (row.size() <= nextColumn || !playhead.hasBegun() || playhead.history().lastTick() < playhead.tick())
            continue;
        if (next != values.begin()) {
            row[valueColumn] = shown(next[-1].text);
            row[sinceColumn] =
                next - 1 == values.begin()
                    ? tr("so since tick %1").arg(next[-1].tick)
                    : tr("at tick %1, from %2").arg(QString::number(next[-1].tick), shown(next[-2].text));
            ticks[i][0] = next[-1].tick;
        } else if (m_workspace.mind()) {
            row[sinceColumn] = tr("%1 has no such value").arg(m_workspace.entityName(m_workspace.agent()));
        }
        if (next != values.end()) {
            row[nextColumn] = tr("at tick %1, to %2").arg(QString::number(next->tick), shown(next->text));
            ticks[i][1] = next->tick;
        }
    }
    fillList(*m_list, rows);
    for (int i = 0; i < rows.size(); ++i) {
        QTreeWidgetItem* item = m_list->topLevelItem(i);
        const bool isRefused = rows[i].size() == 1;
        item->setFont(expressionColumn, codeFont(12));
        // The reason needs the whole width.
        item->setFirstColumnSpanned(isRefused);
        item->setIcon(expressionColumn, isRefused ? icon("error", &Colours::failure) : QIcon());
        item->setToolTip(expressionColumn, plainToolTip(rows[i][0]));
        item->setData(expressionColumn, expressionRole, toQt(watches[i]));
        for (const int column : {sinceColumn, nextColumn}) {
            const QVariant& tick = ticks[i][column - sinceColumn];
            item->setData(column, Qt::UserRole, tick);
            item->setForeground(column, tick.isValid() ? colours().accent : colours().muted);
            item->setToolTip(column, tick.isValid() ? tr("Click to go there") : plainToolTip(item->text(column)));
        }
    }
    refreshButtons();
}

void WatchesPanel::refreshButtons() {
    m_add->setEnabled(!m_entry->text().trimmed().isEmpty());
    for (QPushButton* button : {m_plot, m_remove})
        button->setEnabled(m_list->currentItem() != nullptr);
}

} // namespace nerve::ui
