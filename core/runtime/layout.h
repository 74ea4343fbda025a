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
    propInViewCell,
    propSalienceCell,
    propLastHeardCell,
    propCallCell,
    propCallTimeCell,
    propPlacedAtCell, // when its position was learnt, by whatever sense
    // What was heard or told since the agent's last tick; absent without any.
    propNewsFlagsCell,
    propNewsPassageCell,  // the latest passage before the sound, so that an earlier glimpse does not undo it
    propNewsPositionCell, // of an acknowledged prop: where it goes if the next look finds sight lost
    propPositionCell = propNewsPositionCell + 3,
    propFacingCell = propPositionCell + 3,
    propTeamCell = propFacingCell + 3,
    propAliveCell,
    fixedPropCells,
};

enum BuiltInEnumeration : std::uint32_t {
    teamEnumeration,
    factionEnumeration,
    statusEnumeration,
    flagEnumeration,
    eventEnumeration
};

// Among the facts that the host can set.
inline constexpr std::uint32_t positionSlot = 0;

// The start of a row of a job queue. The job's arguments follow. In a posting, the serial's cell holds whom it is for.
enum JobCell : std::uint32_t {
    jobTypeCell,
    jobPriorityCell,
    jobSerialCell,
    jobPostedAtCell,
    jobStartedCell,
    fixedJobCells
};

enum TimerCell : std::uint32_t { timerEntityCell, timerSinceCell, timerCells };

// Each point of a trail is the number of its passage, and a vector.
inline constexpr std::uint32_t trailLength = 16;
inline constexpr std::uint32_t trailPointCells = 4;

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
    everSeen = 64,
    stimulus = 128
};

// The queries that every program has, each of two points.
enum BuiltInQuery : std::uint32_t { lineOfSightQuery, wallsBetweenQuery, builtInQueries };

inline constexpr std::int64_t lastExactTime = std::int64_t{1} << 53U;
// Passages are numbered from the time, shifted by so many bits, so that agents that were saved from different worlds
// still agree on what came first.
inline constexpr unsigned passageBitsATime = 10;
inline constexpr std::uint64_t lastPassage = std::uint64_t{3} << 62U;

inline constexpr std::size_t maxCones = 8;
inline constexpr std::size_t maxChannels = 64;
inline constexpr std::size_t maxArguments = 16;

} // namespace nerve::runtime
