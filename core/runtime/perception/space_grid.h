// Entities sorted into squares by their boxes' low corners, so that a search reads a few runs of memory.
#pragma once

#include "core/runtime/host_array.h"
#include "core/runtime/perception/box.h"
#include "core/runtime/prefetch.h"

namespace nerve::runtime {

class SpaceGrid {
public:
    struct Entry {
        std::array<double, 3> low;
        std::uint32_t slot;
        bool isPoint;
    };

    explicit SpaceGrid(const Allocator& allocator) : m_entries(allocator), m_starts(allocator) {}

    [[nodiscard]] bool makeRoomFor(std::size_t slotCount);
    // False if they are spread too unevenly for a grid, which then must not be searched.
    bool rebuild(std::span<const Whereabouts> everyone);

    // Visits at least all that are within reach, until `visit(entry)` gives false.
    template <class Visit>
    void find(const Reach& reach, Visit visit) const {
        const auto [left, right] = squaresWithin(m_across, reach);
        const auto [top, bottom] = squaresWithin(m_down, reach);
        for (std::size_t row = top; row < bottom; ++row)
            prefetch(&m_entries[0] + m_starts[row * m_across.squares + left]);
        for (std::size_t row = top; row < bottom; ++row) {
            const std::uint32_t* const starts = &m_starts[row * m_across.squares];
            for (const Entry& entry : m_entries.items().subspan(starts[left], starts[right] - starts[left]))
                if (!visit(entry))
                    return;
        }
    }

private:
    // One of the two along which the population is widest.
    struct Axis {
        std::size_t which = 0;
        double origin = 0;
        double widestBox = 0;
        std::size_t squares = 1;
    };

    bool layOut(std::span<const Whereabouts> everyone);
    std::size_t squareOf(const Axis& axis, double coordinate) const;
    // The first, and the one after the last.
    std::pair<std::size_t, std::size_t> squaresWithin(const Axis& axis, const Reach& reach) const;

    HostArray<Entry> m_entries;
    HostArray<std::uint32_t> m_starts; // by square, row after row
    Axis m_across;
    Axis m_down;
    double m_squaresAUnit = 0;
};

} // namespace nerve::runtime
