// What the mouse and the keys do on the map.
#include "widgets/debugger/workspace.h"
#include "widgets/scenario/map_view.h"
#include "widgets/theme/plain_text.h"

#include <QApplication>
#include <QMouseEvent>
#include <QtMath>

#include <algorithm>

namespace nerve::ui {
namespace {

using Tool = MapTool::Kind;

constexpr double handleReach = 8; // pixels

Tile tileAt(QPointF tile) {
    const auto rounded = [](double value) { return qRound(std::clamp(value, -1e4, 1e4)); };
    return {rounded(tile.x()), rounded(tile.y())};
}

double degreesOf(QPointF way) {
    return qRadiansToDegrees(std::atan2(way.y(), way.x()));
}

double snapped(double value, double step) {
    return std::round(value / step) * step;
}

} // namespace

std::optional<Handle> MapView::handleAt(QPointF pixel) const {
    std::optional<Handle> nearest;
    double least = handleReach;
    // A route often begins under its agent, who must stay within reach.
    const MapThing* thing = m_sketch.selectedThing();
    for (const Handle& handle : handles()) {
        const bool isCovered = thing && handle.kind == Handle::Kind::point && m_point != handle.index &&
                               handle.pixel == m_camera.toScreen(centreOf(thing->at));
        if (const double distance = QLineF(pixel, handle.pixel).length(); distance <= least && !isCovered) {
            nearest = handle;
            least = distance;
        }
    }
    return nearest;
}

MapView::Gesture MapView::strokeFrom(Tile first, Tool kind) const {
    const QRect map(0, 0, m_sketch.map.width, m_sketch.map.height);
    return [this, first, kind, map, last = first, tiles = std::vector<Tile>()](QPointF pointer, bool) mutable {
        const auto onMap = [&](Tile tile) {
            return Tile{std::clamp(tile.x, 0, map.right()), std::clamp(tile.y, 0, map.bottom())};
        };
        const Tile now = tileAt(pointer);
        if (m_tool.shape == MapTool::Shape::brush) {
            const std::vector<Tile> more = tilesOfLine(std::exchange(last, now), now);
            tiles.insert(tiles.end(), more.begin(), more.end());
        } else if (m_tool.shape == MapTool::Shape::line) {
            tiles = tilesOfLine(first, now);
        } else if (QRect::span({first.x, first.y}, {now.x, now.y}).intersects(map)) {
            tiles = tilesOfRectangle(onMap(first), onMap(now), m_tool.shape == MapTool::Shape::rectangle);
        } else {
            tiles.clear();
        }
        if (kind == Tool::erase)
            return eraseTiles(m_workspace.project(), scenario()->name, tiles);
        return paintTiles(m_workspace.project(), scenario()->name, tiles,
                          kind == Tool::wall    ? Ground::wall
                          : kind == Tool::water ? Ground::water
                                                : Ground::shadow);
    };
}

MapView::Gesture MapView::dragOf(const MapThing& thing, Tile grabbed) {
    const MapThing dragged = thing;
    select(dragged.place);
    return [this, dragged, grabbed](QPointF pointer, bool) {
        const Tile now = tileAt(pointer);
        if (now == grabbed)
            return ScenarioEdit();
        return moveThing(m_workspace.project(), dragged.place,
                         {dragged.at.x + now.x - grabbed.x, dragged.at.y + now.y - grabbed.y});
    };
}

MapView::Gesture MapView::dragOf(const Handle& handle) {
    using Kind = Handle::Kind;
    const Figure* self = m_sketch.scene.find(m_sketch.scene.agent);
    const Figure agent = self ? *self : Figure();
    const FactPoint point = handle.kind == Kind::point ? m_sketch.points[handle.index] : FactPoint();
    const bool isOfCone = handle.kind == Kind::range || handle.kind == Kind::angle;
    const debug::ConeView before = isOfCone ? m_sketch.scene.cones[handle.index] : debug::ConeView();
    m_point = handle.kind == Kind::point ? std::optional(handle.index) : std::nullopt;
    m_cone = isOfCone ? handle.index : m_cone;
    m_hovered = handle;
    return [this, handle, agent, point, before](QPointF pointer, bool withShift) -> ScenarioEdit {
        const Project& project = m_workspace.project();
        const Project& resolved = m_workspace.document().resolved();
        const Tile corner = tileAt(pointer - QPointF(0.5, 0.5));
        const double degrees = degreesOf(pointer - agent.position);
        if (!m_hasMoved)
            return {};
        switch (handle.kind) {
        case Kind::turn:
            return turnThing(project, m_selected, snapped(degrees, withShift ? 1 : 15));
        case Kind::point:
            return movePoint(project, resolved, m_selected, point, tileAt(pointer));
        case Kind::hazardCorner:
            return stretchHazard(project, m_selected, corner);
        case Kind::mapCorner:
            return resizeMap(project, scenario()->name, corner.x + 1, corner.y + 1);
        default:
            break;
        }
        const bool isAngle = handle.kind == Kind::angle;
        const double value = isAngle ? snapped(std::abs(std::remainder(degrees - degreesOf(agent.facing), 360)), 5)
                                     : snapped(m_sketch.distanceTo(pointer), 0.5);
        ScenarioEdit edit = setCone(project, resolved, m_selected, handle.index, isAngle, value, withShift);
        if (edit.refusal.isEmpty()) {
            m_draftCone = {handle.index, before};
            (isAngle ? m_draftCone->second.halfAngle : m_draftCone->second.range) = value;
        }
        return edit;
    };
}

MapView::Gesture MapView::gestureAt(QPointF tile, bool erasing) {
    const Tile first = tileAt(tile);
    const std::string name = scenario()->name;
    if (erasing || m_tool.paints())
        return strokeFrom(first, erasing ? Tool::erase : m_tool.kind);
    if (m_tool.kind == Tool::hazard)
        return [this, name, first](QPointF pointer, bool) {
            return placeHazard(m_workspace.project(), name, first, tileAt(pointer));
        };
    const MapThing* thing = m_sketch.thingAt(m_camera, tile);
    const std::string part = thing ? thing->place.part : std::string();
    const bool isMeant = m_tool.kind == Tool::select || (m_tool.kind == Tool::agent && part == "agent") ||
                         (m_tool.kind == Tool::item && part == "item") ||
                         (m_tool.kind == Tool::trap && part == "trap") ||
                         (m_tool.kind == Tool::route && part == "agent" && thing != m_sketch.selectedThing());
    if (thing && isMeant)
        return dragOf(*thing, first);
    if (m_tool.kind == Tool::select)
        return {};
    return [this, name, first](QPointF pointer, bool) {
        const Project& project = m_workspace.project();
        if (m_tool.kind == Tool::trap)
            return placeTrap(project, name, tileAt(pointer));
        if (m_tool.kind == Tool::item)
            return placeItem(project, name, m_tool.agentKind, tileAt(pointer));
        if (m_tool.kind == Tool::route)
            return addPoint(project, m_workspace.document().resolved(), m_selected, m_tool.fact, tileAt(pointer));
        const double facing = tileAt(pointer) == first ? 0 : snapped(degreesOf(pointer - centreOf(first)), 15);
        return placeAgent(project, name, m_tool.agentKind, m_tool.team, first, facing);
    };
}

void MapView::drawGesture(QPointF tile, bool withShift) {
    ScenarioEdit edit = m_gesture(tile, withShift);
    // What is dragged stays at the last place where it could be.
    if (!edit.refusal.isEmpty()) {
        m_pending.refusal = edit.refusal;
        return emit hinted(edit.refusal, true);
    }
    if (!edit.command.steps.empty() && !m_draft)
        m_draft = m_workspace.project();
    // Each step is its own inverse, so this takes the last try back.
    for (auto step = m_pending.command.steps.rbegin(); step != m_pending.command.steps.rend(); ++step)
        (*step)(*m_draft);
    m_pending = std::move(edit);
    m_pending.command.applyTo(*m_draft);
    refresh();
    emit hinted(m_hovered ? m_sketch.describe(*m_hovered) : QString(), false);
}

void MapView::finishGesture() {
    ScenarioEdit edit = std::exchange(m_pending, {});
    for (auto step = edit.command.steps.rbegin(); step != edit.command.steps.rend(); ++step)
        (*step)(*m_draft);
    dropGesture();
    carryOut(std::move(edit));
}

void MapView::dropGesture() {
    m_gesture = {};
    m_pending = {};
    m_draft.reset();
    m_draftCone.reset();
    refresh();
}

void MapView::hover(QPointF pixel) {
    const std::optional<Handle> before = std::exchange(m_hovered, handleAt(pixel));
    const Tile tile = tileAt(m_camera.toTile(pixel));
    const bool hasMoved = std::exchange(m_cursor, tile) != tile;
    m_showsCursor = true;
    if (m_tool.kind == Tool::select)
        setCursor(!m_hovered ? Qt::ArrowCursor : m_hovered->isFixed ? Qt::ForbiddenCursor : Qt::SizeAllCursor);
    if (!hasMoved && !m_hovered && !before)
        return;
    emit hinted(m_hovered ? m_sketch.describe(*m_hovered) : QString(), false);
    update();
}

void MapView::mousePressEvent(QMouseEvent* event) {
    if (m_button != Qt::NoButton || m_sketch.map.width == 0)
        return;
    if (m_gesture)
        dropGesture();
    m_button = event->button();
    m_lastPixel = event->position();
    m_hasMoved = false;
    const QPointF tile = m_camera.toTile(event->position());
    m_cursor = tileAt(tile);
    const bool erases =
        m_button == Qt::RightButton && (m_tool.paints() || m_tool.kind == Tool::hazard || m_tool.kind == Tool::trap);
    if (const std::optional<Handle> handle = handleAt(event->position()); handle && m_button == Qt::LeftButton)
        m_gesture = dragOf(*handle);
    else if (m_button == Qt::LeftButton || erases)
        m_gesture = gestureAt(tile, erases);
    m_isPanning = !m_gesture;
    if (m_gesture)
        drawGesture(tile, event->modifiers().testFlag(Qt::ShiftModifier));
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF pixel = event->position();
    if (m_button == Qt::NoButton)
        return m_gesture ? void() : hover(pixel);
    m_hasMoved = m_hasMoved || (pixel - m_lastPixel).manhattanLength() > 3;
    m_cursor = tileAt(m_camera.toTile(pixel));
    if (m_gesture)
        drawGesture(m_camera.toTile(pixel), event->modifiers().testFlag(Qt::ShiftModifier));
    else if (m_isPanning && m_hasMoved)
        pan(pixel - std::exchange(m_lastPixel, pixel));
}

void MapView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != m_button)
        return;
    if (m_gesture) {
        finishGesture();
    } else if (m_isPanning && !m_hasMoved && scenario()) {
        const MapThing* thing = m_sketch.thingAt(m_camera, m_camera.toTile(event->position()));
        if (m_button != Qt::MiddleButton)
            select(thing ? thing->place : Place{"scenario", scenario()->name});
        if (m_button == Qt::RightButton)
            emit customContextMenuRequested(event->pos());
    }
    m_button = Qt::NoButton;
    m_isPanning = false;
}

void MapView::wheelEvent(QWheelEvent* event) {
    m_camera.zoom(std::pow(1.0015, event->angleDelta().y()), event->position());
    m_isFitted = false;
    update();
}

void MapView::leaveEvent(QEvent*) {
    if (m_gesture)
        return;
    m_showsCursor = false;
    m_hovered.reset();
    update();
}

void MapView::focusOutEvent(QFocusEvent*) {
    m_button = Qt::NoButton;
    m_showsCursor = false;
    if (m_gesture)
        dropGesture();
    m_workspace.document().endMerging();
    update();
}

void MapView::useToolAtCursor() {
    if (m_gesture)
        return finishGesture();
    const bool takesTwoTiles =
        m_tool.kind == Tool::hazard || (m_tool.paints() && m_tool.shape != MapTool::Shape::brush);
    m_gesture = gestureAt(centreOf(m_cursor), false);
    if (!m_gesture)
        return select({"scenario", scenario()->name});
    drawGesture(centreOf(m_cursor), false);
    if (takesTwoTiles)
        emit hinted(tr("Move to the other end, and press Space again. Esc cancels."), false);
    else
        finishGesture();
}

void MapView::step(Tile way, bool withShift) {
    const auto next = [&](Tile tile) { return Tile{tile.x + way.x, tile.y + way.y}; };
    const auto onMap = [&](Tile tile) {
        return Tile{std::clamp(tile.x, 0, m_sketch.map.width - 1), std::clamp(tile.y, 0, m_sketch.map.height - 1)};
    };
    const Project& project = m_workspace.project();
    const Tile from = std::exchange(m_cursor, onMap(next(m_cursor)));
    if (m_gesture) {
        drawGesture(centreOf(m_cursor), false);
    } else if (withShift && m_tool.paints() && m_tool.shape == MapTool::Shape::brush) {
        carryOut(strokeFrom(from, m_tool.kind)(centreOf(m_cursor), false), "stroke");
    } else if (withShift && m_point) {
        const FactPoint point = m_sketch.points[*m_point];
        m_cursor = onMap(next(tileAt({point.x, point.y})));
        carryOut(movePoint(project, m_workspace.document().resolved(), m_selected, point, m_cursor), "point");
    } else if (const MapThing* thing = m_sketch.selectedThing(); withShift && thing) {
        carryOut(moveThing(project, m_selected, onMap(next(thing->at))), "move");
        m_cursor = m_sketch.selectedThing() ? m_sketch.selectedThing()->at : from;
    } else {
        m_workspace.document().endMerging();
        emit hinted({}, false);
    }
    reveal(centreOf(m_cursor));
}

void MapView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const Tile way{(key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Down) - (key == Qt::Key_Up)};
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (key == Qt::Key_Escape && m_gesture) {
        dropGesture();
        return emit hinted({}, false);
    }
    if (key == Qt::Key_Escape)
        return emit escaped();
    if (m_sketch.map.width == 0 || m_button != Qt::NoButton || event->modifiers().testFlag(Qt::AltModifier))
        return QWidget::keyPressEvent(event);
    if (way != Tile() && event->modifiers().testFlag(Qt::ControlModifier))
        return pan(centreOf(way) * -60);
    if (key == Qt::Key_Menu)
        return emit customContextMenuRequested(pixelOf(m_cursor));
    if (isEnter && m_tool.kind == Tool::select && m_selected.section == "scenario")
        return m_workspace.selection().select(m_selected.at(m_selected.part == timedEventPart ? "tick" : "name"));
    if (way == Tile() && !isEnter && key != Qt::Key_Space)
        return QWidget::keyPressEvent(event);
    m_showsCursor = true;
    m_hovered.reset();
    if (way == Tile())
        useToolAtCursor();
    else
        step(way, event->modifiers().testFlag(Qt::ShiftModifier));
    update();
}

} // namespace nerve::ui
