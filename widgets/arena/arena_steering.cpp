// The arena while the user plays an agent: keys and clicks become inputs, and hints say which.
#include "widgets/arena/arena_view.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <utility>

namespace nerve::ui {
namespace {

QPoint directionOf(int key) {
    const auto is = [key](Qt::Key letter, Qt::Key arrow) { return key == letter || key == arrow ? 1 : 0; };
    return {is(Qt::Key_D, Qt::Key_Right) - is(Qt::Key_A, Qt::Key_Left),
            is(Qt::Key_S, Qt::Key_Down) - is(Qt::Key_W, Qt::Key_Up)};
}

} // namespace

bool ArenaView::isPlaying() const {
    return !m_workspace.playhead().played().empty();
}

int ArenaView::trackedAgent() const {
    const Playhead& playhead = m_workspace.playhead();
    if (isPlaying())
        return indexOfNamed(playhead.info().entities, playhead.played());
    const int agent = m_workspace.agent();
    return agent >= 0 && playhead.frame().entities[agent].isPlayed ? agent : -1;
}

void ArenaView::followControl() {
    if (std::exchange(m_wasPlaying, isPlaying()) == isPlaying())
        return;
    m_heldKeys.clear();
    // At other times a click in the arena leaves the keys to the canvas or the inspector.
    setFocusPolicy(isPlaying() ? Qt::StrongFocus : Qt::NoFocus);
    setCursor(isPlaying() ? Qt::CrossCursor : Qt::ArrowCursor);
    if (!isPlaying())
        return update();
    setFocus();
    m_follow->setChecked(true);
    refresh(false);
}

void ArenaView::walk(bool deliberate) {
    QPoint sum;
    for (const int key : m_heldKeys)
        sum += directionOf(key);
    const Tile step{std::clamp(sum.x(), -1, 1), std::clamp(sum.y(), -1, 1)};
    m_workspace.playhead().give(sum.isNull() ? Input{.command = "stop"} : Input{.command = "walk", .at = step},
                                deliberate);
}

void ArenaView::steerTo(const QMouseEvent& event) {
    Playhead& playhead = m_workspace.playhead();
    const QPoint tile = m_camera.toTile(event.position()).toPoint();
    if (event.position().y() >= m_camera.view.height() ||
        !QRect(0, 0, playhead.info().width, playhead.info().height).contains(tile))
        return;
    m_heldKeys.clear();
    const Figure* figure = figureAt(m_scene.figures, event.position());
    if (event.button() == Qt::RightButton)
        playhead.give({.command = "face", .at = Tile{tile.x(), tile.y()}}, true);
    else if (event.button() == Qt::LeftButton && figure && figure->alive && figure->entity != trackedAgent())
        playhead.give({.command = "use", .target = figure->name.toStdString()}, true);
    else if (event.button() == Qt::LeftButton)
        playhead.give({.command = "go", .at = Tile{tile.x(), tile.y()}}, true);
}

void ArenaView::keyPressEvent(QKeyEvent* event) {
    if (isPlaying() && event->key() == Qt::Key_Escape)
        return m_workspace.playhead().giveBack();
    if (!isPlaying() || directionOf(event->key()).isNull() || event->modifiers().testFlag(Qt::ControlModifier))
        return QWidget::keyPressEvent(event);
    if (!event->isAutoRepeat() && m_heldKeys.insert(event->key()).second)
        walk(true);
}

void ArenaView::keyReleaseEvent(QKeyEvent* event) {
    if (!event->isAutoRepeat() && m_heldKeys.erase(event->key()) > 0)
        walk(false);
    else
        QWidget::keyReleaseEvent(event);
}

// The release of a key would go elsewhere, and the agent would walk on.
void ArenaView::focusOutEvent(QFocusEvent* event) {
    if (!std::exchange(m_heldKeys, {}).empty())
        walk(false);
    QWidget::focusOutEvent(event);
}

void ArenaView::paintHints(QPainter& painter) const {
    const Playhead& playhead = m_workspace.playhead();
    const QString name = toQt(playhead.played());
    const QString headline = !hasFocus()           ? tr("You are %1. Click the arena to steer.").arg(name)
                             : playhead.isMoving() ? tr("You are %1. F5 pauses, Esc gives it back.").arg(name)
                                                   : tr("You are %1. Paused until you move.").arg(name);
    const QString text = headline + '\n' + tr("WASD or arrows: walk · click: go there, or use it · right click: face");
    constexpr int flags = static_cast<int>(Qt::AlignHCenter) | static_cast<int>(Qt::TextWordWrap);
    painter.setFont(textFont(12));
    const QRect box = painter.boundingRect(rect().adjusted(16, 10, -16, 0), flags, text);
    painter.setPen(QPen(hasFocus() ? colours().success : colours().running, 1));
    painter.setBrush(withAlpha(colours().panel, 225));
    painter.drawRoundedRect(box.adjusted(-8, -4, 8, 4), 5, 5);
    painter.setPen(colours().text);
    painter.drawText(box, flags, text);
}

} // namespace nerve::ui
