// Fills the picker with what may be added, wrapped around, changed to or wired at a node.
#include "widgets/graph/node_editing.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_structure.h"
#include "widgets/graph/graph_canvas.h"
#include "widgets/graph/graph_scene.h"
#include "widgets/graph/node_offers.h"
#include "widgets/graph/picker.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>
#include <map>
#include <set>

namespace nerve::ui {
namespace {

Pick pickOfType(const NodeDescriptor& type, std::function<void()> take) {
    return {nodeIcon(type), toQt(type.title), {}, toQt(type.name), toQt(type.help), std::move(take)};
}

} // namespace

std::vector<Offer> NodeEditing::offersAround(const NodeBox* box) const {
    const Graph& graph = *m_workspace.graph();
    std::vector<const Node*> states;
    if (box && !box->hidden && box->type && box->type->port(Role::state)) {
        for (const NodeBox& child : m_scene.geometry().boxes)
            if (child.role() == Role::state && child.parent == box - m_scene.geometry().boxes.data())
                states.push_back(&graph.nodes[child.node]);
    } else if (box) {
        states = statesAround(graph, graph.nodes[box->node]);
    }
    return offersFor(m_workspace.project(), graph, states);
}

Pick NodeEditing::pickOf(const Offer& offer, const std::string& parent, std::optional<QPoint> position) {
    return {nodeIcon(*offer.type),  offer.title, offer.kind,
            toQt(offer.type->name), offer.help,  [this, offer, parent, position] { add(offer, parent, position); }};
}

void NodeEditing::open(std::optional<QPoint> at, const QString& prompt, std::vector<Pick> picks,
                       const QString& ifNone) {
    m_canvas.say(picks.empty() ? ifNone : QString());
    if (picks.empty())
        return;
    const NodeBox* box = m_scene.current();
    const QPoint beside = box ? m_canvas.mapFromScene(box->rect.topRight()) + QPoint(16, -8)
                              : m_canvas.rect().center() - QPoint(170, 165);
    m_picker->open(at.value_or(beside), prompt, std::move(picks));
}

void NodeEditing::offerBelowSelection(std::optional<QPoint> at) {
    const Graph* graph = m_workspace.graph();
    if (!graph)
        return;
    const NodeBox* start = m_scene.current() ? m_scene.current() : m_scene.geometry().find(graph->root);
    std::map<Role, const NodeBox*> takers;
    for (const NodeDescriptor& type : nodeDescriptors())
        if (takers.count(type.role) == 0)
            takers[type.role] = takerOf(type, start);
    const bool isLoose = std::none_of(takers.begin(), takers.end(), [](const auto& taker) { return taker.second; });
    std::vector<Offer> offers = offersAround(start);
    std::erase_if(offers, [&](const Offer& offer) {
        return isLoose ? offer.type->role != Role::behaviour : !takers[offer.type->role];
    });
    // What goes nearest comes first, and parents come before their children among the boxes.
    std::stable_sort(offers.begin(), offers.end(), [&](const Offer& a, const Offer& b) {
        return std::pair(takers[a.type->role], a.type->role) > std::pair(takers[b.type->role], b.type->role);
    });
    const NodeBox* nearest = takers[offers.front().type->role];
    std::vector<Pick> picks;
    for (const Offer& offer : offers) {
        const NodeBox* taker = takers[offer.type->role];
        Pick& pick = picks.emplace_back(pickOf(offer, taker ? taker->id : std::string(), {}));
        if (taker != nearest)
            pick.note = tr("under %1").arg(taker->text.title);
    }
    open(at, nearest ? tr("Add under “%1”").arg(nearest->text.title) : tr("Add a node"), std::move(picks), {});
}

void NodeEditing::offerChildren(const std::string& parent, QPoint at, std::optional<Role> only) {
    const NodeBox& box = *m_scene.geometry().find(parent);
    const Graph& graph = *m_workspace.graph();
    // Where the user has left the layout to the editor, the child takes its place in it.
    const std::optional<QPoint> position =
        box.placed ? std::optional((m_canvas.mapToScene(at) - QPointF(0, nodeHeight / 2)).toPoint()) : std::nullopt;
    std::map<Role, QString> refusals;
    std::vector<Pick> picks;
    for (const Offer& offer : offersAround(&box)) {
        const auto [refusal, isNew] = refusals.try_emplace(offer.type->role);
        if (isNew)
            refusal->second = whyNotChild(graph, graph.nodes[box.node], offer.type->name);
        if (refusal->second.isEmpty() && offer.type->role == only.value_or(offer.type->role))
            picks.push_back(pickOf(offer, parent, position));
    }
    open(at, tr("Add under “%1”").arg(box.text.title), std::move(picks), refusals[box.type->ports.back().role]);
}

void NodeEditing::offerWrappers(const std::string& id, std::optional<QPoint> at) {
    const NodeBox& box = *m_scene.geometry().find(id);
    const Graph& graph = *m_workspace.graph();
    std::vector<Pick> picks;
    for (const bool decorators : {true, false})
        for (const NodeDescriptor& type : nodeDescriptors())
            if ((type.category == Category::decorator) == decorators && type.port(box.role()) &&
                whyNotWrap(graph, graph.nodes[box.node], type).isEmpty())
                picks.push_back(pickOfType(type, [this, id, &type] { wrap(id, type); }));
    open(at, tr("Wrap “%1” in").arg(box.text.title), std::move(picks),
         tr("Nothing can stand between “%1” and its parent.").arg(box.text.title));
}

void NodeEditing::offerTypes() {
    const NodeBox& box = *m_scene.current();
    const Graph& graph = *m_workspace.graph();
    std::vector<Pick> picks;
    for (const bool alike : {true, false})
        for (const NodeDescriptor& type : nodeDescriptors())
            if ((box.type && type.category == box.type->category) == alike && &type != box.type &&
                type.name != "placeholder" && whyNotChangeType(graph, graph.nodes[box.node], type).isEmpty())
                picks.push_back(pickOfType(type, [this, id = box.id, &type] {
                    carryOut(changeType(m_workspace.project(), {graphName(), id}, type));
                }));
    open({}, tr("Change “%1” to").arg(box.text.title), std::move(picks),
         tr("No other type fits where “%1” stands, with the children that it has.").arg(box.text.title));
}

void NodeEditing::offerParents() {
    const NodeBox& child = *m_scene.current();
    const Graph& graph = *m_workspace.graph();
    const std::vector<NodeBox>& boxes = m_scene.geometry().boxes;
    const std::set<std::string> branch = branchOf(graph, child.id);
    std::vector<Pick> picks;
    for (const NodeBox& box : boxes) {
        if (child.id == graph.root || !box.type || !box.type->port(child.role()) || branch.count(box.id) > 0 ||
            &box - boxes.data() == child.parent ||
            !whyNotChild(graph, graph.nodes[box.node], graph.nodes[child.node].type).isEmpty())
            continue;
        picks.push_back({nodeIcon(*box.type), box.text.title, toQt(box.id), toQt(box.id), box.text.detail,
                         [this, parent = box.id, id = child.id] { wire(parent, id); }});
    }
    open({}, tr("Put “%1” under").arg(child.text.title), std::move(picks),
         tr("No other node can take “%1”.").arg(child.text.title));
}

} // namespace nerve::ui
