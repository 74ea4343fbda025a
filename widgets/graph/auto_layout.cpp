// It is written for a graph that runs left to right. For one that runs down, a column is a row, and so on.
#include "widgets/graph/auto_layout.h"

#include <algorithm>
#include <cmath>

namespace nerve::ui {
namespace {

constexpr double rowGap = 12;
constexpr double choiceGap = 14; // besides the row gap, for the port between two choices
constexpr double treeGap = 36;
constexpr double inputGap = 64;

struct Span {
    double top = 0;
    double bottom = 0;
};

// The heights that a branch takes up in each of its columns, measured from its first card's ports.
class Contour {
public:
    void prepend(Span span) { m_spans.push_back({span.top - m_shift, span.bottom - m_shift}); }
    void moveBy(double offset) { m_shift += offset; }

    Span extent() const {
        Span all;
        for (std::size_t column = 0; column < m_spans.size(); ++column)
            all = {std::min(all.top, at(column).top), std::max(all.bottom, at(column).bottom)};
        return all;
    }

    // Makes a rectangle of it, with that much to spare.
    void enclose(double above, double below) {
        const Span all = extent();
        std::fill(m_spans.begin(), m_spans.end(), Span{all.top - above - m_shift, all.bottom + below - m_shift});
    }

    // Puts `lower` as close below as it fits and takes it in. Gives how far it was moved.
    double stack(Contour lower, double gap) {
        const std::size_t shared = std::min(m_spans.size(), lower.m_spans.size());
        double offset = 0;
        for (std::size_t column = 0; column < shared; ++column)
            offset = std::max(offset, at(column).bottom + gap - lower.at(column).top);
        lower.m_shift += offset;
        Contour& deeper = lower.m_spans.size() > m_spans.size() ? lower : *this;
        for (std::size_t column = 0; column < shared; ++column)
            deeper.m_spans[deeper.m_spans.size() - 1 - column] = {at(column).top - deeper.m_shift,
                                                                  lower.at(column).bottom - deeper.m_shift};
        if (&deeper != this)
            *this = std::move(lower);
        return offset;
    }

private:
    Span at(std::size_t column) const {
        const Span& span = m_spans[m_spans.size() - 1 - column];
        return {span.top + m_shift, span.bottom + m_shift};
    }

    std::vector<Span> m_spans; // the last column first
    double m_shift = 0;        // added to every span, so that moving a branch is constant work
};

class Arranger {
public:
    explicit Arranger(GraphGeometry& geometry)
        : m_geometry(geometry), m_boxes(geometry.boxes), m_isDown(geometry.onward == Side::bottom),
          m_entries(m_boxes.size()), m_inputOffsets(geometry.inputs.size()) {
        for (int i = 0; i < std::ssize(m_boxes); ++i) {
            const int parent = m_boxes[i].parent;
            if (m_boxes[i].part == FlowPart::consideration) {
                m_entries[parent].considerations.push_back(i);
                m_entries[m_boxes[parent].parent].columnsBefore = 1;
            } else if (parent >= 0) {
                m_entries[parent].children.push_back(i);
            }
        }
        for (int i = 0; i < std::ssize(geometry.inputs); ++i) {
            Entry& reasoner = m_entries[geometry.inputs[i].reasoner];
            reasoner.inputs.push_back(i);
            reasoner.columnsBefore = 2;
        }
        for (const RemarkBox& frame : geometry.remarks)
            for (const int member : frame.members) {
                ++m_entries[member].frames;
                m_entries[member].innermost = &frame;
            }
        geometry.runs.assign(m_boxes.size(), 0);
    }

    void arrange(const std::function<void(NodeBox&)>& fitHeight) {
        std::optional<double> floor;
        for (int first = 0, end = 0; first < std::ssize(m_boxes); first = end) {
            for (end = first + 1; end < std::ssize(m_boxes) && m_boxes[end].parent >= 0;)
                ++end;
            const std::vector<double> starts = sizeColumns(first, end, fitHeight);
            for (int i = end; i-- > first;)
                m_entries[i].contour = contourOf(i);
            makeRoomForFrames(first, -1);
            const Span extent = m_entries[first].contour.extent();
            m_entries[first].offset = floor ? *floor + treeGap - extent.top : -spanOf(m_boxes[first]).top;
            if (!floor || !m_boxes[first].placed)
                floor = m_entries[first].offset + extent.bottom;
            place(first, end, starts);
        }
    }

private:
    struct Entry {
        std::vector<int> children; // but for the considerations of a flow
        std::vector<int> considerations;
        std::vector<int> inputs;
        int columnsBefore = 0; // of a reasoner: those of its inputs and considerations
        int column = 0;
        int frames = 0; // that it is in
        const RemarkBox* innermost = nullptr;
        double offset = 0; // of its ports from its parent's
        Contour contour;
    };

    double lengthOf(const QRectF& rect) const { return m_isDown ? rect.height() : rect.width(); }
    double breadthOf(const QRectF& rect) const { return m_isDown ? rect.width() : rect.height(); }
    double columnGap() const { return m_isDown ? 48 : 30; }

    Span spanOf(const NodeBox& box) const {
        const double lead = m_isDown ? box.rect.width() / 2 : nodeHeight / 2;
        return {-lead, breadthOf(box.rect) - lead};
    }

    void moveTo(QRectF& rect, double along, double across) const {
        rect.moveTopLeft(m_isDown ? QPointF(across, along) : QPointF(along, across));
    }

    // Gives where each column of the tree starts. The stacking of branches relies on columns that line up.
    std::vector<double> sizeColumns(int first, int end, const std::function<void(NodeBox&)>& fitHeight) {
        std::vector<double> lengths;
        std::vector<double> gaps;
        const auto take = [&](int column, const QRectF& rect, double gap) {
            lengths.resize(std::max<std::size_t>(lengths.size(), column + 1));
            gaps.resize(lengths.size());
            lengths[column] = std::max(lengths[column], lengthOf(rect));
            gaps[column] = std::max(gaps[column], gap);
        };
        for (int i = first; i < end; ++i) {
            NodeBox& box = m_boxes[i];
            Entry& entry = m_entries[i];
            const int above = box.parent < 0 ? -1 : m_entries[box.parent].column;
            entry.column = box.part == FlowPart::choice          ? above
                           : box.part == FlowPart::consideration ? above - 1
                                                                 : above + 1 + entry.columnsBefore;
            if (m_isDown)
                fitHeight(box);
            take(entry.column, box.rect, columnGap() + (box.part == FlowPart::consideration ? 10 : 0));
            for (const int input : entry.inputs)
                take(entry.column - 2, m_geometry.inputs[input].rect, inputGap);
        }
        for (int i = first; i < end && !m_isDown; ++i) {
            m_boxes[i].rect.setWidth(lengths[m_entries[i].column]);
            fitHeight(m_boxes[i]);
            for (const int input : m_entries[i].inputs)
                m_geometry.inputs[input].rect.setWidth(lengths[m_entries[i].column - 2]);
        }
        std::vector<double> starts(lengths.size());
        for (std::size_t column = 1; column < starts.size(); ++column)
            starts[column] = starts[column - 1] + lengths[column - 1] + gaps[column - 1];
        return starts;
    }

    void makeRoomForFrames(int box, int previous) {
        Entry& entry = m_entries[box];
        const int parent = m_boxes[box].parent;
        const int entered = entry.frames - (parent < 0 ? 0 : m_entries[parent].frames);
        if (entered <= 0)
            return;
        const bool goesOn = previous >= 0 && m_entries[previous].innermost == entry.innermost;
        const double edge = m_isDown ? framePadding : frameTitleHeight + 4;
        entry.contour.enclose(goesOn ? -framePadding * entered : edge * entered, framePadding * entered);
    }

    void stackOnto(Contour& contour, const std::vector<int>& siblings, double gap) {
        int previous = -1;
        for (const int sibling : siblings) {
            makeRoomForFrames(sibling, std::exchange(previous, sibling));
            m_entries[sibling].offset = contour.stack(std::move(m_entries[sibling].contour), gap);
        }
    }

    Contour centred(const std::vector<int>& siblings) {
        Contour contour;
        stackOnto(contour, siblings, rowGap);
        const double middle = siblings.empty() ? 0 : std::round(m_entries[siblings.back()].offset / 2);
        for (const int sibling : siblings)
            m_entries[sibling].offset -= middle;
        contour.moveBy(-middle);
        return contour;
    }

    Contour contourOf(int index) {
        const NodeBox& box = m_boxes[index];
        const Entry& entry = m_entries[index];
        if (box.part == FlowPart::reasoner)
            return contourOfFlow(index);
        Contour contour = centred(entry.children);
        contour.prepend(spanOf(box));
        if (box.part == FlowPart::choice && m_entries[box.parent].columnsBefore > 0)
            contour.prepend(centred(entry.considerations).extent());
        return contour;
    }

    Contour contourOfFlow(int index) {
        const Entry& entry = m_entries[index];
        // The wire from the reasoner's parent passes above the inputs and the considerations.
        constexpr Span wire{-4, 4};
        Contour contour;
        contour.prepend(spanOf(m_boxes[index]));
        if (entry.columnsBefore > 0)
            contour.prepend(m_boxes[index].parent < 0 ? Span{spanOf(m_boxes[index]).top, -nodeHeight} : wire);
        stackOnto(contour, entry.children, rowGap + choiceGap);
        if (!entry.inputs.empty())
            contour.prepend({wire.top, stackInputs(entry.inputs, wire.bottom)});
        return contour;
    }

    // Each lies as near as it can to the middle of its readers. Gives the bottom of the last.
    double stackInputs(std::vector<int> inputs, double floor) {
        for (const int input : inputs) {
            const std::vector<int>& readers = m_geometry.inputs[input].readers;
            double sum = 0;
            for (const int reader : readers)
                sum += m_entries[reader].offset + m_entries[m_boxes[reader].parent].offset;
            m_inputOffsets[input] =
                std::round(sum / static_cast<double>(readers.size()) - breadthOf(m_geometry.inputs[input].rect) / 2);
        }
        std::stable_sort(inputs.begin(), inputs.end(),
                         [&](int a, int b) { return m_inputOffsets[a] < m_inputOffsets[b]; });
        for (const int input : inputs) {
            m_inputOffsets[input] = std::max(m_inputOffsets[input], floor + 8);
            floor = m_inputOffsets[input] + breadthOf(m_geometry.inputs[input].rect);
        }
        return floor;
    }

    void place(int first, int end, const std::vector<double>& starts) {
        for (int i = first; i < end; ++i) {
            NodeBox& box = m_boxes[i];
            Entry& entry = m_entries[i];
            if (box.parent >= 0)
                entry.offset += m_entries[box.parent].offset;
            moveTo(box.rect, starts[entry.column], entry.offset + spanOf(box).top);
            m_geometry.runs[i] = starts[entry.column] - starts[entry.column - entry.columnsBefore];
            for (const int input : entry.inputs)
                moveTo(m_geometry.inputs[input].rect, starts[entry.column - 2], entry.offset + m_inputOffsets[input]);
        }
    }

    GraphGeometry& m_geometry;
    std::vector<NodeBox>& m_boxes;
    bool m_isDown;
    std::vector<Entry> m_entries;
    std::vector<double> m_inputOffsets; // of each one's top from its reasoner's ports
};

} // namespace

void arrangeAutomatically(GraphGeometry& geometry, const std::function<void(NodeBox&)>& fitHeight) {
    Arranger(geometry).arrange(fitHeight);
}

} // namespace nerve::ui
