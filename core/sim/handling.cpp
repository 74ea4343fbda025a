// What an agent does to what is next to it: picking up, draining, hacking, repairing, giving and using
// closets; and spawning.
#include "core/base/text.h"
#include "core/sim/rules.h"

namespace nerve::sim {
namespace {

// Each gives whether the action is complete.

bool pickUp(Scene& scene, int entity, int target) {
    Body& body = scene.change(entity);
    const Body& item = scene.body(target);
    if (body.health)
        body.health = std::max(*body.health, std::min(body.maxHealth, *body.health + item.healing));
    if (body.energy)
        body.energy = std::max(*body.energy, std::min(body.maxEnergy, *body.energy + item.energy.value_or(0)));
    const runtime::Table* table = findNamed(scene.minds.schema().tables, "weapons");
    for (const Weapon& found : item.weapons) {
        const auto same = std::find_if(body.weapons.begin(), body.weapons.end(),
                                       [&](const Weapon& own) { return own.name == found.name; });
        if (same == body.weapons.end() && body.weapons.size() < table->capacity)
            body.weapons.push_back(found);
        else if (same != body.weapons.end() && same->ammo)
            *same->ammo += found.ammo.value_or(0);
    }
    scene.remove(target);
    scene.report(EventKind::pickUp, entity, target);
    return true;
}

// From a store, which is bottomless if absent, into a level.
bool pour(Scene& scene, EventKind kind, int entity, double amount, std::optional<double>& store,
          std::optional<double>& level, double most) {
    if (!level)
        return true;
    const double poured = std::max(0.0, std::min({amount, store.value_or(amount), most - *level}));
    *level += poured;
    if (store)
        *store -= poured;
    if (poured > 0)
        scene.report(kind, entity, scene.body(entity).intent.target, poured);
    return *level >= most - tolerance || store.value_or(1) <= tolerance;
}

// One step a turn: from another team's to nobody's, and from nobody's to ours.
bool hack(Scene& scene, int entity, int target) {
    Body& tank = scene.change(target);
    const int ours = scene.body(entity).team;
    if (tank.team != ours) {
        tank.team = tank.team < 0 ? ours : -1;
        scene.report(EventKind::hack, entity, target, 0, scene.stage.teamName(tank.team));
    }
    return tank.team == ours;
}

int hiderIn(const Scene& scene, const Body& closet) {
    for (int entity = 0; entity < scene.count(); ++entity)
        if (const Body& body = scene.body(entity); body.isLivingAgent() && body.hidden && body.spot == closet.spot)
            return entity;
    return nobody;
}

bool search(Scene& scene, int entity, int closet) {
    const int hider = hiderIn(scene, scene.body(closet));
    scene.report(EventKind::search, entity, closet, hider == nobody ? 0 : 1);
    if (hider != nobody) {
        scene.comeOut(hider);
        scene.change(hider).found = true;
        scene.change(hider).intent = {};
    }
    return true;
}

void hideIn(Scene& scene, int entity, int closet) {
    Body& body = scene.state.bodies[entity];
    if (body.hidden || body.spot != scene.body(closet).spot)
        return;
    if (hiderIn(scene, scene.body(closet)) != nobody) {
        body.found = true;
        return;
    }
    scene.change(entity).hidden = true;
    scene.navigator.setOccupant(body.spot, nobody);
    scene.report(EventKind::hide, entity, closet);
}

bool work(Scene& scene, int entity, const Intent& intent, double span) {
    Body& body = scene.change(entity);
    Body& other = scene.change(intent.target);
    const double amount = intent.amount * span;
    switch (intent.deed) {
    case Deed::pickUp:
        return pickUp(scene, entity, intent.target);
    case Deed::search:
        return search(scene, entity, intent.target);
    case Deed::hack:
        return hack(scene, entity, intent.target);
    case Deed::drain:
        return mayDrain(scene.stage, body, other) &&
               pour(scene, EventKind::drain, entity, amount, other.energy, body.energy, body.maxEnergy);
    case Deed::repair:
        return pour(scene, EventKind::repair, entity, amount, body.energy, other.health, other.maxHealth);
    default:
        return pour(scene, EventKind::give, entity, amount, body.energy, other.energy, other.maxEnergy);
    }
}

void spawn(Scene& scene, int entity) {
    const Intent intent = scene.body(entity).intent;
    const int spawned = scene.spawn(intent.kind, scene.body(entity).team, scene.body(entity).spot);
    if (spawned == nobody)
        return;
    Body& body = scene.change(entity);
    if (body.energy)
        body.energy = std::max(0.0, *body.energy - intent.amount);
    body.done.push_back(intent.node);
    scene.change(spawned).facingX = body.facingX;
    scene.change(spawned).facingY = body.facingY;
    scene.minds.setLeader(spawned, entity);
    scene.report(EventKind::spawn, entity, spawned, 1);
}

} // namespace

bool isHandling(Deed deed) {
    return deed == Deed::pickUp || deed == Deed::search || deed == Deed::drain || deed == Deed::hack ||
           deed == Deed::repair || deed == Deed::giveEnergy;
}

bool mayDrain(const Stage& stage, const Body& body, const Body& tank) {
    return tank.team == body.team || stage.relation(body.team, tank.team) == runtime::Faction::friendly;
}

void handle(Scene& scene, int entity, double span) {
    const Body& body = scene.body(entity);
    if (body.intent.deed == Deed::spawn)
        return spawn(scene, entity);
    if (body.intent.deed == Deed::hideIn)
        return hideIn(scene, entity, body.intent.target);
    if (!isHandling(body.intent.deed))
        return;
    const Body& other = scene.body(body.intent.target);
    if (other.present && other.alive && scene.navigator.reaches(body.spot, other.spot, 1) &&
        work(scene, entity, body.intent, span))
        scene.change(entity).done.push_back(body.intent.node);
}

} // namespace nerve::sim
