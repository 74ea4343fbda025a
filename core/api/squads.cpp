// Team brains and claims.
#include "core/api/objects.h"
#include "core/api/values.h"

using namespace nerve;
using api::Access;
using runtime::Agent;

NerveStatus nerve_tick_team(NerveWorld* world, NerveAgent team_brain, int64_t time) {
    return withAgent(world, team_brain, Access::change, [&](Agent& found) {
        return found.brain->isTeam ? api::tickAlone(world, found, time) : NERVE_ERROR_ARGUMENT;
    });
}

NerveStatus nerve_claims(NerveWorld* world, NerveClaim* claims, size_t capacity, size_t* count) {
    if (count)
        *count = 0;
    if (const NerveStatus status =
            count && (claims || capacity == 0) ? admit(world, Access::change) : NERVE_ERROR_ARGUMENT;
        status != NERVE_OK)
        return status;
    const runtime::Population& population = world->state.population;
    for (const runtime::Ledger::Entry& entry : world->state.ledger.entries()) {
        if (!entry.held || runtime::Ledger::hasLapsed(population, entry) || (*count)++ >= capacity)
            continue;
        const Agent& holder = population[entry.agent];
        const std::uint32_t index = holder.brain->claimNodes[entry.node];
        const runtime::Node& node = holder.brain->nodes[index];
        const runtime::NodeSource& source = holder.brain->sources[index];
        claims[*count - 1] = {entry.entity,
                              world->program->compiled.schema.claims[entry.pool.claim].name.c_str(),
                              api::toValue(holder.brain->settings[node.firstSetting + runtime::keySetting].type,
                                           holder.cells + node.prepared + runtime::claimKey),
                              static_cast<std::uint32_t>(std::min<double>(entry.capacity, UINT32_MAX)),
                              source.graph.c_str(),
                              source.id.c_str()};
    }
    return NERVE_OK;
}
