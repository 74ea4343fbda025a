// The limits on what multiplies: a short project must not be able to ask for endless compiling, or an endless tick.
#pragma once

#include "core/compile/brain_builder.h"

namespace nerve::compile {

// Of expressions and nodes' names, in all brains and with each use of a subtree counted.
inline constexpr std::size_t maxCompiledBytes = std::size_t{32} << 20U;
// Each brain has its own list of all that an expression can name.
inline constexpr std::size_t maxProgramNames = 2000000;
// By one expression, if every table is full.
inline constexpr double maxRowsVisited = 1e9;
// A hook can run three times in one tick of its machine.
inline constexpr int maxHookNesting = 8;

// Counts the text as compiled, and reports it if its summaries pass maxRowsVisited. `rowsOf` names a table for each
// of whose rows it is evaluated.
void weigh(BrainBuilder& builder, const std::string& text, const Place& place, const std::string& rowsOf = {});
// All its formulas, once it has been compiled.
void weigh(BrainBuilder& builder, const Assessment& assessment);

} // namespace nerve::compile
