#include "core/preview/lone_agent.h"

#include "core/exchange/runtime_export.h"

namespace nerve::preview {

Checked<LoneAgent> LoneAgent::create(const Project& project) {
    const Checked<std::string> exported = exportRuntime(project);
    if (!exported)
        return {std::nullopt, exported.diagnostics};
    Checked<api::Owned<NerveProgram>> program = api::loadProgram(*exported);
    if (!program)
        return {std::nullopt, program.diagnostics};
    LoneAgent lone;
    lone.m_program = std::move(*program);
    NerveWorld* world = nullptr;
    nerve_world_create(lone.m_program.get(), nullptr, &world);
    lone.m_world.reset(world);
    NerveAgent agent{};
    const NerveKind kind = nerve_find_kind(lone.m_program.get(), project.kinds.front().name.c_str());
    if (const NerveStatus status = nerve_agent_create(world, kind, entity, &agent); status != NERVE_OK)
        return Checked<LoneAgent>::failure({}, nerve_status_text(status));
    return {std::move(lone)};
}

NerveAgent LoneAgent::handle() const {
    NerveAgent agent{};
    nerve_find_agent(world(), entity, &agent);
    return agent;
}

void LoneAgent::tick(std::int64_t time) const {
    nerve_begin(world(), time);
    nerve_tick(world(), handle(), nullptr);
    nerve_end(world());
}

} // namespace nerve::preview
