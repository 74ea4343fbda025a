#include "widgets/plots/timeline_panel.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/plots/chart_marks.h"
#include "widgets/plots/chart_view.h"
#include "widgets/plots/time_window.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace nerve::ui {
namespace {

using debug::Lane;
using sim::EventKind;

constexpr int nameWidth = 122;
constexpr int rulerHeight = 26;
constexpr int otherRunHeight = 7;

bool isHurt(EventKind kind) {
    return kind == EventKind::hit || kind == EventKind::burn || kind == EventKind::trap || kind == EventKind::hazard;
}

} // namespace

TimelineView::TimelineView(Workspace& workspace) : m_workspace(workspace), m_window(TimeWindow::of(workspace)) {
    nameWidget(*this, "lanes", tr("What each agent did, over time"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    const Playhead& playhead = workspace.playhead();
    for (const auto signal :
         {&Playhead::historyChanged, &Playhead::notesChanged, &Playhead::branchChanged, &Playhead::runChanged})
        connect(&playhead, signal, this, &TimelineView::refresh);
    for (const auto signal : {&Playhead::frameChanged, &Playhead::sought})
        connect(&playhead, signal, viewport(), qOverload<>(&QWidget::update));
    connect(&workspace.document(), &Document::changed, this, [this](const Change& change) {
        if (change.kind == Change::Kind::project)
            m_colours.clear();
    });
    connect(&m_window, &TimeWindow::changed, this, &TimelineView::refresh);
    connect(&Theme::instance(), &Theme::changed, this, &TimelineView::refresh);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &TimelineView::refresh);
    connect(&workspace.selection(), &Selection::agentChanged, this, &TimelineView::revealAgent);
}

void TimelineView::showEvent(QShowEvent*) {
    revealAgent();
}

void TimelineView::refresh() {
    m_lanes.clear();
    const std::vector<debug::EntityInfo>& entities = m_workspace.playhead().info().entities;
    for (const bool isBodiless : {true, false})
        for (int entity = 0; entity < std::ssize(entities); ++entity)
            if (!entities[entity].brain.empty() && entities[entity].isBodiless() == isBodiless)
                m_lanes.insert(m_lanes.end(), isBodiless ? 2 : 1, entity);
    m_picture = {};
    verticalScrollBar()->setSingleStep(laneHeight());
    verticalScrollBar()->setPageStep(viewport()->height() - rulerHeight);
    verticalScrollBar()->setRange(0,
                                  static_cast<int>(m_lanes.size()) * laneHeight() + rulerHeight - viewport()->height());
    viewport()->update();
}

void TimelineView::revealAgent() {
    refresh();
    const auto lane = std::ranges::find(m_lanes, m_workspace.agent());
    if (lane == m_lanes.end())
        return;
    const QRect box = boxOf(static_cast<int>(lane - m_lanes.begin()));
    QScrollBar& bar = *verticalScrollBar();
    bar.setValue(bar.value() + std::min(0, box.top() - rulerHeight) + std::max(0, box.bottom() - viewport()->height()));
}

int TimelineView::laneHeight() const {
    return 22 + (m_workspace.playhead().baseline() ? otherRunHeight : 0);
}

QRect TimelineView::axis() const {
    return viewport()->rect().adjusted(nameWidth, 0, -10, 0);
}

double TimelineView::xOf(double tick) const {
    return axis().left() + (tick - m_window.first() + 0.5) / (m_window.last() - m_window.first() + 1) * axis().width();
}

int TimelineView::tickAt(double x) const {
    return qRound(m_window.first() - 0.5 +
                  (x - axis().left()) / axis().width() * (m_window.last() - m_window.first() + 1));
}

QRect TimelineView::boxOf(int lane) const {
    return {axis().left(), rulerHeight + lane * laneHeight() - verticalScrollBar()->value(), axis().width(),
            laneHeight()};
}

int TimelineView::entityAt(int y) const {
    const int lane = (y - rulerHeight + verticalScrollBar()->value()) / laneHeight();
    return y >= rulerHeight && lane < std::ssize(m_lanes) ? m_lanes[lane] : -1;
}

QPoint TimelineView::pointAt(int entity, int tick) const {
    return {qRound(xOf(tick)),
            boxOf(static_cast<int>(std::ranges::find(m_lanes, entity) - m_lanes.begin())).top() + 11};
}

QString TimelineView::describe(QPoint point) const {
    const Playhead& playhead = m_workspace.playhead();
    const debug::History& history = playhead.history();
    const int entity = entityAt(point.y());
    const int tick = tickAt(point.x());
    if (point.x() < axis().left())
        return m_workspace.entityName(entity);
    QStringList lines;
    for (const debug::Bookmark& bookmark : playhead.notes().bookmarks)
        if (entity < 0 && bookmark.scenario == playhead.info().scenario && std::abs(xOf(bookmark.tick) - point.x()) < 7)
            lines << tr("Bookmark at tick %1").arg(bookmark.tick) +
                         (bookmark.note.empty() ? QString() : ": " + toQt(bookmark.note));
    for (const debug::Hit& hit : history.hitsAt(tick))
        if (entity < 0 || hit.agent == entity)
            lines << toQt(hit.headline);
    const Lane& lane = history.lane(entity);
    if (const Lane::Bar* bar = tick <= history.lastTick() ? lane.barAt(tick) : nullptr) {
        const int end = history.nextDecisionAfter(entity, tick).value_or(history.lastTick() + 1) - 1;
        lines.prepend(tr("%1, ticks %2 to %3: %4")
                          .arg(m_workspace.entityName(entity), QString::number(bar->tick), QString::number(end),
                               toQt(history.decision(*bar).text())));
        if ((std::ranges::upper_bound(lane.emergencies, tick) - lane.emergencies.begin()) % 2 == 1)
            lines << tr("In an emergency");
    }
    if (const RunView* other = entity < 0 ? nullptr : playhead.baseline(); other && tick <= other->history.lastTick())
        lines << tr("In the other run: %1")
                     .arg(toQt(other->history
                                   .decisionAt(
                                       indexOfNamed(other->info.entities, playhead.info().entities[entity].name), tick)
                                   .text()));
    const auto tickOf = [](const debug::LogEntry& entry) { return entry.event.tick; };
    for (auto entry = std::ranges::lower_bound(history.log(), tick, {}, tickOf);
         entity >= 0 && entry != history.log().end() && tickOf(*entry) == tick && lines.size() < 12; ++entry)
        if (entry->event.target == entity || entry->event.actor == entity)
            lines << toQt(entry->text);
    return lines.join('\n');
}

bool TimelineView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString text = describe(help->pos());
        QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), viewport());
        return true;
    }
    if (event->type() == QEvent::Resize)
        refresh();
    if (const auto* mouse = static_cast<QMouseEvent*>(event);
        event->type() == QEvent::MouseButtonPress && mouse->button() == Qt::LeftButton)
        m_workspace.selectEntity(entityAt(mouse->pos().y()));
    return m_window.handle(*event, axis().left(), axis().right() + 1, verticalScrollBar()->maximum() > 0) ||
           QAbstractScrollArea::viewportEvent(event);
}

// The same nodes have one colour, whoever the target is. No colour comes twice before all are used.
QColor TimelineView::colourOf(const debug::Decision& decision) const {
    if (decision.isIdle())
        return colours().wall;
    const std::string key = decision.graph + '/' + decision.node + '/' + decision.branch;
    return entityColour(m_colours.try_emplace(key, static_cast<int>(m_colours.size())).first->second);
}

// A bar that is narrower than a pixel takes the whole pixel, and those behind it there are passed over.
void TimelineView::paintBars(QPainter& painter, const debug::History& history, int entity, const QRect& box,
                             bool named) const {
    const Lane& lane = history.lane(entity);
    const QFontMetrics metrics(painter.font());
    for (int tick = std::max(0, tickAt(box.left()));
         tick <= std::min<double>(history.lastTick(), m_window.last() + 1);) {
        const int next = history.nextDecisionAfter(entity, tick).value_or(history.lastTick() + 1);
        const double left = std::max<double>(xOf(tick - 0.5), box.left());
        const QRectF bar(left, box.top(), std::max(1.0, std::min<double>(xOf(next - 0.5), box.right() + 1) - left),
                         box.height());
        if (const Lane::Bar* now = lane.barAt(tick); now && !history.decision(*now).key.empty()) {
            const debug::Decision& decision = history.decision(*now);
            painter.fillRect(bar.adjusted(0, 0, bar.width() > 3 ? -1 : 0, 0), withAlpha(colourOf(decision), 110));
            const int room = static_cast<int>(bar.width()) - 7;
            if (named && room > 22) {
                const QString whole = toQt(decision.text());
                painter.setPen(colours().text);
                painter.drawText(bar.adjusted(4, 0, -2, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                                 metrics.horizontalAdvance(whole) <= room
                                     ? whole
                                     : metrics.elidedText(toQt(decision.title), Qt::ElideRight, room));
            }
        }
        tick = std::max(next, tickAt(bar.left() + 1));
    }
}

void TimelineView::paintMarks(QPainter& painter, int entity, const QRect& box) const {
    const debug::History& history = m_workspace.playhead().history();
    const Lane& lane = history.lane(entity);
    for (std::size_t i = 0; i < lane.emergencies.size(); i += 2) {
        const double left = xOf(lane.emergencies[i] - 0.5);
        const double right =
            xOf((i + 1 < lane.emergencies.size() ? lane.emergencies[i + 1] : history.lastTick() + 1) - 0.5);
        painter.fillRect(QRectF(left, box.top() - 3, std::max(1.0, right - left), 3), colours().failure);
    }
    std::map<EventKind, double> drawn;
    for (auto mark = std::ranges::lower_bound(lane.marks, tickAt(box.left()), {}, &Lane::Mark::tick);
         mark != lane.marks.end() && mark->tick <= m_window.last() + 1; ++mark) {
        const double x = xOf(mark->tick);
        double& last = drawn.try_emplace(isHurt(mark->kind) ? EventKind::hit : mark->kind, -10).first->second;
        if (x - last < 3)
            continue;
        last = x;
        if (mark->kind == EventKind::death)
            paintIcon(painter, "failure",
                      QRectF(std::min<double>(x - 5, box.right() - 11), box.center().y() - 6, 14, 14),
                      colours().failure);
        else if (isHurt(mark->kind))
            painter.fillRect(QRectF(x - 1, box.bottom() - 1, 2, 3), colours().running);
        else
            paintEffectKey(painter, mark->kind, QRect(qRound(x) - 10, box.top() + 2, 14, 13));
    }
}

void TimelineView::paintLanes(QPainter& painter) const {
    const Playhead& playhead = m_workspace.playhead();
    const RunView* other = playhead.baseline();
    for (int lane = verticalScrollBar()->value() / laneHeight();
         lane < std::ssize(m_lanes) && boxOf(lane).top() < viewport()->height(); ++lane) {
        const int entity = m_lanes[lane];
        const QRect box = boxOf(lane);
        const bool isSelected = entity == m_workspace.agent();
        painter.setClipping(false);
        if (isSelected)
            painter.fillRect(QRect(0, box.top(), viewport()->width(), box.height()), colours().selection);
        const QRect bars(box.left(), box.top() + 4, box.width(), 17);
        if (lane > 0 && m_lanes[lane - 1] == entity) {
            painter.setFont(textFont(11));
            painter.setPen(colours().muted);
            painter.drawText(QRect(26, box.top(), nameWidth - 30, 22), Qt::AlignVCenter, tr("effects"));
            painter.setClipRect(box);
            painter.fillRect(bars, colours().canvas);
            paintMarks(painter, entity, bars);
            continue;
        }
        entityIcon(entity).paint(&painter, 6, box.top() + 3, 16, 16);
        painter.setFont(textFont(12, isSelected ? QFont::DemiBold : QFont::Normal));
        painter.setPen(colours().text);
        painter.drawText(
            QRect(26, box.top(), nameWidth - 30, 22), Qt::AlignVCenter | Qt::TextSingleLine,
            painter.fontMetrics().elidedText(m_workspace.entityName(entity), Qt::ElideMiddle, nameWidth - 30));
        painter.setClipRect(box);
        painter.setFont(textFont(11));
        painter.fillRect(bars, colours().canvas);
        paintBars(painter, playhead.history(), entity, bars, true);
        if (!playhead.info().entities[entity].isBodiless())
            paintMarks(painter, entity, bars);
        if (other)
            paintBars(painter, other->history,
                      indexOfNamed(other->info.entities, playhead.info().entities[entity].name),
                      {box.left(), bars.bottom() + 2, box.width(), otherRunHeight - 2}, false);
    }
    painter.setClipping(false);
}

void TimelineView::paintRuler(QPainter& painter) const {
    const Playhead& playhead = m_workspace.playhead();
    painter.fillRect(0, 0, viewport()->width(), rulerHeight, colours().panel);
    painter.setFont(textFont(10));
    painter.setPen(colours().muted);
    painter.drawText(QRect(8, 0, nameWidth, rulerHeight), Qt::AlignVCenter,
                     playhead.baseline() ? tr("thin bars: other run") : tr("tick"));
    const double pitch =
        std::ceil(roundedUp(std::max(1.0, (m_window.last() - m_window.first()) * 70 / axis().width())));
    for (double tick = std::ceil(m_window.first() / pitch) * pitch; tick <= m_window.last(); tick += pitch)
        painter.drawText(
            QRectF(std::min<double>(xOf(tick) - 35, viewport()->width() - 35 -
                                                        4 * static_cast<int>(QString::number(tick, 'f', 0).size())),
                   0, 70, 14),
            Qt::AlignCenter, QString::number(tick, 'f', 0));
    painter.setClipRect(axis().adjusted(-5, 0, 5, 0));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().failure);
    for (std::optional<int> hit = playhead.history().nextHitAfter(tickAt(axis().left()) - 1);
         hit && *hit <= m_window.last();
         hit = playhead.history().nextHitAfter(std::max(*hit, tickAt(xOf(*hit) + 3) - 1)))
        painter.drawEllipse(QPointF(xOf(*hit), 20), 3, 3);
    for (const debug::Bookmark& bookmark : playhead.notes().bookmarks)
        if (bookmark.scenario == playhead.info().scenario)
            paintIcon(painter, "bookmark", QRectF(xOf(bookmark.tick) - 6, 13, 12, 12), colours().accent);
}

void TimelineView::paintEvent(QPaintEvent*) {
    if (m_picture.isNull()) {
        m_picture = QPixmap(viewport()->size() * devicePixelRatioF());
        m_picture.setDevicePixelRatio(devicePixelRatioF());
        m_picture.fill(colours().panel);
        QPainter painter(&m_picture);
        paintLanes(painter);
        paintRuler(painter);
    }
    QPainter painter(viewport());
    painter.drawPixmap(0, 0, m_picture);
    painter.setClipRect(axis());
    painter.fillRect(QRectF(xOf(m_workspace.playhead().wantedTick()) - 0.75, 14, 1.5, viewport()->height()),
                     colours().text);
}

TimelinePanel::TimelinePanel(Workspace& workspace) : HintedPanel("timeline", tr("Timeline")) {
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins(0, 2, 0, 0);
    column->addWidget(new TimelineView(workspace));
    const auto follow = [this, &workspace] {
        setHint(workspace.playhead().hasBegun() ? QString() : workspace.whyNoMind());
    };
    connect(&workspace.playhead(), &Playhead::stateChanged, this, follow);
    follow();
}

} // namespace nerve::ui
