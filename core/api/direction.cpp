// Jobs and the director.
#include "core/api/objects.h"
#include "core/api/values.h"
#include "core/runtime/director/rules.h"
#include "core/runtime/jobs/queue.h"

using namespace nerve;
using api::Access;
using runtime::Agent;

static_assert(static_cast<int>(runtime::Effect::despawn) == NERVE_DESPAWN);

NerveStatus nerve_post_job(NerveWorld* world, NerveAgent agent, NerveJob job, NerveValue priority,
                           const NerveValue* arguments, size_t count) {
    return withAgent(world, agent, Access::change, [&](const Agent& found) {
        const runtime::Schema& schema = world->program->compiled.schema;
        const runtime::JobType* type = api::itemOf(schema.jobs, job);
        if (!type)
            return NERVE_ERROR_ARGUMENT;
        expr::Cell level{};
        if (const NerveStatus status = api::toCells(schema.scope, {expr::Type::number}, priority, &level);
            status != NERVE_OK)
            return status;
        runtime::JobRow row = newJob(schema, job.id - 1, level);
        if (const NerveStatus status =
                api::pack(schema.scope, type->signature, arguments, count, &row[runtime::fixedJobCells]);
            status != NERVE_OK)
            return status;
        // A refusal is counted, so it is an input too.
        if (world->tap) {
            std::array<NerveValue, runtime::maxArguments + 1> values{priority};
            std::copy_n(arguments, count, &values[1]);
            world->tap->called(api::Call::postJob, found.entity(), job.id, 0, std::span(values).first(count + 1));
        }
        return runtime::Queue(found).post(row.data(), world->state.shared[expr::timeCell].number()) ? NERVE_OK
                                                                                                    : NERVE_ERROR_RANGE;
    });
}

NerveStatus nerve_jobs(NerveWorld* world, NerveAgent agent, NerveQueuedJob* jobs, size_t capacity, size_t* count) {
    if (count)
        *count = 0;
    return withAgent(world, agent, Access::read, [&](const Agent& found) {
        if (!count || (!jobs && capacity > 0))
            return NERVE_ERROR_ARGUMENT;
        const runtime::Queue queue(found);
        *count = queue.size();
        for (std::uint32_t i = 0; i < std::min(*count, capacity); ++i) {
            const expr::Cell* const row = queue[i];
            const auto index = static_cast<std::uint32_t>(row[runtime::jobTypeCell].number());
            const runtime::JobType& type = world->program->compiled.schema.jobs[index];
            const double postedAt =
                std::clamp<double>(row[runtime::jobPostedAtCell].number(), 0, runtime::lastExactTime);
            NerveQueuedJob& out = jobs[i] = {{index + 1},
                                             type.name.c_str(),
                                             row[runtime::jobPriorityCell].number(),
                                             static_cast<std::int64_t>(postedAt),
                                             row[runtime::jobStartedCell].isTrue()};
            for (const expr::Cell* cells = row + runtime::fixedJobCells;
                 const expr::Argument& parameter : type.signature.parameters)
                out.arguments[out.argument_count++] =
                    api::toValue(parameter.type, std::exchange(cells, cells + parameter.type.width()));
        }
        return NERVE_OK;
    });
}

bool NerveWorld::ask(const Agent& director, const runtime::Effect& effect) {
    if (effectCount == effects.size())
        return false;
    const runtime::NodeSource& source = director.brain->sources[effect.node];
    const bool appears = effect.kind != runtime::nowhere;
    effects[effectCount++] = {static_cast<NerveEffectType>(effect.type),
                              {effect.kind + 1},
                              appears ? program->compiled.kinds[effect.kind].name.c_str() : "",
                              api::toValue({expr::Type::enumeration, runtime::teamEnumeration}, &effect.team),
                              {effect.position[0].number(), effect.position[1].number(), effect.position[2].number()},
                              effect.entity.bits,
                              source.graph.c_str(),
                              source.id.c_str()};
    return true;
}

NerveStatus nerve_direct(NerveWorld* world, NerveAgent director, int64_t time, NerveEffect* effects, size_t capacity,
                         size_t* count) {
    if (count)
        *count = 0;
    return withAgent(world, director, Access::change, [&](Agent& found) {
        if (!found.brain->isDirector || !count || (!effects && capacity > 0))
            return NERVE_ERROR_ARGUMENT;
        world->effects = {effects, capacity};
        const NerveStatus status = api::tickAlone(world, found, time);
        world->effects = {};
        *count = std::exchange(world->effectCount, 0);
        return status;
    });
}

NerveStatus nerve_switch_rule(NerveWorld* world, NerveAgent director, const char* graph, const char* rule, bool on) {
    return withAgent(world, director, Access::change, [&](const Agent& found) {
        if (!graph || !rule)
            return NERVE_ERROR_ARGUMENT;
        return tapped(world, switchRule(found, graph, rule, on) ? NERVE_OK : NERVE_ERROR_NOT_FOUND,
                      api::Call::switchRule, found.entity(), on ? 1 : 0, 0, {}, {graph, rule});
    });
}
