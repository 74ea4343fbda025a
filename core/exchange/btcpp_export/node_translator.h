// Translates one node. Its members are spread over nodes.cpp, composites.cpp, decorators.cpp and leaves.cpp.
#pragma once

#include "core/exchange/btcpp_export/trees.h"
#include "core/project/graph_shape.h"

namespace nerve::btcpp_export {

class NodeTranslator {
public:
    NodeTranslator(Forest& forest, Tree& tree, const Graph& graph, const GraphShape& shape, int index);

    Element run();

private:
    // Each is given the tag from its line of the table.
    using Form = Element (NodeTranslator::*)(const char* tag);

    Element translate();
    void label(Element& element);
    std::string setting(std::string_view name) const;
    bool isBehaviour() const { return m_shape.nodes[m_index].descriptor->role == Role::behaviour; }
    const std::vector<int>& childIndices() const { return m_shape.nodes[m_index].children; }
    NodeTranslator at(int index) const { return {m_forest, m_tree, m_graph, m_shape, index}; }
    std::vector<Element> children() const;
    Element child() const { return at(childIndices()[0]).run(); }

    // Warns, and says the same in the node's description.
    void differs(const std::string& cause, std::string field = {});
    Element placeholder(const std::string& cause);
    // For a node that ticks something on every tick, whatever runs below it.
    void noteReentry(const Element& element);
    void noteTakeover(const std::vector<Element>& branches);

    Element plain(const char* tag);
    Element selector(const char* tag);
    Element reactive(const char* tag);
    Element memorySequence(const char* tag);
    Element parallel(const char* tag);
    Element conditional(const char* tag);
    Element switchOf(const char* tag);
    std::optional<Element> builtInSwitch(std::vector<Element>& branches);

    Element guarded(Element body);
    Element gate(Element body, const char* field, const std::string& otherwise, bool always);
    Element precondition(const char* tag);
    Element lock(const char* tag);
    Element keepRunning(const char* tag);
    Element runOnce(const char* tag);
    Element loop(const char* tag);
    Element timer(const char* tag);
    Element effects(const char* tag);
    Element effectsAsNodes(Element body);

    Element condition(const char* tag);
    Element set(const char* tag);
    Element action(const char* tag);
    Element subtree(const char* tag);
    Element slot(const char* tag);
    Element unwritten(const char* tag);

    Forest& m_forest;
    Shared& m_shared;
    Tree& m_tree;
    const Graph& m_graph;
    const GraphShape& m_shape;
    int m_index;
    const Node& m_node;
    Place m_place;
    std::vector<std::string> m_notes;
};

} // namespace nerve::btcpp_export
