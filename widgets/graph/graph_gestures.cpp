// The canvas's mouse, keys and drops.
#include "widgets/graph/graph_canvas.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_edits.h"
#include "widgets/document/graph_structure.h"
#include "widgets/graph/graph_scene.h"

#include <QApplication>
#include <QMimeData>
#include <QMouseEvent>

#include <cmath>

namespace nerve::ui {
namespace {

constexpr double portReach = 10;

const NodeDescriptor* draggedType(const QDropEvent& event) {
    return findDescriptor(event.mimeData()->data(nodeTypeMime).toStdString());
}

// Positions snap to a fine grid, so that nodes are easy to line up.
QPoint snapped(QPointF point) {
    constexpr int grid = 4;
    return (point / grid).toPoint() * grid;
}

} // namespace

bool GraphCanvas::event(QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->key() == Qt::Key_Tab && key->modifiers() == Qt::NoModifier) {
            emit searchRequested();
            return true;
        }
    }
    return QGraphicsView::event(event);
}

GraphCanvas::Gesture GraphCanvas::gestureAt(const NodeBox* box, QPointF point) const {
    if (!box)
        return Gesture::pan;
    const NodeFace& face = *m_scene->face(box->id);
    if (face.descriptor && !face.descriptor->ports.empty() && QLineF(point, box->outPort()).length() <= portReach)
        return Gesture::wireToChild;
    if (!face.isRoot && QLineF(point, box->inPort()).length() <= portReach)
        return Gesture::wireToParent;
    return Gesture::move;
}

void GraphCanvas::mousePressEvent(QMouseEvent* event) {
    cancelGesture();
    say({});
    m_pressedAt = event->pos();
    m_pointer = mapToScene(m_pressedAt);
    const NodeBox* box =
        event->button() == Qt::MiddleButton ? nullptr : m_scene->geometry().boxAt(m_pointer, portReach);
    m_dragged = false;
    if (event->button() != Qt::RightButton)
        m_gesture = gestureAt(box, m_pointer);
    if (box) {
        m_grabbed = box->id;
        m_grip = m_pointer - box->rect.topLeft();
        m_workspace.selection().select(nodePlace(m_workspace.selection().graph(), m_grabbed));
    }
}

void GraphCanvas::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = mapToScene(event->pos());
    const NodeBox* box = m_scene->geometry().boxAt(m_pointer, portReach);
    if (m_gesture == Gesture::none) {
        const Gesture offered = gestureAt(box, m_pointer);
        const bool atPort = offered == Gesture::wireToChild || offered == Gesture::wireToParent;
        return viewport()->setCursor(atPort ? Qt::CrossCursor : Qt::ArrowCursor);
    }
    m_dragged = m_dragged || (event->pos() - m_pressedAt).manhattanLength() >= QApplication::startDragDistance();
    if (!m_dragged)
        return;
    if (m_gesture == Gesture::pan) {
        panBy(event->pos() - std::exchange(m_pressedAt, event->pos()));
    } else if (m_gesture == Gesture::move) {
        m_framing = false;
        m_scene->previewMove(m_grabbed, snapped(m_pointer - m_grip));
    } else {
        say(box && box->id != m_grabbed ? refusalAt(*box) : QString());
        viewport()->update();
    }
}

void GraphCanvas::mouseReleaseEvent(QMouseEvent* event) {
    m_pointer = mapToScene(event->pos());
    const std::string graph = m_workspace.selection().graph();
    if (m_gesture == Gesture::pan) {
        if (!m_dragged && event->button() == Qt::LeftButton && m_workspace.graph())
            m_workspace.selection().select({"graph", graph});
    } else if (m_gesture == Gesture::move && m_dragged) {
        m_workspace.document().apply(moveNode(m_workspace.project(), {graph, m_grabbed}, snapped(m_pointer - m_grip)));
        m_workspace.document().endMerging();
    } else if (m_gesture != Gesture::none && m_dragged) {
        finishWire();
    }
    m_gesture = Gesture::none;
    viewport()->update();
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (m_gesture == Gesture::move)
        openInnerGraph();
}

void GraphCanvas::cancelGesture() {
    if (std::exchange(m_gesture, Gesture::none) == Gesture::move && m_dragged)
        m_scene->rebuild();
    viewport()->update();
}

QString GraphCanvas::refusalAt(const NodeBox& box) const {
    const Graph& graph = *m_workspace.graph();
    return m_gesture == Gesture::wireToChild ? whyNotWire(graph, m_grabbed, box.id)
                                             : whyNotWire(graph, box.id, m_grabbed);
}

void GraphCanvas::finishWire() {
    const Project& project = m_workspace.project();
    const std::string graph = m_workspace.selection().graph();
    const NodeBox* target = m_scene->geometry().boxAt(m_pointer, portReach);
    if (!target) {
        if (m_gesture == Gesture::wireToParent)
            m_workspace.document().apply(disconnectNode(project, {graph, m_grabbed}));
        return;
    }
    const QString refusal = refusalAt(*target);
    say(refusal);
    if (!refusal.isEmpty())
        return;
    const bool downward = m_gesture == Gesture::wireToChild;
    const std::string child = downward ? target->id : m_grabbed;
    m_workspace.document().apply(wireNode(project, {graph, child}, downward ? m_grabbed : target->id));
    m_workspace.selection().select(nodePlace(graph, child));
}

void GraphCanvas::wheelEvent(QWheelEvent* event) {
    zoomAround(std::pow(1.0015, event->angleDelta().y()), event->position().toPoint());
}

void GraphCanvas::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Escape:
        return cancelGesture();
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (!openInnerGraph())
            editSelected();
        return;
    case Qt::Key_Left:
    case Qt::Key_Right:
    case Qt::Key_Up:
    case Qt::Key_Down:
        return selectNeighbour(event->key());
    default:
        event->ignore();
    }
}

void GraphCanvas::selectNeighbour(int key) {
    const std::vector<NodeBox>& boxes = m_scene->geometry().boxes;
    const std::optional<std::string> selected = m_workspace.selection().node();
    const NodeBox* from = selected ? m_scene->geometry().find(*selected) : nullptr;
    if (boxes.empty())
        return;
    int next = 0;
    if (from && key == Qt::Key_Left) {
        next = from->parent;
    } else if (from) {
        // Boxes are in depth-first order, so siblings are in their own order too.
        const int index = static_cast<int>(from - boxes.data());
        const int parent = key == Qt::Key_Right ? index : from->parent;
        const int direction = key == Qt::Key_Up ? -1 : 1;
        next = index + direction;
        while (next >= 0 && next < std::ssize(boxes) && boxes[next].parent != parent)
            next += direction;
    }
    if (next >= 0 && next < std::ssize(boxes))
        m_workspace.selection().select(nodePlace(m_workspace.selection().graph(), boxes[next].id));
}

void GraphCanvas::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(draggedType(*event) != nullptr);
}

void GraphCanvas::dragMoveEvent(QDragMoveEvent* event) {
    const NodeDescriptor* type = draggedType(*event);
    const NodeBox* box = m_scene->geometry().boxAt(mapToScene(event->position().toPoint()));
    const Graph* graph = m_workspace.graph();
    const QString refusal = type && box ? whyNotChild(*graph, graph->nodes[box->node], type->name) : QString();
    say(refusal);
    event->setAccepted(type && refusal.isEmpty());
}

void GraphCanvas::dragLeaveEvent(QDragLeaveEvent* event) {
    event->accept();
}

void GraphCanvas::dropEvent(QDropEvent* event) {
    const NodeDescriptor* type = draggedType(*event);
    if (!type)
        return;
    event->acceptProposedAction();
    const QPointF point = mapToScene(event->position().toPoint());
    if (const NodeBox* box = m_scene->geometry().boxAt(point))
        return insertNode(*type, std::string(box->id), {});
    insertNode(*type, {}, snapped(point - QPointF(nodeWidth / 2, nodeHeight / 2)));
}

} // namespace nerve::ui
