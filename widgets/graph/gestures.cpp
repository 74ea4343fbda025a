#include "widgets/graph/gestures.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_structure.h"
#include "widgets/graph/card_painter.h"
#include "widgets/graph/graph_canvas.h"
#include "widgets/graph/graph_scene.h"
#include "widgets/graph/node_editing.h"
#include "widgets/graph/node_offers.h"
#include "widgets/graph/remark_editing.h"
#include "widgets/theme/theme.h"

#include <QApplication>
#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace nerve::ui {
namespace {

// Moves snap to a fine grid, so that nodes stay lined up.
QPoint snapped(QPointF point) {
    constexpr int grid = 4;
    return (point / grid).toPoint() * grid;
}

} // namespace

Gestures::Gestures(GraphCanvas& canvas)
    : m_canvas(canvas), m_workspace(canvas.workspace()), m_scene(canvas.graphScene()) {}

bool Gestures::handle(QEvent& event) {
    switch (event.type()) {
    case QEvent::MouseButtonPress:
        press(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseButtonRelease:
        release(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseButtonDblClick:
        doubleClick(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::Wheel: {
        const auto& wheel = static_cast<QWheelEvent&>(event);
        // Two fingers on a touchpad come in phases, and pan.
        if (wheel.phase() != Qt::NoScrollPhase && !wheel.modifiers().testFlag(Qt::ControlModifier))
            m_canvas.panBy(wheel.pixelDelta());
        else
            m_canvas.zoomAround(std::pow(1.0015, wheel.angleDelta().y()), wheel.position());
        break;
    }
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::Drop:
        // Others, such as files, are for the window.
        if (!static_cast<QDropEvent&>(event).mimeData()->hasFormat(nodeTypeMime))
            return false;
        dragFromPalette(static_cast<QDropEvent&>(event));
        return true;
    case QEvent::DragLeave:
        cancel();
        break;
    default:
        return false;
    }
    event.accept();
    return true;
}

double Gestures::reach() const {
    return std::clamp(6 / m_canvas.zoom(), 10.0, 18.0);
}

Gestures::Grip Gestures::gripAt(QPointF point) const {
    const GraphGeometry& geometry = m_scene.geometry();
    const auto isAt = [&](QPointF other) { return QLineF(point, other).length() <= reach(); };
    if (const RemarkBox* remark = m_scene.selectedRemark(); remark && isAt(remark->rect.bottomRight() - QPointF(3, 3)))
        return {Gesture::resizeRemark, remark->remark.id};
    if (const NodeBox* box = geometry.boxAt(point, reach())) {
        if (m_canvas.zoom() < leastZoomForTitles)
            return {Gesture::move, box->id};
        if (box->takesChildren() && isAt(box->outPort() + outwards(box->outSide) * (box->hidden > 0 ? 6 : 0)))
            return {Gesture::wireToChild, box->id, box->outSide};
        if (box->part == FlowPart::choice && isAt(box->port(opposite(box->outSide))))
            return {Gesture::wireToChild, box->id, opposite(box->outSide)};
        if (!m_scene.face(box->id)->isRoot && isAt(box->inPort()))
            return {Gesture::wireToParent, box->id, box->inSide};
        if (box->rect.contains(point))
            return {Gesture::move, box->id};
    }
    const RemarkBox* remark = geometry.remarkAt(point);
    return remark ? Grip{Gesture::moveRemark, remark->remark.id} : Grip{};
}

void Gestures::press(const QMouseEvent& event) {
    cancel();
    m_canvas.say({});
    m_pressedAt = event.pos();
    m_start = m_pointer = m_canvas.mapToScene(m_pressedAt);
    m_offset = {};
    m_dragged = false;
    m_grip = gripAt(m_pointer);
    m_extends = event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    m_before = m_scene.selected();
    const bool pans = event.button() != Qt::LeftButton || event.modifiers().testFlag(Qt::AltModifier);
    m_gesture = pans ? Gesture::pan : m_grip.gesture;
    if (!pans)
        selectGrabbed(m_extends);
    if (const RemarkBox* remark = m_scene.selectedRemark())
        m_remarkRect = remark->rect;
    m_moved = m_gesture == Gesture::moveRemark ? m_canvas.remarks().members() : m_scene.selected();
}

// A press on one of several selected nodes keeps them all, for dragging them or for their menu.
void Gestures::selectGrabbed(bool extends) {
    if (m_grip.gesture == Gesture::band)
        return;
    if (m_grip.gesture == Gesture::moveRemark || m_grip.gesture == Gesture::resizeRemark)
        return m_scene.selectRemark(m_grip.id);
    const bool wasSelected = m_scene.isSelected(m_grip.id);
    std::vector<std::string> ids = extends || wasSelected ? m_before : std::vector<std::string>();
    std::erase(ids, m_grip.id);
    if (!extends || !wasSelected)
        ids.insert(ids.begin(), m_grip.id);
    m_scene.select(ids);
}

void Gestures::move(const QMouseEvent& event) {
    m_pointer = m_canvas.mapToScene(event.pos());
    if (m_gesture == Gesture::none) {
        const Gesture offered = gripAt(m_pointer).gesture;
        const bool atPort = offered == Gesture::wireToChild || offered == Gesture::wireToParent;
        return m_canvas.viewport()->setCursor(atPort                             ? Qt::CrossCursor
                                              : offered == Gesture::resizeRemark ? Qt::SizeFDiagCursor
                                                                                 : Qt::ArrowCursor);
    }
    m_dragged = m_dragged || (event.pos() - m_pressedAt).manhattanLength() >= QApplication::startDragDistance();
    if (m_dragged && m_gesture == Gesture::pan)
        m_canvas.panBy(event.pos() - std::exchange(m_pressedAt, event.pos()));
    else if (m_dragged)
        dragOn();
}

void Gestures::dragOn() {
    const GraphGeometry& geometry = m_scene.geometry();
    const QPointF offset = snapped(m_pointer - m_start);
    const QPointF step = offset - std::exchange(m_offset, offset);
    if (m_gesture == Gesture::band) {
        std::set<std::string> ids;
        if (m_extends)
            ids = {m_before.begin(), m_before.end()};
        const QRectF band = QRectF(m_start, m_pointer).normalized().adjusted(-1, -1, 1, 1);
        for (const NodeBox& box : geometry.boxes)
            if (box.rect.intersects(band))
                ids.insert(box.id);
        m_scene.previewSelection(std::move(ids));
    } else if (m_gesture == Gesture::wireToChild || m_gesture == Gesture::wireToParent) {
        const NodeBox* box = geometry.boxAt(m_pointer, reach());
        m_canvas.say(box && box->id != m_grip.id ? refusalAt(*box) : QString());
    } else if (m_gesture == Gesture::resizeRemark) {
        m_scene.previewRemark(m_grip.id, m_remarkRect.adjusted(0, 0, std::max(offset.x(), 60 - m_remarkRect.width()),
                                                               std::max(offset.y(), 32 - m_remarkRect.height())));
    } else if (m_gesture == Gesture::moveRemark && m_moved.empty()) {
        m_scene.previewRemark(m_grip.id, m_remarkRect.translated(offset));
    } else {
        m_canvas.holdStill();
        m_scene.previewMove(m_moved, step);
        // Only a loose node is inserted, so that moving one that has its place never changes what the graph does.
        const NodeBox* box =
            m_gesture == Gesture::move && m_moved.size() == 1 ? geometry.find(m_moved.front()) : nullptr;
        if (box && box->parent < 0 && !box->reached && m_workspace.graph()->nodes[box->node].children.empty())
            m_split = wireToSplit(m_workspace.graph()->nodes[box->node].type);
    }
    m_canvas.viewport()->update();
}

void Gestures::release(const QMouseEvent& event) {
    if (m_gesture == Gesture::none)
        return;
    move(event);
    const Gesture gesture = std::exchange(m_gesture, Gesture::none);
    const std::string split = std::exchange(m_split, {});
    m_canvas.viewport()->update();
    if (!m_dragged)
        return click(gesture, event);
    if (gesture == Gesture::band) {
        m_gesture = Gesture::pan; // which keeps the view from moving to the selection
        m_scene.select(m_scene.selected());
        m_gesture = Gesture::none;
    } else if (gesture == Gesture::wireToChild || gesture == Gesture::wireToParent) {
        finishWire(gesture);
    } else if (gesture != Gesture::pan) {
        const QRectF resized = m_scene.selectedRemark() ? m_scene.selectedRemark()->rect : QRectF();
        m_canvas.holdStill();
        m_scene.rebuild();
        m_workspace.document().endMerging();
        if (!split.empty())
            m_canvas.nodes().putOnWire(split, *m_scene.geometry().find(m_moved.front())->type, m_moved.front());
        else if (gesture == Gesture::move)
            m_canvas.nodes().moveBy(m_moved, m_offset);
        else if (gesture == Gesture::moveRemark)
            m_canvas.remarks().moveBy(m_offset);
        else
            m_canvas.remarks().resizeTo(resized);
        m_workspace.document().endMerging();
    }
}

void Gestures::click(Gesture gesture, const QMouseEvent& event) {
    const bool asksForMenu = event.button() == Qt::RightButton;
    if (gesture == Gesture::pan && !asksForMenu)
        return;
    if (m_grip.gesture == Gesture::band && !m_extends) {
        std::vector<std::string> readers;
        if (const InputBox* input = m_scene.geometry().inputAt(m_pointer))
            for (const int reader : input->readers)
                readers.push_back(m_scene.geometry().boxes[reader].id);
        m_scene.select(readers);
    } else if (asksForMenu) {
        selectGrabbed(false);
    } else if (gesture == Gesture::wireToChild) {
        m_canvas.nodes().toggleFolds({m_grip.id});
    } else if (gesture == Gesture::move && !m_extends && m_moved.size() > 1) {
        m_scene.select({m_grip.id});
    }
    if (asksForMenu)
        emit m_canvas.menuRequested(event.globalPosition().toPoint());
}

void Gestures::doubleClick(const QMouseEvent& event) {
    press(event);
    if (m_gesture == Gesture::pan || m_extends)
        return;
    const Gesture gesture = std::exchange(m_gesture, Gesture::none);
    const GraphGeometry& geometry = m_scene.geometry();
    if (gesture == Gesture::move && !m_canvas.nodes().openInnerGraph()) {
        m_canvas.nodes().editCurrent();
    } else if (gesture == Gesture::moveRemark) {
        m_canvas.remarks().editText();
    } else if (gesture == Gesture::band && !geometry.inputAt(m_pointer)) {
        if (const Wire* wire = geometry.wireAt(m_pointer, reach()))
            m_canvas.nodes().offerWrappers(geometry.boxes[wire->child].id, event.pos());
        else
            m_canvas.nodes().offerBelowSelection(event.pos());
    }
}

void Gestures::cancel() {
    const Gesture gesture = std::exchange(m_gesture, Gesture::none);
    m_split.clear();
    if (gesture == Gesture::band && m_dragged)
        m_scene.previewSelection({m_before.begin(), m_before.end()});
    else if (gesture != Gesture::none && gesture != Gesture::pan && m_dragged)
        m_scene.rebuild();
    m_canvas.viewport()->update();
}

QString Gestures::refusalAt(const NodeBox& box) const {
    const Graph& graph = *m_workspace.graph();
    if (m_grip.gesture == Gesture::wireToChild && m_canvas.nodes().canLead(m_grip.id, box.id))
        return {};
    return m_grip.gesture == Gesture::wireToChild ? whyNotWire(graph, m_grip.id, box.id)
                                                  : whyNotWire(graph, box.id, m_grip.id);
}

void Gestures::finishWire(Gesture gesture) {
    NodeEditing& nodes = m_canvas.nodes();
    const NodeBox& grabbed = *m_scene.geometry().find(m_grip.id);
    const NodeBox* target = m_scene.geometry().boxAt(m_pointer, reach());
    const QPoint at = m_canvas.mapFromScene(m_pointer);
    const bool isDownward = gesture == Gesture::wireToChild;
    if (target == &grabbed)
        return;
    if (target && isDownward && nodes.canLead(m_grip.id, target->id))
        nodes.addTransition(m_grip.id, std::string(target->id));
    else if (target)
        nodes.wire(isDownward ? m_grip.id : target->id, isDownward ? target->id : m_grip.id);
    else if (isDownward)
        nodes.offerChildren(m_grip.id, at,
                            m_grip.side == grabbed.outSide ? std::nullopt : std::optional(Role::consideration));
    else if (grabbed.parent < 0)
        nodes.offerWrappers(m_grip.id, at);
    else
        nodes.carryOut({disconnectNode(m_workspace.project(), {m_workspace.selection().graph(), m_grip.id})});
}

std::string Gestures::wireToSplit(std::string_view type) const {
    const GraphGeometry& geometry = m_scene.geometry();
    const NodeDescriptor* descriptor = findDescriptor(type);
    const Wire* wire = descriptor ? geometry.wireAt(m_pointer, 1.5 * reach()) : nullptr;
    if (!wire)
        return {};
    const NodeBox& child = geometry.boxes[wire->child];
    const Graph& graph = *m_workspace.graph();
    const bool fits = whyNotWrap(graph, graph.nodes[child.node], *descriptor).isEmpty() ||
                      whyNotChild(graph, graph.nodes[geometry.boxes[wire->parent].node], type).isEmpty();
    return fits ? child.id : std::string();
}

void Gestures::dragFromPalette(QDropEvent& event) {
    const NodeDescriptor* type = findDescriptor(event.mimeData()->data(nodeTypeMime).toStdString());
    if (!type || event.type() == QEvent::DragEnter)
        return event.setAccepted(type != nullptr);
    m_pointer = m_canvas.mapToScene(event.position());
    const NodeBox* box = m_scene.geometry().boxAt(m_pointer);
    const Graph* graph = m_workspace.graph();
    const QString refusal = box ? whyNotChild(*graph, graph->nodes[box->node], type->name) : QString();
    m_split = box ? std::string() : wireToSplit(type->name);
    m_canvas.say(refusal);
    m_canvas.viewport()->update();
    event.setAccepted(refusal.isEmpty());
    if (event.type() != QEvent::Drop || !refusal.isEmpty())
        return;
    event.acceptProposedAction();
    if (box)
        m_canvas.nodes().add(plainOffer(*type), std::string(box->id), {});
    else if (!m_split.empty())
        m_canvas.nodes().putOnWire(std::exchange(m_split, {}), *type);
    else
        m_canvas.nodes().add(plainOffer(*type), {}, snapped(m_pointer - QPointF(nodeWidth / 2, nodeHeight / 2)));
}

void Gestures::paint(QPainter& painter) const {
    const GraphGeometry& geometry = m_scene.geometry();
    const double pixel = 1 / m_canvas.zoom();
    if (const NodeBox* child = m_split.empty() ? nullptr : geometry.find(m_split); child && child->parent >= 0)
        painter.strokePath(geometry.shapeOf({child->parent, geometry.standIn(m_split)}).path(),
                           QPen(colours().accent, 4 * pixel));
    if (!m_dragged)
        return;
    if (m_gesture == Gesture::band) {
        painter.setPen(QPen(colours().accent, pixel));
        painter.setBrush(withAlpha(colours().accent, 30));
        painter.drawRect(QRectF(m_start, m_pointer).normalized());
    } else if (m_gesture == Gesture::wireToChild || m_gesture == Gesture::wireToParent) {
        const NodeBox* grabbed = geometry.find(m_grip.id);
        const NodeBox* target = geometry.boxAt(m_pointer, reach());
        const bool refused = target && target != grabbed && !refusalAt(*target).isEmpty();
        painter.setPen(QPen(refused ? colours().failure : colours().accent, 2 * pixel));
        painter.drawPath(WireShape{grabbed->port(m_grip.side), m_pointer, m_grip.side}.path());
        if (target && target != grabbed)
            painter.drawRoundedRect(target->rect, 7, 7);
    }
}

bool Gestures::pressKey(const QKeyEvent& event) {
    const int key = event.key();
    if (key == Qt::Key_Escape) {
        if (isActive())
            cancel();
        else if (const NodeBox* box = m_scene.current(); box && m_scene.selected().size() > 1)
            m_scene.select({box->id});
        return true;
    }
    if (isActive() || !m_canvas.hasFocus())
        return false;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        if (m_scene.selectedRemark())
            m_canvas.remarks().editText();
        else if (!m_canvas.nodes().openInnerGraph())
            m_canvas.nodes().editCurrent();
    } else if (key == Qt::Key_Home && !m_scene.geometry().boxes.empty()) {
        m_scene.select({m_scene.geometry().boxes.front().id});
    } else if (key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
        const double way = key == Qt::Key_PageUp ? 0.8 : -0.8;
        m_canvas.panBy(event.modifiers().testFlag(Qt::ShiftModifier) ? QPointF(way * m_canvas.width(), 0)
                                                                     : QPointF(0, way * m_canvas.height()));
    } else if (key >= Qt::Key_Left && key <= Qt::Key_Down) {
        // Qt has these keys in the order of the sides.
        pressArrow(static_cast<Side>(key - Qt::Key_Left), event.modifiers());
    } else {
        return false;
    }
    return true;
}

void Gestures::pressArrow(Side side, Qt::KeyboardModifiers modifiers) {
    const bool isShifted = modifiers.testFlag(Qt::ShiftModifier);
    const RemarkBox* remark = m_scene.selectedRemark();
    if (modifiers.testFlag(Qt::ControlModifier)) {
        const QPointF step = outwards(side) * 12;
        // A frame grows or shrinks by about a card.
        const QPointF growth = remark && remark->isFrame() ? QPointF(step.x() * 15, step.y() * 5) : step;
        if (remark && isShifted)
            m_canvas.remarks().resizeTo(remark->rect.adjusted(0, 0, growth.x(), growth.y()));
        else if (remark)
            m_canvas.remarks().moveBy(step);
        else
            m_canvas.nodes().moveBy(m_scene.selected(), step);
        return m_canvas.revealSelection();
    }
    const std::vector<NodeBox>& boxes = m_scene.geometry().boxes;
    const NodeBox* from = m_scene.current();
    if (from && from->hidden > 0 && side == m_scene.geometry().onward)
        return m_canvas.nodes().toggleFolds({from->id});
    const NodeBox* next = from ? neighbourOf(*from, side) : boxes.empty() ? nullptr : &boxes.front();
    if (!next)
        return;
    std::vector<std::string> ids = isShifted ? m_scene.selected() : std::vector<std::string>();
    ids.insert(ids.begin(), next->id);
    m_scene.select(ids);
}

// The keys go the way that the wires do.
const NodeBox* Gestures::neighbourOf(const NodeBox& from, Side side) const {
    const std::vector<NodeBox>& boxes = m_scene.geometry().boxes;
    const Side onward = m_scene.geometry().onward;
    const int index = static_cast<int>(&from - boxes.data());
    // Boxes are in depth-first order, so siblings are in their own order too.
    const auto next = [&](int parent, int direction, bool isConsideration) -> const NodeBox* {
        for (int i = index + direction; i >= 0 && i < std::ssize(boxes); i += direction)
            if (boxes[i].parent == parent && (boxes[i].part == FlowPart::consideration) == isConsideration)
                return &boxes[i];
        return nullptr;
    };
    const NodeBox* parent = from.parent < 0 ? nullptr : &boxes[from.parent];
    const bool isConsideration = from.part == FlowPart::consideration;
    if (side == onward)
        return isConsideration ? parent : next(index, 1, false);
    if (side == opposite(onward)) {
        const NodeBox* consideration = from.part == FlowPart::choice ? next(index, 1, true) : nullptr;
        return consideration ? consideration : isConsideration ? nullptr : parent;
    }
    if (const NodeBox* sibling = next(from.parent, side == Side::left || side == Side::top ? -1 : 1, isConsideration))
        return sibling;
    return side == from.inSide ? parent : side == from.outSide ? next(index, 1, false) : nullptr;
}

} // namespace nerve::ui
