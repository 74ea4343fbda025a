#include "core/runtime/perception/space_grid.h"

#include <cmath>
#include <numeric>

namespace nerve::runtime {
namespace {

// Beyond these, a search would go through many that are out of reach.
constexpr std::uint32_t mostInASquare = 48;
constexpr double mostSquaresOfABox = 6;

} // namespace

bool SpaceGrid::makeRoomFor(std::size_t slotCount) {
    return m_entries.reserve(slotCount) && m_starts.reserve(slotCount + 1);
}

// It never falls as the coordinate grows, however that is rounded, which is all that a search relies on.
inline std::size_t SpaceGrid::squareOf(const Axis& axis, double coordinate) const {
    const double square = (coordinate - axis.origin) * m_squaresAUnit;
    return static_cast<std::uint32_t>(std::min(std::max(0.0, square), static_cast<double>(axis.squares - 1)));
}

// There are at most as many squares as slots.
bool SpaceGrid::layOut(std::span<const Whereabouts> everyone) {
    Box all{{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    std::array<double, 3> widest{};
    for (const Whereabouts& slot : everyone) {
        if (!slot.isPlaced)
            continue;
        all.include(slot.box);
        for (std::size_t axis = 0; axis < 3; ++axis)
            widest[axis] = std::max(widest[axis], slot.box.high[axis] - slot.box.low[axis]);
    }
    const auto width = [&](std::size_t axis) { return all.high[axis] - all.low[axis]; };
    const std::size_t thinnest = width(2) <= std::min(width(0), width(1)) ? 2 : width(1) <= width(0) ? 1 : 0;
    m_across.which = thinnest == 0 ? 1 : 0;
    m_down.which = thinnest == 2 ? 1 : 2;
    m_squaresAUnit = std::sqrt(static_cast<double>(everyone.size()) / (width(m_across.which) * width(m_down.which)));
    for (std::size_t room = everyone.size(); Axis * axis : {&m_across, &m_down}) {
        if (!std::isnormal(m_squaresAUnit) || widest[axis->which] * m_squaresAUnit > mostSquaresOfABox)
            return false;
        const double squares = std::clamp(width(axis->which) * m_squaresAUnit, 1.0, static_cast<double>(room));
        *axis = {axis->which, all.low[axis->which], widest[axis->which], static_cast<std::size_t>(squares)};
        room /= axis->squares;
    }
    return true;
}

bool SpaceGrid::rebuild(std::span<const Whereabouts> everyone) {
    if (!layOut(everyone))
        return false;
    const auto startOf = [&](const Box& box) -> std::uint32_t& {
        return m_starts[squareOf(m_down, box.low[m_down.which]) * m_across.squares +
                        squareOf(m_across, box.low[m_across.which])];
    };
    m_starts.resize(m_across.squares * m_down.squares + 1);
    std::ranges::fill(m_starts.items(), 0);
    for (const Whereabouts& slot : everyone)
        if (slot.isPlaced && ++startOf(slot.box) > mostInASquare)
            return false;
    std::partial_sum(m_starts.items().begin(), m_starts.items().end(), m_starts.items().begin());
    m_entries.resize(m_starts.items().back());
    for (std::uint32_t slot = 0; slot < everyone.size(); ++slot)
        if (const Box& box = everyone[slot].box; everyone[slot].isPlaced)
            m_entries[--startOf(box)] = {box.low, slot, box.isPoint()};
    return true;
}

// The margin covers the rounding of a box's width, and of these sums.
std::pair<std::size_t, std::size_t> SpaceGrid::squaresWithin(const Axis& axis, const Reach& reach) const {
    const double at = reach.from[axis.which];
    const double length = reach.length + (std::abs(at) + reach.length + axis.widestBox) * 1e-9;
    return {squareOf(axis, at - length - axis.widestBox), squareOf(axis, at + length) + 1};
}

} // namespace nerve::runtime
