#include "widgets/debugger/events_panel.h"

#include "widgets/debugger/workspace.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QTimer>
#include <QTreeWidget>

namespace nerve::ui {

EventsPanel::EventsPanel(Workspace& workspace)
    : HintedPanel("events", tr("Events")), m_workspace(workspace),
      m_list(makeList("eventList", tr("Events"), {tr("tick"), tr("event")})) {
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins(6, 0, 0, 0);
    column->addWidget(m_list);
    const auto visit = [this](const QTreeWidgetItem* item) {
        const int entity = item->data(1, Qt::UserRole).toInt();
        const QString rule = item->data(0, Qt::UserRole).toString();
        m_workspace.playhead().seek(item->text(0).toInt());
        m_workspace.selectEntity(entity);
        if (!rule.isEmpty())
            m_workspace.selection().select(
                nodePlace(rule.section('/', 0, 0).toStdString(), rule.section('/', 1).toStdString()));
    };
    connect(m_list, &QTreeWidget::itemClicked, this, visit);
    connect(m_list, &QTreeWidget::itemActivated, this, visit);
    connect(&workspace.playhead(), &Playhead::runChanged, this, &EventsPanel::clear);
    connect(&workspace.playhead(), &Playhead::frameChanged, this, &EventsPanel::refresh);
}

void EventsPanel::showEvent(QShowEvent*) {
    refresh();
}

void EventsPanel::clear() {
    m_list->clear();
    m_logShown = 0;
    m_hitsShown = 0;
}

QTreeWidgetItem* EventsPanel::addRow(int tick, int entity, const std::string& text, bool isHit) {
    auto* item = new QTreeWidgetItem(m_list, {QString::number(tick), toQt(text)});
    item->setData(1, Qt::UserRole, entity);
    item->setIcon(1, isHit ? icon("error", &Colours::failure) : entityIcon(entity));
    item->setFont(1, textFont(13, isHit ? QFont::DemiBold : QFont::Normal));
    return item;
}

void EventsPanel::refresh() {
    const Playhead& playhead = m_workspace.playhead();
    if (!playhead.hasBegun()) {
        clear();
        return setHint(m_workspace.whyNoMind());
    }
    if (!isVisible())
        return;
    const auto& log = playhead.history().log();
    const auto& hits = playhead.history().hits();
    while (m_logShown < log.size() || m_hitsShown < hits.size()) {
        if (m_hitsShown == hits.size() ||
            (m_logShown < log.size() && log[m_logShown].event.tick <= hits[m_hitsShown].tick)) {
            const debug::LogEntry& entry = log[m_logShown++];
            QTreeWidgetItem* item = addRow(
                entry.event.tick, entry.event.actor >= 0 ? entry.event.actor : entry.event.target, entry.text, false);
            if (entry.event.kind == sim::EventKind::rule)
                item->setData(0, Qt::UserRole, toQt(entry.event.thing));
        } else {
            const debug::Hit& hit = hits[m_hitsShown++];
            addRow(hit.tick, hit.agent, hit.headline, true);
        }
    }
    setHint(m_list->topLevelItemCount() == 0 ? tr("Nothing has happened yet. Play on.") : QString());

    // The current row is the last event at or before the playhead.
    const QTreeWidgetItem* current = m_list->currentItem();
    if (current && current->text(0).toInt() == playhead.tick())
        return;
    int row = m_list->topLevelItemCount() - 1;
    while (row >= 0 && m_list->topLevelItem(row)->text(0).toInt() > playhead.tick())
        --row;
    m_list->setCurrentItem(m_list->topLevelItem(row));
    // Later, because a list that has just appeared does not know its height yet.
    QTimer::singleShot(0, m_list, [list = m_list] { list->scrollTo(list->currentIndex()); });
}

} // namespace nerve::ui
