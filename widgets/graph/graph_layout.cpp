// Makes a card for each node, sizes it, and joins the user's positions with the automatic layout.
#include "widgets/graph/graph_layout.h"

#include "core/base/text.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/layout_edits.h"
#include "widgets/graph/auto_layout.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace nerve::ui {
namespace {

// Beyond this a position from a file is pulled in, because pixels count in int.
constexpr int furthest = 5'000'000;

QPointF withinReach(int x, int y) {
    return QPoint(std::clamp(x, -furthest, furthest), std::clamp(y, -furthest, furthest));
}

// From the number of characters and not from a font, so that a layout is the same on every machine. A behaviour's
// settings have no say: trees are deep, and must fit the view.
double widthFor(const NodeBox& box) {
    const CardText& text = box.text;
    const Role role = box.role();
    const auto span = [](const QString& words, double each, double around, double most) {
        return std::min(static_cast<double>(words.size()) * each + around, most);
    };
    const bool hasFigure =
        role == Role::choice || role == Role::consideration || (box.type && box.type->port(Role::choice));
    const double wanted = std::max({span(text.title, 6.7, hasFigure ? 110 : 60, 264), span(text.guard, 5.8, 34, 240),
                                    role == Role::rule ? 204.0 : 0.0,
                                    role == Role::behaviour ? 0 : span(text.detail, 5.8, 48, hasFigure ? 204 : 252)}) +
                          (text.curve.isEmpty() ? 0 : curveRoom);
    // In steps, so that the graph does not shift with every keystroke.
    constexpr double step = 12;
    return nodeWidth + std::max(0.0, std::ceil((wanted - nodeWidth) / step)) * step;
}

void makeRoomForDetail(NodeBox& box) {
    constexpr double narrow = 3.7;
    constexpr double wide = 6.6;
    const double room = box.rect.width() - 46 - (box.text.curve.isEmpty() ? 0 : curveRoom);
    if (static_cast<double>(box.text.detail.size()) * wide <= room)
        return;
    double length = 0;
    for (const QStringView word : box.text.detail.tokenize(u' ')) {
        double width = 0;
        for (const QChar character : word)
            width += QStringView(u".,:;'()[]·fijlrt").contains(character) ? narrow : wide;
        // A word that does not fit leaves the rest of its line empty.
        if (const double used = std::fmod(length, room); used > 0 && used + width > room)
            length += room - used;
        length += width + narrow;
    }
    const double lines = std::ceil((length - narrow) / room);
    box.extraLines = static_cast<int>(std::clamp(lines - 1, 0.0, 2.0));
    box.rect.setHeight(box.rect.height() + box.extraLines * detailLineHeight);
}

std::shared_ptr<const ShownReasoner> describeReasoner(const Graph& graph, const Node& reasoner,
                                                      const std::function<const Node*(const std::string&)>& find) {
    ShownReasoner shown{graph.name, reasoner.id};
    bool isPerRow = false;
    for (const std::string& id : reasoner.children) {
        const Node* choice = find(id);
        shown.choices.emplace_back(id, choice ? nodeTitle(*choice) : QString::fromStdString(id));
        isPerRow = isPerRow || (choice && choice->settings.find("each"));
    }
    // The card must keep its size during a run, so a choice that is scored for each row gets a spare line.
    shown.rows = std::min(static_cast<int>(shown.choices.size()) + (isPerRow ? 1 : 0), 6);
    return shown.rows > 0 ? std::make_shared<const ShownReasoner>(std::move(shown)) : nullptr;
}

// Makes a forest of the graph, depth first and without recursion: the root's tree, loose trees, then loose cycles.
class Collector {
public:
    Collector(const Project& project, const Graph& graph, std::set<std::string> folded, CardCache* cache)
        : m_project(project), m_graph(graph), m_folded(std::move(folded)), m_cache(cache), m_seen(graph.nodes.size()) {
        m_nodes.reserve(graph.nodes.size());
        for (int i = 0; i < std::ssize(graph.nodes); ++i)
            m_seen[i] = !m_nodes.emplace(graph.nodes[i].id, i).second;
        m_geometry.boxes.reserve(graph.nodes.size());
        m_geometry.indices.reserve(graph.nodes.size());
    }

    GraphGeometry collect() {
        grow(indexOf(m_graph.root), true);
        std::vector<bool> isChild(m_seen.size());
        for (std::size_t i = 0; i < m_seen.size(); ++i)
            for (std::size_t child = 0; !m_seen[i] && child < m_graph.nodes[i].children.size(); ++child)
                if (const int index = indexOf(m_graph.nodes[i].children[child]); index >= 0)
                    isChild[index] = true;
        for (const bool takesCycles : {false, true})
            for (int i = 0; i < std::ssize(m_seen); ++i)
                if (!m_seen[i] && (takesCycles || !isChild[i]))
                    grow(i, false);
        return std::move(m_geometry);
    }

private:
    struct Visit {
        int node;
        int parent; // a box; of a hidden node, the one that it is folded into
        int order;
        bool isHidden;
    };

    int indexOf(std::string_view id) const {
        const auto found = m_nodes.find(id);
        return found == m_nodes.end() ? -1 : found->second;
    }

    const Node* find(std::string_view id) const {
        const int index = indexOf(id);
        return index < 0 ? nullptr : &m_graph.nodes[index];
    }

    void grow(int top, bool reached) {
        for (std::vector<Visit> open{{top, -1, 0, false}}; !open.empty();) {
            const Visit visit = open.back();
            open.pop_back();
            if (visit.node < 0)
                continue;
            const Node& node = m_graph.nodes[visit.node];
            if (m_seen[visit.node]) {
                if (const auto shown = m_geometry.indices.find(node.id);
                    shown != m_geometry.indices.end() && !visit.isHidden)
                    m_geometry.wires.push_back({visit.parent, shown->second, true});
                continue;
            }
            m_seen[visit.node] = true;
            int box = visit.parent;
            if (visit.isHidden) {
                m_geometry.foldedInto.emplace(node.id, box);
                ++m_geometry.boxes[box].hidden;
            } else {
                box = addBox(visit, reached);
            }
            const bool hides = visit.isHidden || m_folded.count(node.id) > 0;
            for (int order = static_cast<int>(node.children.size()); order > 0; --order)
                open.push_back({indexOf(node.children[order - 1]), box, order, hides});
        }
    }

    int addBox(const Visit& visit, bool reached) {
        const Node& node = m_graph.nodes[visit.node];
        const int index = static_cast<int>(m_geometry.boxes.size());
        NodeBox box{node.id, visit.node, visit.parent, visit.order, reached};
        box.type = findDescriptor(node.type);
        box.isOff = node.isOff || (visit.parent >= 0 && m_geometry.boxes[visit.parent].isOff);
        Surroundings around{visit.parent < 0 ? nullptr : &m_graph.nodes[m_geometry.boxes[visit.parent].node]};
        if (box.role() == Role::transition)
            around.target = find(settingOfKind(node, SettingKind::state));
        around.isFirstState = box.role() == Role::state && visit.parent >= 0 && m_machines.insert(visit.parent).second;
        box.text = m_cache ? m_cache->textOf(m_project, node, around) : cardText(m_project, node, around);
        box.scores = scoresOf(node, box.type);
        const double below = (box.text.guard.isEmpty() ? 0 : guardHeight) + (box.text.hasStatus ? guardHeight : 0) +
                             (box.scores ? box.scores->rows * scoreRowHeight + 4 : 0);
        box.rect = QRectF(0, 0, widthFor(box), nodeHeight + below);
        m_geometry.boxes.push_back(std::move(box));
        m_geometry.indices.emplace(node.id, index);
        if (visit.parent >= 0)
            m_geometry.wires.push_back({visit.parent, index});
        return index;
    }

    std::shared_ptr<const ShownReasoner> scoresOf(const Node& node, const NodeDescriptor* type) {
        if (type && type->port(Role::choice))
            return describeReasoner(m_graph, node, [this](const std::string& id) { return find(id); });
        if (!type || type->category != Category::graph)
            return nullptr;
        const auto [entry, isNew] = m_innerReasoners.try_emplace(referredGraph(node));
        const Graph* inner = isNew ? findNamed(m_project.graphs, entry->first) : nullptr;
        if (const Node* root = inner ? inner->find(inner->root) : nullptr; root && isReasoner(*root))
            entry->second = describeReasoner(*inner, *root, [inner](const std::string& id) { return inner->find(id); });
        return entry->second;
    }

    const Project& m_project;
    const Graph& m_graph;
    std::set<std::string> m_folded;
    CardCache* m_cache;
    std::unordered_map<std::string_view, int> m_nodes;
    std::vector<bool> m_seen;
    std::set<int> m_machines; // the boxes whose first state has been met
    std::map<std::string, std::shared_ptr<const ShownReasoner>> m_innerReasoners;
    GraphGeometry m_geometry;
};

// A reasoner that has anything but choices for children stays a plain tree.
void findFlows(GraphGeometry& geometry) {
    std::vector<NodeBox>& boxes = geometry.boxes;
    std::vector<int> children(boxes.size());
    std::vector<int> choices(boxes.size());
    for (const NodeBox& box : boxes) {
        if (box.parent >= 0) {
            ++children[box.parent];
            choices[box.parent] += box.role() == Role::choice ? 1 : 0;
        }
    }
    const Side onward = geometry.onward;
    const Side across = onward == Side::right ? Side::bottom : Side::right;
    std::map<std::pair<int, QString>, std::size_t> inputs;
    for (int i = 0; i < std::ssize(boxes); ++i) {
        NodeBox& box = boxes[i];
        const FlowPart above = box.parent < 0 ? FlowPart::none : boxes[box.parent].part;
        box.inSide = opposite(onward);
        box.outSide = onward;
        if (above == FlowPart::reasoner) {
            box.part = FlowPart::choice;
            box.inSide = opposite(across);
        } else if (box.type && box.type->port(Role::choice) && choices[i] > 0 && choices[i] == children[i]) {
            box.part = FlowPart::reasoner;
            box.outSide = across;
        } else if (above == FlowPart::choice && box.role() == Role::consideration && children[i] == 0) {
            box.part = FlowPart::consideration;
            std::swap(box.inSide, box.outSide);
            const int reasoner = boxes[box.parent].parent;
            for (const QString& text : std::as_const(box.text.inputs)) {
                const auto [entry, isNew] = inputs.try_emplace({reasoner, text}, geometry.inputs.size());
                const double width = std::clamp(static_cast<double>(text.size()) * 6 + 62, 110.0, 220.0);
                if (isNew)
                    geometry.inputs.push_back({text, reasoner, {}, QRectF(0, 0, width, inputHeight)});
                geometry.inputs[entry->second].readers.push_back(i);
            }
        }
    }
}

// A frame whose nodes are all folded away is left out, and one whose nodes are gone shows as a comment.
void collectRemarks(GraphGeometry& geometry, const GraphLayout& layout) {
    for (const Remark& remark : layout.remarks) {
        RemarkBox box{remark, QRectF(withinReach(remark.x, remark.y),
                                     QSizeF(std::clamp(remark.width, 60, 4000), std::clamp(remark.height, 32, 4000)))};
        bool isFolded = false;
        for (const std::string& id : remark.nodes) {
            if (const auto shown = geometry.indices.find(id); shown != geometry.indices.end())
                box.members.push_back(shown->second);
            isFolded = isFolded || geometry.foldedInto.count(id) > 0;
        }
        std::sort(box.members.begin(), box.members.end());
        if (box.isFrame() || !isFolded)
            geometry.remarks.push_back(std::move(box));
    }
    std::stable_sort(geometry.remarks.begin(), geometry.remarks.end(),
                     [](const RemarkBox& a, const RemarkBox& b) { return a.members.size() > b.members.size(); });
}

// The rectangles that are taken, in a grid for quick look-up.
class Occupancy {
public:
    explicit Occupancy(Side onward) : m_slidesDown(onward == Side::right) {}

    void take(const QRectF& rect) { m_cells[key(cell(rect.left()), cell(rect.top()))].push_back(rect); }

    // Takes the first free place at or past the rectangle.
    void settle(QRectF& rect) {
        constexpr double gap = 12;
        while (const QRectF* other = obstacle(rect)) {
            if (m_slidesDown)
                rect.moveTop(other->bottom() + gap);
            else
                rect.moveLeft(other->right() + gap);
        }
        take(rect);
    }

private:
    // A cell is larger than any box, so only its neighbours can matter.
    static int cell(double coordinate) { return static_cast<int>(std::floor(coordinate / 384)); }
    static qint64 key(int x, int y) { return qint64{x} * 1'000'003 + y; }

    const QRectF* obstacle(const QRectF& rect) const {
        const QRectF wanted = rect.adjusted(-4, -4, 4, 4);
        for (int x = cell(rect.left()) - 1; x <= cell(wanted.right()); ++x)
            for (int y = cell(rect.top()) - 1; y <= cell(wanted.bottom()); ++y)
                if (const auto found = m_cells.find(key(x, y)); found != m_cells.end())
                    for (const QRectF& other : found->second)
                        if (other.intersects(wanted))
                            return &other;
        return nullptr;
    }

    bool m_slidesDown;
    std::unordered_map<qint64, std::vector<QRectF>> m_cells;
};

// A box that the user has not placed moves as far from its automatic place as its parent did.
void applyPositions(GraphGeometry& geometry, const std::unordered_map<int, QPointF>& positions) {
    Occupancy occupancy(geometry.onward);
    std::vector<QPointF> shifts(geometry.boxes.size());
    for (const auto& [index, position] : positions) {
        shifts[index] = position - geometry.boxes[index].rect.topLeft();
        geometry.boxes[index].rect.moveTopLeft(position);
    }
    for (const NodeBox& box : geometry.boxes)
        if (box.placed)
            occupancy.take(box.rect);
    for (std::size_t i = 0; i < shifts.size(); ++i) {
        NodeBox& box = geometry.boxes[i];
        if (box.placed)
            continue;
        const QPointF automatic = box.rect.topLeft();
        box.rect.translate(box.parent < 0 ? QPointF() : shifts[box.parent]);
        occupancy.settle(box.rect);
        shifts[i] = box.rect.topLeft() - automatic;
    }
    for (InputBox& input : geometry.inputs) {
        input.rect.translate(shifts[input.reasoner]);
        occupancy.settle(input.rect);
    }
}

} // namespace

GraphGeometry layOut(const Project& project, const Graph& graph, const std::set<std::string>& opened,
                     CardCache* cache) {
    const GraphLayout& layout = layoutOf(project, graph.name);
    std::set<std::string> folded;
    for (const std::string& id : layout.folded)
        if (opened.count(id) == 0)
            folded.insert(id);
    GraphGeometry geometry = Collector(project, graph, std::move(folded), cache).collect();
    geometry.onward = layout.direction == "down" ? Side::bottom : Side::right;
    findFlows(geometry);
    collectRemarks(geometry, layout);

    std::unordered_map<int, QPointF> positions;
    for (const NodePosition& position : layout.nodes) {
        if (const auto index = geometry.indices.find(position.id); index != geometry.indices.end()) {
            geometry.boxes[index->second].placed = true;
            positions.emplace(index->second, withinReach(position.x, position.y));
        }
    }
    arrangeAutomatically(geometry, makeRoomForDetail);
    if (!positions.empty())
        applyPositions(geometry, positions);
    geometry.fitFrames();
    for (RemarkBox& remark : geometry.remarks)
        if (!remark.isFrame())
            remark.rect = geometry.clearOfCards(remark.rect);
    return geometry;
}

} // namespace nerve::ui
