#include "widgets/plots/time_window.h"

#include "widgets/debugger/workspace.h"
#include "widgets/plots/chart_view.h"
#include "widgets/theme/icons.h"

#include <QAction>
#include <QMouseEvent>

namespace nerve::ui {
namespace {

constexpr int leastSpan = 20;
constexpr double narrowest = 4;

} // namespace

TimeWindow& TimeWindow::of(Workspace& workspace) {
    auto* found = workspace.findChild<TimeWindow*>(QString(), Qt::FindDirectChildrenOnly);
    return found ? *found : *new TimeWindow(workspace);
}

TimeWindow::TimeWindow(Workspace& workspace) : QObject(&workspace), m_workspace(workspace) {
    const auto add = [this](const char* name, const QString& text, const QKeySequence& key, double factor) {
        auto* action = m_actions.emplace_back(new QAction(text, this));
        action->setObjectName(name);
        action->setShortcut(key);
        connect(action, &QAction::triggered, this, [this, factor] { zoom(factor, m_workspace.playhead().tick()); });
        return action;
    };
    add("zoomTimeIn", tr("Zoom &in on the playhead"), Qt::CTRL | Qt::Key_BracketRight, 0.5);
    add("zoomTimeOut", tr("Zoom &out"), Qt::CTRL | Qt::Key_BracketLeft, 2);
    add("wholeRun", tr("Show the &whole run"), Qt::CTRL | Qt::Key_0, 1e9)->setIcon(icon("fit"));
    const Playhead& playhead = workspace.playhead();
    for (const auto signal : {&Playhead::historyChanged, &Playhead::frameChanged, &Playhead::stateChanged})
        connect(&playhead, signal, this, &TimeWindow::follow);
    follow();
}

// It grows in steps, so that the lines do not creep while the run plays.
double TimeWindow::wholeSpan() const {
    const Playhead& playhead = m_workspace.playhead();
    const RunView* other = playhead.baseline();
    const int last = std::max({playhead.history().lastTick(), other ? other->history.lastTick() : 0, playhead.tick()});
    return playhead.outcome() && (!other || other->outcome) ? std::max(last, 1)
                                                            : roundedUp(std::max(leastSpan, last + 2));
}

void TimeWindow::show(double first, double last) {
    const double whole = wholeSpan();
    const double span = std::min(last - first, whole);
    m_isZoomed = span < whole;
    first = std::clamp(first, 0.0, whole - span);
    m_actions[1]->setEnabled(m_isZoomed);
    m_actions[2]->setEnabled(m_isZoomed);
    if (first == m_first && first + span == m_last)
        return;
    m_first = first;
    m_last = first + span;
    emit changed();
}

void TimeWindow::zoom(double factor, double around) {
    around = std::clamp(around, m_first, m_last);
    factor = std::max(factor, narrowest / (m_last - m_first));
    show(around - (around - m_first) * factor, around + (m_last - around) * factor);
}

void TimeWindow::follow() {
    const Playhead& playhead = m_workspace.playhead();
    const int tick = playhead.tick();
    const bool hasMoved = std::exchange(m_followed, tick) != tick;
    if (m_drag != Drag::none)
        return;
    if (!m_isZoomed || !playhead.hasBegun())
        show(0, wholeSpan());
    else if (const double span = m_last - m_first; hasMoved && (tick < m_first || tick > m_last))
        show(tick - span / 4, tick + span * 3 / 4);
}

bool TimeWindow::handle(QEvent& event, double left, double right, bool scrolls) {
    if (!event.isSinglePointEvent())
        return false;
    const auto& point = static_cast<const QSinglePointEvent&>(event);
    const double x = point.position().x();
    const double tick = m_first - 0.5 + (x - left) / (right - left) * (m_last - m_first + 1);
    const bool isOnAxis = x >= left - 6 && x <= right + 6;
    switch (event.type()) {
    case QEvent::Wheel:
        if (!isOnAxis || (scrolls && !point.modifiers().testFlag(Qt::ControlModifier)))
            return false;
        zoom(std::pow(0.998, static_cast<const QWheelEvent&>(event).angleDelta().y()), tick);
        event.accept();
        return true;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        m_drag = !isOnAxis || point.button() == Qt::RightButton                                       ? Drag::none
                 : point.button() == Qt::LeftButton && !point.modifiers().testFlag(Qt::ShiftModifier) ? Drag::scrub
                                                                                                      : Drag::pan;
        m_grabbed = tick;
        break;
    case QEvent::MouseButtonRelease: {
        const bool wasDragging = std::exchange(m_drag, Drag::none) != Drag::none;
        follow();
        return wasDragging;
    }
    case QEvent::MouseMove:
        break;
    default:
        return false;
    }
    if (m_drag == Drag::scrub)
        m_workspace.playhead().seek(qRound(std::clamp(tick, m_first, m_last)));
    else if (m_drag == Drag::pan)
        show(m_first + m_grabbed - tick, m_last + m_grabbed - tick);
    return m_drag != Drag::none;
}

} // namespace nerve::ui
