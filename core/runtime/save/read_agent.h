// Fills a new agent from its record in a save.
#pragma once

#include "core/runtime/agent.h"
#include "core/runtime/save/identity.h"
#include "core/runtime/save/section.h"

namespace nerve::runtime::save {

// These four go in this order. The first gives the latest passage that the agent knows of.
std::uint64_t readAgent(Reader& reader, Section& record, const Agent& agent);
void readKeptTables(Reader& reader, Section& record, const Agent& agent);
// A running branch that has changed is left to start afresh, with its memory.
void readGraphs(Reader& reader, Section& record, const Agent& agent, const NodeFinder& finder);
void readQuestions(Reader& reader, Section& record, const Agent& agent);

// For an agent that is dropped: they note what the host must be told to end.
void orphanActions(Reader& reader, const Json& record);
void orphanQuestions(Reader& reader, const Json& record);

} // namespace nerve::runtime::save
