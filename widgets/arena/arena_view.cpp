#include "widgets/arena/arena_view.h"

#include "widgets/arena/arena_painter.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QAction>
#include <QActionGroup>
#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace nerve::ui {
namespace {

constexpr int captionHeight = 26;

} // namespace

ArenaView::ArenaView(Workspace& workspace)
    : m_workspace(workspace), m_follow(new QAction(icon("follow"), tr("Follow the action"), this)),
      m_wholeMap(new QAction(icon("fit"), tr("Show the whole map"), this)) {
    nameWidget(*this, "arena", tr("Arena"));
    setWindowTitle(tr("Arena"));
    setMinimumSize(200, 160);
    m_follow->setObjectName("followAction");
    m_wholeMap->setObjectName("wholeMap");
    auto* framings = new QActionGroup(this);
    framings->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    for (QAction* action : {m_follow, m_wholeMap})
        framings->addAction(action)->setCheckable(true);
    m_follow->setChecked(true);
    connect(framings, &QActionGroup::triggered, this, [this] { aim(true); });
    connect(&workspace, &Workspace::mindChanged, this, [this] { aim(!m_workspace.playhead().hasBegun()); });
    connect(&workspace.selection(), &Selection::subjectChanged, this, qOverload<>(&QWidget::update));
    connect(&workspace.document(), &Document::changed, this, [this](const Change& change) {
        if (change.kind == Change::Kind::project)
            m_follow->setChecked(true);
    });
}

void ArenaView::aim(bool afresh) {
    const Playhead& playhead = m_workspace.playhead();
    const QRectF map(-0.5, -0.5, playhead.info().width, playhead.info().height);
    const QRectF action = actionBounds(playhead.frame(), m_workspace.agent());
    m_camera.view = QSizeF(width(), height() - captionHeight);
    if (m_wholeMap->isChecked() || m_camera.scale <= 0)
        m_camera.frame(map);
    if (m_follow->isChecked() && afresh)
        m_camera.frame(action.isEmpty() ? map : action);
    else if (m_follow->isChecked())
        m_camera.follow(action);
    update();
}

void ArenaView::takeOver() {
    m_follow->setChecked(false);
    m_wholeMap->setChecked(false);
    update();
}

int ArenaView::entityAt(QPointF pixel) const {
    const std::vector<debug::EntityView>& entities = m_workspace.playhead().frame().entities;
    int nearest = -1;
    double least = markerRadius(m_camera) + 6;
    for (int i = 0; i < std::ssize(entities); ++i) {
        // Of two on one tile, the living one is meant.
        const double distance =
            QLineF(pixel, m_camera.toScreen(toQt(entities[i].position))).length() + (entities[i].mind ? 0 : 1);
        if (entities[i].present && distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

QString ArenaView::caption(int entity) const {
    const Playhead& playhead = m_workspace.playhead();
    const debug::EntityView& view = playhead.frame().entities[entity];
    QStringList parts{m_workspace.entityName(entity)};
    if (!view.alive)
        parts << tr("dead");
    else if (view.maxHealth > 0)
        parts << tr("health %1/%2").arg(std::ceil(view.health)).arg(std::ceil(view.maxHealth));
    if (playhead.hasBegun() && view.alive && !view.doing.empty())
        parts << toQt(view.doing);
    return parts.join(" · ");
}

bool ArenaView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int entity = entityAt(help->pos());
    QToolTip::showText(help->globalPos(), entity < 0 ? QString() : plainToolTip(caption(entity)), this);
    return true;
}

void ArenaView::paintEvent(QPaintEvent*) {
    const Playhead& playhead = m_workspace.playhead();
    const bool blocked = playhead.state() == Playhead::State::blocked;
    QPainter painter(this);
    painter.fillRect(rect(), colours().bar);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool hasMap = m_camera.scale > 0 && playhead.info().width > 0;
    if (hasMap)
        paintArena(painter, m_camera, m_workspace);
    if (blocked)
        painter.fillRect(rect(), withAlpha(colours().bar, 150));
    painter.setFont(textFont(12));
    painter.setPen(blocked ? colours().muted : colours().text);
    if (!hasMap) {
        if (blocked)
            painter.drawText(rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                             m_workspace.whyNoMind());
        return;
    }
    const QRect strip(0, height() - captionHeight, width(), captionHeight);
    const QString text = blocked                   ? tr("Out of date until the project can run.")
                         : m_workspace.agent() < 0 ? tr("No agent here has a brain.")
                                                   : caption(m_workspace.agent());
    painter.fillRect(strip, colours().panel);
    painter.drawText(strip.adjusted(10, 0, -6, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, width() - 16));
}

void ArenaView::resizeEvent(QResizeEvent*) {
    aim(true);
}

void ArenaView::mousePressEvent(QMouseEvent* event) {
    m_lastPointer = event->pos();
    m_dragged = false;
}

void ArenaView::mouseMoveEvent(QMouseEvent* event) {
    const QPoint moved = event->pos() - m_lastPointer;
    if (m_camera.scale <= 0 || (!m_dragged && moved.manhattanLength() < QApplication::startDragDistance()))
        return;
    m_dragged = true;
    m_lastPointer = event->pos();
    m_camera.centre -= QPointF(moved) / m_camera.scale;
    takeOver();
}

void ArenaView::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_dragged && event->button() == Qt::LeftButton)
        m_workspace.selectEntity(entityAt(event->position()));
}

void ArenaView::wheelEvent(QWheelEvent* event) {
    if (m_camera.scale <= 0)
        return;
    m_camera.zoom(std::pow(1.0015, event->angleDelta().y()), event->position());
    takeOver();
}

} // namespace nerve::ui
