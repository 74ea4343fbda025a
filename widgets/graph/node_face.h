// What each node of a graph shows, from the project, its problems and the agent's mind at the playhead.
#pragma once

#include "core/debug/frame.h"
#include "core/nodes/descriptor.h"
#include "widgets/graph/graph_layout.h"

#include <QString>

namespace nerve::ui {

class Workspace;

struct ScoreBar {
    QString name;
    QString value;
    double share = 0; // of the bar's length
    bool chosen = false;
    bool operator==(const ScoreBar&) const = default;
};

enum class Lock { unknown, closed, open };

struct NodeFace {
    const NodeDescriptor* descriptor = nullptr; // null for a placeholder
    QString title;
    QString detail;
    QString guard;
    QString figure;    // a live number, of a choice or a consideration
    QString status;    // of a rule, when it fired; of a lock, whether it is open
    QStringList notes; // for its tool tip: its problems and the like
    int order = 0;
    bool isRoot = false;
    bool isLoose = false;
    bool isOff = false;        // itself, or a node above it
    bool isSwitch = false;     // it is the one that was switched off
    bool isChosen = false;     // of a choice
    bool isTarget = false;     // of the selected transition
    bool faded = false;        // not on the agent's path
    bool isLockedAway = false; // below a closed lock
    bool hasFired = false;     // of a rule
    Lock lock = Lock::unknown;
    std::optional<Severity> problem;
    std::optional<debug::NodeResult> result;
    std::vector<ScoreBar> scores;
    std::optional<bool> breakpoint; // whether any of those on it is switched on, and stops
    bool isCursor = false;          // stepping by node stands here
    QString coverage;
    std::optional<double> heat; // with coverage: its share of the dearest node's cost; none if it never ran
    bool operator==(const NodeFace&) const = default;
};

// One for each box. A reasoner that the selected agent does not run at the playhead shows its preview's scores.
std::vector<NodeFace> nodeFaces(Workspace& workspace, const Graph& graph, const GraphGeometry& geometry);
// One for each input, from the same source as its reasoner's scores; empty where that does not tell.
QStringList inputValues(Workspace& workspace, const Graph& graph, const GraphGeometry& geometry,
                        const std::vector<NodeFace>& faces);

// Of a variable, a fact, a parameter or a summary; null for any other expression.
const debug::Reading* readingOf(const debug::Mind& mind, const std::string& name);

} // namespace nerve::ui
