#include "widgets/debugger/events_panel.h"

#include "widgets/debugger/workspace.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTimer>
#include <QTreeWidget>

namespace nerve::ui {
namespace {

// A list of more would take long to fill, so it holds those around the playhead.
constexpr int mostRows = 2000;

int tickOf(const debug::LogEntry& entry) {
    return entry.event.tick;
}

} // namespace

EventsPanel::EventsPanel(Workspace& workspace)
    : HintedPanel("events", tr("Events")), m_workspace(workspace),
      m_list(makeList("eventList", tr("Events"), {tr("tick"), tr("event")})), m_range(plainLabel({}, "muted")) {
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins(6, 0, 0, 0);
    column->addWidget(m_list, 1);
    column->addWidget(m_range);
    const auto visit = [this](const QTreeWidgetItem* item) {
        const int entity = item->data(1, Qt::UserRole).toInt();
        const QStringList node = item->data(0, Qt::UserRole).toStringList();
        m_workspace.playhead().seek(item->text(0).toInt());
        m_workspace.selectEntity(entity);
        if (!node.isEmpty())
            m_workspace.selection().select(nodePlace(node[0].toStdString(), node[1].toStdString()));
    };
    connect(m_list, &QTreeWidget::itemClicked, this, visit);
    connect(m_list, &QTreeWidget::itemActivated, this, visit);
    connect(&workspace.playhead(), &Playhead::historyCut, this, &EventsPanel::clear);
    connect(&workspace.playhead(), &Playhead::frameChanged, this, &EventsPanel::refresh);
}

void EventsPanel::showEvent(QShowEvent*) {
    refresh();
}

void EventsPanel::clear() {
    m_list->clear();
    m_firstTick = 0;
    m_lastTick = -1;
}

QTreeWidgetItem* EventsPanel::addRow(int tick, int entity, const std::string& text, const debug::Hit* hit) {
    auto* item = new QTreeWidgetItem(m_list, {QString::number(tick), toQt(text)});
    item->setData(1, Qt::UserRole, entity);
    item->setIcon(1, !hit         ? entityIcon(entity)
                     : hit->stops ? icon("error", &Colours::failure)
                                  : icon("bookmark", &Colours::running));
    item->setFont(1, textFont(13, hit ? QFont::DemiBold : QFont::Normal));
    return item;
}

// Whole ticks, for as long as there is room.
void EventsPanel::addRows() {
    const debug::History& history = m_workspace.playhead().history();
    auto entry = std::ranges::upper_bound(history.log(), m_lastTick, {}, tickOf);
    auto hit = std::ranges::upper_bound(history.hits(), m_lastTick, {}, &debug::Hit::tick);
    while (m_lastTick < history.lastTick() &&
           (m_list->topLevelItemCount() < mostRows || m_lastTick < m_workspace.playhead().tick())) {
        m_lastTick = std::min(entry == history.log().end() ? history.lastTick() : tickOf(*entry),
                              hit == history.hits().end() ? history.lastTick() : hit->tick);
        for (; entry != history.log().end() && tickOf(*entry) == m_lastTick; ++entry) {
            QTreeWidgetItem* item = addRow(
                m_lastTick, entry->event.actor >= 0 ? entry->event.actor : entry->event.target, entry->text, nullptr);
            if (const QString rule = toQt(entry->event.thing); entry->event.kind == sim::EventKind::rule)
                item->setData(0, Qt::UserRole, QStringList{rule.section('/', 0, 0), rule.section('/', 1)});
        }
        for (; hit != history.hits().end() && hit->tick == m_lastTick; ++hit)
            if (QTreeWidgetItem* item = addRow(m_lastTick, hit->agent, hit->headline, &*hit); !hit->node.empty())
                item->setData(0, Qt::UserRole, QStringList{toQt(hit->graph), toQt(hit->node)});
    }
}

void EventsPanel::refresh() {
    const Playhead& playhead = m_workspace.playhead();
    if (!playhead.hasBegun()) {
        clear();
        return setHint(m_workspace.whyNoMind());
    }
    if (!isVisible())
        return;
    const debug::History& history = playhead.history();
    const int tick = std::min(playhead.tick(), history.lastTick());
    const auto tickOfEarlier = [&](const auto& list, auto projection) {
        const auto later = std::ranges::upper_bound(list, tick, {}, projection);
        return later - list.begin() > mostRows / 4 ? std::invoke(projection, later[-mostRows / 4]) : 0;
    };
    const int earlier =
        std::max(tickOfEarlier(history.log(), tickOf), tickOfEarlier(history.hits(), &debug::Hit::tick));
    if (tick < m_firstTick ||
        (tick > m_lastTick && (m_list->topLevelItemCount() >= mostRows || earlier > m_lastTick + 1))) {
        clear();
        m_firstTick = earlier;
        m_lastTick = earlier - 1;
    }
    addRows();
    const bool isForgotten = tick < history.firstTickInFull();
    m_range->setText(isForgotten
                         ? tr("This run is long, so what happened before tick %1 is no longer listed.")
                               .arg(history.firstTickInFull())
                         : tr("Ticks %1 to %2. The list follows the playhead.").arg(m_firstTick).arg(m_lastTick));
    m_range->setVisible(isForgotten || m_firstTick > 0 || m_lastTick < history.lastTick());
    setHint(m_list->topLevelItemCount() == 0 && !isForgotten ? tr("Nothing has happened yet. Play on.") : QString());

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
