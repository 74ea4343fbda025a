// Finds the terms of a consideration among what a recorded mind shows.
#pragma once

#include "core/debug/frame.h"
#include "core/preview/terms.h"

namespace nerve::preview {

// The chosen row of the choice, else its best. Null if it was not scored.
const debug::Score* bestScoreOf(const debug::Mind& mind, const std::string& graph, const std::string& choice);

// Facts, variables, parameters, summaries, the fields of a table's row, and a prop's distance, health, energy, salience
// and life. Empty for anything else, which a frame does not hold. `row` is that of `rows`, or -1.
std::optional<debug::Reading> readingIn(const debug::Mind& mind, const std::string& term, const RowSource& rows = {},
                                        int row = -1);

} // namespace nerve::preview
