#include "widgets/graph/node_status.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>
#include <functional>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(NodeStatus)
};

// Only the rules of directors and squads are in the log.
bool isLogged(const Project& project, const Graph& graph) {
    return std::any_of(project.brains.begin(), project.brains.end(), [&](const Brain& brain) {
        const std::vector<std::string> graphs =
            brain.isDirector || brain.isTeam ? graphsOf(project, brain) : std::vector<std::string>();
        return std::find(graphs.begin(), graphs.end(), graph.name) != graphs.end();
    });
}

void describeRule(NodeFace& face, const Graph& graph, const Node& rule, Workspace& workspace) {
    const Playhead& playhead = workspace.playhead();
    // Several squads may share a graph.
    const std::vector<std::string> own = workspace.agentsGraphs();
    const int actor =
        std::count(own.begin(), own.end(), graph.name) > 0 && playhead.info().entities[workspace.agent()].isSquad
            ? workspace.agent()
            : -1;
    const std::span<const int> ticks = playhead.history().ticksOf(sim::EventKind::rule, graph.name + '/' + rule.id,
                                                                  playhead.hasBegun() ? playhead.tick() : -1, actor);
    face.hasFired = !ticks.empty() || face.result == debug::NodeResult::success;
    if (ticks.size() == 1)
        face.status = Text::tr("fired once, at tick %1").arg(ticks.back());
    else if (!ticks.empty())
        face.status = Text::tr("fired %1×, last at tick %2").arg(ticks.size()).arg(ticks.back());
    else if (!playhead.hasBegun() || isLogged(workspace.project(), graph))
        face.status = Text::tr("has not fired");
    else
        face.status = face.hasFired ? Text::tr("fires at this tick") : Text::tr("does not fire at this tick");
}

// Since when a key that is true at the playhead has been so. Not only a director can have set it.
std::optional<int> openedAt(Workspace& workspace, const std::string& key) {
    const Playhead& playhead = workspace.playhead();
    const std::span<const int> unlocks = playhead.history().ticksOf(sim::EventKind::unlock, key, playhead.tick());
    const std::optional<int> unlocked = unlocks.empty() ? std::nullopt : std::optional(unlocks.back());
    const debug::Curve* curve = playhead.history().summary(workspace.agent(), key);
    if (!curve)
        return unlocked;
    auto index = std::upper_bound(curve->ticks.begin(), curve->ticks.end(), playhead.tick()) - curve->ticks.begin();
    while (index > 0 && curve->values[index - 1] != 0)
        --index;
    if (index == std::ssize(curve->ticks) || (index == 0 && unlocked))
        return unlocked;
    return curve->ticks[index];
}

void describeLock(NodeFace& face, const Node& lock, const NodeFace* child, Workspace& workspace) {
    const debug::Mind* mind = workspace.mind();
    const std::string key(trim(settingText(lock.settings["key"])));
    if (const debug::Reading* value = mind ? readingOf(*mind, key) : nullptr)
        face.lock = value->number.value_or(0) != 0 ? Lock::open : Lock::closed;
    else if (child && child->result && child->result != debug::NodeResult::aborted)
        face.lock = Lock::open;
    else if (face.result == debug::NodeResult::failure)
        face.lock = Lock::closed;

    if (face.lock == Lock::unknown)
        face.status = mind ? Text::tr("not tried at this tick") : Text::tr("open while true");
    else if (face.lock == Lock::closed)
        face.status = Text::tr("locked");
    else if (const std::optional<int> tick = openedAt(workspace, key))
        face.status = Text::tr("opened at tick %1").arg(*tick);
    else
        face.status = Text::tr("open");
}

void describeClaim(NodeFace& face, const Node& node, Workspace& workspace) {
    const std::string name(trim(settingOfKind(node, SettingKind::claim)));
    const debug::ClaimView* own = nullptr;
    QStringList others;
    for (const debug::ClaimView& claim : workspace.playhead().frame().claims) {
        if (claim.name == name && claim.holder == workspace.agent())
            own = &claim;
        else if (claim.name == name)
            others << workspace.entityName(claim.holder);
    }
    const bool isRunning = face.result == debug::NodeResult::running;
    face.hasFired = workspace.mind() && own && isRunning;
    if (!workspace.mind())
        face.status = Text::tr("runs while held");
    else if (face.hasFired)
        face.status = own->key.text.empty() ? Text::tr("held") : Text::tr("held: %1").arg(toQt(own->key.text));
    else
        face.status = isRunning ? Text::tr("asks for it") : Text::tr("not held");
    if (workspace.mind() && !others.isEmpty())
        face.notes << Text::tr("Others who hold a claim of this name: %1").arg(others.join(", "));
}

void describeSearch(NodeFace& face, const Node& node, const debug::Mind* mind) {
    const debug::AssessmentTable* table =
        mind ? findNamed(mind->assessments, settingOfKind(node, SettingKind::places)) : nullptr;
    if (!table || table->places.empty()) {
        face.status = Text::tr("no places yet");
        return;
    }
    const auto count = [&](bool debug::PlaceView::*is) {
        return std::count_if(table->places.begin(), table->places.end(), std::mem_fn(is));
    };
    const auto waiting = count(&debug::PlaceView::waiting);
    face.hasFired = waiting == 0 && count(&debug::PlaceView::passed) > 0;
    face.status = (waiting > 0 ? Text::tr("%1 of %2 waiting").arg(waiting)
                               : Text::tr("%1 of %2 passed").arg(count(&debug::PlaceView::passed)))
                      .arg(table->places.size());
}

void describeSlot(NodeFace& face, const Node& node, const Workspace& workspace) {
    const std::string bound = workspace.graphInSlot(settingOfKind(node, SettingKind::slot));
    face.status = bound.empty() ? Text::tr("empty") : Text::tr("runs %1").arg(toQt(bound));
}

// The branch has been left, so no tick reaches the node.
void describeSlowAbort(NodeFace& face, const Graph& graph, const Node& node, const debug::Mind* mind) {
    face.status = Text::tr("aborts slowly");
    if (!mind || std::none_of(mind->actions.begin(), mind->actions.end(), [&](const debug::ActionView& action) {
            return action.windsDown && action.graph == graph.name && action.node == node.id;
        }))
        return;
    face.status = Text::tr("winding down");
    face.result = debug::NodeResult::aborted;
    face.faded = false;
}

} // namespace

void addStatus(std::vector<NodeFace>& faces, const Graph& graph, const GraphGeometry& geometry, Workspace& workspace) {
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const NodeBox& box = geometry.boxes[i];
        const Node& node = graph.nodes[box.node];
        faces[i].isLockedAway =
            box.parent >= 0 && (faces[box.parent].isLockedAway || faces[box.parent].lock == Lock::closed);
        if (!box.text.hasStatus)
            continue;
        const NodeBox* child = node.children.empty() ? nullptr : geometry.find(node.children.front());
        if (roleOf(node.type) == Role::rule)
            describeRule(faces[i], graph, node, workspace);
        else if (node.type == "claim")
            describeClaim(faces[i], node, workspace);
        else if (node.type == "find_places")
            describeSearch(faces[i], node, workspace.mind());
        else if (node.type == "slot")
            describeSlot(faces[i], node, workspace);
        else if (node.type == "action")
            describeSlowAbort(faces[i], graph, node, workspace.mind());
        else
            describeLock(faces[i], node, child ? &faces[child - geometry.boxes.data()] : nullptr, workspace);
    }
}

} // namespace nerve::ui
