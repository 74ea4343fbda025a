// Delimited text as spreadsheets save it.
#pragma once

#include "core/base/diagnostic.h"

#include <string_view>

namespace nerve {

struct SheetRow {
    int line = 0;
    std::vector<std::string> cells; // trimmed
};

// Blank rows are left out. Fails on a quote that is not closed. Stops after `mostRows`.
Checked<std::vector<SheetRow>> splitSheet(std::string_view text, char separator, std::size_t mostRows);

// A cell of a CSV file: quoted if need be, and never taken for a formula.
std::string csvText(std::string_view text);

} // namespace nerve
