#include "widgets/graph/graph_canvas.h"

#include "widgets/debugger/node_stepper.h"
#include "widgets/debugger/workspace.h"
#include "widgets/graph/card_painter.h"
#include "widgets/graph/gestures.h"
#include "widgets/graph/graph_painter.h"
#include "widgets/graph/graph_scene.h"
#include "widgets/graph/minimap.h"
#include "widgets/graph/node_editing.h"
#include "widgets/graph/remark_editing.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QHelpEvent>
#include <QLabel>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace nerve::ui {
namespace {

constexpr double leastZoom = 0.001;
constexpr double mostZoom = 3;
constexpr double mostFittedZoom = 1.1;
// A graph up to this size opens whole in any window. A larger one opens at its root, unless it can be read whole.
constexpr QSizeF modestSize(3200, 2000);
constexpr double readableZoom = 0.75;

QRectF withMargin(const QRectF& rect) {
    return rect.adjusted(-16, -22, 24, 16);
}

} // namespace

GraphCanvas::GraphCanvas(Workspace& workspace)
    : m_workspace(workspace), m_scene(new GraphScene(workspace, this)), m_minimap(new Minimap(*this)),
      m_nodes(std::make_unique<NodeEditing>(*this)), m_remarks(std::make_unique<RemarkEditing>(*this)),
      m_gestures(std::make_unique<Gestures>(*this)), m_refusal(plainLabel({}, "refusal", this)) {
    nameWidget(*this, "canvas", tr("Graph canvas"));
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAcceptDrops(true);
    setMinimumSize(240, 160);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);

    m_refusal->setObjectName("refusal");
    m_refusal->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_refusal->hide();
    m_refusalTimer.setSingleShot(true);
    m_refusalTimer.setInterval(6000);
    connect(&m_refusalTimer, &QTimer::timeout, m_refusal, &QWidget::hide);

    const auto showAfresh = [this] {
        m_gestures->cancel();
        m_framing = Framing::opening;
        say({});
        frameGraph(true);
    };
    connect(m_scene, &GraphScene::changed, this, [this] {
        m_isPictureStale = true;
        viewport()->update();
    });
    connect(m_scene, &GraphScene::rebuilt, this, [this] { frameGraph(false); });
    connect(&workspace.selection(), &Selection::graphChanged, this, showAfresh);
    connect(&workspace.selection(), &Selection::placeSelected, this, [this] {
        revealSelection();
        const NodeBox* box = m_scene->current();
        setAccessibleDescription(box ? box->text.title + ", " + box->text.detail : QString());
    });
    connect(&workspace, &Workspace::mindChanged, this, &GraphCanvas::revealRunningNode);
    connect(&NodeStepper::of(workspace), &NodeStepper::changed, this, &GraphCanvas::revealRunningNode);
    connect(&workspace.document(), &Document::changed, this, [this, showAfresh](const Change& change) {
        m_gestures->cancel();
        if (change.kind == Change::Kind::project)
            showAfresh();
    });
}

GraphCanvas::~GraphCanvas() {
    // Losing the focus commits a remark's text, which must not happen to a canvas that is half gone.
    m_remarks->abandonText();
}

void GraphCanvas::addNode(const NodeDescriptor& type) {
    m_nodes->addBelowSelection(type);
}

void GraphCanvas::say(const QString& refusal) {
    const int wide = std::min(width() - 24, m_refusal->fontMetrics().horizontalAdvance(refusal) + 40);
    m_refusal->setText(refusal);
    const int high = m_refusal->heightForWidth(wide);
    m_refusal->setGeometry((width() - wide) / 2, height() - high - 12, wide, high);
    m_refusal->setVisible(!refusal.isEmpty());
    m_refusalTimer.start();
}

QPoint GraphCanvas::mapFromScene(QPointF point) const {
    return (point * m_zoom + m_origin).toPoint();
}

QRect GraphCanvas::mapFromScene(const QRectF& rect) const {
    return {mapFromScene(rect.topLeft()), mapFromScene(rect.bottomRight())};
}

QPointF GraphCanvas::mapToScene(QPointF point) const {
    return (point - m_origin) / m_zoom;
}

QRectF GraphCanvas::shownArea() const {
    return {mapToScene({}), QSizeF(viewport()->size()) / m_zoom};
}

void GraphCanvas::fit() {
    m_framing = Framing::whole;
    frameGraph(true);
}

void GraphCanvas::zoomToSelection() {
    QRectF area = m_scene->selectedRemark() ? m_scene->selectedRemark()->rect : QRectF();
    for (const std::string& id : m_scene->selected())
        area |= m_scene->geometry().find(id)->rect;
    holdStill();
    if (!area.isNull())
        showArea(area, zoomToShow(withMargin(area)));
}

void GraphCanvas::zoomBy(double factor) {
    const NodeBox* box = m_scene->current();
    const bool isInSight = box && shownArea().contains(box->rect.center());
    zoomAround(factor, isInSight ? mapFromScene(box->rect.center()) : viewport()->rect().center());
}

void GraphCanvas::zoomAround(double factor, QPointF anchor) {
    holdStill();
    const double least = std::min({0.1, m_zoom, zoomToShow(withMargin(m_scene->bounds())) / 2});
    const double zoom = std::clamp(m_zoom * factor, std::max(least, leastZoom), mostZoom);
    setView(zoom, anchor - mapToScene(anchor) * zoom);
}

void GraphCanvas::panBy(QPointF pixels) {
    holdStill();
    if (m_workspace.playhead().isMoving())
        setFollowing(false);
    setView(m_zoom, m_origin + pixels);
}

void GraphCanvas::centreOn(QPointF point) {
    panBy((shownArea().center() - point) * m_zoom);
}

void GraphCanvas::setFollowing(bool follows) {
    if (std::exchange(m_isFollowing, follows) == follows)
        return;
    revealRunningNode();
    emit followingChanged(follows);
}

void GraphCanvas::setMinimapWanted(bool wanted) {
    m_wantsMinimap = wanted;
    placeMinimap();
}

void GraphCanvas::setView(double zoom, QPointF origin) {
    if (zoom != m_zoom || origin != m_origin) {
        m_isPictureStale = m_isPictureStale || zoom != m_zoom;
        m_zoom = zoom;
        m_origin = origin;
        viewport()->update();
        emit viewMoved();
    }
    placeMinimap();
}

double GraphCanvas::zoomToShow(const QRectF& area) const {
    return std::clamp(std::min(viewport()->width() / area.width(), viewport()->height() / area.height()), leastZoom,
                      mostFittedZoom);
}

void GraphCanvas::showArea(const QRectF& area, double zoom) {
    setView(zoom, QRectF(viewport()->rect()).center() - area.center() * zoom);
}

void GraphCanvas::frameGraph(bool afresh) {
    const QRectF bounds = withMargin(m_scene->bounds());
    const double zoom = zoomToShow(bounds);
    const bool isModest = bounds.width() <= modestSize.width() && bounds.height() <= modestSize.height();
    if (m_framing == Framing::whole || (m_framing == Framing::opening && (isModest || zoom >= leastZoomForDetail)))
        return showArea(bounds, zoom);
    if (m_framing == Framing::none || !afresh || m_scene->geometry().boxes.empty())
        return placeMinimap();
    // The root is in the middle, unless the graph ends before the view does.
    QRectF area({}, QSizeF(viewport()->size()) / readableZoom);
    area.moveCenter(m_scene->geometry().boxes.front().rect.center());
    area.moveLeft(std::max(bounds.left(), std::min(area.left(), bounds.right() - area.width())));
    area.moveTop(std::max(bounds.top(), std::min(area.top(), bounds.bottom() - area.height())));
    showArea(area, readableZoom);
    revealRunningNode();
    revealSelection();
}

// What is out of sight altogether comes to the middle, with its surroundings.
void GraphCanvas::reveal(const QRectF& rect, int margin) {
    const QRectF shown = shownArea();
    if (shown.contains(rect))
        return;
    const double room = margin / m_zoom;
    const auto shift = [room](double low, double high, double least, double most) {
        if (high < least - (most - least) / 4 || low > most + (most - least) / 4)
            return (least + most - low - high) / 2;
        return low < least ? least + room - low : high > most ? most - room - high : 0.0;
    };
    setView(m_zoom, m_origin + m_zoom * QPointF(shift(rect.left(), rect.right(), shown.left(), shown.right()),
                                                shift(rect.top(), rect.bottom(), shown.top(), shown.bottom())));
}

void GraphCanvas::revealSelection() {
    if (m_gestures->isActive())
        return;
    if (const NodeBox* box = m_scene->current())
        reveal(box->rect, 24);
    else if (const RemarkBox* remark = m_scene->selectedRemark())
        reveal(remark->handle(), 24);
}

void GraphCanvas::revealRunningNode() {
    const debug::Mind* mind = m_workspace.mind();
    if (const debug::NodeStep* step = NodeStepper::of(m_workspace).current();
        step && step->graph == m_workspace.selection().graph())
        if (const int box = m_scene->geometry().standIn(step->node); box >= 0)
            return reveal(m_scene->geometry().boxes[box].rect, 40);
    if (!mind || !m_isFollowing || m_gestures->isActive())
        return;
    // A node reports after its children, so the first is the deepest.
    const auto running = std::find_if(mind->visits.begin(), mind->visits.end(), [&](const debug::NodeVisit& visit) {
        return visit.graph == m_workspace.selection().graph() && visit.result == debug::NodeResult::running;
    });
    if (const int box = running == mind->visits.end() ? -1 : m_scene->geometry().standIn(running->node); box >= 0)
        reveal(m_scene->geometry().boxes[box].rect, 40);
}

void GraphCanvas::placeMinimap() {
    const bool shows = m_wantsMinimap && !m_scene->bounds().isNull() && !shownArea().contains(m_scene->bounds());
    if (shows)
        m_minimap->place();
    m_minimap->setVisible(shows);
}

bool GraphCanvas::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString text = m_scene->toolTipAt(mapToScene(help->pos()));
        QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), viewport(),
                           QRect(help->pos(), QSize()).adjusted(-12, -12, 12, 12));
        return true;
    }
    return (m_gestures && m_gestures->handle(*event)) || QAbstractScrollArea::viewportEvent(event);
}

void GraphCanvas::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(m_gestures->pressKey(*event));
}

// The right button also pans, so its menu waits for the release.
void GraphCanvas::contextMenuEvent(QContextMenuEvent* event) {
    const NodeBox* box = m_scene->current();
    if (event->reason() != QContextMenuEvent::Mouse)
        emit menuRequested(mapToGlobal(box ? mapFromScene(box->rect.center()) : rect().center()));
}

void GraphCanvas::resizeEvent(QResizeEvent*) {
    frameGraph(true);
}

void GraphCanvas::paintGrid(QPainter& painter, const QRectF& area) const {
    if (m_zoom < leastZoomForDetail)
        return;
    constexpr int pitch = 24;
    const QRect dotted = area.toAlignedRect().adjusted(-pitch, -pitch, pitch, pitch);
    painter.setRenderHint(QPainter::Antialiasing, false);
    const double size = std::max(1.0, std::floor(1.4 * m_zoom)) / m_zoom;
    for (int x = dotted.left() / pitch * pitch; x <= dotted.right(); x += pitch)
        for (int y = dotted.top() / pitch * pitch; y <= dotted.bottom(); y += pitch)
            painter.fillRect(QRectF(x, y, size, size), colours().line);
}

void GraphCanvas::updatePicture() {
    const double density = viewport()->devicePixelRatioF();
    const QSize size = (QSizeF(viewport()->size()) * density + QSizeF(0.49, 0.49)).toSize();
    const QPoint origin = (m_origin * density).toPoint();
    const QPoint moved = origin - std::exchange(m_pictureOrigin, origin);
    QRegion exposed(QRect({}, size));
    if (m_picture.size() != size)
        m_picture = QPixmap(size);
    else if (!m_isPictureStale && moved.isNull())
        return;
    else if (!m_isPictureStale)
        m_picture.scroll(moved.x(), moved.y(), m_picture.rect(), &exposed);
    m_isPictureStale = false;

    const QTransform toPicture(m_zoom * density, 0, 0, m_zoom * density, origin.x(), origin.y());
    for (const QRect& part : exposed) {
        QPainter painter(&m_picture);
        painter.setClipRect(part);
        painter.fillRect(part, colours().canvas);
        painter.setTransform(toPicture);
        const QRectF area = toPicture.inverted().mapRect(QRectF(part));
        paintGrid(painter, area);
        paintGraph(painter, *m_scene, area, m_zoom, true);
    }
}

void GraphCanvas::paintEvent(QPaintEvent*) {
    updatePicture();
    QPainter painter(viewport());
    painter.drawPixmap(QRectF({}, QSizeF(m_picture.size()) / viewport()->devicePixelRatioF()), m_picture,
                       m_picture.rect());
    const GraphGeometry& geometry = m_scene->geometry();
    if (geometry.boxes.size() + geometry.foldedInto.size() <= 1) {
        const bool isLeaf = !geometry.boxes.empty() && !geometry.boxes.front().takesChildren();
        painter.setFont(textFont(12));
        painter.setPen(colours().muted);
        painter.drawText(
            viewport()->rect().adjusted(20, viewport()->height() / 2, -20, 0), Qt::AlignCenter | Qt::TextWordWrap,
            isLeaf ? tr("To do more here, select this node, press W and wrap it in a Sequence or a Selector.")
            : m_workspace.graph() ? tr("Press Tab and type to add a node, or drag one here from the palette.")
            : m_workspace.project().scenarios.empty()
                ? tr("Begin with New scenario, in the inspector. An agent that you place there comes with a tree.")
                : tr("This project has no graph yet. Choose Graph, New tree."));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform({m_zoom, 0, 0, m_zoom, m_origin.x(), m_origin.y()});
    m_gestures->paint(painter);
}

} // namespace nerve::ui
