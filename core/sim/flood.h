// The length of the shortest walk from one tile to each tile around it.
#pragma once

#include "core/runtime/grid/search.h"

#include <span>

namespace nerve::sim {

class Flood {
public:
    // Listing the tiles by ring takes more memory than their lengths, and needs a limit of at most 127.
    enum class Rings : bool { unlisted, listed };
    // From the start.
    struct Offset {
        std::int8_t x;
        std::int8_t y;
    };

    // Of the search's last spread, which must have gone no further than the limit.
    Flood(const grid::Grid& map, const grid::Search& search, int limit, Rings rings);

    // Unreachable for any spot that the spread did not reach, on the map or off it.
    double operator[](grid::Spot spot) const {
        if (!covers(spot))
            return grid::unreachable;
        if (m_steps.empty())
            return m_lengths[indexOf(spot)];
        const std::uint8_t steps = m_steps[indexOf(spot)];
        return steps == noSteps ? grid::unreachable : steps;
    }

    int limit() const { return m_limit; }
    // The corners of the box that holds all that was reached; the high one lies outside.
    grid::Spot low() const { return m_low; }
    grid::Spot high() const { return m_low + m_size; }
    // The tiles whose length has this whole part, which is at most the limit.
    std::span<const Offset> ring(int whole) const {
        return std::span(m_tiles).subspan(m_ringStarts[whole], m_ringStarts[whole + 1] - m_ringStarts[whole]);
    }
    std::size_t bytes() const;
    // One that an earlier run has left is seldom in the cache, and a search would wait for it row by row.
    void prefetch() const;

private:
    static constexpr std::uint8_t noSteps = 255;

    bool covers(grid::Spot spot) const {
        return static_cast<unsigned>(spot.x - m_low.x) < static_cast<unsigned>(m_size.x) &&
               static_cast<unsigned>(spot.y - m_low.y) < static_cast<unsigned>(m_size.y);
    }
    int indexOf(grid::Spot spot) const { return (spot.y - m_low.y) * m_size.x + spot.x - m_low.x; }

    grid::Spot m_low;
    grid::Spot m_size;
    int m_limit;
    // One of these is empty. Small whole lengths take a byte each, as a batch keeps thousands of floods.
    std::vector<std::uint8_t> m_steps;
    std::vector<double> m_lengths;
    std::vector<Offset> m_tiles;
    std::vector<std::uint16_t> m_ringStarts;
};

} // namespace nerve::sim
