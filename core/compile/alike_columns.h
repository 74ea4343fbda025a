// Finds the columns of an assessment that need to be worked out for only one of its rows.
#pragma once

#include "core/runtime/program.h"

namespace nerve::compile {

void markAlikeColumns(runtime::Assessment& assessment, const expr::Code& code);

} // namespace nerve::compile
