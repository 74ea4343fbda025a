// Makes a project of monster definitions in the JSON format of Cataclysm: Dark Days Ahead.
#pragma once

#include "core/exchange/import.h"

namespace nerve::cdda {

Checked<Imported> convertFile(const std::string& path, std::string_view bytes);
// A file that cannot be read is a warning, and the rest go on.
Checked<Imported> convertFolder(const std::string& path);

} // namespace nerve::cdda
