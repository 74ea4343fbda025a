#include "core/link/opening.h"

#include "core/api/objects.h"
#include "core/base/cbor.h"
#include "core/base/json_list.h"
#include "core/project/project_file.h"
#include "core/runtime/save/save.h"

namespace nerve::link {

std::string programRecord(const NerveProgram& program) {
    const runtime::Schema& schema = program.compiled.schema;
    Json events = Json::array();
    for (const runtime::EventPlace& event : schema.events)
        events.push(event.signature.name);
    Json enumerations = Json::array();
    for (const auto& enumeration : schema.scope.enumerations)
        enumerations.push(Json().set("name", enumeration.name).set("members", jsonListOf(enumeration.members)));
    const Json names = Json()
                           .set("kinds", jsonListOf(namesOf(program.compiled.kinds)))
                           .set("facts", jsonListOf(namesOf(schema.factSlots)))
                           .set("actions", jsonListOf(namesOf(schema.actions)))
                           .set("queries", jsonListOf(namesOf(schema.scope.queries)))
                           .set("events", events)
                           .set("jobs", jsonListOf(namesOf(schema.jobs)))
                           .set("enumerations", enumerations);
    RecordWriter out;
    out.add(Op::program, NERVE_NO_ENTITY, 0, 0, {},
            {writeProject(program.source, FileKind::runtimeExport), writeJsonLine(names)});
    return std::string(out.bytes());
}

void writeBindings(RecordWriter& out, const NerveWorld& world) {
    for (std::uint32_t i = 0; i < world.actions.size(); ++i)
        out.add(opOf(api::Call::bindAction), NERVE_NO_ENTITY, i + 1, world.actions[i].function ? 1 : 0);
    for (std::uint32_t i = 0; i < world.queries.size(); ++i)
        out.add(opOf(api::Call::bindQuery), NERVE_NO_ENTITY, i + 1, world.queries[i].function ? 1 : 0);
}

void writeState(RecordWriter& out, NerveWorld& world, const runtime::Agent* agent) {
    const runtime::Origin origin{world.program->source.name, world.program->fingerprint};
    const Json save = agent ? saveAgent(world.state, *agent, origin) : saveWorld(world.state, origin);
    out.add(Op::restore, agent ? agent->entity() : NERVE_NO_ENTITY, 0, 0, {}, {writeCbor(save)});
    if (agent)
        return out.add(Op::present, agent->entity(), agent->kind + 1);
    for (const runtime::Population::Entry& entry : world.state.population.byEntity())
        out.add(Op::present, entry.entity, world.state.population[entry.index].kind + 1);
}

std::string surroundingsOf(const NerveWorld& world, const Scenery& scenery) {
    RecordWriter out;
    for (const auto& [entity, name] : scenery.names)
        out.add(Op::name, entity, 0, 0, {}, {name});
    writeBindings(out, world);
    return scenery.map + std::string(out.bytes());
}

} // namespace nerve::link
