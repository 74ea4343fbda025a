#include "core/runtime/perception/space_grid.h"

#include "core/runtime/perception/space_index.h"
#include "core/runtime/prefetch.h"

#include <cmath>
#include <numeric>

namespace nerve::runtime {

bool SpaceGrid::makeRoomFor(std::size_t slotCount) {
    return m_entries.reserve(slotCount) && m_starts.reserve(slotCount + 2);
}

// It never falls as the coordinate grows, however that is rounded, which is all that a search relies on.
inline std::size_t SpaceGrid::squareOf(const Axis& axis, double coordinate) const {
    const double square = (coordinate - axis.origin) * m_squaresAUnit;
    return static_cast<std::uint32_t>(std::min(std::max(0.0, square), static_cast<double>(axis.squares - 1)));
}

void SpaceGrid::rebuild(const SpaceIndex& index) {
    const Box& all = index.m_nodes[index.m_root].box;
    const auto width = [&](std::size_t axis) { return all.high[axis] - all.low[axis]; };
    const std::size_t thinnest = width(2) <= std::min(width(0), width(1)) ? 2 : width(1) <= width(0) ? 1 : 0;
    m_across = {thinnest == 0 ? 1U : 0U};
    m_down = {thinnest == 2 ? 1U : 2U};
    const std::size_t slots = index.m_nodes.size() / 2;
    m_squaresAUnit = std::sqrt(static_cast<double>(slots) / (width(m_across.which) * width(m_down.which)));
    m_isCurrent = std::isnormal(m_squaresAUnit);
    if (!m_isCurrent)
        return;
    // There are at most as many squares as slots.
    for (std::size_t room = slots; Axis * axis : {&m_across, &m_down}) {
        axis->origin = all.low[axis->which];
        axis->squares =
            static_cast<std::size_t>(std::clamp(width(axis->which) * m_squaresAUnit, 1.0, static_cast<double>(room)));
        room /= axis->squares;
    }
    const auto forEachLeaf = [&](auto visit) {
        for (std::uint32_t leaf = 0; leaf < 2 * slots; leaf += 2)
            if (const Box& box = index.m_nodes[leaf].box; index.holds(leaf))
                visit(leaf, box,
                      m_starts[squareOf(m_down, box.low[m_down.which]) * m_across.squares +
                               squareOf(m_across, box.low[m_across.which])]);
    };
    m_starts.resize(m_across.squares * m_down.squares + 1);
    std::ranges::fill(m_starts.items(), 0);
    forEachLeaf([&](std::uint32_t, const Box& box, std::uint32_t& start) {
        ++start;
        for (Axis* axis : {&m_across, &m_down})
            axis->widestBox = std::max(axis->widestBox, box.high[axis->which] - box.low[axis->which]);
    });
    std::partial_sum(m_starts.items().begin(), m_starts.items().end(), m_starts.items().begin());
    m_entries.resize(m_starts.items().back());
    forEachLeaf([&](std::uint32_t leaf, const Box& box, std::uint32_t& start) {
        m_entries[--start] = {box.low, leaf, box.low == box.high};
    });
}

bool SpaceGrid::find(const std::array<double, 3>& point, double reach, Runs& found) const {
    if (!m_isCurrent)
        return false;
    // The margin covers the rounding of a box's width, and of these sums.
    const auto ends = [&](const Axis& axis) {
        const double at = point[axis.which];
        const double margin = (std::abs(at) + reach + axis.widestBox) * 1e-9;
        return std::pair(squareOf(axis, at - reach - axis.widestBox - margin), squareOf(axis, at + reach + margin) + 1);
    };
    const auto [left, right] = ends(m_across);
    const auto [top, bottom] = ends(m_down);
    if (bottom - top > mostRuns)
        return false;
    std::size_t total = 0;
    for (std::size_t row = top; row < bottom; ++row) {
        const std::uint32_t* const starts = &m_starts[row * m_across.squares];
        const std::span<const Entry> run = m_entries.items().subspan(starts[left], starts[right] - starts[left]);
        found.runs[found.count++] = {run.data(), run.data() + run.size()};
        total += run.size();
        prefetch(run.data());
    }
    return total <= mostEntries;
}

} // namespace nerve::runtime
