// Fills a new agent from its record in a save.
#pragma once

#include "core/runtime/agent.h"
#include "core/runtime/save/identity.h"
#include "core/runtime/save/section.h"

namespace nerve::runtime::save {

// All but its graphs. Gives the latest passage that it knows of.
std::uint64_t readAgent(Reader& reader, Section& record, const Agent& agent);
// After that. A running branch that has changed is left to start afresh, with its memory.
void readGraphs(Reader& reader, Section& record, const Agent& agent, const NodeFinder& finder);
// For an agent that is dropped: notes its running actions as orphans.
void orphanActions(Reader& reader, const Json& record);

} // namespace nerve::runtime::save
