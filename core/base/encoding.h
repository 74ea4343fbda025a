// Turns a text file's bytes into UTF-8, whichever way it was saved.
#pragma once

#include "core/base/diagnostic.h"

#include <string>
#include <string_view>

namespace nerve {

// Reads UTF-8 and UTF-16, with or without a byte-order mark. Anything else is read as Windows-1252, with a warning.
Checked<std::string> decodeText(std::string_view bytes);

bool isUtf8(std::string_view bytes);

} // namespace nerve
