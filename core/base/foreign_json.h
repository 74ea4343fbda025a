// Reads JSON that another program owns, and that is never written back.
#pragma once

#include "core/base/json.h"

namespace nerve {

// A value takes some fifty times the room of its shortest spelling, so a limit on bytes alone would not do.
inline constexpr std::size_t maxForeignValues = 1000000;

// As parseJson(), but a repeated key keeps its last value. That is a warning, unless the key starts with "//".
Checked<Json> parseForeignJson(std::string_view text);

} // namespace nerve
