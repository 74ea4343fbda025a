// Which nodes ran in one run, and which were passed over.
#pragma once

#include "core/batch/result.h"
#include "core/debug/probe.h"

namespace nerve::batch {

// By kind and site, the index among the outline's nodes; -1 for what is not counted.
using NodeIndices = std::vector<std::vector<int>>;

// Adds those of the logic's nodes that the list lacks.
NodeIndices listNodes(const sim::Logic& logic, std::vector<Outline::Node>& nodes);

class NodeCoverage {
public:
    NodeCoverage(const std::vector<Outline::Node>& nodes, const NodeIndices& indices, debug::Probe& probe)
        : m_nodes(nodes), m_indices(indices), m_probe(probe), m_first(nodes.size()) {}

    void hear(const NerveTraceEvent& event) {
        if (event.kind != NERVE_TRACE_TICKED && event.kind != NERVE_TRACE_CHOSEN)
            return;
        const int node = m_indices[m_state.bodies[event.entity].kind][event.site];
        if (node >= 0 && m_first[node].entity < 0)
            note(node, event);
    }
    void addTo(RunResult& result) const;

private:
    struct First {
        int entity = -1;
        int tick = 0;
    };

    void note(int node, const NerveTraceEvent& event);

    const std::vector<Outline::Node>& m_nodes;
    const NodeIndices& m_indices;
    debug::Probe& m_probe;
    const sim::State& m_state = m_probe.run().state();
    std::vector<First> m_first; // by node
};

} // namespace nerve::batch
