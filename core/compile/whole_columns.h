// Prepares an assessment to be worked out a column at a time.
#pragma once

#include "core/runtime/program.h"

namespace nerve::compile {

// It is left to go row by row if the order could show: if it asks a query, or reads its columns in other rows.
void compileWholeColumns(runtime::Assessment& assessment, const expr::Code& code);

} // namespace nerve::compile
