#include "core/runtime/places/place_list.h"

#include "core/expr/math.h"

#include <cmath>
#include <utility>

namespace nerve::runtime {
namespace {

using expr::Cell;

// Level with the centre.
struct Plane {
    PlaceList& list;
    bool yIsUp;
    double height;

    // False if there is no room.
    bool add(double x, double across) const {
        std::array<Cell, 3> at{};
        expr::storeVector(at.data(), x, yIsUp ? height : across, yIsUp ? across : height);
        return at[0].exists() && list.add(at.data());
    }
};

void addRing(const Plane& plane, double x, double y, double radius, double count) {
    for (double i = 0; i < count; ++i)
        plane.add(x + radius * math::cosDegrees(360 * i / count), y + radius * math::sinDegrees(360 * i / count));
}

// At multiples of the spacing, so that agents agree on the places and can claim them. It goes outwards square by
// square, so a full table loses the furthest.
void addGrid(const Plane& plane, double x, double y, double radius, double spacing, int mostSquares) {
    const double column = std::round(x / spacing);
    const double row = std::round(y / spacing);
    for (int square = 0; square <= mostSquares && square <= radius / spacing + 1; ++square) {
        for (int j = -square; j <= square; ++j) {
            for (int i = -square; i <= square; i += std::abs(j) == square ? 1 : 2 * square) {
                // Adding 0 turns -0 into 0.
                const double u = (column + i) * spacing + 0.0;
                const double v = (row + j) * spacing + 0.0;
                if ((u - x) * (u - x) + (v - y) * (v - y) <= radius * radius && !plane.add(u, v))
                    return;
            }
        }
    }
}

} // namespace

Cell* PlaceList::add(const Cell* at) {
    std::uint64_t& count = m_cells[m_table.cell].bits;
    if (count == m_table.capacity)
        return nullptr;
    Cell* const row = m_cells + m_table.row(static_cast<std::uint32_t>(count++));
    std::copy_n(at, 3, row + placeAtCell);
    for (Cell* cell = row + fixedPlaceCells; const expr::Argument& field : fields) {
        if (field.initial)
            std::copy_n(field.initial->begin(), field.type.width(), cell);
        cell += field.type.width();
    }
    return row;
}

void PlaceList::clear() {
    const auto count = static_cast<std::uint32_t>(std::exchange(m_cells[m_table.cell].bits, 0));
    std::fill(m_cells + m_table.row(0), m_cells + m_table.row(count), expr::absent);
}

void PlaceList::generate(Thought& thought, const Call& generator) {
    const expr::Expression* const arguments = &thought.brain.arguments[generator.arguments.first];
    std::array<Cell, 3> centre{};
    std::copy_n(thought.machine.evaluate(arguments[0]), 3, centre.begin());
    const double radius = thought.evaluate(arguments[1]).number();
    const double amount = thought.evaluate(arguments[2]).number();
    if (!centre[0].exists() || !(radius >= 0 && amount > 0))
        return;
    const bool yIsUp = thought.schema.scope.yIsUp;
    const double height = centre[yIsUp ? 1 : 2].number();
    const double step = generator.form == Call::grid ? thought.evaluate(arguments[3]).number() : 0;
    const Plane plane{*this, yIsUp, step > 0 ? std::round(height / step) * step + 0.0 : height};
    const double x = centre[0].number();
    const double y = centre[yIsUp ? 2 : 1].number();
    if (generator.form == Call::ring)
        addRing(plane, x, y, radius, std::min<double>(std::floor(amount), m_table.capacity));
    else
        addGrid(plane, x, y, radius, amount, static_cast<int>(std::sqrt(m_table.capacity)) + 1);
}

} // namespace nerve::runtime
