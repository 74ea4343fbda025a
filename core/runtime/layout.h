// The cells and enumerations that every program has, whatever its vocabulary.
#pragma once

#include <cstdint>

namespace nerve::runtime {

// The start of an agent's block. The vocabulary's attributes, the parameters, variables and events follow, at the same
// place in every kind; then come tables, props, summaries and the memory of nodes, which depend on the brain.
enum AgentCell : std::uint32_t {
    selfCell,
    dtCell,
    lastTickCell,
    tickCountCell, // an integer
    randomCell,
    sightRangeCell,
    evictedCell,
    positionCell,
    facingCell = positionCell + 3,
    teamCell = facingCell + 3,
    aliveCell,
    fixedAgentCells,
};

// The start of a prop's row. The perceivable attributes follow, and then the columns of assessments.
enum PropCell : std::uint32_t {
    propEntityCell,
    propDistanceCell,
    propFactionCell,
    propStatusCell,
    propStatusSinceCell,
    propStatusTimeCell,
    propFlagsCell,
    propLastSeenCell,
    propSensedCell, // false while only the host has written the prop, which then keeps it up itself
    propSalienceCell,
    propPositionCell,
    propFacingCell = propPositionCell + 3,
    propTeamCell = propFacingCell + 3,
    propAliveCell,
    fixedPropCells,
};

enum BuiltInEnumeration : std::uint32_t { teamEnumeration, factionEnumeration, statusEnumeration, flagEnumeration };

enum class Faction { friendly, enemy, neutral };
enum class PropStatus { unacknowledged, acknowledged, assumed, orphaned };

// The first three are about the place where the agent believes the entity to be, so they give nothing away.
enum PropFlag : std::uint64_t {
    inRange = 1,
    inCone = 2,
    unobstructed = 4,
    glimpsed = 8,
    heard = 16,
    told = 32,
    everSeen = 64
};

// The query that every program has: whether nothing blocks the view between two points.
inline constexpr std::uint32_t lineOfSightQuery = 0;

inline constexpr std::size_t maxCones = 8;
inline constexpr std::size_t maxArguments = 16;

} // namespace nerve::runtime
