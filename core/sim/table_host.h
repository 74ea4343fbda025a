// A host without a world: it gives one agent a table's rows as its hostiles, and reads how a preset judges them.
#pragma once

#include "core/project/project.h"
#include "core/sim/run_setup.h"

namespace nerve::sim {

// The presets that judge hostiles.
std::vector<std::string> threatModels();

// An object with `rows` (each with its name, inputs and columns) and the model's summaries. An override sets a
// parameter, or an input for every row.
Checked<Json> assessTable(std::string_view tableBytes, const std::string& tableName, const std::string& model,
                          const std::vector<Override>& overrides);

} // namespace nerve::sim
