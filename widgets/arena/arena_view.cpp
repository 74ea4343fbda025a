#include "widgets/arena/arena_view.h"

#include "core/sim/stage.h"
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

#include <algorithm>
#include <cmath>
#include <utility>

namespace nerve::ui {
namespace {

constexpr int captionHeight = 26;
constexpr double playingScale = 16;

QString inWords(const Figure& figure, const QString& separator) {
    QStringList parts = QStringList{figure.name, figure.role} + figure.facts;
    parts.removeAll(QString());
    return parts.join(separator);
}

// Leaves out whole parts from the end, where the least important are. The tool tip has them all.
QString fitted(QString line, const QFontMetrics& metrics, int width) {
    const QString separator(" · ");
    while (metrics.horizontalAdvance(line) > width && line.count(separator) > 1)
        line.truncate(line.lastIndexOf(separator));
    return metrics.elidedText(line, Qt::ElideRight, width);
}

} // namespace

ArenaView::ArenaView(Workspace& workspace)
    : m_workspace(workspace), m_belief(new QAction(tr("As the agent b&elieves"), this)),
      m_showLegend(new QAction(icon("legend"), tr("Arena le&gend"), this)),
      m_follow(new QAction(icon("follow"), tr("Follow the action"), this)),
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
    m_belief->setObjectName("belief");
    m_belief->setIconText(tr("Belief"));
    m_belief->setShortcut(Qt::CTRL | Qt::Key_B);
    m_belief->setShortcutContext(Qt::ApplicationShortcut);
    m_belief->setToolTip(tr("Show only what the selected agent believes (%1)")
                             .arg(m_belief->shortcut().toString(QKeySequence::NativeText)));
    m_belief->setCheckable(true);
    m_showLegend->setObjectName("legend");
    m_showLegend->setIconVisibleInMenu(false);
    m_showLegend->setCheckable(true);
    m_showLegend->setChecked(true);

    const auto startOver = [this] {
        m_legend = {};
        refresh(false);
    };
    connect(framings, &QActionGroup::triggered, this, [this] { refresh(true); });
    connect(m_showLegend, &QAction::toggled, this, [this] { refresh(true); });
    connect(m_belief, &QAction::toggled, this, startOver);
    connect(&workspace.playhead(), &Playhead::controlChanged, this, &ArenaView::followControl);
    connect(&workspace.playhead(), &Playhead::runChanged, this, startOver);
    connect(&workspace.selection(), &Selection::agentChanged, this, [this, startOver] {
        if (m_belief->isChecked())
            startOver();
    });
    connect(&workspace, &Workspace::mindChanged, this, [this] { refresh(!m_workspace.playhead().hasBegun()); });
    connect(&workspace.selection(), &Selection::subjectChanged, this, [this] { refresh(false); });
    connect(&workspace.document(), &Document::changed, this, [this](const Change& change) {
        if (change.kind != Change::Kind::project)
            return;
        m_follow->setChecked(true);
        m_belief->setChecked(false);
        m_search.clear();
    });
}

void ArenaView::showSearch(std::string assessment) {
    m_search = std::move(assessment);
    refresh(false);
}

int ArenaView::legendHeight() const {
    // In a small panel the picture matters more.
    return m_showLegend->isChecked() ? std::min(m_legend.heightFor(width()), height() / 2) : 0;
}

void ArenaView::refresh(bool afresh) {
    const debug::RunInfo& info = m_workspace.playhead().info();
    const QRectF map(-0.5, -0.5, info.width, info.height);
    m_scene = arenaScene(m_workspace, m_belief->isChecked(), m_search);
    m_legend.add(m_scene, info);
    m_camera.view = QSizeF(width(), height() - captionHeight - legendHeight());
    if (m_wholeMap->isChecked() || m_camera.scale <= 0)
        m_camera.frame(map);
    const int tracked = m_follow->isChecked() ? trackedAgent() : -1;
    const bool wasTracking = std::exchange(m_tracking, tracked >= 0);
    if (m_tracking) {
        const QPointF position = toQt(m_workspace.playhead().frame().entities[tracked].position);
        if (!wasTracking)
            m_camera = {position, playingScale, m_camera.view};
        m_camera.track(position);
    } else if (m_follow->isChecked() && afresh)
        m_camera.frame(m_scene.action.isEmpty() ? map : m_scene.action);
    else if (m_follow->isChecked())
        m_camera.follow(m_scene.action);
    update();
}

void ArenaView::stopFollowing() {
    m_follow->setChecked(false);
    m_wholeMap->setChecked(false);
    m_tracking = false;
    update();
}

const Figure* ArenaView::figureAt(const std::vector<Figure>& figures, QPointF pixel) const {
    const Figure* nearest = nullptr;
    double least = markerRadius(m_camera) + 6;
    for (const Figure& figure : figures) {
        // Of two on one tile, the living one is meant.
        const double distance = QLineF(pixel, m_camera.toScreen(figure.position)).length() +
                                (figure.alive && figure.shape == Figure::Shape::agent ? 0 : 1);
        if (distance < least && pixel.y() < m_camera.view.height()) {
            least = distance;
            nearest = &figure;
        }
    }
    return nearest;
}

QString ArenaView::describe(QPointF pixel) const {
    if (m_camera.scale <= 0 || pixel.y() >= m_camera.view.height())
        return pixel.y() >= height() - captionHeight ? caption() : QString();
    QStringList parts;
    if (const Figure* figure = figureAt(m_scene.figures, pixel))
        parts << inWords(*figure, "\n");
    else if (const Figure* ghost = figureAt(m_scene.ghosts, pixel))
        parts << tr("%1 believes that this is %2").arg(m_workspace.entityName(m_scene.agent), inWords(*ghost, "\n"));
    if (const Figure* twin = figureAt(m_scene.twins, pixel))
        parts << tr("In the other run: %1").arg(inWords(*twin, "\n"));
    if (const Figure* stimulus = figureAt(m_scene.stimuli, pixel))
        parts << inWords(*stimulus, "\n");
    parts << describePlaces(pixel);
    return parts.isEmpty() ? describeGround(m_camera.toTile(pixel)) : parts.join('\n');
}

QStringList ArenaView::describePlaces(QPointF pixel) const {
    const auto distanceTo = [&](QPointF tile) { return QLineF(pixel, m_camera.toScreen(tile)).length(); };
    const double reach = markerRadius(m_camera) + 1;
    const auto nearest =
        std::min_element(m_scene.places.begin(), m_scene.places.end(), [&](const PlaceMark& a, const PlaceMark& b) {
            return distanceTo(toQt(a.place.position)) < distanceTo(toQt(b.place.position));
        });
    QStringList lines;
    if (nearest != m_scene.places.end() && distanceTo(toQt(nearest->place.position)) < reach) {
        lines << tr("%1 %2: %3").arg(m_scene.search, nearest->name, verdictOf(nearest->place));
        if (const std::optional<double> score = nearest->place.score)
            lines.back() += tr(", score %1").arg(shortNumber(*score));
    }
    for (const Stake& stake : m_scene.stakes)
        if (distanceTo(stake.position) < reach)
            lines << tr("%1 holds the claim %2").arg(stake.holderName, stake.name);
    return lines;
}

QString ArenaView::describeGround(QPointF tile) const {
    const debug::RunInfo& map = m_workspace.playhead().info();
    if (!QRect(0, 0, map.width, map.height).contains(tile.toPoint()))
        return {};
    QStringList lines;
    for (const debug::HazardView& hazard : m_scene.hazards)
        if (areaOf(hazard).contains(tile))
            lines << (hazard.kind == debug::HazardKind::trap         ? tr("%1: a hidden trap")
                      : hazard.kind == debug::HazardKind::sprungTrap ? tr("%1: a sprung trap")
                                                                     : tr("%1: hurts at every tick"))
                         .arg(toQt(hazard.name));
    if (map.gaps[tile.toPoint().y() * map.width + tile.toPoint().x()])
        lines << tr("Water: it can be seen and shot across, but not walked on");
    if (map.shadows[tile.toPoint().y() * map.width + tile.toPoint().x()])
        lines << tr("Shadow: the light here is %1").arg(sim::lightInShadow);
    const Figure* self = m_scene.find(m_scene.agent);
    for (const debug::ConeView& cone : m_scene.cones)
        if (self && coneOutline(map, self->position, self->facing, cone).containsPoint(tile, Qt::OddEvenFill))
            lines << (cone.dwell > 0 ? tr("%1 notices what stays here for %2").arg(self->name, shortNumber(cone.dwell))
                                     : tr("%1 sees this at once").arg(self->name));
    lines.removeDuplicates();
    return lines.join('\n');
}

QString ArenaView::caption() const {
    if (m_workspace.playhead().state() == Playhead::State::blocked)
        return tr("Out of date until the project can run.");
    if (m_scene.agent < 0)
        return tr("No agent here has a brain.");
    if (const auto& entities = m_workspace.playhead().info().entities;
        m_scene.agent < std::ssize(entities) && entities[m_scene.agent].isDirector)
        return tr("The director sees everything, and has no place.");
    if (const auto& entities = m_workspace.playhead().info().entities;
        m_scene.agent < std::ssize(entities) && entities[m_scene.agent].isSquad)
        return tr("%1 knows what its members know.").arg(m_workspace.entityName(m_scene.agent));
    const Figure* self = m_scene.find(m_scene.agent);
    if (!self)
        return tr("%1 is not on the map at this tick.").arg(m_workspace.entityName(m_scene.agent));
    if (!m_scene.isBelief)
        return inWords(*self, " · ");
    return self->alive ? tr("As %1 believes").arg(self->name) + " · " + self->facts.join(" · ")
                       : tr("%1 is dead, and believes nothing.").arg(self->name);
}

bool ArenaView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(describe(help->pos())), this);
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
        paintArena(painter, m_camera, playhead.info(), m_scene);
    if (const Figure* carried = m_dragged ? m_scene.find(m_carried) : nullptr)
        paintFigure(painter, *carried, m_camera.toScreen(m_camera.toTile(m_lastPointer).toPoint()),
                    markerRadius(m_camera));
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
    const QRect legend(0, strip.top() - legendHeight(), width(), legendHeight());
    painter.fillRect(strip, m_scene.isBelief ? colours().selection : colours().panel);
    painter.drawText(strip.adjusted(10, 0, -6, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                     fitted(caption(), painter.fontMetrics(), width() - 16));
    if (isPlaying())
        paintHints(painter);
    painter.setClipRect(legend);
    painter.fillRect(legend, colours().panel);
    m_legend.paint(painter, legend);
}

void ArenaView::resizeEvent(QResizeEvent*) {
    refresh(true);
}

void ArenaView::mousePressEvent(QMouseEvent* event) {
    m_lastPointer = event->pos();
    m_dragged = false;
    const bool carries = event->modifiers() == Qt::ShiftModifier && !m_scene.isBelief &&
                         m_workspace.playhead().hasBegun() && !m_workspace.playhead().tape();
    const Figure* carried = carries && !isPlaying() ? figureAt(m_scene.figures, event->position()) : nullptr;
    m_carried = carried ? carried->entity : -1;
    if (carried)
        m_workspace.playhead().pause();
    if (isPlaying())
        steerTo(*event);
}

void ArenaView::mouseMoveEvent(QMouseEvent* event) {
    const QPoint moved = event->pos() - m_lastPointer;
    if (m_camera.scale <= 0 || isPlaying() ||
        (!m_dragged && moved.manhattanLength() < QApplication::startDragDistance()))
        return;
    m_dragged = true;
    m_lastPointer = event->pos();
    if (m_carried >= 0)
        return update();
    m_camera.centre -= QPointF(moved) / m_camera.scale;
    stopFollowing();
}

void ArenaView::mouseReleaseEvent(QMouseEvent* event) {
    if (const int carried = std::exchange(m_carried, -1); carried >= 0 && m_dragged) {
        const QPoint tile = m_camera.toTile(event->position()).toPoint();
        m_workspace.playhead().alter({m_workspace.playhead().tick(), m_workspace.entityName(carried).toStdString(),
                                      "position", std::to_string(tile.x()) + ", " + std::to_string(tile.y())});
        update();
    }
    const Figure* figure = figureAt(m_scene.figures, event->position());
    if (m_dragged || isPlaying() || event->button() != Qt::LeftButton || !figure)
        return;
    // Selecting another agent would replace all the beliefs that the user is looking at.
    if (m_scene.isBelief)
        m_workspace.selection().selectSubject(figure->name.toStdString());
    else
        m_workspace.selectEntity(figure->entity);
}

void ArenaView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (isPlaying())
        return steerTo(*event);
    if (const Figure* figure = figureAt(m_scene.figures, event->position());
        figure && event->button() == Qt::LeftButton)
        m_workspace.selectEntity(figure->entity);
    // The picture may have moved, so the release that follows must not select as well.
    m_lastPointer = event->pos();
    m_dragged = true;
}

void ArenaView::wheelEvent(QWheelEvent* event) {
    if (m_camera.scale <= 0)
        return;
    m_camera.zoom(std::pow(1.0015, event->angleDelta().y()), event->position());
    if (m_tracking)
        return refresh(false);
    stopFollowing();
}

} // namespace nerve::ui
