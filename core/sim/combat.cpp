// Attacks, reloads and blasts.
#include "core/sim/rules.h"

namespace nerve::sim {
namespace {

constexpr double mostAttacksATurn = 100;
constexpr double mostFireRadius = 50;

void noteAttack(Scene& scene, int attacker, int victim) {
    Body& body = scene.change(victim);
    body.attacker = attacker;
    body.attackedAt = scene.state.tick;
}

// It hurts friends and foes alike.
void explode(Scene& scene, int entity, const Weapon& weapon, Spot centre) {
    const std::string name = scene.minds.nameOf(weapon);
    const auto isInBlast = [&](Spot spot) { return scene.navigator.reaches(centre, spot, weapon.blast); };
    scene.report(EventKind::thrown, entity, scene.body(entity).aim.target, weapon.blast, name).to = {centre.x,
                                                                                                     centre.y};
    for (int other = 0; other < scene.count(); ++other) {
        if (!scene.body(other).isLivingAgent() || !isInBlast(scene.body(other).spot))
            continue;
        scene.report(EventKind::hit, entity, other, scene.wound(other, weapon.damage, weapon.pierce), name).from = {
            centre.x, centre.y};
        noteAttack(scene, entity, other);
        ignite(scene.change(other), weapon.burn, weapon.damage);
    }
    if (weapon.burn <= 0)
        return;
    const auto radius = static_cast<int>(std::clamp<double>(weapon.blast, 0, mostFireRadius));
    std::erase_if(scene.state.fires, [&](const Fire& fire) { return isInBlast(fire.spot); });
    for (int y = -radius; y <= radius; ++y)
        for (int x = -radius; x <= radius; ++x)
            if (const Spot spot = centre + Spot{x, y}; isInBlast(spot) && scene.stage.grid.isFloor(spot))
                scene.state.fires.push_back({spot, weapon.burn, weapon.damage});
}

void fire(Scene& scene, int entity, Weapon& weapon, bool thrown) {
    Body& body = scene.change(entity);
    const int target = body.aim.target;
    const std::string name = scene.minds.nameOf(weapon);
    if (weapon.ammo)
        *weapon.ammo -= 1;
    if (body.energy)
        *body.energy -= weapon.energy;
    if (weapon.noise > 0)
        scene.state.sounds.push_back({.source = entity, .radius = weapon.noise, .thing = name});
    const bool hits = body.luck.fraction() < weapon.hitChance;
    if (thrown && hits)
        return explode(scene, entity, weapon, body.aim.place);
    scene.report(hits ? EventKind::hit : EventKind::miss, entity, target,
                 hits ? scene.wound(target, weapon.damage, weapon.pierce) : 0, name);
    noteAttack(scene, entity, target);
}

// Gives what is left of the time.
double reload(Weapon& weapon, double time) {
    const double taken = std::min(time, weapon.reloading);
    weapon.reloading = weapon.reloading - taken > tolerance ? weapon.reloading - taken : 0;
    return time - taken;
}

} // namespace

void useWeapon(Scene& scene, int entity, double span) {
    Body& body = scene.state.bodies[entity];
    double time = 0;
    for (int row = 0; row < static_cast<int>(body.weapons.size()); ++row)
        if (const double left = reload(body.weapons[row], span); row == body.aim.weapon)
            time = left;
    if (body.aim.weapon < 0 || !scene.body(body.aim.target).present)
        return;
    Weapon& weapon = body.weapons[body.aim.weapon];
    face(scene.change(entity), body.aim.place);
    if (body.aim.deed == Deed::hurl) {
        body.done.push_back(body.aim.node);
        return fire(scene, entity, weapon, true);
    }
    const double rate = std::clamp(weapon.rate, 0.0, mostAttacksATurn);
    body.readiness += std::min(rate * time, mostAttacksATurn);
    while (body.readiness > 1 - tolerance && weapon.reloading == 0) {
        body.readiness -= 1;
        if (!body.canUse(weapon))
            continue;
        fire(scene, entity, weapon, weapon.blast > 0);
        weapon.fired += 1;
        if (weapon.magazine > 0 && weapon.fired >= weapon.magazine && weapon.reload > 0 && body.canUse(weapon)) {
            // The rest of this turn goes into the reload, so that the sustained rate is exact.
            weapon.fired = 0;
            weapon.reloading = weapon.reload;
            body.readiness = rate > 0 ? reload(weapon, std::max(0.0, body.readiness) / rate) * rate : 0;
            scene.report(EventKind::reload, entity, nobody, weapon.reload, scene.minds.nameOf(weapon));
        }
    }
}

} // namespace nerve::sim
