// How a graph's nodes hang together. Whatever the draft, the shape is a forest that is safe to walk.
#pragma once

#include "core/nodes/descriptor.h"
#include "core/project/project.h"

namespace nerve {

// A node is its index in Graph::nodes.
struct GraphShape {
    struct Entry {
        const NodeDescriptor* descriptor = nullptr;
        std::vector<int> children; // without any that are missing, taken or part of a cycle
        int parent = -1;
        bool reached = false; // from the root
    };

    std::vector<Entry> nodes;
    int root = -1;
};

// Checks the wiring and the settings' presence against the descriptors. What is wrong only in nodes that the root does
// not reach is a warning.
GraphShape shapeOf(const Graph& graph, Diagnostics& diagnostics);

Place placeOf(const Graph& graph, const Node& node);

} // namespace nerve
