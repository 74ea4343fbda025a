// What the scenario itself does: entrances and timed events.
#include "core/sim/rules.h"

namespace nerve::sim {
namespace {

std::string eventOf(const Scene& scene, const Cue& cue) {
    return cue.event < 0 ? std::string() : scene.minds.schema().events[cue.event].signature.name;
}

void soundAt(Scene& scene, const Cue& cue, Spot spot) {
    const Sound sound{.kind = cue.event < 0 ? EventKind::sound : EventKind::call,
                      .radius = cue.sound,
                      .call = cue.event,
                      .stimulus = firstStimulus + static_cast<int>(&cue - scene.stage.timeline.data())};
    Event& event = scene.report(sound.kind, nobody, nobody, sound.radius, eventOf(scene, cue));
    event.from = event.to = {spot.x, spot.y};
    scene.minds.makeSound(sound, spot, cue.arguments);
}

void play(Scene& scene, const Cue& cue, int entity) {
    if (!cue.facts.empty()) {
        changeFacts(scene, entity, cue.facts);
        // Its weapons may be others now.
        scene.change(entity).dropIntents();
        scene.publish();
    }
    if (cue.sound > 0) {
        scene.makeHeard(
            {cue.event < 0 ? EventKind::sound : EventKind::call, entity, cue.sound, cue.event, {}, eventOf(scene, cue)},
            cue.arguments);
    } else if (cue.event >= 0) {
        scene.minds.post(entity, cue.event, cue.arguments);
    }
    if (cue.remove) {
        scene.report(EventKind::leave, entity, nobody);
        scene.remove(entity);
    }
}

} // namespace

void changeFacts(Scene& scene, int entity, const std::vector<compile::Fact>& facts) {
    const bool stood = scene.body(entity).takesRoom();
    Body& body = scene.change(entity);
    const bool lived = body.alive;
    scene.minds.change(entity, facts, body);
    if (lived && !body.alive)
        scene.report(EventKind::death, nobody, entity);
    if (stood && !body.alive)
        scene.navigator.setOccupant(body.spot, nobody);
    scene.dieIfSlain(entity);
}

void playTimeline(Scene& scene) {
    const int tick = scene.state.tick;
    for (int entity = 0; entity < static_cast<int>(scene.stage.actors.size()); ++entity)
        if (const Actor& actor = scene.actors()[entity];
            actor.enters == tick && scene.enter(entity, actor.facts) && tick > 0)
            scene.report(EventKind::enter, entity, nobody);
    scene.publish();
    for (const Cue& cue : scene.stage.timeline) {
        if (!cue.isDueAt(tick))
            continue;
        if (cue.at) {
            soundAt(scene, cue, *cue.at);
            continue;
        }
        if (cue.entity != nobody) {
            if (scene.body(cue.entity).present)
                play(scene, cue, cue.entity);
            continue;
        }
        for (int entity = 0; entity < scene.count(); ++entity)
            if (const Body& body = scene.body(entity); body.isLivingAgent() && (cue.team < 0 || body.team == cue.team))
                play(scene, cue, entity);
    }
}

} // namespace nerve::sim
