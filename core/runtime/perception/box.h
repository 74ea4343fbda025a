// The room that an entity and its trail take up, and the room that a search covers.
#pragma once

#include "core/expr/cell.h"

#include <algorithm>
#include <array>

namespace nerve::runtime {

struct Box {
    std::array<double, 3> low;
    std::array<double, 3> high;

    static Box around(const expr::Cell* point) {
        const std::array<double, 3> at{point[0].number(), point[1].number(), point[2].number()};
        return {at, at};
    }
    void include(const Box& other) {
        for (std::size_t i = 0; i < 3; ++i) {
            low[i] = std::min(low[i], other.low[i]);
            high[i] = std::max(high[i], other.high[i]);
        }
    }
    bool isPoint() const { return low == high; }
    bool operator==(const Box&) const = default;
};

// So far from a point along each axis.
struct Reach {
    std::array<double, 3> from;
    double length;

    bool touches(const Box& box) const {
        const auto gap = [&](std::size_t axis) {
            return std::max(box.low[axis] - from[axis], from[axis] - box.high[axis]);
        };
        return std::max(std::max(gap(0), gap(1)), gap(2)) <= length;
    }
};

// Of one slot of the population.
struct Whereabouts {
    Box box;
    std::uint64_t entity;
    bool isPlaced;
    bool isStale; // in the trie
};

} // namespace nerve::runtime
