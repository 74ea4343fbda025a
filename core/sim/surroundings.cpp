// What time does by itself: burning, hazards, and the energy that bodies use up.
#include "core/sim/rules.h"

namespace nerve::sim {

void passTime(Scene& scene) {
    for (const Hazard& hazard : scene.stage.hazards) {
        if (!isActive(hazard, scene.state.tick))
            continue;
        forEachTile(hazard, [&](Spot spot) {
            if (const int entity = scene.navigator.occupant(spot); entity != nobody)
                scene.report(EventKind::hazard, nobody, entity, scene.wound(entity, hazard.damage), hazard.name);
        });
    }
    for (int entity = 0; entity < scene.count(); ++entity) {
        const Body& body = scene.body(entity);
        if (body.isLivingAgent() && body.burning > 0) {
            scene.change(entity).burning -= 1;
            scene.report(EventKind::burn, nobody, entity, scene.wound(entity, body.burnDamage));
        }
        if (body.present && body.alive && body.energy && body.upkeep != 0)
            scene.change(entity).energy =
                std::max(0.0, std::min(*body.energy - body.upkeep, std::max(*body.energy, body.maxEnergy)));
        scene.dieIfSlain(entity);
    }
    for (Fire& fire : scene.state.fires)
        fire.turnsLeft -= 1;
    std::erase_if(scene.state.fires, [](const Fire& fire) { return fire.turnsLeft <= 0; });
}

} // namespace nerve::sim
