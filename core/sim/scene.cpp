#include "core/sim/scene.h"

#include "core/expr/math.h"
#include "core/sim/contract.h"
#include "core/sim/spawn_limits.h"
#include "core/sim/variation.h"

#include <fmt/format.h>

#include <cmath>

namespace nerve::sim {
namespace {

constexpr double furthestFromItsPlace = 30;

} // namespace

Scene::Scene(const Prepared& from, std::uint64_t runSeed, Journal* journal)
    : prepared(from), stage(from.stage), minds(from, runSeed, journal), navigator(from.stage, from.floods.get()),
      seed(runSeed), inputs(stage.inputs), m_drawn(drawActors(stage, runSeed)) {
    for (const Actor& actor : actors()) {
        Body& body = state.bodies.emplace_back(newBody(actor.name, actor.kind, actor.team, actor.isItem, actor.spot));
        body.isSquad = actor.isSquad;
        body.facingX = math::cosDegrees(actor.facing);
        body.facingY = math::sinDegrees(actor.facing);
    }
    if (stage.director != nobody)
        state.bodies[stage.director].isDirector = true;
    state.sprung.resize(stage.traps.size());
}

Body Scene::newBody(std::string name, int kind, int team, bool isItem, Spot spot) const {
    // By name, so that adding an agent does not change the luck of the others.
    Hash hash;
    hash.addText(name);
    return {.name = std::move(name),
            .kind = kind,
            .team = team,
            .isItem = isItem,
            .spot = spot,
            .luck = Random::stream(seed, hash.value())};
}

Body& Scene::change(int entity) {
    if (m_changed.empty() || m_changed.back() != entity)
        m_changed.push_back(entity);
    return state.bodies[entity];
}

Event& Scene::report(EventKind kind, int actor, int target, double amount, std::string thing) {
    const bool hasPlace = actor != nobody && (target == nobody || !body(actor).isBodiless());
    const Spot from = hasPlace ? body(actor).spot : target == nobody ? Spot() : body(target).spot;
    const Spot to = target == nobody ? from : body(target).spot;
    return state.events.emplace_back(
        Event{state.tick, kind, actor, target, {from.x, from.y}, {to.x, to.y}, amount, std::move(thing)});
}

double Scene::wound(int entity, double damage, double pierce) {
    Body& victim = change(entity);
    const double taken =
        victim.health ? std::max(0.0, damage) * (1 - victim.armour * (1 - std::clamp(pierce, 0.0, 1.0))) : 0;
    if (victim.health)
        victim.health = *victim.health - taken > tolerance ? *victim.health - taken : 0;
    return taken;
}

void Scene::dieIfSlain(int entity) {
    if (!body(entity).present || !body(entity).alive || body(entity).health.value_or(1) > 0)
        return;
    Body& slain = change(entity);
    if (slain.takesRoom())
        navigator.setOccupant(slain.spot, nobody);
    slain.alive = false;
    slain.dropIntents();
    report(EventKind::death, nobody, entity);
}

void Scene::buryDead() {
    std::vector<int> changed = m_changed;
    std::sort(changed.begin(), changed.end());
    for (const int entity : changed)
        dieIfSlain(entity);
}

bool Scene::findRoom(Body& body) {
    const auto way = navigator.walkToNearest(
        body.spot, furthestFromItsPlace, [&](Spot spot) { return !navigator.isOccupied(spot); },
        [](Spot) { return true; });
    if (way && !way->empty())
        body.spot = way->back();
    return way.has_value();
}

void Scene::comeOut(int entity) {
    if (!body(entity).hidden)
        return;
    Body& hider = change(entity);
    const Spot closet = hider.spot;
    if (!findRoom(hider))
        return;
    hider.hidden = false;
    navigator.setOccupant(hider.spot, entity);
    if (hider.spot != closet)
        hider.intent.path.clear();
}

bool Scene::enter(int entity, const std::vector<compile::Fact>& facts) {
    Body& arrival = state.bodies[entity];
    if (arrival.isAgent() && !findRoom(arrival))
        return false;
    minds.create(entity, facts, change(entity));
    // However slow, it has its first turn at once.
    arrival.initiative = arrival.speed > 0 ? std::max(0.0, 1 - arrival.speed) : 0;
    if (arrival.isLivingAgent())
        navigator.setOccupant(arrival.spot, entity);
    return true;
}

void Scene::remove(int entity) {
    Body& gone = state.bodies[entity];
    if (gone.takesRoom())
        navigator.setOccupant(gone.spot, nobody);
    minds.remove(entity);
    gone.present = false;
    gone.dropIntents();
}

void Scene::relocate(int entity, Spot spot) {
    if (body(entity).isBodiless() || body(entity).spot == spot)
        return;
    Body& moved = change(entity);
    if (moved.takesRoom())
        navigator.setOccupant(moved.spot, nobody);
    const Spot before = std::exchange(moved.spot, spot);
    moved.hidden = false;
    if (moved.takesRoom() && !findRoom(moved))
        moved.spot = before;
    if (moved.takesRoom())
        navigator.setOccupant(moved.spot, entity);
    moved.trail.clear();
    moved.dropIntents();
}

int Scene::spawn(int kind, int team, Spot near) {
    const Kind& source = prepared.project.kinds[kind];
    if (!hasRoomFor(kind, prepared.compiled, state) || !hasBody(prepared.project, source))
        return nobody;
    const int entity = count();
    const std::size_t number = state.bodies.size() - stage.actors.size() + 1;
    state.bodies.push_back(newBody(fmt::format("{} #{}", source.name, number), kind, team, source.brain.empty(), near));
    if (enter(entity, {}))
        return entity;
    state.bodies.pop_back();
    return nobody;
}

void Scene::publish() {
    std::sort(m_changed.begin(), m_changed.end());
    m_changed.erase(std::unique(m_changed.begin(), m_changed.end()), m_changed.end());
    for (const int entity : m_changed)
        if (body(entity).present && !body(entity).isBodiless())
            minds.publish(entity, body(entity));
    m_changed.clear();
    for (const Sound& sound : std::exchange(state.sounds, {}))
        makeHeard(sound);
}

void Scene::makeHeard(const Sound& sound, std::span<const compile::Constant> arguments) {
    if (!body(sound.source).present || body(sound.source).isBodiless())
        return;
    report(sound.kind, sound.source, nobody, sound.radius, sound.thing);
    minds.makeSound(sound, body(sound.source).spot, arguments);
}

std::string nameOf(const Stage& stage, const State& state, int entity) {
    return isStimulus(entity) ? stage.timeline[entity - firstStimulus].stimulus : state.bodies[entity].name;
}

void face(Body& body, Spot toward) {
    faceExactly(body, {static_cast<double>(toward.x), static_cast<double>(toward.y), 0});
}

void faceExactly(Body& body, const NerveVector& toward) {
    const double x = toward.x - body.spot.x;
    const double y = toward.y - body.spot.y;
    if (const double length = std::sqrt(x * x + y * y); length > 0 && std::isfinite(length)) {
        body.facingX = x / length;
        body.facingY = y / length;
    }
}

void ignite(Body& body, double ticks, double damage) {
    if (ticks > body.burning) {
        body.burning = ticks;
        body.burnDamage = damage;
    }
}

} // namespace nerve::sim
