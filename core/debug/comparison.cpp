#include "core/debug/comparison.h"

namespace nerve::debug {

std::optional<Divergence> firstDivergence(const RunInfo& firstInfo, const History& first, const RunInfo& secondInfo,
                                          const History& second, const std::string& preferred) {
    struct Pair {
        std::string_view name;
        int first = -1;
        int second = -1;
    };
    std::vector<Pair> agents;
    std::unordered_map<std::string_view, std::size_t> indices;
    for (const auto& [info, side] : {std::pair(&firstInfo, &Pair::first), std::pair(&secondInfo, &Pair::second)}) {
        for (int entity = 0; entity < std::ssize(info->entities); ++entity) {
            const auto [entry, isNew] = indices.try_emplace(info->entities[entity].name, agents.size());
            if (isNew)
                agents.push_back({entry->first});
            agents[entry->second].*side = entity;
        }
    }
    std::optional<Divergence> found;
    int last = std::min(first.lastTick(), second.lastTick());
    for (const Pair& agent : agents) {
        const Lane& a = first.lane(agent.first);
        const Lane& b = second.lane(agent.second);
        const Decision none;
        const Decision* inFirst = &none;
        const Decision* inSecond = &none;
        for (auto i = a.bars.begin(), j = b.bars.begin(); i != a.bars.end() || j != b.bars.end();) {
            const int tick = std::min(i == a.bars.end() ? last + 1 : i->tick, j == b.bars.end() ? last + 1 : j->tick);
            if (tick > last)
                break;
            if (i != a.bars.end() && i->tick == tick)
                inFirst = &first.decision(*i++);
            if (j != b.bars.end() && j->tick == tick)
                inSecond = &second.decision(*j++);
            if (inFirst->key == inSecond->key || tick < std::max(first.firstTickOfLanes(), second.firstTickOfLanes()))
                continue;
            if (!found || tick < found->tick || agent.name == preferred)
                found = {tick, std::string(agent.name), *inFirst, *inSecond};
            last = tick;
            break;
        }
    }
    return found;
}

} // namespace nerve::debug
