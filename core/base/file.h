// Whole files in and out. Paths are UTF-8.
#pragma once

#include "core/base/diagnostic.h"

#include <string>
#include <string_view>

namespace nerve {

inline constexpr std::size_t maxFileBytes = std::size_t{32} << 20U;

Checked<std::string> readFile(const std::string& path, std::size_t mostBytes = maxFileBytes);

// Writes beside the file and renames, so that a failure or a crash leaves the old file whole.
Diagnostics writeFile(const std::string& path, std::string_view bytes);

} // namespace nerve
