// Fills a new agent from its record in a save.
#pragma once

#include "core/runtime/agent.h"
#include "core/runtime/save/reader.h"

namespace nerve::runtime::save {

// Finds a brain's graphs and nodes by what a save calls them.
struct NodeFinder {
    explicit NodeFinder(const Brain& brain);

    std::map<std::vector<std::string>, std::uint32_t> uses;                    // by path
    std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t> nodes; // by use and id
};

// All but its graphs. Gives the latest passage that it knows of.
std::uint64_t readAgent(Reader& reader, const Json& record, const Agent& agent);
// A graph whose running nodes do not fit the brain is left to start afresh, with its memory.
void readGraphs(Reader& reader, const Json& record, const Agent& agent, const NodeFinder& finder);

} // namespace nerve::runtime::save
