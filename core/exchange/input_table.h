// Reads the inputs of an assessment from a table saved by a spreadsheet.
#pragma once

#include "core/project/project.h"

namespace nerve {

struct InputRow {
    std::string name;
    std::vector<double> values; // as the inputs
};

// Finds the separator and the header by the inputs' names, whatever their case, spacing and order. Other columns, and
// lines above the header, are ignored. An input without a column takes its fallback.
Checked<std::vector<InputRow>> readInputTable(std::string_view bytes, const std::vector<Formula>& inputs);

} // namespace nerve
