// Recomputes an agent's assessments.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

// One of places is left as it is.
void assess(Thought& thought, const Assessment& assessment);
void summarise(Thought& thought, const Assessment& assessment);

// `row` is the row's first cell in the agent's block. A row that fails the filter loses its columns and their memory.
void assessRow(Thought& thought, const Assessment& assessment, std::uint32_t row);

} // namespace nerve::runtime
