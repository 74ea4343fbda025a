// Computes an assessment on the rows of a table from a spreadsheet, and writes results for one.
#pragma once

#include "core/debug/frame.h"
#include "core/project/project.h"

namespace nerve::preview {

inline constexpr std::size_t mostPastedRows = 1000;

struct PastedField {
    std::string name;
    std::vector<double> values; // one a row
};

struct PastedResult {
    debug::AssessmentTable table;     // without the formulas that have a mistake, or need one that has
    std::vector<std::string> given;   // the inputs and fields that the table has a column for
    std::vector<std::string> missing; // those that the formulas use, and it has none for
    std::vector<PastedField> fields;  // the given ones that are no inputs
    Diagnostics mistakes;             // why formulas were left out
};

// Each row is a hostile. A column stands for the input of its name, or else for that field of the row. An input without
// one takes its fallback, or else keeps its formula. Fails if the table cannot be read.
Checked<PastedResult> assessPasted(const Project& project, const std::string& assessment, std::string_view text);

// Separated by tabs: the summaries, a line each, and then the rows below their header. It can be pasted back.
std::string resultsAsText(const debug::AssessmentTable& table, char decimalPoint);

} // namespace nerve::preview
