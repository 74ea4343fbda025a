#include "core/sim/minds.h"

#include "core/api/values.h"
#include "core/base/text.h"
#include "core/expr/math.h"
#include "core/sim/contract.h"

#include <cmath>

namespace nerve::sim {
namespace {

std::optional<double> numberIn(const NerveValue& value) {
    return value.type == NERVE_NUMBER ? std::optional(value.as.number) : std::nullopt;
}

NerveValue valueOf(std::optional<double> number) {
    return number ? nerve_number(*number) : nerve_absent();
}

NerveValue memberOf(std::uint32_t enumeration, int member) {
    const expr::Cell cell = member < 0 ? expr::absent : expr::numberCell(member);
    return api::toValue({expr::Type::enumeration, enumeration}, &cell);
}

} // namespace

Spot spotOf(const NerveVector& vector) {
    const auto tile = [](double x) {
        return static_cast<int>(std::round(std::clamp<double>(x, -maxMapSide, 2 * maxMapSide)));
    };
    return {tile(vector.x), tile(vector.y)};
}

Minds::Minds(api::Owned<NerveProgram> program, runtime::Schema schema, const Stage& stage, std::uint64_t seed,
             Journal* journal)
    : m_program(std::move(program)), m_schema(std::move(schema)), m_stage(stage), m_journal(journal) {
    const NerveWorldConfig config{.size = sizeof config,
                                  .distance = stage.grid.tileDistance() ? NERVE_DISTANCE_TILE : NERVE_DISTANCE_STRAIGHT,
                                  .seed = seed};
    NerveWorld* world = nullptr;
    if (nerve_world_create(m_program.get(), &config, &world) != NERVE_OK)
        throw std::bad_alloc();
    m_world.reset(world);
    findFacts();
    for (const Actor& actor : stage.actors) {
        const std::size_t index = m_agents.size();
        if (nerve_agent_create(world, nerve_find_kind(m_program.get(), actor.kind.c_str()), index,
                               &m_agents.emplace_back()) != NERVE_OK)
            throw std::bad_alloc();
        if (m_journal)
            m_journal->created(index, actor.kind);
        const auto entity = static_cast<int>(index);
        set(entity, m_facts.team, memberOf(runtime::teamEnumeration, actor.team));
        for (const compile::Fact& fact : actor.facts) {
            const runtime::Slot& slot = m_schema.factSlots[fact.slot];
            set(entity, nerve_find_fact(m_program.get(), slot.name.c_str()), api::toValue(slot.type, fact.value.data()),
                fact.row);
        }
    }
}

void Minds::findFacts() {
    const auto builtIn = [&](const char* name) { return nerve_find_fact(m_program.get(), name); };
    const auto known = [&](const char* name) {
        return understandsAttribute(m_schema, name) ? builtIn(name) : NerveFact{};
    };
    m_facts = {builtIn("position"),      builtIn("facing"),
               builtIn("team"),          builtIn("alive"),
               known("health"),          known("max_health"),
               known("speed"),           known("armour"),
               known("healing"),         known("weapons"),
               known("weapons.name"),    known("weapons.range"),
               known("weapons.damage"),  known("weapons.hit_chance"),
               known("weapons.rate"),    known("weapons.ammo"),
               known("weapons.reserve"), known("weapons.blast"),
               known("weapons.burn")};
    if (m_facts.name.id != 0)
        m_weaponEnumeration = findNamed(m_schema.factSlots, "weapons.name")->type.id;
}

void Minds::set(int entity, NerveFact fact, const NerveValue& value, std::uint32_t row) {
    if (nerve_set_field(world(), m_agents[entity], fact, row, value) == NERVE_OK && m_journal)
        m_journal->set(static_cast<NerveEntity>(entity), m_schema.factSlots[fact.id - 1].name, row, value);
}

NerveValue Minds::get(int entity, NerveFact fact, std::uint32_t row) const {
    NerveValue value;
    nerve_get_field(world(), m_agents[entity], fact, row, &value);
    return value;
}

std::string Minds::nameOf(const Weapon& weapon) const {
    return weapon.name < 0 ? "a weapon"
                           : nerve_member_name(m_program.get(), memberOf(m_weaponEnumeration, weapon.name));
}

void Minds::readAbilities(int entity, Body& body) const {
    const auto number = [&](NerveFact fact) { return numberIn(get(entity, fact)); };
    body.health = number(m_facts.health);
    body.maxHealth = number(m_facts.maxHealth).value_or(std::max(body.maxHealth, body.health.value_or(0)));
    body.speed = std::max(0.0, number(m_facts.speed).value_or(0));
    body.armour = std::clamp(number(m_facts.armour).value_or(0), 0.0, 1.0);
}

Body Minds::readBody(int entity) const {
    const Actor& actor = m_stage.actors[entity];
    const auto number = [&](NerveFact fact, std::uint32_t row = 0) { return numberIn(get(entity, fact, row)); };
    Body body{.spot = actor.spot, .facingX = math::cosDegrees(actor.facing), .facingY = math::sinDegrees(actor.facing)};
    readAbilities(entity, body);
    body.alive = get(entity, m_facts.alive).as.boolean && body.health.value_or(1) > 0;
    body.healing = number(m_facts.healing).value_or(0);
    for (std::uint32_t row = 0; row < number(m_facts.weapons).value_or(0); ++row) {
        const NerveValue name = get(entity, m_facts.name, row);
        body.weapons.push_back({name.type == NERVE_MEMBER ? static_cast<int>(name.as.member) : -1,
                                number(m_facts.range, row).value_or(1), number(m_facts.damage, row).value_or(0),
                                number(m_facts.hitChance, row).value_or(1), number(m_facts.rate, row).value_or(1),
                                number(m_facts.ammo, row), get(entity, m_facts.reserve, row).as.boolean,
                                number(m_facts.blast, row).value_or(0), number(m_facts.burn, row).value_or(0)});
    }
    return body;
}

void Minds::publish(int entity, const Body& body) {
    set(entity, m_facts.position, nerve_vector(body.spot.x, body.spot.y, 0));
    set(entity, m_facts.facing, nerve_vector(body.facingX, body.facingY, 0));
    set(entity, m_facts.alive, nerve_bool(body.alive));
    set(entity, m_facts.health, valueOf(body.health));
    // A weapon changes only its ammunition, so the rest is written once, when it is picked up.
    const auto known = static_cast<std::uint32_t>(numberIn(get(entity, m_facts.weapons)).value_or(0));
    if (body.weapons.size() > known)
        set(entity, m_facts.weapons, nerve_number(static_cast<double>(body.weapons.size())));
    for (std::uint32_t row = 0; row < body.weapons.size(); ++row) {
        const Weapon& weapon = body.weapons[row];
        if (weapon.ammo || row >= known)
            set(entity, m_facts.ammo, valueOf(weapon.ammo), row);
        if (row < known)
            continue;
        set(entity, m_facts.name, memberOf(m_weaponEnumeration, weapon.name), row);
        set(entity, m_facts.reserve, nerve_bool(weapon.reserve), row);
        for (const auto& [fact, number] : {std::pair(m_facts.range, weapon.range),
                                           {m_facts.damage, weapon.damage},
                                           {m_facts.hitChance, weapon.hitChance},
                                           {m_facts.rate, weapon.rate},
                                           {m_facts.blast, weapon.blast},
                                           {m_facts.burn, weapon.burn}})
            set(entity, fact, nerve_number(number), row);
    }
}

void Minds::remove(int entity) {
    if (nerve_agent_destroy(world(), m_agents[entity]) == NERVE_OK && m_journal)
        m_journal->destroyed(static_cast<NerveEntity>(entity));
}

void Minds::think(State& state) {
    if (m_journal)
        m_journal->thinking(state.tick);
    nerve_begin(world(), state.tick);
    for (std::size_t i = 0; i < m_agents.size(); ++i)
        if (state.bodies[i].present)
            nerve_tick(world(), m_agents[i], nullptr);
    nerve_end(world());
    for (std::size_t i = 0; i < m_agents.size() && !m_stage.standIns.empty(); ++i)
        if (Body& body = state.bodies[i]; body.present && body.alive)
            readAbilities(static_cast<int>(i), body);
}

NerveValue Minds::believed(int entity, int other, NerveFact fact) const {
    NerveValue value;
    nerve_prop_get(world(), m_agents[entity], static_cast<NerveEntity>(other), fact, 0, &value);
    return value;
}

std::optional<Spot> Minds::believedSpot(int entity, int other) const {
    const NerveValue position = believed(entity, other, m_facts.position);
    return position.type == NERVE_VECTOR ? std::optional(spotOf(position.as.vector)) : std::nullopt;
}

bool Minds::believesDead(int entity, int other) const {
    const NerveValue alive = believed(entity, other, m_facts.alive);
    return alive.type == NERVE_BOOL && !alive.as.boolean;
}

std::vector<Threat> Minds::threatsTo(int entity) const {
    std::size_t count = 0;
    nerve_props(world(), m_agents[entity], nullptr, 0, &count);
    std::vector<NerveProp> props(count);
    nerve_props(world(), m_agents[entity], props.data(), props.size(), &count);
    std::vector<Threat> threats;
    for (const NerveProp& prop : props) {
        const auto other = static_cast<int>(prop.entity);
        if (const auto spot = believedSpot(entity, other);
            spot && prop.faction == NERVE_ENEMY && !believesDead(entity, other))
            threats.push_back(
                {other, *spot, std::max(0.0, numberIn(believed(entity, other, m_facts.speed)).value_or(0))});
    }
    return threats;
}

void Minds::tell(int teller, int listener, int about) {
    const auto subject = static_cast<NerveEntity>(about);
    if (nerve_prop_tell(world(), m_agents[teller], m_agents[listener], subject) == NERVE_OK && m_journal)
        m_journal->told(static_cast<NerveEntity>(teller), static_cast<NerveEntity>(listener), subject);
}

} // namespace nerve::sim
