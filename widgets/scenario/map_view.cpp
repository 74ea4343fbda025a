// What the map shows, and its commands. The mouse and the keys are in map_gestures.cpp.
#include "widgets/scenario/map_view.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QPainter>

#include <algorithm>

namespace nerve::ui {
namespace {

constexpr double largestFittedScale = 36;
constexpr double margin = 18; // pixels

} // namespace

MapView::MapView(Workspace& workspace) : m_workspace(workspace) {
    nameWidget(*this, "map", tr("Map"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(120, 80);
    connect(&workspace.document(), &Document::changed, this, [this](const Change& change) {
        if (change.kind == Change::Kind::project)
            m_isFitted = true;
        dropGesture();
    });
    connect(&workspace.selection(), &Selection::placeSelected, this, &MapView::followSelection);
    connect(&workspace.playhead(), &Playhead::stateChanged, this, [this] {
        if (m_sketch.map.scenario != m_workspace.playhead().setup().scenario)
            dropGesture();
    });
    connect(&workspace.playhead(), &Playhead::runChanged, this, [this] {
        m_measured = measuredCones();
        refresh();
    });
    connect(&Theme::instance(), &Theme::changed, this, qOverload<>(&QWidget::update));
}

const Scenario* MapView::scenario() const {
    return findNamed(m_workspace.project().scenarios, m_workspace.playhead().setup().scenario);
}

std::vector<debug::ConeView> MapView::measuredCones() const {
    const Playhead& playhead = m_workspace.playhead();
    const int index = indexOfNamed(playhead.info().entities, m_selected.partId);
    if (playhead.info().scenario != m_selected.item || index < 0 || index >= std::ssize(playhead.frame().entities))
        return {};
    const std::optional<debug::Mind>& mind = playhead.frame().entities[index].mind;
    return mind ? mind->cones : std::vector<debug::ConeView>();
}

void MapView::refresh() {
    m_isStale = !isVisible();
    if (m_isStale)
        return;
    const Project& project = m_draft ? *m_draft : m_workspace.project();
    const Scenario* shown = findNamed(project.scenarios, m_workspace.playhead().setup().scenario);
    const std::string before = m_sketch.map.scenario;
    m_sketch = shown ? sketchMap(project, m_workspace.document().resolved(), *shown,
                                 m_pending.made.part.empty() ? m_selected : m_pending.made,
                                 m_workspace.document().problems(), m_measured)
                     : MapSketch();
    if (m_draftCone && m_draftCone->first < m_sketch.cones.size())
        m_sketch.scene.cones[m_draftCone->first] = m_draftCone->second;
    if (m_point >= m_sketch.points.size())
        m_point.reset();
    if (m_cone >= m_sketch.cones.size())
        m_cone = 0;
    if (!m_gesture) {
        m_hovered.reset();
        if (m_isFitted || before != m_sketch.map.scenario)
            fit();
    }
    update();
    emit sketchChanged();
}

// An agent's cones stay in view while its brain or its kind is edited.
bool MapView::describesSelected(const Place& place) const {
    const Placement* placed = findPlacement(m_workspace.project(), m_selected);
    const Kind* kind = placed ? findNamed(m_workspace.document().resolved().kinds, placed->kind) : nullptr;
    return kind && ((place.section == "kind" && place.item == kind->name) ||
                    (place.section == "brain" && place.item == kind->brain));
}

void MapView::followSelection() {
    const Place& place = m_workspace.selection().place();
    const Place selected{place.section, place.item, place.part, place.partId};
    if (describesSelected(selected) || std::exchange(m_selected, selected) == selected)
        return;
    m_point.reset();
    m_cone = 0;
    m_measured = measuredCones();
    dropGesture();
    if (const MapThing* thing = m_sketch.selectedThing(); thing && !m_isStale && m_button == Qt::NoButton) {
        m_cursor = thing->at;
        reveal(centreOf(thing->at));
    }
}

void MapView::select(const Place& place) {
    // A copy, as selecting replaces the sketch.
    const Place chosen = place;
    m_point.reset();
    m_workspace.selection().select(chosen);
    if (const debug::RunInfo& run = m_workspace.playhead().info();
        run.scenario == chosen.item && chosen.part == "agent")
        m_workspace.selectEntity(indexOfNamed(run.entities, chosen.partId));
    update();
}

void MapView::setTool(MapTool tool) {
    m_tool = std::move(tool);
    dropGesture();
    setCursor(m_tool.kind == MapTool::Kind::select ? Qt::ArrowCursor : Qt::CrossCursor);
    emit hinted({}, false);
}

void MapView::carryOut(ScenarioEdit edit, const QString& run) {
    edit.command.mergeKey = run.isEmpty() ? run : run + ' ' + toQt(describe(m_selected));
    m_workspace.document().apply(std::move(edit.command));
    if (!edit.made.section.empty())
        m_workspace.selection().select(edit.made);
    emit hinted(edit.refusal, !edit.refusal.isEmpty());
}

std::vector<Handle> MapView::handles() const {
    return m_tool.kind == MapTool::Kind::select && m_sketch.map.width > 0 ? m_sketch.handles(m_camera)
                                                                          : std::vector<Handle>();
}

void MapView::fit() {
    const QSizeF tiles(std::max(1, m_sketch.map.width), std::max(1, m_sketch.map.height));
    const double scale = std::min((width() - 2 * margin) / tiles.width(), (height() - 2 * margin) / tiles.height());
    m_camera = {
        {(tiles.width() - 1) / 2, (tiles.height() - 1) / 2}, std::clamp(scale, 0.1, largestFittedScale), size()};
    m_isFitted = true;
    update();
}

void MapView::zoomBy(double factor) {
    const QPoint cursor = pixelOf(m_cursor);
    m_camera.zoom(factor, m_showsCursor && rect().contains(cursor) ? cursor : rect().center());
    m_isFitted = false;
    update();
}

void MapView::pan(QPointF pixels) {
    m_camera.centre -= pixels / m_camera.scale;
    m_isFitted = false;
    update();
}

void MapView::reveal(QPointF tile) {
    const QPointF pixel = m_camera.toScreen(tile);
    const QPointF inside(std::clamp(pixel.x(), margin, width() - margin),
                         std::clamp(pixel.y(), margin, height() - margin));
    if (inside != pixel && !m_isFitted)
        pan(inside - pixel);
}

void MapView::selectNext(int step) {
    const int count = static_cast<int>(m_sketch.things.size());
    if (count > 0)
        select(m_sketch.things[(std::max(m_sketch.selected, step > 0 ? -1 : 0) + step + count) % count].place);
}

void MapView::selectNextPoint() {
    m_point = m_point ? *m_point + 1 : 0;
    if (m_point >= m_sketch.points.size())
        m_point.reset();
    else
        reveal({m_sketch.points[*m_point].x, m_sketch.points[*m_point].y});
    emit hinted(m_point ? tr("Shift and the arrows move this point, and Delete removes it.") : QString(), false);
    update();
}

void MapView::selectNextCone() {
    if (m_sketch.cones.empty())
        return;
    m_cone = (m_cone + 1) % m_sketch.cones.size();
    emit hinted(m_sketch.describe({Handle::Kind::range, {}, m_cone}), false);
    update();
}

void MapView::turnBy(double degrees) {
    if (const Placement* placed = findPlacement(m_workspace.project(), m_selected))
        carryOut(turnThing(m_workspace.project(), m_selected, placed->facing + degrees), "turn");
}

void MapView::changeCone(bool isAngle, double by) {
    if (m_sketch.cones.empty())
        return;
    const debug::ConeView& cone = m_sketch.scene.cones[m_cone];
    ScenarioEdit edit = setCone(m_workspace.project(), m_workspace.document().resolved(), m_selected, m_cone, isAngle,
                                (isAngle ? cone.halfAngle : cone.range) + by);
    const bool isRefused = !edit.refusal.isEmpty();
    carryOut(std::move(edit), "cone");
    if (!isRefused && m_cone < m_sketch.cones.size())
        emit hinted(m_sketch.describe({isAngle ? Handle::Kind::angle : Handle::Kind::range, {}, m_cone}), false);
}

void MapView::duplicateSelected() {
    if (m_sketch.selectedThing())
        carryOut(duplicateThing(m_workspace.project(), m_selected));
}

void MapView::deleteSelected() {
    if (const std::optional<std::size_t> point = std::exchange(m_point, {}))
        carryOut(movePoint(m_workspace.project(), m_workspace.document().resolved(), m_selected,
                           m_sketch.points[*point], std::nullopt));
    else if (m_sketch.selectedThing())
        carryOut(deleteThing(m_workspace.project(), m_selected));
}

void MapView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), colours().bar);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_sketch.map.width == 0) {
        painter.setPen(colours().muted);
        return painter.drawText(rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                                scenario() ? tr("This scenario has no usable map. Give it a width and a height in the "
                                                "inspector.")
                                           : tr("There is no scenario yet. Press + above to make one."));
    }
    paintSketch(painter, m_camera, m_sketch);
    const bool onMap = QRect(0, 0, m_sketch.map.width, m_sketch.map.height).contains(m_cursor.x, m_cursor.y);
    if (m_showsCursor && onMap && !m_hovered) {
        const double side = std::max(m_camera.scale, 5.0);
        painter.setPen(QPen(withAlpha(colours().text, 170), 1));
        painter.setBrush(withAlpha(colours().text, 25));
        painter.drawRect(QRectF(m_camera.toScreen(centreOf(m_cursor)) - QPointF(side, side) / 2, QSizeF(side, side)));
    }
    for (const Handle& handle : m_sketch.handles(m_camera)) {
        const bool isPoint = handle.kind == Handle::Kind::point;
        const bool isOfCone = handle.kind == Handle::Kind::range || handle.kind == Handle::Kind::angle;
        if (isPoint || m_tool.kind == MapTool::Kind::select)
            paintHandle(painter, m_sketch, handle,
                        (m_hovered && m_hovered->kind == handle.kind && m_hovered->index == handle.index) ||
                            (isPoint && m_point == handle.index) || (isOfCone && m_cone == handle.index));
    }
    if (m_showsCursor && onMap) {
        painter.setFont(codeFont(11));
        const QString text = QString(" %1, %2 ").arg(m_cursor.x).arg(m_cursor.y);
        const QRect box = painter.boundingRect(rect(), Qt::AlignLeft | Qt::AlignBottom, text);
        painter.fillRect(box, colours().bar);
        painter.setPen(colours().muted);
        painter.drawText(box, text);
    }
}

void MapView::resizeEvent(QResizeEvent*) {
    m_camera.view = size();
    if (m_isFitted)
        fit();
}

void MapView::showEvent(QShowEvent*) {
    refresh();
}

} // namespace nerve::ui
