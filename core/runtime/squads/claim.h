// What a claim node keeps, which is all that there is to a claim.
#pragma once

#include "core/runtime/agent.h"

#include <compare>

namespace nerve::runtime {

enum ClaimSetting { claimSetting, keySetting, capacitySetting, claimScoreSetting, scopeSetting, whenDeniedSetting };
inline constexpr std::uint32_t waitsWhenDenied = 1;

// `held` is absent while it asks, and false once it was denied or lost.
enum ClaimMemory { claimHeld, claimAskedAt, claimCapacity, claimScore };
// From the node's `prepared` on. The key is as wide as its type.
enum ClaimKept { claimTeam, claimSquad, claimKey };

// Those who ask for the same one compete.
struct Pool {
    std::uint32_t claim = 0;
    std::uint64_t team = expr::absent.bits;
    std::uint64_t squad = expr::absent.bits;
    std::array<std::uint64_t, 3> key{};

    auto operator<=>(const Pool&) const = default;
};

// The one that the agent would ask for now. `key` is three cells, with absent ones after a narrower value.
Pool poolOf(const Schema& schema, const expr::Cell* agent, std::uint32_t claim, const expr::Cell* key);
// The one that the node has asked for.
Pool askedPool(const Agent& agent, const Node& node);

} // namespace nerve::runtime
