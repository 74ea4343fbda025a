// Where the nodes and wires of a graph lie. It needs no window, and copes with any draft.
#pragma once

#include "core/project/project.h"
#include "widgets/graph/card_text.h"

#include <QPainterPath>

#include <unordered_map>

namespace nerve::ui {

inline constexpr double nodeWidth = 156; // at least; the cards of a column are as wide as its widest
inline constexpr double nodeHeight = 44;
inline constexpr double detailLineHeight = 14;
inline constexpr double guardHeight = 16;
inline constexpr double scoreRowHeight = 20;

struct NodeBox {
    std::string id;
    int node = 0;    // its index in the graph
    int parent = -1; // the box that it hangs from in the layout
    int order = 0;   // its number among that parent's children, from 1; 0 without a parent
    bool reached = false;
    bool placed = false; // by the user
    int scoreRows = 0;   // of a reasoner's card
    QRectF rect;
    CardText text;
    int extraLines = 0; // that its detail wraps onto

    QPointF inPort() const { return {rect.left(), rect.top() + nodeHeight / 2}; }
    QPointF outPort() const { return {rect.right(), rect.top() + nodeHeight / 2}; }
};

struct Wire {
    int parent = 0; // indices of boxes
    int child = 0;
    bool illegal = false; // it closes a cycle, or gives the child a second parent
};

struct GraphGeometry {
    std::vector<NodeBox> boxes; // parents before their children; of nodes with one id, only the first
    std::vector<Wire> wires;
    std::unordered_map<std::string, int> indices;

    const NodeBox* find(const std::string& id) const;
    // The topmost box within `margin` of the point, or null.
    const NodeBox* boxAt(QPointF point, double margin = 0) const;
    QRectF bounds() const;
    // Moves a box, and with it those below it that the user has not placed.
    void drag(const std::string& id, QPointF topLeft);
};

// Left to right. A node without a position keeps its automatic place beside its parent, and overlaps no other.
GraphGeometry layOut(const Project& project, const Graph& graph);

// The reasoner whose scores a node's card shows: itself, or the root of the graph that it runs.
struct ShownReasoner {
    const Graph* graph = nullptr;
    const Node* node = nullptr;
};
ShownReasoner shownReasoner(const Project& project, const Graph& graph, const Node& node);

QPainterPath wirePath(QPointF from, QPointF to);
// From a transition's card round to the right side of its state's, with a head.
QPainterPath arrowPath(const QRectF& from, const QRectF& to);

} // namespace nerve::ui
