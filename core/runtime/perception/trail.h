// The last points that an entity passed through, newest first.
#pragma once

#include "core/runtime/agent.h"

namespace nerve::runtime {

// The world numbers all passages, as several turns can share one time. An observer notes the latest number when it
// looks, so each passage is news to it once. The program must have cones.
class Trail {
public:
    Trail(const Schema& schema, const Agent& agent) : m_cells(agent.cells + schema.trailCell) {}

    expr::Cell& passage(std::uint32_t index) const { return m_cells[std::size_t{index} * trailPointCells]; }
    expr::Cell* point(std::uint32_t index) const { return &passage(index) + 1; }

    // How many points came after that passage.
    std::uint32_t countAfter(std::uint64_t known) const {
        std::uint32_t count = 0;
        while (count < trailLength && passage(count).exists() && passage(count).bits > known)
            ++count;
        return count;
    }
    std::uint32_t size() const { return countAfter(0); }

    void add(std::uint64_t number, const expr::Cell* at) const {
        std::copy_backward(m_cells, &passage(trailLength - 1), &passage(trailLength - 1) + trailPointCells);
        passage(0) = {number};
        std::copy_n(at, 3, point(0));
    }

private:
    expr::Cell* m_cells;
};

} // namespace nerve::runtime
