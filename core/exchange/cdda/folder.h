// Finds the JSON files below a folder, in the order in which they are loaded.
#pragma once

#include "core/exchange/cdda/report.h"

namespace nerve::cdda {

inline constexpr std::size_t maxFolderEntries = 100000;
inline constexpr std::size_t maxFolderDepth = 64;
inline constexpr std::size_t maxFolderBytes = std::size_t{256} << 20U;

// The game's own files come before those of mods; otherwise they go by path. Throws a Refusal.
std::vector<std::string> jsonFilesBelow(const std::string& folder, Report& report);

} // namespace nerve::cdda
