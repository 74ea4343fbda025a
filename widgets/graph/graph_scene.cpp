#include "widgets/graph/graph_scene.h"

#include "core/base/text.h"
#include "widgets/debugger/node_stepper.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_structure.h"
#include "widgets/graph/node_status.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/utility/preview_scores.h"

#include <QScopedValueRollback>

namespace nerve::ui {
namespace {

// All that cardText() reads of the project for the cards that are cached.
struct CardContext {
    std::vector<std::string> parameters;
    std::vector<std::string> tables;
    std::vector<std::string> slowActions;
    std::vector<Enumeration> enumerations;
    std::vector<Node> considerations;

    bool operator==(const CardContext&) const = default;
};

CardContext cardContextOf(const Project& project) {
    CardContext context{.parameters = namesOf(project.parameters),
                        .tables = namesOf(project.assessments),
                        .enumerations = project.vocabulary.enumerations,
                        .considerations = project.considerations};
    for (const Attribute& attribute : project.vocabulary.attributes)
        if (attribute.type == "table")
            context.tables.push_back(attribute.name);
    for (const Action& action : project.vocabulary.actions)
        if (action.slowAbort)
            context.slowActions.push_back(action.name);
    return context;
}

} // namespace

GraphScene::GraphScene(Workspace& workspace, QObject* parent) : QObject(parent), m_workspace(workspace) {
    const auto forget = [this] {
        m_selected.clear();
        m_remark.reset();
        m_opened.clear();
    };
    const auto follow = [this, forget, context = CardContext()](const Change& change) mutable {
        using Kind = Change::Kind;
        if (change.kind == Kind::project)
            forget();
        const int revision = m_workspace.document().revision();
        const CardContext before = std::exchange(context, cardContextOf(m_workspace.project()));
        const bool sparesGraphs =
            change.kind == Kind::parameter || change.kind == Kind::assessment || change.kind == Kind::scenario;
        if (before != context || change.kind == Kind::project) {
            m_cards.clear();
        } else if (sparesGraphs && m_revision == revision - 1) {
            m_revision = revision;
            return refresh();
        }
        rebuild();
    };
    connect(&workspace.document(), &Document::changed, this, follow);
    connect(&workspace.selection(), &Selection::graphChanged, this, [this, forget] {
        forget();
        m_cards.clear();
        rebuild();
    });
    connect(&workspace.selection(), &Selection::placeSelected, this, &GraphScene::followSelection);
    connect(&workspace, &Workspace::mindChanged, this, &GraphScene::refresh);
    connect(&NodeStepper::of(workspace), &NodeStepper::changed, this, &GraphScene::refresh);
    connect(&workspace.playhead(), &Playhead::notesEdited, this, &GraphScene::refresh);
    connect(&PreviewScores::of(workspace), &PreviewScores::changed, this, &GraphScene::refresh);
    connect(&Theme::instance(), &Theme::changed, this, &GraphScene::changed);
}

const NodeFace* GraphScene::face(const std::string& id) const {
    const auto found = m_geometry.indices.find(id);
    return found == m_geometry.indices.end() ? nullptr : &m_faces[found->second];
}

QString GraphScene::toolTipAt(QPointF point) const {
    if (const NodeBox* box = m_geometry.boxAt(point)) {
        const NodeFace& shown = *face(box->id);
        QStringList lines{shown.title, shown.detail, shown.guard, toQt(m_workspace.graph()->nodes[box->node].help)};
        if (shown.isOff)
            lines << tr("Switched off: it is kept, and never runs.");
        lines << shown.notes;
        lines.removeAll(QString());
        return lines.join('\n');
    }
    if (const InputBox* input = m_geometry.inputAt(point))
        return tr("%1\nClick to select the considerations that read it.").arg(input->text);
    const RemarkBox* remark = m_geometry.remarkAt(point);
    return remark ? toQt(remark->remark.text) : QString();
}

const NodeBox* GraphScene::current() const {
    const std::optional<std::string> id = m_workspace.selection().node();
    return id && isCurrent() ? m_geometry.find(*id) : nullptr;
}

std::vector<std::string> GraphScene::selected() const {
    std::vector<int> indices;
    for (const std::string& id : m_selected)
        if (const auto found = m_geometry.indices.find(id); found != m_geometry.indices.end())
            indices.push_back(found->second);
    std::sort(indices.begin(), indices.end());
    std::vector<std::string> ids;
    ids.reserve(indices.size());
    for (const int index : indices)
        ids.push_back(m_geometry.boxes[index].id);
    return ids;
}

const RemarkBox* GraphScene::selectedRemark() const {
    return m_remark ? m_geometry.findRemark(*m_remark) : nullptr;
}

void GraphScene::select(const std::vector<std::string>& ids) {
    if (!m_workspace.graph())
        return;
    const QScopedValueRollback selecting(m_isSelecting, true);
    m_selected = {ids.begin(), ids.end()};
    m_remark.reset();
    const std::string graph = m_workspace.selection().graph();
    m_workspace.selection().select(ids.empty() ? Place{"graph", graph} : nodePlace(graph, ids.front()));
}

void GraphScene::selectRemark(const std::string& id) {
    const QScopedValueRollback selecting(m_isSelecting, true);
    m_selected.clear();
    m_remark = id;
    m_workspace.selection().select({"graph", m_workspace.selection().graph()});
}

void GraphScene::followSelection() {
    const std::optional<std::string> id = m_workspace.selection().node();
    if (!m_isSelecting) {
        const Place& place = m_workspace.selection().place();
        m_remark = place.section == "graph" && place.part == "remark" ? std::optional(place.partId) : std::nullopt;
        m_selected.clear();
        if (id)
            m_selected.insert(*id);
    }
    while (id && isCurrent() && m_geometry.foldedInto.count(*id) > 0) {
        m_opened.insert(m_geometry.boxes[m_geometry.standIn(*id)].id);
        rebuild();
    }
    pointAtTarget();
    emit changed();
}

void GraphScene::closeFolds(const std::vector<std::string>& ids) {
    std::size_t closed = 0;
    for (const std::string& id : ids)
        closed += m_opened.erase(id);
    if (closed > 0)
        rebuild();
}

void GraphScene::previewMove(const std::vector<std::string>& ids, QPointF offset) {
    m_geometry.drag(ids, offset);
    pointAtTarget();
    emit changed();
}

void GraphScene::previewRemark(const std::string& id, const QRectF& rect) {
    for (RemarkBox& box : m_geometry.remarks)
        if (box.remark.id == id)
            box.rect = rect;
    emit changed();
}

void GraphScene::previewSelection(std::set<std::string> ids) {
    if (ids == m_selected)
        return;
    m_selected = std::move(ids);
    emit changed();
}

void GraphScene::rebuild() {
    const Graph* graph = m_workspace.graph();
    m_geometry = graph ? layOut(m_workspace.project(), *graph, m_opened, &m_cards) : GraphGeometry();
    m_bounds = m_geometry.bounds();
    m_revision = m_workspace.document().revision();
    refresh();
    emit rebuilt();
}

// Others may hear of an edit first, and change the selection or the playhead before the rebuild.
bool GraphScene::isCurrent() const {
    return m_revision == m_workspace.document().revision();
}

void GraphScene::pointAtTarget() {
    if (!isCurrent())
        return;
    if (!std::exchange(m_arrow, {}).isEmpty())
        for (NodeFace& shown : m_faces)
            shown.isTarget = false;
    const NodeBox* from = current();
    const std::string target = from ? settingOfKind(m_workspace.graph()->nodes[from->node], SettingKind::state) : "";
    if (const int to = target.empty() ? -1 : m_geometry.standIn(target); to >= 0) {
        m_arrow = arrowPath(from->rect, m_geometry.boxes[to].rect);
        m_faces[to].isTarget = true;
    }
}

void GraphScene::refresh() {
    if (!isCurrent())
        return;
    m_faces.clear();
    if (const Graph* graph = m_workspace.graph()) {
        m_faces = nodeFaces(m_workspace, *graph, m_geometry);
        m_inputValues = ui::inputValues(m_workspace, *graph, m_geometry, m_faces);
        addStatus(m_faces, *graph, m_geometry, m_workspace);
    }
    pointAtTarget();
    emit changed();
}

} // namespace nerve::ui
