// Finds a team brain's members without looking at everybody. It is sorted again only after somebody has changed sides.
#pragma once

#include "core/runtime/population.h"

namespace nerve::runtime {

// All that an agent's membership and its right to a claim depend on.
struct Standing {
    expr::Cell alive;
    expr::Cell team;
    expr::Cell squad;

    bool operator==(const Standing&) const = default;
};

inline Standing standingOf(const Schema& schema, const expr::Cell* agent) {
    return {agent[aliveCell], agent[teamCell], schema.squadCell == nowhere ? expr::absent : agent[schema.squadCell]};
}

// Whether an event that one sends to its squad reaches the other. A squad includes its team brain.
bool isInSquadOf(const Schema& schema, const Agent& sender, const Agent& other);

class Roster {
public:
    struct Entry {
        bool inSquad;
        std::uint64_t group; // the squad, or else the team
        std::uint64_t entity;
        std::uint32_t index;
    };

    explicit Roster(const Allocator& allocator) : m_entries(allocator) {}

    bool makeRoomFor(std::size_t agents) { return m_entries.reserve(agents); }
    void rebuild(const Population& population);
    // Those whose squad it is, and those of its team who have none; each by entity.
    std::array<std::span<const Entry>, 2> membersOf(const Agent& teamBrain) const;

private:
    HostArray<Entry> m_entries;
};

} // namespace nerve::runtime
