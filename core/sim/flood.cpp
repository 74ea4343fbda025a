#include "core/sim/flood.h"

#include "core/runtime/prefetch.h"

namespace nerve::sim {

Flood::Flood(const grid::Grid& map, const grid::Search& search, int limit, Rings rings) : m_limit(limit) {
    const std::span<const grid::Spot> reached = search.reached();
    const grid::Spot start = reached.front();
    m_low = {std::max(0, start.x - limit), std::max(0, start.y - limit)};
    m_size = {std::min(map.width(), start.x + limit + 1) - m_low.x,
              std::min(map.height(), start.y + limit + 1) - m_low.y};
    const std::size_t area = static_cast<std::size_t>(m_size.x) * static_cast<std::size_t>(m_size.y);
    if (map.tileDistance() && limit < noSteps) {
        m_steps.assign(area, noSteps);
        for (const grid::Spot spot : reached)
            m_steps[indexOf(spot)] = static_cast<std::uint8_t>(search.costTo(spot));
    } else {
        m_lengths.assign(area, grid::unreachable);
        for (const grid::Spot spot : reached)
            m_lengths[indexOf(spot)] = search.costTo(spot);
    }
    if (rings == Rings::unlisted)
        return;
    m_tiles.resize(reached.size());
    std::transform(reached.begin(), reached.end(), m_tiles.begin(), [&](grid::Spot spot) {
        return Offset{static_cast<std::int8_t>(spot.x - start.x), static_cast<std::int8_t>(spot.y - start.y)};
    });
    m_ringStarts.resize(limit + 2);
    for (int whole = 0; whole <= limit + 1; ++whole) {
        const auto isNearer = [&](grid::Spot spot) { return search.costTo(spot) < whole; };
        m_ringStarts[whole] = static_cast<std::uint16_t>(
            std::partition_point(reached.begin(), reached.end(), isNearer) - reached.begin());
    }
}

void Flood::prefetch() const {
    constexpr std::size_t bytesALine = 64;
    constexpr std::size_t mostBytes = 4096;
    for (std::size_t i = 0; i < std::min(mostBytes, m_steps.size()); i += bytesALine)
        runtime::prefetch(&m_steps[i]);
}

std::size_t Flood::bytes() const {
    return sizeof *this + m_steps.size() + std::span(m_lengths).size_bytes() + std::span(m_tiles).size_bytes() +
           std::span(m_ringStarts).size_bytes();
}

} // namespace nerve::sim
