#include "core/batch/node_coverage.h"

namespace nerve::batch {

NodeIndices listNodes(const sim::Logic& logic, std::vector<Outline::Node>& nodes) {
    std::map<std::string, int> known;
    for (const Outline::Node& node : nodes)
        known.emplace(node.path, known.size());
    NodeIndices byBrain;
    for (const runtime::Brain& brain : logic.compiled.brains) {
        const debug::BrainMap map(logic.project, brain);
        std::vector<int>& indices = byBrain.emplace_back(map.size(), -1);
        for (int site = 0; site < map.size(); ++site) {
            // A guard that fails is no run of its node.
            if (map[site].guarded >= 0 || map[site].role == Role::consideration || map[site].node->id.empty())
                continue;
            const auto [entry, isNew] = known.emplace(map[site].path(), nodes.size());
            if (isNew)
                nodes.push_back({entry->first, map.captionOf(site), map[site].role == Role::choice});
            indices[site] = entry->second;
        }
        for (int site = 0; site < map.size(); ++site)
            if (const int parent = map[site].parent < 0 ? -1 : indices[map[site].parent];
                parent >= 0 && indices[site] >= 0 && std::ranges::count(nodes[indices[site]].parents, parent) == 0)
                nodes[indices[site]].parents.push_back(parent);
    }
    NodeIndices byKind;
    for (const runtime::Kind& kind : logic.compiled.kinds)
        byKind.push_back(byBrain[kind.brain]);
    return byKind;
}

void NodeCoverage::note(int node, const NerveTraceEvent& event) {
    const auto entity = static_cast<int>(event.entity);
    const Role role = m_probe.mapOf(entity)[static_cast<int>(event.site)].role;
    // These are ticked to be tested.
    const bool isOnlyTried = (role == Role::transition || role == Role::rule) && event.result != NERVE_SUCCESS &&
                             event.result != NERVE_RUNNING;
    if (event.kind == NERVE_TRACE_CHOSEN || !isOnlyTried)
        m_first[node] = {entity, m_state.tick};
}

void NodeCoverage::addTo(RunResult& result) const {
    const auto hasRun = [&](int node) { return m_first[node].entity >= 0; };
    // A rule whose effect failed has fired all the same.
    for (int node = 0; node < std::ssize(m_nodes); ++node)
        result.ran.push_back(hasRun(node));
    for (int node = 0; node < std::ssize(m_nodes); ++node)
        if (const std::vector<int>& parents = m_nodes[node].parents; hasRun(node) && parents.size() == 1)
            result.ran[parents.front()] = true;
    for (int node = 0; node < std::ssize(m_nodes); ++node) {
        const std::vector<int>& parents = m_nodes[node].parents;
        if (const auto parent = std::ranges::find_if(parents, hasRun); !result.ran[node] && parent != parents.end())
            result.passedOver.push_back({node, m_first[*parent].tick, m_state.bodies[m_first[*parent].entity].name});
    }
}

} // namespace nerve::batch
