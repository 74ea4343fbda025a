// Recomputes an agent's assessments.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

void assess(Thought& thought, const Assessment& assessment);

// `row` is the row's first cell in the agent's block. A row that fails the filter loses its columns and their memory.
void assessRow(Thought& thought, const Assessment& assessment, std::uint32_t row);

} // namespace nerve::runtime
