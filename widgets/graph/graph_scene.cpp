#include "widgets/graph/graph_scene.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_structure.h"
#include "widgets/graph/node_item.h"
#include "widgets/graph/node_status.h"
#include "widgets/theme/theme.h"

#include <QGraphicsPathItem>

namespace nerve::ui {
namespace {

template <class Item>
void resizePool(QGraphicsScene& scene, std::vector<Item*>& items, std::size_t size) {
    for (; items.size() > size; items.pop_back())
        delete items.back();
    while (items.size() < size)
        scene.addItem(items.emplace_back(new Item));
}

QPen wirePen(const Wire& wire, const NodeFace& child) {
    if (wire.illegal)
        return {colours().failure, 1.4, Qt::DashLine};
    if (child.isLockedAway)
        return {withAlpha(colours().wire, 150), 1.2, Qt::DotLine};
    if (child.result)
        return {resultColour(*child.result), *child.result == debug::NodeResult::running ? 2.4 : 1.4};
    return {withAlpha(colours().wire, child.faded ? 170 : 255), 1.2};
}

} // namespace

GraphScene::GraphScene(Workspace& workspace, QObject* parent) : QGraphicsScene(parent), m_workspace(workspace) {
    setItemIndexMethod(NoIndex);
    m_arrow->setZValue(1);
    connect(&workspace.document(), &Document::changed, this, &GraphScene::rebuild);
    connect(&workspace.selection(), &Selection::graphChanged, this, &GraphScene::rebuild);
    connect(&workspace.selection(), &Selection::placeSelected, this, &GraphScene::refresh);
    connect(&workspace, &Workspace::mindChanged, this, &GraphScene::refresh);
    connect(&Theme::instance(), &Theme::changed, this, [this] {
        refresh();
        update();
    });
}

const NodeFace* GraphScene::face(const std::string& id) const {
    const auto found = m_geometry.indices.find(id);
    return found == m_geometry.indices.end() ? nullptr : &m_nodes[found->second]->face();
}

void GraphScene::previewMove(const std::string& id, QPointF topLeft) {
    m_geometry.drag(id, topLeft);
    refresh();
}

void GraphScene::rebuild() {
    const Graph* graph = m_workspace.graph();
    m_geometry = graph ? layOut(m_workspace.project(), *graph) : GraphGeometry();
    m_revision = m_workspace.document().revision();
    m_arrow->setPath({});
    resizePool(*this, m_nodes, m_geometry.boxes.size());
    resizePool(*this, m_wires, m_geometry.wires.size());
    refresh();
    emit rebuilt();
}

void GraphScene::pointAtTarget(const Graph& graph, std::vector<NodeFace>& faces) {
    const std::optional<std::string> selected = m_workspace.selection().node();
    const NodeBox* from = selected ? m_geometry.find(*selected) : nullptr;
    const std::string target = from ? settingOfKind(graph.nodes[from->node], SettingKind::state) : std::string();
    const NodeBox* to = target.empty() ? nullptr : m_geometry.find(target);
    m_arrow->setPen(QPen(colours().accent, 2, Qt::SolidLine, Qt::RoundCap));
    m_arrow->setPath(from && to ? arrowPath(from->rect, to->rect) : QPainterPath());
    if (to)
        faces[to - m_geometry.boxes.data()].isTarget = true;
}

void GraphScene::refresh() {
    const Graph* graph = m_workspace.graph();
    // Others may hear of an edit first and ask for a refresh; the rebuild that follows does it.
    if (!graph || m_revision != m_workspace.document().revision())
        return;
    std::vector<NodeFace> faces =
        nodeFaces(m_workspace.project(), *graph, m_geometry, m_workspace.document().problems(), m_workspace.mind());
    addStatus(faces, *graph, m_geometry, m_workspace);
    for (std::size_t i = 0; i < m_wires.size(); ++i) {
        const Wire& wire = m_geometry.wires[i];
        m_wires[i]->setPath(wirePath(m_geometry.boxes[wire.parent].outPort(), m_geometry.boxes[wire.child].inPort()));
        m_wires[i]->setPen(wirePen(wire, faces[wire.child]));
        m_wires[i]->setZValue(faces[wire.child].result == debug::NodeResult::running ? -1
                              : faces[wire.child].result                             ? -2
                                                                                     : -3);
    }
    pointAtTarget(*graph, faces);
    const std::optional<std::string> selected = m_workspace.selection().node();
    for (std::size_t i = 0; i < m_nodes.size(); ++i)
        m_nodes[i]->present(m_geometry.boxes[i].rect, std::move(faces[i]), selected == m_geometry.boxes[i].id);
}

} // namespace nerve::ui
