// A number for each tile of the map within some radius of a spot.
#pragma once

#include "core/runtime/grid/grid.h"

#include <algorithm>

namespace nerve::grid {

class Field {
public:
    Field() = default;
    Field(const Grid& grid, Spot centre, int radius, double value)
        : m_low{std::max(0, centre.x - radius), std::max(0, centre.y - radius)},
          m_high{std::min(grid.width(), centre.x + radius + 1), std::min(grid.height(), centre.y + radius + 1)},
          m_values(static_cast<std::size_t>(m_high.x - m_low.x) * static_cast<std::size_t>(m_high.y - m_low.y), value) {
    }

    std::size_t size() const { return m_values.size(); }

    // The spot must be within the field.
    double& operator[](Spot spot) { return m_values[indexOf(spot)]; }
    double operator[](Spot spot) const { return m_values[indexOf(spot)]; }

    // Calls `visit(spot)` for its spots from one corner up to, but not including, the other.
    template <class Visit>
    void forEachBetween(Spot low, Spot high, Visit visit) const {
        for (int y = std::max(m_low.y, low.y); y < std::min(m_high.y, high.y); ++y)
            for (int x = std::max(m_low.x, low.x); x < std::min(m_high.x, high.x); ++x)
                visit(Spot{x, y});
    }

private:
    int indexOf(Spot spot) const { return (spot.y - m_low.y) * (m_high.x - m_low.x) + spot.x - m_low.x; }

    Spot m_low;
    Spot m_high;
    std::vector<double> m_values;
};

} // namespace nerve::grid
