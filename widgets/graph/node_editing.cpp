// The edits of nodes. The lists that the picker shows for them are in node_picking.cpp.
#include "widgets/graph/node_editing.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/clipping.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/layout_edits.h"
#include "widgets/document/sandbox_edits.h"
#include "widgets/graph/graph_canvas.h"
#include "widgets/graph/graph_scene.h"
#include "widgets/graph/node_offers.h"
#include "widgets/graph/picker.h"
#include "widgets/theme/plain_text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QInputDialog>
#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace nerve::ui {
namespace {

// The field in which a new node most likely wants a value; empty if it works as it is.
std::string firstValueOf(const Project& project, const Node& node) {
    const NodeDescriptor* type = findDescriptor(node.type);
    // Transitions and scores go by these names.
    if (type && (type->role == Role::state || node.type == "choice"))
        return "label";
    const Setting* main = type ? mainSetting(*type) : nullptr;
    if (!main)
        return {};
    if (main->kind != SettingKind::expression && main->initial.empty() && node.settings.find(main->name)) {
        for (const Setting& setting : type->settings)
            if (const std::vector<Member> members = membersOf(project, node, setting.kind); !members.empty())
                return std::string(setting.name) + '.' + members.front().field.name;
        return type->role == Role::transition ? "when" : "";
    }
    // A parent that works as it is wants children next, and they are added from the canvas.
    const bool wantsValue = main->required || type->ports.empty() || type->role == Role::switchCase ||
                            type->role == Role::rule || type->port(Role::switchCase);
    return std::string(wantsValue ? main->name : "");
}

} // namespace

NodeEditing::NodeEditing(GraphCanvas& canvas)
    : m_canvas(canvas), m_workspace(canvas.workspace()), m_scene(canvas.graphScene()), m_picker(new Picker(&canvas)) {
    // What it offers may no longer be legal.
    connect(&m_scene, &GraphScene::rebuilt, m_picker, &Picker::dismiss);
}

const std::string& NodeEditing::graphName() const {
    return m_workspace.selection().graph();
}

const NodeBox* NodeEditing::takerOf(const NodeDescriptor& type, const NodeBox* start) const {
    const std::vector<NodeBox>& boxes = m_scene.geometry().boxes;
    const Graph& graph = *m_workspace.graph();
    for (const NodeBox* box = start; box; box = box->parent < 0 ? nullptr : &boxes[box->parent])
        if (box->type && box->type->port(type.role) && whyNotChild(graph, graph.nodes[box->node], type.name).isEmpty())
            return box;
    return nullptr;
}

void NodeEditing::addBelowSelection(const NodeDescriptor& type) {
    const NodeBox* taker = m_workspace.graph() ? takerOf(type, m_scene.current()) : nullptr;
    add(plainOffer(type), taker ? taker->id : std::string(), {});
}

void NodeEditing::add(const Offer& offer, const std::string& parent, std::optional<QPoint> position) {
    const Project& project = m_workspace.project();
    const Graph* graph = m_workspace.graph();
    if (!graph)
        return m_canvas.say(tr("There is no graph to add it to. Choose Graph, New tree."));
    // A dropped node must stay under the pointer.
    if (position)
        m_canvas.holdStill();
    Outcome outcome;
    if (offer.setting.empty()) {
        const NodeRef node{graph->name, freshNodeId(*graph, offer.type->name)};
        outcome = {addNode(project, node, *offer.type, parent, position), {}, {node.id}};
    } else {
        Node node{{}, std::string(offer.type->name)};
        node.settings.set(offer.setting, offer.value);
        outcome = addReadyNode(project, graph->name, std::move(node), parent, position);
    }
    if (offer.needsDeclaring) {
        Command declaring = declareFromSandbox(project, "action", offer.value);
        std::move(declaring.steps.begin(), declaring.steps.end(), std::back_inserter(outcome.command.steps));
        outcome.command.change = declaring.change;
    }
    if (carryOut(std::move(outcome)))
        goToFirstValue();
}

void NodeEditing::wrap(const std::string& id, const NodeDescriptor& type) {
    if (carryOut(wrapNode(m_workspace.project(), {graphName(), id}, type)))
        goToFirstValue();
}

void NodeEditing::putOnWire(const std::string& child, const NodeDescriptor& type, const std::string& loose) {
    const Project& project = m_workspace.project();
    const Graph& graph = *m_workspace.graph();
    const NodeRef node{graph.name, child};
    const bool wraps = whyNotWrap(graph, *graph.find(child), type).isEmpty();
    if (!loose.empty())
        carryOut(wraps ? insertAbove(project, node, loose) : insertBefore(project, node, loose));
    else if (carryOut(wraps ? wrapNode(project, node, type) : addBefore(project, node, type)))
        goToFirstValue();
}

void NodeEditing::goToFirstValue() {
    const NodeBox* box = m_scene.current();
    const std::string field = box ? firstValueOf(m_workspace.project(), m_workspace.graph()->nodes[box->node]) : "";
    if (!field.empty())
        m_workspace.selection().select(nodePlace(graphName(), box->id).at(field));
}

bool NodeEditing::carryOut(Outcome outcome) {
    m_canvas.say(outcome.refusal);
    if (outcome.command.steps.empty())
        return false;
    m_workspace.document().apply(std::move(outcome.command));
    m_canvas.setFocus();
    if (!outcome.created.empty())
        m_scene.select(outcome.created);
    m_canvas.revealSelection();
    return true;
}

void NodeEditing::wire(const std::string& parent, const std::string& child) {
    carryOut({wireNode(m_workspace.project(), {graphName(), child}, parent),
              whyNotWire(*m_workspace.graph(), parent, child),
              {child}});
}

bool NodeEditing::canLead(const std::string& from, const std::string& to) const {
    const NodeBox& source = *m_scene.geometry().find(from);
    const NodeBox& target = *m_scene.geometry().find(to);
    return source.role() == Role::state && target.role() == Role::state && source.parent >= 0 &&
           source.parent == target.parent;
}

void NodeEditing::addTransition(const std::string& from, const std::string& to) {
    add({findDescriptor("transition"), "to", to}, from, {});
}

void NodeEditing::copy() {
    QGuiApplication::clipboard()->setText(toQt(copyNodes(m_workspace.project(), graphName(), m_scene.selected())));
}

void NodeEditing::cut() {
    copy();
    remove(true, true);
}

void NodeEditing::paste() {
    const NodeBox* box = m_scene.current();
    carryOut(pasteNodes(m_workspace.project(), graphName(), QGuiApplication::clipboard()->text().toStdString(),
                        box ? box->id : std::string(), {}));
}

void NodeEditing::duplicate() {
    carryOut(duplicateNodes(m_workspace.project(), graphName(), m_scene.selected()));
}

void NodeEditing::remove(bool branches, bool isCut) {
    const std::vector<std::string> selected = m_scene.selected();
    const GraphGeometry& geometry = m_scene.geometry();
    if (selected.empty())
        return;
    // A folded card stands for all that it hides.
    std::vector<std::string> ids = selected;
    for (const auto& [id, box] : geometry.foldedInto)
        if (!branches && m_scene.isSelected(geometry.boxes[box].id))
            ids.push_back(id);
    Outcome outcome{deleteNodes(m_workspace.project(), graphName(), ids, branches)};
    if (isCut)
        outcome.command.text = tr("cut %1").arg(titleOfAll(*m_workspace.graph(), ids));
    // The keys go on from the parent. Selecting it first spares the inspector a page for the moment between.
    const int parent = geometry.find(selected.front())->parent;
    m_scene.select(parent < 0 ? std::vector<std::string>() : std::vector{geometry.boxes[parent].id});
    carryOut(std::move(outcome));
}

void NodeEditing::toggleOff() {
    const std::vector<std::string> ids = m_scene.selected();
    const bool allOff =
        std::all_of(ids.begin(), ids.end(), [&](const std::string& id) { return m_scene.face(id)->isSwitch; });
    carryOut({switchOff(m_workspace.project(), graphName(), ids, !allOff)});
}

void NodeEditing::moveBy(const std::vector<std::string>& ids, QPointF offset) {
    const GraphGeometry& geometry = m_scene.geometry();
    const std::set<std::string> wanted(ids.begin(), ids.end());
    std::vector<bool> moves(geometry.boxes.size());
    std::vector<std::pair<std::string, QPoint>> positions;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const NodeBox& box = geometry.boxes[i];
        // One that follows its parent anyway is left to the automatic layout.
        const bool follows = box.parent >= 0 && moves[box.parent] && !box.placed;
        moves[i] = follows || wanted.count(box.id) > 0;
        if (moves[i] && !follows)
            positions.emplace_back(box.id, (box.rect.topLeft() + offset).toPoint());
    }
    m_canvas.holdStill();
    m_workspace.document().apply(moveNodes(m_workspace.project(), graphName(), positions));
}

void NodeEditing::toggleFolds(const std::vector<std::string>& ids) {
    const Graph& graph = *m_workspace.graph();
    std::vector<std::string> parents;
    bool folds = false;
    for (const std::string& id : ids) {
        if (const NodeBox& box = *m_scene.geometry().find(id); !graph.nodes[box.node].children.empty()) {
            parents.push_back(id);
            folds = folds || box.hidden == 0;
        }
    }
    if (parents.empty())
        return;
    const QPoint before = m_canvas.mapFromScene(m_scene.geometry().find(parents.front())->rect.topLeft());
    const bool wasWhole = m_canvas.shownArea().contains(m_scene.bounds());
    m_scene.closeFolds(parents);
    m_workspace.document().apply(setFolded(m_workspace.project(), graphName(), parents, folds));
    if (const NodeBox* box = m_scene.geometry().find(parents.front()); box && !wasWhole)
        m_canvas.panBy(before - m_canvas.mapFromScene(box->rect.topLeft()));
    std::erase_if(parents, [&](const std::string& id) { return !m_scene.geometry().find(id); });
    m_scene.select(parents);
}

void NodeEditing::unfoldAll() {
    const Project& project = m_workspace.project();
    carryOut({setFolded(project, graphName(), layoutOf(project, graphName()).folded, false)});
}

std::string NodeEditing::innerGraph() const {
    const NodeBox* box = m_scene.current();
    if (!box)
        return {};
    const Node& node = m_workspace.graph()->nodes[box->node];
    const std::string slot = settingOfKind(node, SettingKind::slot);
    const std::string inner = slot.empty() ? referredGraph(node) : m_workspace.graphInSlot(slot);
    return findNamed(m_workspace.project().graphs, inner) ? inner : std::string();
}

bool NodeEditing::openInnerGraph() {
    const std::string inner = innerGraph();
    if (inner.empty())
        return false;
    emit descending({graphName(), m_scene.current()->id}, inner);
    m_workspace.selection().select({"graph", inner});
    return true;
}

void NodeEditing::editCurrent() {
    const NodeBox* box = m_scene.current();
    if (!box)
        return;
    // What one sets of a state is its name.
    const Setting* main = box->type && box->role() != Role::state ? mainSetting(*box->type) : nullptr;
    m_workspace.selection().select(nodePlace(graphName(), box->id).at(std::string(main ? main->name : "label")));
}

std::string NodeEditing::askForGraphName(const QString& title, QString prompt, QString name,
                                         const std::string& prefix) {
    static const QRegularExpression wellFormed("^[A-Za-z_][A-Za-z0-9_]*$");
    while (true) {
        QInputDialog dialog(&m_canvas);
        dialog.setWindowTitle(title);
        dialog.setLabelText(prompt);
        dialog.setTextValue(name);
        // Wide enough for its title.
        dialog.resize(380, 0);
        if (dialog.exec() != QDialog::Accepted)
            return {};
        name = dialog.textValue().trimmed();
        if (!wellFormed.match(name).hasMatch())
            prompt = tr("A name has letters, digits and underscores, and starts with a letter:");
        else if (findNamed(m_workspace.project().graphs, prefix + name.toStdString()))
            prompt = tr("Another graph has that name. Choose a different one:");
        else
            return name.toStdString();
    }
}

void NodeEditing::extract() {
    static const QRegularExpression notInNames("[^a-z0-9]+");
    const NodeRef node{graphName(), m_scene.current()->id};
    const QString suggested = m_scene.current()->text.title.toLower().split(notInNames, Qt::SkipEmptyParts).join('_');
    const std::string name = askForGraphName(tr("Extract to a subtree"), tr("The new graph's name:"), suggested, {});
    if (!name.empty())
        carryOut(extractSubtree(m_workspace.project(), node, name));
}

void NodeEditing::newGraph(const char* rootType, const QString& title) {
    const Place& selected = m_workspace.selection().place();
    const std::vector<SourceFile>& files = m_workspace.document().files();
    const auto home = std::find_if(files.begin(), files.end(), [&](const SourceFile& file) {
        return selected.section == "file" && file.shown == selected.item;
    });
    // A copy, as a file may be reloaded while the dialog is open.
    const std::optional<SourceFile> chosen = home == files.end() ? std::nullopt : std::optional(*home);
    const std::string prefix = chosen && !chosen->space.empty() ? chosen->space + '_' : std::string();
    const std::string name =
        askForGraphName(title, chosen ? tr("Its name in the included file:") : tr("Name:"), {}, prefix);
    if (name.empty())
        return;
    Command command = addGraph(m_workspace.project(), name, *findDescriptor(rootType));
    for (std::size_t i = 0; chosen && i < files.size(); ++i) {
        if (files[i].path != chosen->path)
            continue;
        command = addGraph({.vocabulary = m_workspace.project().vocabulary, .graphs = files[i].project.graphs}, name,
                           *findDescriptor(rootType));
        command.file = i;
    }
    m_workspace.document().apply(std::move(command));
    m_workspace.selection().select(nodePlace(prefix + name, "root"));
    m_canvas.setFocus();
}

} // namespace nerve::ui
