// What the game reports for agents to perceive: paths and sounds.
#include "core/api/objects.h"
#include "core/api/values.h"
#include "core/runtime/perception/sound.h"

using namespace nerve;
using api::Access;

static_assert(runtime::trailLength == NERVE_TRAIL_LENGTH);

NerveStatus nerve_pass_through(NerveWorld* world, NerveAgent agent, NerveVector point) {
    return withAgent(world, agent, Access::change, [&](const runtime::Agent& found) {
        std::array<expr::Cell, 3> cells{};
        expr::storeVector(cells.data(), point.x, point.y, point.z);
        if (!cells[0].exists())
            return NERVE_ERROR_RANGE;
        world->state.passThrough(found, cells.data());
        return NERVE_OK;
    });
}

NerveStatus nerve_make_sound(NerveWorld* world, const NerveSound* sound) {
    if (const NerveStatus status = sound ? admit(world, Access::change) : NERVE_ERROR_ARGUMENT; status != NERVE_OK)
        return status;
    if ((!sound->about && sound->about_count > 0) || (sound->call.id == 0 && sound->argument_count > 0))
        return NERVE_ERROR_ARGUMENT;
    api::PackedArguments arguments{};
    runtime::Sound made{.source = world->state.population.find(sound->source.index, sound->source.generation),
                        .radius = sound->radius,
                        .muffling = sound->muffling,
                        .arguments = arguments.data(),
                        .about = {sound->about, sound->about_count}};
    if (!made.source && (sound->source.index != 0 || sound->source.generation != 0))
        return NERVE_ERROR_STALE;
    expr::storeVector(made.position.data(), sound->position.x, sound->position.y, sound->position.z);
    if (!made.position[0].exists() || !(made.radius >= 0 && made.muffling >= 0))
        return NERVE_ERROR_RANGE;
    if (sound->call.id != 0) {
        made.call = sound->call.id - 1;
        if (const NerveStatus status = api::packEvent(world->program->compiled.schema, sound->call, sound->arguments,
                                                      sound->argument_count, arguments);
            status != NERVE_OK)
            return status;
    }
    const api::CallingOut calling(*world);
    makeSound(world->state, made);
    return NERVE_OK;
}
