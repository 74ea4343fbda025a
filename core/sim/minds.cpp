#include "core/sim/minds.h"

#include "core/api/values.h"
#include "core/base/text.h"
#include "core/sim/contract.h"
#include "core/sim/spawn_limits.h"

#include <cmath>

namespace nerve::sim {
namespace {

NerveValue valueOf(std::optional<double> number) {
    return number ? nerve_number(*number) : nerve_absent();
}

NerveValue memberOf(std::uint32_t enumeration, int member) {
    const expr::Cell cell = member < 0 ? expr::absent : expr::numberCell(member);
    return api::toValue({expr::Type::enumeration, enumeration}, &cell);
}

int memberIn(const NerveValue& value) {
    return value.type == NERVE_MEMBER ? static_cast<int>(value.as.member) : -1;
}

int entityIn(const NerveValue& value) {
    return value.type == NERVE_ENTITY ? static_cast<int>(value.as.entity) : nobody;
}

NerveValue entityValue(int entity) {
    return entity == nobody ? nerve_absent() : nerve_entity(static_cast<NerveEntity>(entity));
}

NerveVector vectorOf(Spot spot) {
    return {static_cast<double>(spot.x), static_cast<double>(spot.y), 0};
}

} // namespace

Spot spotOf(const NerveVector& vector) {
    const auto tile = [](double x) {
        x = std::clamp<double>(x, -maxMapSide, 2 * maxMapSide);
        // Most are whole, and rounding is a call into the library.
        const auto whole = static_cast<int>(x);
        return whole == x ? whole : static_cast<int>(std::round(x));
    };
    return {tile(vector.x), tile(vector.y)};
}

std::optional<double> numberIn(const NerveValue& value) {
    if (value.type == NERVE_BOOL)
        return value.as.boolean ? 1 : 0;
    return value.type == NERVE_NUMBER ? std::optional(value.as.number) : std::nullopt;
}

Minds::Minds(const Prepared& prepared, std::uint64_t seed, Journal* journal)
    : m_prepared(prepared), m_journal(journal) {
    const NerveWorldConfig config{.size = sizeof config,
                                  .distance = prepared.stage.grid.tileDistance() ? NERVE_DISTANCE_TILE
                                                                                 : NERVE_DISTANCE_STRAIGHT,
                                  .seed = seed};
    NerveWorld* world = nullptr;
    if (nerve_world_create(&program(), &config, &world) != NERVE_OK)
        throw std::bad_alloc();
    m_world.reset(world);
    findFacts();
    for (const Action& action : prepared.project.vocabulary.actions)
        m_hasStandIns = m_hasStandIns || action.standIn;
}

void Minds::findFacts() {
    const auto builtIn = [&](const char* name) { return nerve_find_fact(&program(), name); };
    const auto known = [&](const char* name) {
        return understandsAttribute(schema(), name) ? builtIn(name) : NerveFact{};
    };
    m_facts = {.position = builtIn("position"),
               .facing = builtIn("facing"),
               .team = builtIn("team"),
               .alive = builtIn("alive"),
               .health = known("health"),
               .maxHealth = known("max_health"),
               .energy = known("energy"),
               .maxEnergy = known("max_energy"),
               .upkeep = known("upkeep"),
               .tank = known("tank"),
               .speed = known("speed"),
               .armour = known("armour"),
               .closet = known("closet"),
               .hidden = known("hidden"),
               .healing = known("healing"),
               .noise = known("noise"),
               .light = known("light"),
               .leader = known("leader"),
               .attacker = known("attacker"),
               .attackedAt = known("attacked_at"),
               .weapons = known("weapons"),
               .weaponName = known("weapons.name"),
               .ammo = known("weapons.ammo"),
               .reserve = known("weapons.reserve"),
               .weaponNumbers = {{known("weapons.range"), &Weapon::range},
                                 {known("weapons.damage"), &Weapon::damage},
                                 {known("weapons.hit_chance"), &Weapon::hitChance},
                                 {known("weapons.rate"), &Weapon::rate},
                                 {known("weapons.blast"), &Weapon::blast},
                                 {known("weapons.burn"), &Weapon::burn},
                                 {known("weapons.pierce"), &Weapon::pierce},
                                 {known("weapons.magazine"), &Weapon::magazine},
                                 {known("weapons.reload"), &Weapon::reload},
                                 {known("weapons.noise"), &Weapon::noise},
                                 {known("weapons.energy"), &Weapon::energy}}};
    if (m_facts.weaponName.id != 0)
        m_weaponEnumeration = findNamed(schema().factSlots, "weapons.name")->type.id;
}

NerveAgent Minds::agent(int entity) const {
    NerveAgent found{};
    nerve_find_agent(world(), static_cast<NerveEntity>(entity), &found);
    return found;
}

void Minds::trace(NerveTraceFn function, void* user, std::size_t entities) {
    m_trace = function;
    m_traceUser = user;
    nerve_bind_trace(world(), function, user);
    for (int entity = 0; entity < static_cast<int>(entities); ++entity)
        nerve_trace_agent(world(), agent(entity), m_trace != nullptr);
}

void Minds::set(int entity, NerveFact fact, const NerveValue& value, std::uint32_t row) {
    if (fact.id != 0 && nerve_set_field(world(), agent(entity), fact, row, value) == NERVE_OK && m_journal)
        m_journal->set(static_cast<NerveEntity>(entity), schema().factSlots[(fact.id & api::factPlaceMask) - 1].name,
                       row, value);
}

void Minds::setAll(int entity, std::span<const compile::Fact> facts) {
    for (const compile::Fact& fact : facts) {
        const runtime::Slot& slot = schema().factSlots[fact.slot];
        set(entity, nerve_find_fact(&program(), slot.name.c_str()), api::toValue(slot.type, fact.value.data()),
            fact.row);
    }
}

NerveValue Minds::get(int entity, NerveFact fact, std::uint32_t row) const {
    NerveValue value{};
    if (fact.id != 0)
        nerve_get_field(world(), agent(entity), fact, row, &value);
    return value;
}

std::string Minds::nameOf(const Weapon& weapon) const {
    return weapon.name < 0 ? "a weapon" : nerve_member_name(&program(), memberOf(m_weaponEnumeration, weapon.name));
}

void Minds::create(int entity, const std::vector<compile::Fact>& facts, Body& body) {
    const std::string& kind = m_prepared.project.kinds[body.kind].name;
    NerveAgent created{};
    if (nerve_agent_create(world(), nerve_find_kind(&program(), kind.c_str()), static_cast<NerveEntity>(entity),
                           &created) != NERVE_OK)
        throw std::bad_alloc();
    nerve_trace_agent(world(), created, m_trace != nullptr);
    if (m_journal)
        m_journal->created(static_cast<NerveEntity>(entity), kind);
    set(entity, m_facts.team, memberOf(runtime::teamEnumeration, body.team));
    setAll(entity, m_prepared.stage.parameters);
    change(entity, facts, body);
    body.alive = body.alive && body.health.value_or(1) > 0;
    body.present = true;
}

void Minds::change(int entity, const std::vector<compile::Fact>& facts, Body& body) {
    setAll(entity, facts);
    setAll(entity, m_prepared.stage.overrides);
    readAbilities(entity, body);
    readWeapons(entity, body);
    body.alive = body.alive && get(entity, m_facts.alive).as.boolean;
    body.team = memberIn(get(entity, m_facts.team));
    body.attacker = entityIn(get(entity, m_facts.attacker));
    body.attackedAt = numberIn(get(entity, m_facts.attackedAt));
}

void Minds::readAbilities(int entity, Body& body) const {
    const auto number = [&](NerveFact fact) { return numberIn(get(entity, fact)); };
    const auto amount = [&](NerveFact fact) { return std::max(0.0, number(fact).value_or(0)); };
    body.health = number(m_facts.health);
    body.maxHealth = number(m_facts.maxHealth).value_or(std::max(body.maxHealth, body.health.value_or(0)));
    body.energy = number(m_facts.energy);
    body.maxEnergy = number(m_facts.maxEnergy).value_or(std::max(body.maxEnergy, body.energy.value_or(0)));
    body.upkeep = number(m_facts.upkeep).value_or(0);
    body.isTank = amount(m_facts.tank) > 0;
    body.isCloset = amount(m_facts.closet) > 0;
    body.speed = amount(m_facts.speed);
    body.armour = std::min(amount(m_facts.armour), 1.0);
    body.healing = amount(m_facts.healing);
    body.noise = amount(m_facts.noise);
}

void Minds::readWeapons(int entity, Body& body) const {
    body.weapons.resize(static_cast<std::size_t>(numberIn(get(entity, m_facts.weapons)).value_or(0)));
    for (std::uint32_t row = 0; row < body.weapons.size(); ++row) {
        Weapon weapon{.name = memberIn(get(entity, m_facts.weaponName, row)),
                      .ammo = numberIn(get(entity, m_facts.ammo, row)),
                      .reserve = get(entity, m_facts.reserve, row).as.boolean};
        for (const auto& [fact, member] : m_facts.weaponNumbers)
            weapon.*member = numberIn(get(entity, fact, row)).value_or(weapon.*member);
        if (const Weapon& before = body.weapons[row]; before.name == weapon.name) {
            weapon.fired = before.fired;
            weapon.reloading = before.reloading;
        }
        body.weapons[row] = weapon;
    }
}

void Minds::publish(int entity, const Body& body) {
    set(entity, m_facts.position, nerve_vector(body.spot.x, body.spot.y, body.hidden ? -hidingDepth : 0));
    set(entity, m_facts.hidden, nerve_bool(body.hidden));
    set(entity, m_facts.light, nerve_number(m_prepared.stage.lightAt(body.spot)));
    set(entity, m_facts.facing, nerve_vector(body.facingX, body.facingY, 0));
    set(entity, m_facts.team, memberOf(runtime::teamEnumeration, body.team));
    set(entity, m_facts.alive, nerve_bool(body.alive));
    set(entity, m_facts.health, valueOf(body.health));
    set(entity, m_facts.energy, valueOf(body.energy));
    set(entity, m_facts.attacker, entityValue(body.attacker));
    set(entity, m_facts.attackedAt, valueOf(body.attackedAt));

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
        set(entity, m_facts.weaponName, memberOf(m_weaponEnumeration, weapon.name), row);
        set(entity, m_facts.reserve, nerve_bool(weapon.reserve), row);
        for (const auto& [fact, member] : m_facts.weaponNumbers)
            set(entity, fact, nerve_number(weapon.*member), row);
    }
}

void Minds::remove(int entity) {
    // First, as destroying it aborts actions, which the journal must get after it.
    if (m_journal && agent(entity).generation != 0)
        m_journal->destroyed(static_cast<NerveEntity>(entity));
    nerve_agent_destroy(world(), agent(entity));
}

void Minds::setLeader(int entity, int leader) {
    set(entity, m_facts.leader, entityValue(leader));
}

int Minds::leaderOf(int entity) const {
    const int leader = entityIn(get(entity, m_facts.leader));
    return isStimulus(leader) ? nobody : leader;
}

void Minds::passThrough(int entity, Spot spot) {
    if (nerve_pass_through(world(), agent(entity), vectorOf(spot)) == NERVE_OK && m_journal)
        m_journal->passed(static_cast<NerveEntity>(entity), vectorOf(spot));
}

NerveEvent Minds::handleOf(int event) const {
    return event < 0 ? NerveEvent{} : nerve_find_event(&program(), schema().events[event].signature.name.c_str());
}

std::vector<NerveValue> Minds::argumentsOf(int event, std::span<const compile::Constant> given) const {
    std::vector<NerveValue> values;
    if (event < 0)
        return values;
    for (const expr::Argument& parameter : schema().events[event].signature.parameters) {
        const compile::Constant value =
            values.size() < given.size() ? given[values.size()] : parameter.initial.value_or(compile::absentConstant);
        values.push_back(api::toValue(parameter.type, value.data()));
    }
    return values;
}

void Minds::post(int entity, int event, std::span<const compile::Constant> arguments) {
    const std::vector<NerveValue> values = argumentsOf(event, arguments);
    if (nerve_post_event(world(), agent(entity), handleOf(event), values.data(), values.size()) == NERVE_OK &&
        m_journal)
        m_journal->posted(static_cast<NerveEntity>(entity), handleOf(event), values);
}

void Minds::makeSound(const Sound& sound, Spot spot, std::span<const compile::Constant> arguments) {
    const std::vector<NerveValue> values = argumentsOf(sound.call, arguments);
    const std::vector<NerveEntity> about(sound.about.begin(), sound.about.end());
    const NerveSound made{.source = agent(sound.source),
                          .position = vectorOf(spot),
                          .radius = sound.radius,
                          .muffling = m_prepared.stage.muffling,
                          .call = handleOf(sound.call),
                          .arguments = values.data(),
                          .argument_count = values.size(),
                          .about = about.data(),
                          .about_count = about.size(),
                          .stimulus = static_cast<NerveEntity>(sound.stimulus)};
    // First, as making it asks queries, which the journal must get after it.
    if (m_journal)
        m_journal->sounded(static_cast<NerveEntity>(sound.source), made);
    nerve_make_sound(world(), &made);
}

template <class Tick>
void Minds::takeNotes(int entity, std::vector<Note>& notes, Tick tick) {
    struct Listener {
        const Minds& minds;
        std::vector<Note>& notes;
    } listener{*this, notes};
    const auto hear = [](void* user, const NerveTraceEvent* event) {
        const Listener& own = *static_cast<Listener*>(user);
        if (std::optional<Note> note = noteOf(*event))
            own.notes.push_back(std::move(*note));
        if (own.minds.m_trace)
            own.minds.m_trace(own.minds.m_traceUser, event);
    };
    nerve_bind_trace(world(), hear, &listener);
    nerve_trace_agent(world(), agent(entity), true);
    tick();
    nerve_bind_trace(world(), m_trace, m_traceUser);
}

std::span<const NerveEffect> Minds::direct(int director, int tick, std::vector<Note>& notes) {
    if (m_journal)
        m_journal->directing(tick, static_cast<NerveEntity>(director), maxEffectsATick);
    m_effects.resize(maxEffectsATick);
    std::size_t count = 0;
    takeNotes(director, notes,
              [&] { nerve_direct(world(), agent(director), tick, m_effects.data(), m_effects.size(), &count); });
    const std::span<const NerveEffect> effects = std::span(m_effects).first(count);
    if (m_journal)
        m_journal->directed(effects);
    return effects;
}

void Minds::lead(int squad, int tick, std::vector<Note>& notes) {
    if (m_journal)
        m_journal->leading(tick, static_cast<NerveEntity>(squad));
    takeNotes(squad, notes, [&] { nerve_tick_team(world(), agent(squad), tick); });
}

void Minds::think(State& state, std::span<const int> entities) {
    if (m_journal)
        m_journal->thinking(state.tick, entities);
    nerve_begin(world(), state.tick);
    for (const int entity : entities)
        nerve_tick(world(), agent(entity), nullptr);
    nerve_end(world());
    if (m_journal)
        m_journal->thought(world());
    for (const int entity : entities)
        if (m_hasStandIns && state.bodies[entity].alive)
            readAbilities(entity, state.bodies[entity]);
}

NerveValue Minds::believed(int entity, int other, NerveFact fact) const {
    NerveValue value;
    nerve_prop_get(world(), agent(entity), static_cast<NerveEntity>(other), fact, 0, &value);
    return value;
}

std::optional<Spot> Minds::believedSpot(int entity, int other) const {
    const NerveValue position =
        entity == other ? get(entity, m_facts.position) : believed(entity, other, m_facts.position);
    return position.type == NERVE_VECTOR ? std::optional(spotOf(position.as.vector)) : std::nullopt;
}

bool Minds::believesDead(int entity, int other) const {
    const NerveValue alive = believed(entity, other, m_facts.alive);
    return alive.type == NERVE_BOOL && !alive.as.boolean;
}

std::vector<Threat> Minds::threatsTo(int entity, const State& state) const {
    const NerveAgent own = agent(entity);
    std::size_t count = 0;
    nerve_props(world(), own, nullptr, 0, &count);
    std::vector<NerveProp> props(count);
    nerve_props(world(), own, props.data(), props.size(), &count);
    std::vector<Threat> threats;
    threats.reserve(count);
    for (const NerveProp& prop : props) {
        const auto other = static_cast<int>(prop.entity);
        if (prop.faction != NERVE_ENEMY || prop.status == NERVE_UNACKNOWLEDGED || isStimulus(other) ||
            state.bodies[other].isItem || believesDead(entity, other))
            continue;
        std::optional<double> speed = numberIn(believed(entity, other, m_facts.speed));
        // One who was only heard or glimpsed has no facing either, and is taken to be as fast as the agent.
        if (!speed && believed(entity, other, m_facts.facing).type == NERVE_ABSENT)
            speed = state.bodies[entity].speed;
        if (const auto spot = believedSpot(entity, other))
            threats.push_back({other, *spot, std::max(0.0, speed.value_or(0))});
    }
    return threats;
}

} // namespace nerve::sim
