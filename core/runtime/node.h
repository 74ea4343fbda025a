// A node of a compiled graph, and the behaviour of each node type.
#pragma once

#include <cstdint>
#include <string_view>

namespace nerve::runtime {

class Thought;
struct Node;

enum class Result : std::uint8_t { success, failure, running };

struct Behaviour {
    Result (*tick)(Thought&, const Node&) = nullptr; // null for a node that its parent reads instead of ticking
    void (*abort)(Thought&, const Node&) = nullptr;  // after its children were aborted; may be null
    std::uint32_t memoryCells = 0;
};

// Each agent has a state for each node: 0 while the node is not running; otherwise it is the node's to use.
using NodeState = std::uint16_t;

struct Node {
    Behaviour behaviour;
    std::uint32_t firstChild = 0;
    std::uint32_t childCount = 0;
    std::uint32_t firstSetting = 0; // its settings follow in the order of its descriptor
    std::uint32_t memory = 0;       // the first of its cells in the agent's block
};

// The type must have a descriptor.
Behaviour behaviourOf(std::string_view type);

} // namespace nerve::runtime
