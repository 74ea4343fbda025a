// The sandbox's answers to queries.
#include "core/sim/deeds.h"

namespace nerve::sim {
namespace {

bool hasTwoPlaces(const NerveQueryCall& call) {
    return call.arguments[0].type == NERVE_VECTOR && call.arguments[1].type == NERVE_VECTOR;
}

Spot placeOf(const NerveQueryCall& call, int argument) {
    return spotOf(call.arguments[argument].as.vector);
}

} // namespace

template <auto answer>
void Deeds::bindQuery(const char* name) {
    const auto callback = [](void* user, const NerveQueryCall* call) {
        Deeds& deeds = *static_cast<Deeds*>(user);
        const NerveValue value = (deeds.*answer)(*call);
        if (deeds.m_journal)
            deeds.m_journal->answered(*call, value);
        return value;
    };
    nerve_bind_query(m_scene.minds.world(), nerve_find_query(&m_scene.minds.program(), name), callback, this);
}

template <auto isPossible>
NerveValue Deeds::canGetAway(const NerveQueryCall& call) {
    const auto entity = static_cast<int>(call.entity);
    const Body& body = m_scene.body(entity);
    if (call.arguments[0].type != NERVE_NUMBER)
        return nerve_absent();
    return nerve_bool((m_scene.navigator.*isPossible)(body.spot, body.speed, call.arguments[0].as.number,
                                                      m_scene.minds.threatsTo(entity, m_scene.state)));
}

void Deeds::bindQueries() {
    const runtime::Schema& schema = m_scene.minds.schema();
    bindQuery<&Deeds::lineOfSight>("line_of_sight");
    bindQuery<&Deeds::wallsBetween>("walls_between");
    if (understandsQuery(schema, "can_escape"))
        bindQuery<&Deeds::canGetAway<&Navigator::canEscape>>("can_escape");
    if (understandsQuery(schema, "can_outrun"))
        bindQuery<&Deeds::canGetAway<&Navigator::canOutrun>>("can_outrun");
    if (understandsQuery(schema, "can_reach"))
        bindQuery<&Deeds::canReach>("can_reach");
}

NerveValue Deeds::lineOfSight(const NerveQueryCall& call) const {
    return nerve_bool(hasTwoPlaces(call) && m_scene.stage.grid.lineOfSight(placeOf(call, 0), placeOf(call, 1)));
}

NerveValue Deeds::wallsBetween(const NerveQueryCall& call) const {
    return hasTwoPlaces(call) ? nerve_number(m_scene.stage.grid.wallsBetween(placeOf(call, 0), placeOf(call, 1)))
                              : nerve_absent();
}

NerveValue Deeds::canReach(const NerveQueryCall& call) {
    if (call.arguments[0].type != NERVE_VECTOR)
        return nerve_absent();
    const Body& body = m_scene.body(static_cast<int>(call.entity));
    const double range = call.argument_count > 1 ? numberIn(call.arguments[1]).value_or(0) : 0;
    const auto way = m_scene.navigator.walkToward(body.spot, placeOf(call, 0), range);
    return nerve_bool(way && (way->empty() || body.speed > 0));
}

} // namespace nerve::sim
