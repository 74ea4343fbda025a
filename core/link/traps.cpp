#include "core/link/traps.h"

#include "core/api/objects.h"

namespace nerve::link {

void Traps::set(NerveWorld& world, std::string_view expressions) {
    constexpr std::size_t mostTraps = 32;
    m_expressions = expressions;
    m_watches.clear();
    for (std::size_t lines = 0; !expressions.empty() && lines < mostTraps; ++lines) {
        const std::string line(expressions.substr(0, expressions.find('\n')));
        expressions.remove_prefix(std::min(expressions.size(), line.size() + 1));
        if (Checked<api::Owned<NerveWatch>> watch =
                api::createWatch(*world.program, line, {}, &nerve_watch_create_deep))
            m_watches.push_back(std::move(*watch));
    }
    check(world);
}

bool Traps::check(NerveWorld& world) {
    decltype(m_true) now;
    bool springs = false;
    for (std::size_t i = 0; i < m_watches.size(); ++i) {
        for (const runtime::Population::Entry& entry : world.state.population.byEntity()) {
            const runtime::Agent& agent = world.state.population[entry.index];
            NerveValue value{};
            if (agent.cells[runtime::aliveCell].isTrue())
                nerve_watch_read(&world, {agent.index, agent.generation}, m_watches[i].get(), &value, 1, nullptr);
            if (value.type != NERVE_BOOL || !value.as.boolean)
                continue;
            now.emplace(entry.entity, i);
            springs = springs || !m_true.contains({entry.entity, i});
        }
    }
    m_true = std::move(now);
    return springs;
}

} // namespace nerve::link
