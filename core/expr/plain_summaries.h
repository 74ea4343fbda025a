// Most summaries test a few fields of each row, and add up or rank one. Such a loop is run a field at a time, without
// a branch that depends on a row.
#pragma once

#include "core/expr/machine.h"

namespace nerve::expr {

// What the loop does with a row that has passed its tests. It is the `b` of its nextRow.
enum class Plain : std::uint32_t { no, count, sum, mean, highest, lowest };

// Whether the instructions only drop rows, each by one field or by none.
bool arePlainTests(std::span<const Instruction> tests, std::uint32_t top, Address cursor);

// Runs the whole loop, whose firstRow has just been run.
void runPlainly(const Machine& machine, const Instruction* loop, Cell* scratch);

} // namespace nerve::expr
