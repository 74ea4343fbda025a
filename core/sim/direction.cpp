// Lets the director and the squads tick, and carries out what they ask for.
#include "core/base/text.h"
#include "core/sim/rules.h"
#include "core/sim/spawn_limits.h"

namespace nerve::sim {
namespace {

void carryOut(Scene& scene, const NerveEffect& effect) {
    const int director = scene.stage.director;
    if (effect.type == NERVE_DESPAWN) {
        if (const auto entity = static_cast<int>(effect.entity); scene.has(entity) && scene.body(entity).present) {
            scene.report(EventKind::despawn, director, entity);
            scene.remove(entity);
        }
        return;
    }
    const Spot spot = spotOf(effect.position);
    const int team = effect.team.type == NERVE_MEMBER ? static_cast<int>(effect.team.as.member) : -1;
    const int entity = scene.stage.grid.isFloor(spot)
                           ? scene.spawn(indexOfNamed(scene.prepared.project.kinds, effect.kind_name), team, spot)
                           : nobody;
    Event& event = scene.report(effect.type == NERVE_SPAWN ? EventKind::spawn : EventKind::place, director, entity,
                                entity == nobody ? 0 : 1, effect.kind_name);
    event.key = std::string(effect.graph) + afterGraphName + effect.node;
}

void report(Scene& scene, int actor, std::vector<Note> notes) {
    for (Note& note : notes) {
        const bool isTaken = wasTaken(scene.minds.world(), note, scene.state.tick);
        scene.report(note.kind, actor, scene.entityOf(note.target), isTaken ? 1 : 0, std::move(note.thing));
    }
}

} // namespace

void direct(Scene& scene) {
    const int director = scene.stage.director;
    if (director == nobody || !scene.body(director).present)
        return;
    std::vector<Note> notes;
    const std::span<const NerveEffect> effects = scene.minds.direct(director, scene.state.tick, notes);
    report(scene, director, std::move(notes));
    for (const NerveEffect& effect : effects)
        carryOut(scene, effect);
    scene.publish();
}

void leadSquads(Scene& scene) {
    for (int entity = 0; entity < static_cast<int>(scene.stage.actors.size()); ++entity) {
        if (!scene.body(entity).isSquad || !scene.body(entity).present)
            continue;
        std::vector<Note> notes;
        scene.minds.lead(entity, scene.state.tick, notes);
        report(scene, entity, std::move(notes));
        noteClaims(scene);
    }
}

} // namespace nerve::sim
