#include "core/sim/resolve.h"

#include "core/base/text.h"

#include <cmath>

namespace nerve::sim {
namespace {

// So that ten tenths of a step make a step.
constexpr double tolerance = 1e-9;
constexpr double mostAttacksATurn = 100;
constexpr double mostFireRadius = 50;

class Resolver {
public:
    Resolver(const Stage& stage, State& state, Minds& minds, Navigator& navigator)
        : m_stage(stage), m_state(state), m_bodies(state.bodies), m_minds(minds), m_navigator(navigator) {}

    void run() {
        for (Body& body : m_bodies)
            body.done.reset();
        forEachLiving(&Resolver::warn);
        forEachLiving(&Resolver::useWeapon);
        forEachLiving(&Resolver::dieOfWounds);
        forEachLiving(&Resolver::move);
        forEachLiving(&Resolver::pickUp);
        forEachLiving(&Resolver::burn);
        for (Fire& fire : m_state.fires)
            fire.turnsLeft -= 1;
        std::erase_if(m_state.fires, [](const Fire& fire) { return fire.turnsLeft <= 0; });
        for (Body& body : m_bodies)
            body.intent = body.aim = {};
    }

private:
    int count() const { return static_cast<int>(m_bodies.size()); }
    bool isLivingAgent(int entity) const { return m_bodies[entity].alive && !m_stage.actors[entity].isItem; }

    void forEachLiving(void (Resolver::*phase)(int, Body&)) {
        for (int entity = 0; entity < count(); ++entity)
            if (isLivingAgent(entity))
                (this->*phase)(entity, m_bodies[entity]);
    }

    Event& report(EventKind kind, int actor, int target, double amount = 0, std::string thing = {}) {
        const Spot from = m_bodies[actor == nobody ? target : actor].spot;
        const Spot to = target == nobody ? from : m_bodies[target].spot;
        return m_state.events.emplace_back(
            Event{m_state.tick + 1, kind, actor, target, {from.x, from.y}, {to.x, to.y}, amount, std::move(thing)});
    }

    static double wound(Body& body, double damage) {
        const double taken = body.health ? std::max(0.0, damage) * (1 - body.armour) : 0;
        if (body.health)
            body.health = *body.health - taken > tolerance ? *body.health - taken : 0;
        return taken;
    }

    static void face(Body& body, Spot toward) {
        const double x = toward.x - body.spot.x;
        const double y = toward.y - body.spot.y;
        if (const double length = std::sqrt(x * x + y * y); length > 0) {
            body.facingX = x / length;
            body.facingY = y / length;
        }
    }

    void dieOfWounds(int entity, Body& body) {
        if (body.health.value_or(1) > 0)
            return;
        body.alive = false;
        m_navigator.setOccupied(body.spot, false);
        report(EventKind::death, nobody, entity);
    }

    void warn(int entity, Body& body) {
        const std::optional<double> radius = std::exchange(body.warning, std::nullopt);
        if (!radius)
            return;
        report(EventKind::warning, entity, nobody, *radius);
        const std::vector<Threat> threats = m_minds.threatsTo(entity);
        for (int other = 0; other < count(); ++other)
            if (isLivingAgent(other) && m_stage.areFriends(entity, other) &&
                m_stage.grid.distance(body.spot, m_bodies[other].spot) <= *radius)
                for (const Threat& threat : threats)
                    m_minds.tell(entity, other, threat.entity);
    }

    void useWeapon(int entity, Body& body) {
        const Intent& intent = body.aim;
        if (intent.kind == Intent::Kind::none)
            return;
        Weapon& weapon = body.weapons[intent.weapon];
        face(body, intent.place);
        if (intent.kind == Intent::Kind::hurl) {
            body.done = intent.node;
            return fire(entity, weapon, true);
        }
        body.readiness += std::clamp(weapon.rate, 0.0, mostAttacksATurn);
        for (; body.readiness > 1 - tolerance; body.readiness -= 1)
            if (weapon.loaded())
                fire(entity, weapon, weapon.blast > 0);
    }

    void fire(int entity, Weapon& weapon, bool thrown) {
        Body& body = m_bodies[entity];
        const Intent& intent = body.aim;
        if (weapon.ammo)
            *weapon.ammo -= 1;
        const bool hits = body.luck.fraction() < weapon.hitChance;
        if (thrown && hits)
            explode(entity, weapon, intent.place);
        else if (hits)
            report(EventKind::hit, entity, intent.target, wound(m_bodies[intent.target], weapon.damage),
                   m_minds.nameOf(weapon));
        else
            report(EventKind::miss, entity, intent.target, 0, m_minds.nameOf(weapon));
    }

    // It hurts friends and foes alike.
    void explode(int entity, const Weapon& weapon, Spot centre) {
        report(EventKind::thrown, entity, m_bodies[entity].aim.target, weapon.blast, m_minds.nameOf(weapon)).to = {
            centre.x, centre.y};
        for (int other = 0; other < count(); ++other) {
            if (!isLivingAgent(other) || !m_navigator.reaches(centre, m_bodies[other].spot, weapon.blast))
                continue;
            report(EventKind::hit, entity, other, wound(m_bodies[other], weapon.damage), m_minds.nameOf(weapon))
                .from = {centre.x, centre.y};
            ignite(m_bodies[other], weapon.burn, weapon.damage);
        }
        if (weapon.burn <= 0)
            return;
        const auto radius = static_cast<int>(std::clamp<double>(weapon.blast, 0, mostFireRadius));
        std::erase_if(m_state.fires,
                      [&](const Fire& fire) { return m_navigator.reaches(centre, fire.spot, weapon.blast); });
        for (int y = -radius; y <= radius; ++y)
            for (int x = -radius; x <= radius; ++x)
                if (const Spot spot = centre + Spot{x, y}; m_navigator.reaches(centre, spot, weapon.blast))
                    m_state.fires.push_back({spot, weapon.burn, weapon.damage});
    }

    static void ignite(Body& body, double turns, double damage) {
        if (turns > body.burning) {
            body.burning = turns;
            body.burnDamage = damage;
        }
    }

    void move(int entity, Body& body) {
        const Intent& intent = body.intent;
        if (intent.path.empty()) {
            if (intent.kind == Intent::Kind::follow)
                face(body, intent.place);
            return;
        }
        body.stride += body.speed;
        for (const Spot next : intent.path) {
            const double length = m_stage.grid.stepLength({next.x - body.spot.x, next.y - body.spot.y});
            face(body, next);
            if (body.stride < length - tolerance || m_navigator.isOccupied(next) || !body.alive)
                break;
            body.stride -= length;
            step(entity, body, next);
        }
        // What is left over counts toward one step, but cannot be hoarded.
        body.stride = std::min(body.stride, m_stage.grid.stepLength({1, 1}) - 2 * tolerance);
        if (body.aim.kind != Intent::Kind::none)
            face(body, body.aim.place);
        else if (body.spot == intent.path.back() && intent.kind != Intent::Kind::flee)
            face(body, intent.place);
    }

    void step(int entity, Body& body, Spot next) {
        m_navigator.setOccupied(body.spot, false);
        m_navigator.setOccupied(next, true);
        body.spot = next;
        for (const Fire& fire : m_state.fires)
            if (fire.spot == next)
                ignite(body, fire.turnsLeft, fire.damage);
        for (std::size_t i = 0; i < m_stage.traps.size(); ++i) {
            const Trap& trap = m_stage.traps[i];
            if (m_state.sprung[i] || trap.at != Tile{next.x, next.y})
                continue;
            m_state.sprung[i] = true;
            report(EventKind::trap, nobody, entity, wound(body, trap.damage), trap.name);
        }
        dieOfWounds(entity, body);
    }

    void pickUp(int entity, Body& body) {
        if (body.intent.kind != Intent::Kind::pickUp)
            return;
        Body& item = m_bodies[body.intent.target];
        if (!item.present || !m_navigator.reaches(body.spot, item.spot, 1))
            return;
        if (body.health)
            body.health = std::max(*body.health, std::min(body.maxHealth, *body.health + item.healing));
        const runtime::Table* table = findNamed(m_minds.schema().tables, "weapons");
        for (const Weapon& found : item.weapons) {
            const auto same = std::find_if(body.weapons.begin(), body.weapons.end(),
                                           [&](const Weapon& own) { return own.name == found.name; });
            if (same == body.weapons.end() && body.weapons.size() < table->capacity)
                body.weapons.push_back(found);
            else if (same != body.weapons.end() && same->ammo)
                *same->ammo += found.ammo.value_or(0);
        }
        item.present = false;
        body.done = body.intent.node;
        m_minds.remove(body.intent.target);
        report(EventKind::pickUp, entity, body.intent.target);
    }

    void burn(int entity, Body& body) {
        if (body.burning <= 0)
            return;
        body.burning -= 1;
        report(EventKind::burn, nobody, entity, wound(body, body.burnDamage));
        dieOfWounds(entity, body);
    }

    const Stage& m_stage;
    State& m_state;
    std::vector<Body>& m_bodies;
    Minds& m_minds;
    Navigator& m_navigator;
};

} // namespace

void resolveIntents(const Stage& stage, State& state, Minds& minds, Navigator& navigator) {
    Resolver(stage, state, minds, navigator).run();
}

} // namespace nerve::sim
