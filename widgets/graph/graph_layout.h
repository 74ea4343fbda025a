// Where the nodes, wires and remarks of a graph lie. It needs no window, and copes with any draft.
#pragma once

#include "core/nodes/descriptor.h"
#include "widgets/graph/card_text.h"
#include "widgets/graph/wire_shape.h"

#include <set>

namespace nerve::ui {

inline constexpr double nodeWidth = 156; // at least; the cards of a column are as wide as its widest
inline constexpr double nodeHeight = 44;
inline constexpr double detailLineHeight = 14;
inline constexpr double guardHeight = 16;
inline constexpr double scoreRowHeight = 20;
inline constexpr double curveRoom = 14; // by which the drawing of a curve is wider than an icon
inline constexpr double inputHeight = 26;
inline constexpr double framePadding = 12;
inline constexpr double frameTitleHeight = 26;

// A reasoner is drawn as a flow: inputs, considerations, choices and their behaviours. Its own card heads the choices.
enum class FlowPart { none, reasoner, choice, consideration };

// The reasoner whose scores a card shows: its own node, or the root of the graph that it runs.
struct ShownReasoner {
    std::string graph;
    std::string id;
    std::vector<std::pair<std::string, QString>> choices; // ids and titles
    int rows = 0;
};

struct NodeBox {
    std::string id;
    int node = 0;    // its index in the graph
    int parent = -1; // the box that it hangs from in the layout
    int order = 0;   // its number among that parent's children, from 1; 0 without a parent
    bool reached = false;
    bool placed = false; // by the user
    bool isOff = false;  // itself, or a node above it
    int hidden = 0;      // how many nodes are folded into it
    const NodeDescriptor* type = nullptr;
    FlowPart part = FlowPart::none;
    Side inSide = Side::left; // towards its parent
    Side outSide = Side::right;
    QRectF rect;
    CardText text;
    int extraLines = 0; // that its detail wraps onto
    std::shared_ptr<const ShownReasoner> scores;

    Role role() const { return type ? type->role : Role::behaviour; }
    bool takesChildren() const { return type && !type->ports.empty(); }
    QPointF port(Side side) const;
    QPointF inPort() const { return port(inSide); }
    QPointF outPort() const { return port(outSide); }
};

struct Wire {
    int parent = 0; // indices of boxes
    int child = 0;
    bool illegal = false; // it closes a cycle, or gives the child a second parent
};

// Something that the considerations of one reasoner read.
struct InputBox {
    QString text;
    int reasoner = 0; // indices of boxes
    std::vector<int> readers;
    QRectF rect;
};

struct RemarkBox {
    Remark remark;
    QRectF rect;
    std::vector<int> members; // the boxes of a frame

    bool isFrame() const { return !members.empty(); }
    // The part that takes clicks: a frame's title, or all of a comment.
    QRectF handle() const;
};

struct GraphGeometry {
    std::vector<NodeBox> boxes; // depth first; of nodes with one id, only the first
    std::vector<Wire> wires;
    std::vector<InputBox> inputs;
    std::vector<RemarkBox> remarks; // the lowest first
    std::unordered_map<std::string, int> indices;
    std::unordered_map<std::string, int> foldedInto; // for each hidden node, the box that stands for it
    std::vector<double> runs;                        // by box: how far its wire passes over a flow's first columns
    Side onward = Side::right;                       // where children lie

    const NodeBox* find(const std::string& id) const;
    // The node's box, or the one that it is folded into; else -1.
    int standIn(const std::string& id) const;
    const RemarkBox* findRemark(const std::string& id) const;
    // The topmost box within `margin` of the point, or null.
    const NodeBox* boxAt(QPointF point, double margin = 0) const;
    const InputBox* inputAt(QPointF point) const;
    const RemarkBox* remarkAt(QPointF point) const;
    const Wire* wireAt(QPointF point, double reach) const;
    WireShape shapeOf(const Wire& wire) const;
    WireShape shapeOf(const InputBox& input, int reader) const;
    QRectF bounds() const;
    // The nearest place for the rectangle that covers no card, if there is one close by.
    QRectF clearOfCards(const QRectF& rect) const;

    // Moves boxes, and with them those below that the user has not placed.
    void drag(const std::vector<std::string>& ids, QPointF offset);
    // Makes each frame enclose its boxes.
    void fitFrames();
};

// A node without a position keeps its automatic place beside its parent, and overlaps no other. The folds of the
// `opened` nodes are ignored.
GraphGeometry layOut(const Project& project, const Graph& graph, const std::set<std::string>& opened = {},
                     CardCache* cache = nullptr);

} // namespace nerve::ui
