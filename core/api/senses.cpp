// What the game reports for agents to perceive: paths and sounds.
#include "core/api/objects.h"
#include "core/api/values.h"
#include "core/runtime/perception/news.h"
#include "core/runtime/perception/sound.h"

using namespace nerve;
using api::Access;

static_assert(runtime::trailLength == NERVE_TRAIL_LENGTH);

namespace {

NerveValue asValue(const NerveVector& point) {
    return {.type = NERVE_VECTOR, .as = {point}};
}

// Not by nerve_number(), as a radius may be infinite.
void tapSound(api::Tap& tap, NerveEntity source, const NerveSound& sound) {
    std::vector<NerveValue> values{asValue(sound.position), asValue({sound.radius, sound.muffling, 0}),
                                   nerve_entity(sound.stimulus)};
    values.insert(values.end(), sound.arguments, sound.arguments + sound.argument_count);
    for (const NerveEntity entity : std::span(sound.about, sound.about_count))
        values.push_back(nerve_entity(entity));
    tap.called(api::Call::makeSound, source, sound.call.id, static_cast<std::uint32_t>(sound.argument_count), values);
}

} // namespace

NerveStatus nerve_pass_through(NerveWorld* world, NerveAgent agent, NerveVector point) {
    return withAgent(world, agent, Access::change, [&](const runtime::Agent& found) {
        std::array<expr::Cell, 3> cells{};
        expr::storeVector(cells.data(), point.x, point.y, point.z);
        if (!cells[0].exists())
            return NERVE_ERROR_RANGE;
        world->state.passThrough(found, cells.data());
        return tapped(world, NERVE_OK, api::Call::passThrough, found.entity(), 0, 0, std::array{asValue(point)});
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
        return tapped(world, NERVE_OK, api::Call::notice, found.entity(), what.id, 0,
                      std::array{nerve_entity(id), asValue(position)});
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
    if (world->tap)
        tapSound(*world->tap, made.source ? made.source->entity() : NERVE_NO_ENTITY, *sound);
    return NERVE_OK;
}
