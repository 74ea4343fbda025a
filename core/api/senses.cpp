// What the game reports for agents to perceive: paths and sounds.
#include "core/api/objects.h"
#include "core/api/values.h"
#include "core/runtime/perception/news.h"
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

NerveStatus nerve_notice(NerveWorld* world, NerveAgent agent, NerveEntity id, NerveVector position, NerveEvent what) {
    return withAgent(world, agent, Access::change, [&](const runtime::Agent& found) {
        if (id == NERVE_NO_ENTITY || (what.id != 0 && !api::itemOf(world->program->compiled.schema.events, what)))
            return NERVE_ERROR_ARGUMENT;
        if (world->state.population.withEntity(id))
            return NERVE_ERROR_DUPLICATE;
        std::array<expr::Cell, 3> cells{};
        expr::storeVector(cells.data(), position.x, position.y, position.z);
        if (!cells[0].exists() || found.brain->props.capacity == 0)
            return NERVE_ERROR_RANGE;
        const api::CallingOut calling(*world);
        runtime::Thought thought = world->state.thoughtOf(found);
        notice(thought, id, cells.data(), what.id - 1, false);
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
                        .about = {sound->about, sound->about_count},
                        .stimulus = sound->stimulus};
    if (!made.source && (sound->source.index != 0 || sound->source.generation != 0))
        return NERVE_ERROR_STALE;
    if (!made.source && made.stimulus == NERVE_NO_ENTITY)
        return NERVE_ERROR_ARGUMENT;
    if (!made.source && made.stimulus != 0 && world->state.population.withEntity(made.stimulus))
        return NERVE_ERROR_DUPLICATE;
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
