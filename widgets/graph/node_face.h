// What each node of a graph shows, from the project, its problems and the agent's mind at the playhead.
#pragma once

#include "core/debug/frame.h"
#include "core/nodes/descriptor.h"
#include "widgets/graph/graph_layout.h"

#include <QString>

namespace nerve::ui {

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
    QString figure; // a live number, of a choice or a consideration
    QString status; // of a rule, when it fired; of a lock, whether it is open
    QString toolTip;
    int extraLines = 0; // that the detail may wrap onto
    int order = 0;
    bool isRoot = false;
    bool isLoose = false;
    bool isTarget = false;     // of the selected transition
    bool faded = false;        // not on the agent's path
    bool isLockedAway = false; // below a closed lock
    bool hasFired = false;     // of a rule
    Lock lock = Lock::unknown;
    std::optional<Severity> problem;
    std::optional<debug::NodeResult> result;
    std::vector<ScoreBar> scores;
    bool operator==(const NodeFace&) const = default;
};

// One for each box. `mind` is null while no run is shown.
std::vector<NodeFace> nodeFaces(const Project& project, const Graph& graph, const GraphGeometry& geometry,
                                const Diagnostics& problems, const debug::Mind* mind);

} // namespace nerve::ui
