// The leaves of the index, sorted into squares. It is made anew for a tick before which many have moved, as a search
// then reads a few runs of memory in place of a chain of nodes.
#pragma once

#include "core/runtime/host_array.h"

#include <array>
#include <cstdint>

namespace nerve::runtime {

class SpaceIndex;

class SpaceGrid {
public:
    struct Entry {
        std::array<double, 3> low;
        std::uint32_t leaf;
        bool isPoint;
    };
    // A search that would go through more is left to the trie.
    static constexpr std::size_t mostEntries = 160;
    static constexpr std::size_t mostRuns = 16;

    struct Runs {
        // Unlike a span, it is not cleared first.
        struct Run {
            const Entry* first;
            const Entry* end;
        };

        std::array<Run, mostRuns> runs;
        std::size_t count = 0;
    };

    explicit SpaceGrid(const Allocator& allocator) : m_entries(allocator), m_starts(allocator) {}

    [[nodiscard]] bool makeRoomFor(std::size_t slotCount);
    void rebuild(const SpaceIndex& index);
    void drop() { m_isCurrent = false; }

    // Gives at least all whose box is within reach along each axis; or false.
    bool find(const std::array<double, 3>& point, double reach, Runs& found) const;

private:
    // The two along which the population is widest.
    struct Axis {
        std::size_t which = 0;
        double origin = 0;
        double widestBox = 0;
        std::size_t squares = 1;
    };

    std::size_t squareOf(const Axis& axis, double coordinate) const;

    HostArray<Entry> m_entries;
    HostArray<std::uint32_t> m_starts; // by square, row after row
    Axis m_across;
    Axis m_down;
    double m_squaresAUnit = 0;
    bool m_isCurrent = false;
};

} // namespace nerve::runtime
