// The commands that add, move and remove an assessment's formulas. Each has no steps if there is nothing to do.
#pragma once

#include "widgets/document/record_edits.h"

namespace nerve::ui {

// A formula's place is {"assessment", NAME, PART, FORMULA}, with one of these parts.
inline constexpr std::pair<const char*, FormulaList> formulaParts[] = {{"input", &Assessment::inputs},
                                                                       {"filter", &Assessment::filters},
                                                                       {"column", &Assessment::columns},
                                                                       {"summary", &Assessment::summaries}};

// Null for another part.
FormulaList formulaListOf(const std::string& part);
// Null for a formula that is the project's own.
const Formula* presetFormulaAt(const Project& project, const Place& formula);

std::string freshFormulaName(const Assessment& resolved, const std::string& part);
// An assessment without rows gets the hostiles for its first input or column.
Command addFormula(const Project& project, const Assessment& resolved, const Place& formula);
// These two leave a preset's formulas alone. `by` is -1 or 1.
Command removeFormula(const Project& project, const Place& formula);
Command moveFormula(const Project& project, const Place& formula, int by);
// Gives a preset's formula its own text again.
Command resetFormula(const Project& project, const Place& formula);

} // namespace nerve::ui
