// An agent's own facts, and its props of others.
#include "core/runtime/facts.h"
#include "core/api/objects.h"
#include "core/api/values.h"
#include "core/base/text.h"
#include "core/runtime/graph_variables.h"
#include "core/runtime/perception/news.h"
#include "core/runtime/perception/props.h"

#include <new>

using namespace nerve;
using api::Access;
using api::Call;
using runtime::Agent;
using runtime::Facts;

namespace {

static_assert(static_cast<int>(runtime::Faction::neutral) == NERVE_NEUTRAL &&
              static_cast<int>(runtime::PropStatus::orphaned) == NERVE_ORPHANED);

const runtime::Schema& schemaOf(const NerveWorld* world) {
    return world->program->compiled.schema;
}

// As withAgent(), and leaves in the fact's handle only its place.
template <class Body>
NerveStatus withFact(NerveWorld* world, NerveAgent agent, NerveFact& fact, Access access, Body body) {
    return withAgent(world, agent, access, [&](Agent& found) {
        const std::uint32_t given = std::exchange(fact.id, fact.id & api::factPlaceMask);
        const std::uint32_t* current = api::itemOf(world->program->factIds, fact);
        return current && given != *current && given != fact.id ? NERVE_ERROR_STALE : body(found);
    });
}

NerveStatus write(const NerveWorld* world, const Facts& facts, NerveFact fact, std::uint32_t row,
                  const NerveValue& value) {
    const runtime::Slot* slot = api::itemOf(schemaOf(world).factSlots, fact);
    if (!slot)
        return NERVE_ERROR_ARGUMENT;
    if (!facts.has(*slot))
        return NERVE_ERROR_NOT_FOUND;
    std::array<expr::Cell, 3> cells{};
    if (const NerveStatus status = api::toCells(schemaOf(world).scope, slot->type, value, cells.data());
        status != NERVE_OK)
        return status;
    return facts.set(*slot, row, cells.data()) ? NERVE_OK : NERVE_ERROR_RANGE;
}

NerveStatus read(const NerveWorld* world, const Facts& facts, NerveFact fact, std::uint32_t row, NerveValue* value) {
    const runtime::Slot* slot = api::itemOf(schemaOf(world).factSlots, fact);
    if (!slot || !value)
        return NERVE_ERROR_ARGUMENT;
    if (!facts.has(*slot))
        return NERVE_ERROR_NOT_FOUND;
    std::array<expr::Cell, 3> cells{};
    if (!facts.get(*slot, row, cells.data()))
        return NERVE_ERROR_RANGE;
    // In place: a copy would have to wait for the narrower stores that have just made the value.
    new (value) NerveValue(api::toValue(slot->type, cells.data()));
    return NERVE_OK;
}

// Absent if there is no such fact or row.
std::array<expr::Cell, 3> cellsOf(const NerveWorld* world, const Facts& facts, NerveFact fact, std::uint32_t row) {
    std::array<expr::Cell, 3> cells{expr::absent, expr::absent, expr::absent};
    if (const runtime::Slot* slot = api::itemOf(schemaOf(world).factSlots, fact); slot && facts.has(*slot))
        facts.get(*slot, row, cells.data());
    return cells;
}

NerveStatus writeTapped(const NerveWorld* world, const Agent& agent, const Facts& facts, NerveFact fact,
                        std::uint32_t row, const NerveValue& value) {
    const std::array<expr::Cell, 3> before = cellsOf(world, facts, fact, row);
    const NerveStatus status = write(world, facts, fact, row, value);
    if (status == NERVE_OK)
        world->tap->set(agent, fact, row, value, before == cellsOf(world, facts, fact, row));
    return status;
}

Facts ownFacts(const NerveWorld* world, const Agent& agent, NerveFact fact) {
    const runtime::Slot* slot = api::itemOf(schemaOf(world).factSlots, fact);
    return Facts::ofAgent(schemaOf(world), *agent.brain,
                          world->state.blockOf(agent, slot ? slot->space : expr::Space::agent));
}

} // namespace

NerveStatus nerve_set(NerveWorld* world, NerveAgent agent, NerveFact fact, NerveValue value) {
    return nerve_set_field(world, agent, fact, 0, value);
}

NerveStatus nerve_set_number(NerveWorld* world, NerveAgent agent, NerveFact fact, double value) {
    return withFact(world, agent, fact, Access::change, [&](const Agent& found) {
        const runtime::Slot* slot = api::itemOf(schemaOf(world).factSlots, fact);
        if (!slot || slot->space != expr::Space::agent || slot->table != runtime::nowhere ||
            slot->type.kind != expr::Type::number)
            return nerve_set(world, agent, fact, nerve_number(value));
        const expr::Cell before = std::exchange(found.cells[slot->cell], expr::numberCell(value));
        if (world->tap) [[unlikely]]
            world->tap->set(found, fact, 0, {.type = NERVE_NUMBER, .as = {.number = value}},
                            before == found.cells[slot->cell]);
        return NERVE_OK;
    });
}

NerveStatus nerve_set_field(NerveWorld* world, NerveAgent agent, NerveFact field, uint32_t row, NerveValue value) {
    return withFact(world, agent, field, Access::change, [&](const Agent& found) {
        const runtime::Standing before = standingOf(schemaOf(world), found.cells);
        const Facts facts = ownFacts(world, found, field);
        const NerveStatus status =
            world->tap ? writeTapped(world, found, facts, field, row, value) : write(world, facts, field, row, value);
        world->state.noteStanding(found, before);
        if (status == NERVE_OK && field.id - 1 == runtime::positionSlot)
            world->state.noteMove(found);
        return status;
    });
}

NerveStatus nerve_set_graph_variable(NerveWorld* world, NerveAgent agent, const char* name, NerveValue value) {
    return withAgent(world, agent, Access::change, [&](const Agent& found) {
        if (!name)
            return NERVE_ERROR_ARGUMENT;
        const expr::Symbols variables = runtime::graphVariablesOf(*found.brain);
        const auto variable = variables.find(name);
        if (variable == variables.end() || !variable->second.barred.empty())
            return NERVE_ERROR_NOT_FOUND;
        const expr::Type type = variable->second.type;
        std::array<expr::Cell, 3> cells{};
        const NerveStatus status = api::toCells(schemaOf(world).scope, type, value, cells.data());
        if (status == NERVE_OK)
            std::copy_n(cells.begin(), type.width(), found.cells + expr::indexOf(variable->second.at));
        return tapped(world, status, Call::setGraphVariable, found.entity(), 0, 0, {&value, 1}, {name});
    });
}

NerveStatus nerve_get(NerveWorld* world, NerveAgent agent, NerveFact fact, NerveValue* value) {
    return nerve_get_field(world, agent, fact, 0, value);
}

NerveStatus nerve_get_field(NerveWorld* world, NerveAgent agent, NerveFact field, uint32_t row, NerveValue* value) {
    if (value)
        *value = {};
    return withFact(world, agent, field, Access::read,
                    [&](const Agent& found) { return read(world, ownFacts(world, found, field), field, row, value); });
}

NerveStatus nerve_bind_slot(NerveWorld* world, NerveAgent agent, const char* slot, const char* graph) {
    return withAgent(world, agent, Access::change, [&](const Agent& found) {
        const runtime::Schema& schema = schemaOf(world);
        const int index = slot ? indexOfNamed(schema.graphSlots, slot) : -1;
        if (index < 0)
            return slot ? NERVE_ERROR_NOT_FOUND : NERVE_ERROR_ARGUMENT;
        const runtime::Slot& fact = schema.factSlots[schema.graphSlots[index].fact];
        expr::Cell bound = expr::absent;
        for (const std::uint32_t member : found.brain->slotGraphs[index])
            if (graph && schema.scope.enumerations[fact.type.id].members[member] == graph)
                bound = expr::numberCell(member);
        if (graph && !bound.exists())
            return NERVE_ERROR_NOT_FOUND;
        found.cells[fact.cell] = bound;
        return tapped(world, NERVE_OK, Call::bindSlot, found.entity(), 0, 0, {}, {slot, graph ? graph : ""});
    });
}

NerveStatus nerve_post_event(NerveWorld* world, NerveAgent agent, NerveEvent event, const NerveValue* arguments,
                             size_t count) {
    return withAgent(world, agent, Access::change, [&](const Agent& found) {
        api::PackedArguments cells{};
        const NerveStatus status = api::packEvent(schemaOf(world), event, arguments, count, cells);
        if (status == NERVE_OK)
            world->state.post(found, event.id - 1, cells.data());
        return tapped(world, status, Call::postEvent, found.entity(), event.id, 0, {arguments, count});
    });
}

NerveStatus nerve_props(NerveWorld* world, NerveAgent agent, NerveProp* props, size_t capacity, size_t* count) {
    return withAgent(world, agent, Access::read, [&](const Agent& found) {
        if (!count || (!props && capacity > 0))
            return NERVE_ERROR_ARGUMENT;
        const runtime::TablePlace& place = found.brain->props;
        *count = found.cells[place.cell].bits;
        for (std::uint32_t i = 0; i < std::min(*count, capacity); ++i) {
            const expr::Cell* const prop = found.cells + place.row(i);
            props[i] = {prop[runtime::propEntityCell].bits,
                        static_cast<NerveFaction>(static_cast<int>(prop[runtime::propFactionCell].number())),
                        static_cast<NervePropStatus>(static_cast<int>(prop[runtime::propStatusCell].number()))};
        }
        return NERVE_OK;
    });
}

NerveStatus nerve_prop_get(NerveWorld* world, NerveAgent agent, NerveEntity entity, NerveFact fact, uint32_t row,
                           NerveValue* value) {
    if (value)
        *value = {};
    return withFact(world, agent, fact, Access::read, [&](const Agent& found) {
        expr::Cell* const prop = findProp(found, entity);
        return prop ? read(world, Facts::ofProp(schemaOf(world), prop), fact, row, value) : NERVE_ERROR_NOT_FOUND;
    });
}

NerveStatus nerve_prop_set(NerveWorld* world, NerveAgent agent, NerveEntity entity, NerveFact fact, uint32_t row,
                           NerveValue value) {
    return withFact(world, agent, fact, Access::change, [&](const Agent& found) {
        expr::Cell* const prop = findProp(found, entity);
        const NerveStatus status =
            prop ? write(world, Facts::ofProp(schemaOf(world), prop), fact, row, value) : NERVE_ERROR_NOT_FOUND;
        return world->tap ? tapped(world, status, Call::setProp, found.entity(), fact.id, row,
                                   std::array{nerve_entity(entity), value})
                          : status;
    });
}

NerveStatus nerve_prop_write(NerveWorld* world, NerveAgent agent, NerveProp prop) {
    return withAgent(world, agent, Access::change, [&](const Agent& found) {
        if (prop.entity == NERVE_NO_ENTITY || prop.entity == found.entity() ||
            static_cast<unsigned>(prop.faction) > NERVE_NEUTRAL || static_cast<unsigned>(prop.status) > NERVE_ORPHANED)
            return NERVE_ERROR_ARGUMENT;
        if (found.brain->props.capacity == 0)
            return NERVE_ERROR_RANGE;
        runtime::Thought thought = world->state.thoughtOf(found);
        inform(thought, prop.entity, static_cast<runtime::Faction>(prop.faction),
               static_cast<runtime::PropStatus>(prop.status));
        return tapped(world, NERVE_OK, Call::writeProp, found.entity(), prop.status, prop.faction,
                      std::array{nerve_entity(prop.entity)});
    });
}

NerveStatus nerve_prop_tell(NerveWorld* world, NerveAgent teller, NerveAgent listener, NerveEntity entity) {
    return withAgent(world, teller, Access::change, [&](const Agent& from) {
        return withAgent(world, listener, Access::change, [&](const Agent& to) {
            const expr::Cell* const prop = findProp(from, entity);
            if (!prop)
                return NERVE_ERROR_NOT_FOUND;
            if (to.brain->props.capacity == 0)
                return NERVE_ERROR_RANGE;
            const api::CallingOut calling(*world);
            runtime::Thought thought = world->state.thoughtOf(to);
            if (&from != &to && entity != to.entity())
                tell(thought, prop);
            return tapped(world, NERVE_OK, Call::tellProp, from.entity(), 0, 0,
                          std::array{nerve_entity(to.entity()), nerve_entity(entity)});
        });
    });
}
