// Finding and moving things in a graph that has been laid out.
#include "widgets/graph/graph_layout.h"

#include <algorithm>

namespace nerve::ui {

QPointF NodeBox::port(Side side) const {
    if (side == Side::left || side == Side::right)
        return {side == Side::left ? rect.left() : rect.right(), rect.top() + nodeHeight / 2};
    return {rect.center().x(), side == Side::top ? rect.top() : rect.bottom()};
}

QRectF RemarkBox::handle() const {
    return isFrame() ? QRectF(rect.topLeft(), QSizeF(rect.width(), frameTitleHeight)) : rect;
}

const NodeBox* GraphGeometry::find(const std::string& id) const {
    const auto found = indices.find(id);
    return found == indices.end() ? nullptr : &boxes[found->second];
}

int GraphGeometry::standIn(const std::string& id) const {
    if (const auto shown = indices.find(id); shown != indices.end())
        return shown->second;
    const auto folded = foldedInto.find(id);
    return folded == foldedInto.end() ? -1 : folded->second;
}

const RemarkBox* GraphGeometry::findRemark(const std::string& id) const {
    for (const RemarkBox& box : remarks)
        if (box.remark.id == id)
            return &box;
    return nullptr;
}

const NodeBox* GraphGeometry::boxAt(QPointF point, double margin) const {
    const NodeBox* beside = nullptr;
    for (auto box = boxes.rbegin(); box != boxes.rend(); ++box) {
        if (!box->rect.adjusted(-margin, -margin, margin, margin).contains(point))
            continue;
        if (box->rect.contains(point))
            return &*box;
        if ((box->inPort() - point).manhattanLength() <= 2 * margin ||
            (box->outPort() - point).manhattanLength() <= 2 * margin ||
            (box->port(opposite(box->outSide)) - point).manhattanLength() <= 2 * margin)
            beside = &*box;
    }
    return beside;
}

const InputBox* GraphGeometry::inputAt(QPointF point) const {
    for (const InputBox& input : inputs)
        if (input.rect.contains(point))
            return &input;
    return nullptr;
}

const RemarkBox* GraphGeometry::remarkAt(QPointF point) const {
    for (auto box = remarks.rbegin(); box != remarks.rend(); ++box)
        if (box->handle().contains(point))
            return &*box;
    return nullptr;
}

const Wire* GraphGeometry::wireAt(QPointF point, double reach) const {
    const Wire* nearest = nullptr;
    double least = 0;
    for (const Wire& wire : wires) {
        const WireShape shape = shapeOf(wire);
        if (wire.illegal || !shape.bounds().adjusted(-reach, -reach, reach, reach).contains(point))
            continue;
        const double distance = shape.distanceTo(point);
        // Where wires run together, the one that ends soonest is meant.
        const double cost = distance + (shape.to - point).manhattanLength() / 50;
        if (distance <= reach && (!nearest || cost < least)) {
            nearest = &wire;
            least = cost;
        }
    }
    return nearest;
}

WireShape GraphGeometry::shapeOf(const Wire& wire) const {
    const NodeBox& child = boxes[wire.child];
    const Side leaves = opposite(child.inSide);
    WireShape shape{boxes[wire.parent].port(leaves), child.inPort(), leaves};
    if (!child.placed && !wire.illegal)
        shape.run = runs[wire.child];
    return shape;
}

WireShape GraphGeometry::shapeOf(const InputBox& input, int reader) const {
    const QPointF from = onward == Side::right ? QPointF(input.rect.right(), input.rect.center().y())
                                               : QPointF(input.rect.center().x(), input.rect.bottom());
    return {from, boxes[reader].port(opposite(onward)), onward};
}

QRectF GraphGeometry::bounds() const {
    QRectF all;
    for (const NodeBox& box : boxes)
        all |= box.rect;
    for (const InputBox& input : inputs)
        all |= input.rect;
    for (const RemarkBox& remark : remarks)
        all |= remark.rect;
    return all;
}

QRectF GraphGeometry::clearOfCards(const QRectF& rect) const {
    constexpr double gap = 8;
    const auto covered = [this](const QRectF& place) {
        QRectF all;
        for (const NodeBox& box : boxes)
            if (box.rect.intersects(place))
                all |= box.rect;
        for (const InputBox& input : inputs)
            if (input.rect.intersects(place))
                all |= input.rect;
        return all;
    };
    if (covered(rect).isNull())
        return rect;
    std::optional<QRectF> best;
    const auto distance = [&](const QRectF& place) { return (place.topLeft() - rect.topLeft()).manhattanLength(); };
    for (const Side side : {Side::top, Side::bottom, Side::left, Side::right}) {
        QRectF place = rect;
        QRectF cards = covered(place);
        for (int step = 0; step < 12 && !cards.isNull(); ++step, cards = covered(place)) {
            if (side == Side::top)
                place.moveBottom(cards.top() - gap);
            else if (side == Side::bottom)
                place.moveTop(cards.bottom() + gap);
            else if (side == Side::left)
                place.moveRight(cards.left() - gap);
            else
                place.moveLeft(cards.right() + gap);
        }
        if (cards.isNull() && (!best || distance(place) < distance(*best)))
            best = place;
    }
    return best.value_or(rect);
}

void GraphGeometry::drag(const std::vector<std::string>& ids, QPointF offset) {
    std::vector<bool> moves(boxes.size());
    for (const std::string& id : ids)
        if (const auto found = indices.find(id); found != indices.end())
            moves[found->second] = true;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        NodeBox& box = boxes[i];
        box.placed = box.placed || moves[i];
        moves[i] = moves[i] || (box.parent >= 0 && moves[box.parent] && !box.placed);
        if (moves[i])
            box.rect.translate(offset);
    }
    for (InputBox& input : inputs)
        if (moves[input.reasoner])
            input.rect.translate(offset);
    fitFrames();
}

void GraphGeometry::fitFrames() {
    // The smallest are last, and a frame goes round those that it holds.
    for (auto frame = remarks.rbegin(); frame != remarks.rend(); ++frame) {
        if (!frame->isFrame())
            continue;
        QRectF inside;
        for (const int member : frame->members)
            inside |= boxes[member].rect;
        for (auto inner = remarks.rbegin(); inner != frame; ++inner)
            if (inner->isFrame() && std::includes(frame->members.begin(), frame->members.end(), inner->members.begin(),
                                                  inner->members.end()))
                inside |= inner->rect;
        frame->rect = inside.adjusted(-framePadding, -frameTitleHeight - 4, framePadding, framePadding - 4);
    }
}

} // namespace nerve::ui
