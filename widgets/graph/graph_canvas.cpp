// The canvas's framing, painting and adding of nodes. Its gestures are in graph_gestures.cpp.
#include "widgets/graph/graph_canvas.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_edits.h"
#include "widgets/document/graph_structure.h"
#include "widgets/graph/graph_scene.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QLabel>
#include <QScrollBar>

#include <algorithm>
#include <cmath>

namespace nerve::ui {
namespace {

// A graph opens no smaller than this, even if part of it is then out of view.
constexpr double readableZoom = 0.68;
constexpr double leastZoom = 0.02;
constexpr double mostZoom = 3;
constexpr double margin = 16;
constexpr double panningRoom = 4000;

} // namespace

GraphCanvas::GraphCanvas(Workspace& workspace)
    : m_workspace(workspace), m_scene(new GraphScene(workspace, this)), m_refusal(plainLabel({}, "refusal", this)) {
    nameWidget(*this, "canvas", tr("Graph canvas"));
    setScene(m_scene);
    setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTransformationAnchor(NoAnchor);
    setAcceptDrops(true);
    setMinimumSize(240, 160);
    viewport()->setMouseTracking(true);

    m_refusal->setObjectName("refusal");
    m_refusal->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_refusal->hide();
    m_refusalTimer.setSingleShot(true);
    m_refusalTimer.setInterval(6000);
    connect(&m_refusalTimer, &QTimer::timeout, m_refusal, &QWidget::hide);

    const auto showAfresh = [this] {
        m_gesture = Gesture::none;
        m_framing = true;
        m_leastZoom = readableZoom;
        say({});
        frameGraph();
    };
    connect(m_scene, &GraphScene::rebuilt, this, &GraphCanvas::frameGraph);
    connect(&workspace.selection(), &Selection::graphChanged, this, showAfresh);
    connect(&workspace.selection(), &Selection::placeSelected, this, &GraphCanvas::revealSelection);
    connect(&workspace, &Workspace::mindChanged, this, &GraphCanvas::revealRunningNode);
    connect(&workspace.document(), &Document::changed, this, [showAfresh](const Change& change) {
        if (change.kind == Change::Kind::project)
            showAfresh();
    });
}

void GraphCanvas::addNode(const NodeDescriptor& type) {
    const Graph* graph = m_workspace.graph();
    const std::optional<std::string> selected = m_workspace.selection().node();
    const Node* parent = graph && selected ? graph->find(*selected) : nullptr;
    // Bounded, because a draft may have a cycle.
    for (int climbs = type.role == Role::behaviour ? 0 : 16;
         climbs > 0 && parent && !whyNotChild(*graph, *parent, type.name).isEmpty(); --climbs)
        parent = parentOf(*graph, parent->id);
    insertNode(type, parent && whyNotChild(*graph, *parent, type.name).isEmpty() ? parent->id : std::string(), {});
}

void GraphCanvas::insertNode(const NodeDescriptor& type, const std::string& parent, std::optional<QPoint> position) {
    const Graph* graph = m_workspace.graph();
    if (!graph)
        return say(tr("There is no graph to add it to. Choose Graph, New tree."));
    // A dropped node must stay under the pointer.
    m_framing = m_framing && !position;
    const NodeRef node{graph->name, freshNodeId(*graph, type.name)};
    m_workspace.document().apply(ui::addNode(m_workspace.project(), node, type, parent, position));
    setFocus();
    // A parent that works as it is wants children next, and they are added from the canvas.
    const Setting* main = mainSetting(type);
    const bool wantsValue = main && (main->required || type.ports.empty() || type.role == Role::switchCase ||
                                     type.role == Role::rule || type.port(Role::switchCase));
    m_workspace.selection().select(nodePlace(node.graph, node.id).at(std::string(wantsValue ? main->name : "")));
}

void GraphCanvas::fit() {
    m_framing = true;
    m_leastZoom = leastZoom;
    frameGraph();
}

void GraphCanvas::zoomBy(double factor) {
    zoomAround(factor, viewport()->rect().center());
}

bool GraphCanvas::openInnerGraph() {
    const Graph* graph = m_workspace.graph();
    const std::optional<std::string> selected = m_workspace.selection().node();
    const Node* node = graph && selected ? graph->find(*selected) : nullptr;
    const GraphSlot* slot =
        node ? findNamed(m_workspace.project().graphSlots, settingOfKind(*node, SettingKind::slot)) : nullptr;
    const std::string inner = slot ? slot->initial : node ? referredGraph(*node) : std::string();
    if (inner.empty() || !findNamed(m_workspace.project().graphs, inner))
        return false;
    m_workspace.selection().select({"graph", inner});
    return true;
}

void GraphCanvas::editSelected() {
    const Graph* graph = m_workspace.graph();
    const std::optional<std::string> selected = m_workspace.selection().node();
    const Node* node = graph && selected ? graph->find(*selected) : nullptr;
    if (!node)
        return;
    const NodeDescriptor* type = findDescriptor(node->type);
    // What one sets of a state is its name.
    const Setting* main = type && type->role != Role::state ? mainSetting(*type) : nullptr;
    m_workspace.selection().select(nodePlace(graph->name, node->id).at(std::string(main ? main->name : "label")));
}

void GraphCanvas::frameGraph() {
    const QRectF bounds = m_scene->geometry().bounds().adjusted(-margin, -margin - 6, margin, margin);
    const QRectF room = bounds.adjusted(-panningRoom, -panningRoom, panningRoom, panningRoom);
    if (!m_framing)
        return setSceneRect(sceneRect() | room);
    const QSizeF view = viewport()->size();
    const double zoom = std::clamp(std::min(view.width() / bounds.width(), view.height() / bounds.height()),
                                   std::max(m_leastZoom, leastZoom), 1.1);
    setSceneRect(room);
    setTransform(QTransform::fromScale(zoom, zoom));
    // What does not fit is cut off away from the root.
    QPointF centre(std::min(bounds.center().x(), bounds.left() + view.width() / zoom / 2), bounds.center().y());
    if (const double spare = (bounds.height() - view.height() / zoom) / 2;
        spare > 0 && !m_scene->geometry().boxes.empty())
        centre.setY(
            std::clamp(m_scene->geometry().boxes.front().rect.center().y(), centre.y() - spare, centre.y() + spare));
    centerOn(centre);
    revealRunningNode();
    revealSelection();
}

// For a graph that does not fit, until the user pans or selects a node.
void GraphCanvas::revealRunningNode() {
    const debug::Mind* mind = m_workspace.mind();
    if (!mind || !m_framing || m_gesture != Gesture::none || m_workspace.selection().node())
        return;
    // A node reports after its children, so the first is the deepest.
    const auto running = std::find_if(mind->visits.begin(), mind->visits.end(), [&](const debug::NodeVisit& visit) {
        return visit.graph == m_workspace.selection().graph() && visit.result == debug::NodeResult::running;
    });
    const NodeBox* box = running == mind->visits.end() ? nullptr : m_scene->geometry().find(running->node);
    if (box && !viewport()->rect().contains(mapFromScene(box->rect).boundingRect()))
        ensureVisible(box->rect, 8, viewport()->height() / 4);
}

void GraphCanvas::revealSelection() {
    const std::optional<std::string> selected = m_workspace.selection().node();
    if (const NodeBox* box = selected && m_gesture == Gesture::none ? m_scene->geometry().find(*selected) : nullptr)
        ensureVisible(box->rect, 8, 8);
}

void GraphCanvas::zoomAround(double factor, QPoint anchor) {
    const QPointF fixed = mapToScene(anchor);
    const double zoom = std::clamp(transform().m11() * factor, leastZoom, mostZoom);
    setTransform(QTransform::fromScale(zoom, zoom));
    panBy(anchor - mapFromScene(fixed));
}

void GraphCanvas::panBy(QPoint pixels) {
    m_framing = false;
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - pixels.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() - pixels.y());
}

void GraphCanvas::say(const QString& refusal) {
    const int wide = std::min(width() - 24, m_refusal->fontMetrics().horizontalAdvance(refusal) + 40);
    m_refusal->setText(refusal);
    const int high = m_refusal->heightForWidth(wide);
    m_refusal->setGeometry((width() - wide) / 2, height() - high - 12, wide, high);
    m_refusal->setVisible(!refusal.isEmpty());
    m_refusalTimer.start();
}

void GraphCanvas::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    frameGraph();
}

void GraphCanvas::drawBackground(QPainter* painter, const QRectF& rect) {
    painter->fillRect(rect, colours().canvas);
    if (transform().m11() < 0.5)
        return;
    constexpr int pitch = 24;
    const QRect area = rect.toAlignedRect();
    QPolygonF dots;
    for (int x = area.left() / pitch * pitch; x <= area.right(); x += pitch)
        for (int y = area.top() / pitch * pitch; y <= area.bottom(); y += pitch)
            dots << QPointF(x, y);
    painter->setPen(QPen(colours().line, 1.4));
    painter->drawPoints(dots);
}

void GraphCanvas::drawForeground(QPainter* painter, const QRectF&) {
    const GraphGeometry& geometry = m_scene->geometry();
    const NodeBox* grabbed = geometry.find(m_grabbed);
    if (grabbed && m_dragged && (m_gesture == Gesture::wireToChild || m_gesture == Gesture::wireToParent)) {
        const NodeBox* target = geometry.boxAt(m_pointer, 10);
        const bool refused = target && target != grabbed && !refusalAt(*target).isEmpty();
        painter->setPen(QPen(refused ? colours().failure : colours().accent, 2));
        painter->setBrush(Qt::NoBrush);
        painter->drawPath(m_gesture == Gesture::wireToChild ? wirePath(grabbed->outPort(), m_pointer)
                                                            : wirePath(m_pointer, grabbed->inPort()));
        if (target && target != grabbed)
            painter->drawRoundedRect(target->rect, 7, 7);
    }
    if (geometry.boxes.size() > 1)
        return;
    painter->save();
    painter->resetTransform();
    painter->setFont(textFont(12));
    painter->setPen(colours().muted);
    painter->drawText(viewport()->rect().adjusted(20, viewport()->height() / 2, -20, 0),
                      Qt::AlignCenter | Qt::TextWordWrap,
                      m_workspace.graph() ? tr("Drag a node here from the palette, or press Tab to search for one.")
                                          : tr("This project has no graph yet. Choose Graph, New tree."));
    painter->restore();
}

} // namespace nerve::ui
