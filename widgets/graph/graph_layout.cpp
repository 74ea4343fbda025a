#include "widgets/graph/graph_layout.h"

#include "core/base/text.h"
#include "widgets/document/graph_structure.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <unordered_set>

namespace nerve::ui {
namespace {

constexpr double columnGap = 30;
constexpr double rowGap = 12;
constexpr double treeGap = 36;
// Beyond this a position from a file is pulled in, because scroll bars count in int.
constexpr int furthest = 5'000'000;

int scoreRowsOf(const Project& project, const Graph& graph, const Node& node) {
    const ShownReasoner shown = shownReasoner(project, graph, node);
    if (!shown.node)
        return 0;
    // The card must keep its size during a run, so a choice that is scored for each row gets a spare line.
    const auto isPerRow = [&](const std::string& id) {
        const Node* choice = shown.graph->find(id);
        return choice && choice->settings.find("each");
    };
    const auto& choices = shown.node->children;
    const int rows = static_cast<int>(choices.size()) + (std::any_of(choices.begin(), choices.end(), isPerRow) ? 1 : 0);
    return std::min(rows, 6);
}

// From the number of characters and not from a font, so that a layout is the same on every machine. A behaviour's
// settings have no say: trees are deep, and must fit the view.
double widthFor(const CardText& text, Role role) {
    const auto span = [](const QString& words, double each, double around, double most) {
        return std::min(static_cast<double>(words.size()) * each + around, most);
    };
    const bool hasFigure = role == Role::choice || role == Role::consideration;
    const double wanted =
        std::max({span(text.title, 6.7, hasFigure ? 110 : 60, 264), span(text.guard, 5.8, 34, 240),
                  role == Role::rule ? 204.0 : 0.0, role == Role::behaviour ? 0 : span(text.detail, 5.8, 48, 252)});
    // In steps, so that the graph does not shift with every keystroke.
    constexpr double step = 12;
    return nodeWidth + std::max(0.0, std::ceil((wanted - nodeWidth) / step)) * step;
}

// The stacking of branches relies on columns that line up.
void evenOutColumns(std::vector<NodeBox>& boxes) {
    std::vector<std::size_t> columns(boxes.size());
    std::vector<std::size_t> trees(boxes.size());
    std::map<std::pair<std::size_t, std::size_t>, double> widths;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const int parent = boxes[i].parent;
        columns[i] = parent < 0 ? 0 : columns[parent] + 1;
        trees[i] = parent < 0 ? i : trees[parent];
        double& width = widths[{trees[i], columns[i]}];
        width = std::max(width, boxes[i].rect.width());
    }
    for (std::size_t i = 0; i < boxes.size(); ++i)
        boxes[i].rect.setWidth(widths[{trees[i], columns[i]}]);
}

void makeRoomForDetail(NodeBox& box) {
    constexpr double narrow = 3.7;
    const double room = box.rect.width() - 46;
    double length = 0;
    for (const QString& word : box.text.detail.split(' ')) {
        double width = 0;
        for (const QChar character : word)
            width += QStringView(u".,:;'()[]·fijlrt").contains(character) ? narrow : 6.6;
        // A word that does not fit leaves the rest of its line empty.
        if (const double used = std::fmod(length, room); used > 0 && used + width > room)
            length += room - used;
        length += width + narrow;
    }
    const double lines = std::ceil((length - narrow) / room);
    box.extraLines = static_cast<int>(std::clamp(lines - 1, 0.0, 2.0));
    box.rect.setHeight(box.rect.height() + box.extraLines * detailLineHeight);
}

// Makes a forest of the graph, depth first and without recursion: the root's tree, loose trees, then loose cycles.
GraphGeometry collect(const Project& project, const Graph& graph) {
    std::unordered_map<std::string_view, int> nodes;
    std::unordered_set<std::string_view> children;
    for (int i = 0; i < std::ssize(graph.nodes); ++i)
        if (nodes.emplace(graph.nodes[i].id, i).second)
            children.insert(graph.nodes[i].children.begin(), graph.nodes[i].children.end());

    struct Visit {
        std::string_view id;
        int parent;
        int order;
    };
    GraphGeometry geometry;
    const auto grow = [&](std::string_view top, bool reached) {
        for (std::vector<Visit> open{{top, -1, 0}}; !open.empty();) {
            const Visit visit = open.back();
            open.pop_back();
            const auto found = nodes.find(visit.id);
            if (found == nodes.end())
                continue;
            const Node& node = graph.nodes[found->second];
            const auto entry = geometry.indices.emplace(node.id, static_cast<int>(geometry.boxes.size()));
            const int index = entry.first->second;
            if (visit.parent >= 0)
                geometry.wires.push_back({visit.parent, index, !entry.second});
            if (!entry.second)
                continue;
            const int rows = scoreRowsOf(project, graph, node);
            const CardText text = cardText(project, graph, node);
            const double below = (text.guard.isEmpty() ? 0 : guardHeight) + (text.hasStatus ? guardHeight : 0) +
                                 rows * scoreRowHeight + (rows > 0 ? 4 : 0);
            const QRectF rect(0, 0, widthFor(text, roleOf(node.type)), nodeHeight + below);
            geometry.boxes.push_back(
                {node.id, found->second, visit.parent, visit.order, reached, false, rows, rect, text});
            for (int order = static_cast<int>(node.children.size()); order > 0; --order)
                open.push_back({node.children[order - 1], index, order});
        }
    };
    grow(graph.root, true);
    for (const Node& node : graph.nodes)
        if (children.count(node.id) == 0)
            grow(node.id, false);
    for (const Node& node : graph.nodes)
        grow(node.id, false);
    evenOutColumns(geometry.boxes);
    for (NodeBox& box : geometry.boxes)
        makeRoomForDetail(box);
    return geometry;
}

// The heights that a branch takes up in each of its columns.
struct Contour {
    struct Span {
        double top;
        double bottom;
    };
    std::deque<Span> spans;
    double shift = 0; // added to every span, so that moving a branch is constant work

    double top(std::size_t column) const { return spans[column].top + shift; }
    double bottom(std::size_t column) const { return spans[column].bottom + shift; }

    // Puts `lower` as close below as it fits and takes it in. Gives how far it was moved.
    double stack(Contour lower) {
        const std::size_t shared = std::min(spans.size(), lower.spans.size());
        double offset = 0;
        for (std::size_t column = 0; column < shared; ++column)
            offset = std::max(offset, bottom(column) + rowGap - lower.top(column));
        lower.shift += offset;
        Contour& deeper = lower.spans.size() > spans.size() ? lower : *this;
        for (std::size_t column = 0; column < shared; ++column)
            deeper.spans[column] = {top(column) - deeper.shift, lower.bottom(column) - deeper.shift};
        if (&deeper != this)
            *this = std::move(lower);
        return offset;
    }
};

// Gives each box its height relative to its parent; a box without a parent, its height in the scene.
std::vector<double> stackBranches(const std::vector<NodeBox>& boxes) {
    std::vector<std::vector<int>> children(boxes.size());
    for (int i = 0; i < std::ssize(boxes); ++i)
        if (boxes[i].parent >= 0)
            children[boxes[i].parent].push_back(i);
    std::vector<double> offsets(boxes.size());
    std::map<int, Contour> contours;
    for (int i = static_cast<int>(boxes.size()); i-- > 0;) {
        Contour contour;
        for (const int child : children[i])
            offsets[child] = contour.stack(std::move(contours.extract(child).mapped()));
        const double middle = children[i].empty() ? 0 : std::round(offsets[children[i].back()] / 2);
        for (const int child : children[i])
            offsets[child] -= middle;
        contour.shift -= middle;
        contour.spans.push_front({-contour.shift, boxes[i].rect.height() - contour.shift});
        contours.emplace(i, std::move(contour));
    }
    std::optional<double> floor;
    for (const auto& tree : contours) {
        double top = 0;
        double bottom = 0;
        for (std::size_t column = 0; column < tree.second.spans.size(); ++column) {
            top = std::min(top, tree.second.top(column));
            bottom = std::max(bottom, tree.second.bottom(column));
        }
        offsets[tree.first] = floor ? *floor + treeGap - top : 0;
        if (!floor || !boxes[tree.first].placed)
            floor = offsets[tree.first] + bottom;
    }
    return offsets;
}

// The rectangles that are taken, in a grid for quick look-up.
class Occupancy {
public:
    void take(const QRectF& rect) { m_cells[{cell(rect.left()), cell(rect.top())}].push_back(rect); }

    // The first free place at or below the rectangle.
    QRectF settle(QRectF rect) const {
        while (const QRectF* other = obstacle(rect))
            rect.moveTop(other->bottom() + rowGap);
        return rect;
    }

private:
    // A cell is larger than any box, so only its neighbours can matter.
    static int cell(double coordinate) { return static_cast<int>(std::floor(coordinate / 384)); }

    const QRectF* obstacle(const QRectF& rect) const {
        for (int x = cell(rect.left()) - 1; x <= cell(rect.left()) + 1; ++x)
            for (int y = cell(rect.top()) - 1; y <= cell(rect.top()) + 1; ++y)
                if (const auto found = m_cells.find({x, y}); found != m_cells.end())
                    for (const QRectF& other : found->second)
                        if (other.adjusted(-4, -4, 4, 4).intersects(rect))
                            return &other;
        return nullptr;
    }

    std::map<std::pair<int, int>, std::vector<QRectF>> m_cells;
};

} // namespace

const NodeBox* GraphGeometry::find(const std::string& id) const {
    const auto found = indices.find(id);
    return found == indices.end() ? nullptr : &boxes[found->second];
}

const NodeBox* GraphGeometry::boxAt(QPointF point, double margin) const {
    for (auto box = boxes.rbegin(); box != boxes.rend(); ++box)
        if (box->rect.adjusted(-margin, 0, margin, 0).contains(point))
            return &*box;
    return nullptr;
}

QRectF GraphGeometry::bounds() const {
    QRectF all;
    for (const NodeBox& box : boxes)
        all |= box.rect;
    return all;
}

void GraphGeometry::drag(const std::string& id, QPointF topLeft) {
    const NodeBox* dragged = find(id);
    if (!dragged)
        return;
    const QPointF offset = topLeft - dragged->rect.topLeft();
    std::vector<bool> moves(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        NodeBox& box = boxes[i];
        moves[i] = &box == dragged || (box.parent >= 0 && moves[box.parent] && !box.placed);
        if (moves[i])
            box.rect.translate(offset);
    }
}

GraphGeometry layOut(const Project& project, const Graph& graph) {
    GraphGeometry geometry = collect(project, graph);
    const auto layout = std::find_if(project.layout.begin(), project.layout.end(),
                                     [&](const GraphLayout& candidate) { return candidate.graph == graph.name; });
    Occupancy occupancy;
    if (layout != project.layout.end()) {
        for (const NodePosition& position : layout->nodes) {
            const auto index = geometry.indices.find(position.id);
            if (index == geometry.indices.end() || geometry.boxes[index->second].placed)
                continue;
            NodeBox& box = geometry.boxes[index->second];
            box.placed = true;
            box.rect.moveTo(std::clamp(position.x, -furthest, furthest), std::clamp(position.y, -furthest, furthest));
            occupancy.take(box.rect);
        }
    }
    const std::vector<double> offsets = stackBranches(geometry.boxes);
    for (std::size_t i = 0; i < geometry.boxes.size(); ++i) {
        NodeBox& box = geometry.boxes[i];
        if (box.placed)
            continue;
        const QPointF beside = box.parent < 0 ? QPointF() : geometry.boxes[box.parent].rect.topRight();
        box.rect.moveTopLeft(beside + QPointF(box.parent < 0 ? 0 : columnGap, offsets[i]));
        box.rect = occupancy.settle(box.rect);
        occupancy.take(box.rect);
    }
    return geometry;
}

ShownReasoner shownReasoner(const Project& project, const Graph& graph, const Node& node) {
    if (isReasoner(node))
        return {&graph, &node};
    const std::string name = referredGraph(node);
    const Graph* inner = name.empty() ? nullptr : findNamed(project.graphs, name);
    const Node* root = inner ? inner->find(inner->root) : nullptr;
    return root && isReasoner(*root) ? ShownReasoner{inner, root} : ShownReasoner{};
}

QPainterPath wirePath(QPointF from, QPointF to) {
    const double span = to.x() - from.x();
    const QPointF pull(span > 0 ? std::max(span * 0.6, 18.0) : std::min(40 - span / 3, 140.0), 0);
    QPainterPath path(from);
    path.cubicTo(from + pull, to - pull, to);
    return path;
}

QPainterPath arrowPath(const QRectF& from, const QRectF& to) {
    const bool isBeyond = from.left() > to.right();
    const QPointF start(isBeyond ? from.left() : from.right(), from.top() + nodeHeight - 9);
    const QPointF tip(to.right() + 4, to.top() + 9);
    const double turn = isBeyond ? tip.x() + 16 : std::max(start.x(), tip.x()) + 26;
    QPainterPath path(start);
    path.cubicTo({isBeyond ? turn - 10 : turn, start.y()}, {turn + (isBeyond ? 14 : 0), tip.y()}, tip);
    for (const double side : {-5.0, 5.0}) {
        path.moveTo(tip);
        path.lineTo(tip + QPointF(7, side));
    }
    return path;
}

} // namespace nerve::ui
