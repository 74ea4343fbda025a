#include "widgets/graph/node_status.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_structure.h"

#include <QCoreApplication>

#include <algorithm>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(NodeStatus)
};

bool isDirectors(const Project& project, const Graph& graph) {
    return std::any_of(project.brains.begin(), project.brains.end(), [&](const Brain& brain) {
        const std::vector<std::string> graphs =
            brain.isDirector ? graphsOf(project, brain) : std::vector<std::string>();
        return std::find(graphs.begin(), graphs.end(), graph.name) != graphs.end();
    });
}

void describeRule(NodeFace& face, const Graph& graph, const Node& rule, Workspace& workspace) {
    const Playhead& playhead = workspace.playhead();
    const std::span<const int> ticks = playhead.history().ticksOf(sim::EventKind::rule, graph.name + '/' + rule.id,
                                                                  playhead.hasBegun() ? playhead.tick() : -1);
    face.hasFired = !ticks.empty() || face.result == debug::NodeResult::success;
    if (ticks.size() == 1)
        face.status = Text::tr("fired once, at tick %1").arg(ticks.back());
    else if (!ticks.empty())
        face.status = Text::tr("fired %1×, last at tick %2").arg(ticks.size()).arg(ticks.back());
    else if (!playhead.hasBegun() || isDirectors(workspace.project(), graph))
        face.status = Text::tr("has not fired");
    else // Only a director's rules are in the log.
        face.status = face.hasFired ? Text::tr("fires at this tick") : Text::tr("does not fire at this tick");
}

// Of a key that is just a name.
std::optional<double> valueOf(const debug::Mind& mind, const std::string& key) {
    for (const auto* readings : {&mind.variables, &mind.facts, &mind.parameters})
        if (const debug::NamedReading* reading = findNamed(*readings, key))
            return reading->value.number.value_or(0);
    for (const debug::AssessmentTable& table : mind.assessments)
        for (const debug::NamedReading& summary : table.summaries)
            if (key == table.name + '.' + summary.name)
                return summary.value.number.value_or(0);
    return std::nullopt;
}

// Since when a key that is true at the playhead has been so. Not only a director can have set it.
std::optional<int> openedAt(Workspace& workspace, const std::string& key) {
    const Playhead& playhead = workspace.playhead();
    const std::span<const int> unlocks = playhead.history().ticksOf(sim::EventKind::unlock, key, playhead.tick());
    const std::optional<int> unlocked = unlocks.empty() ? std::nullopt : std::optional(unlocks.back());
    const Curve* curve = playhead.history().summary(workspace.agent(), key);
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
    if (const std::optional<double> value = mind ? valueOf(*mind, key) : std::nullopt)
        face.lock = *value != 0 ? Lock::open : Lock::closed;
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
        else
            describeLock(faces[i], node, child ? &faces[child - geometry.boxes.data()] : nullptr, workspace);
    }
}

} // namespace nerve::ui
