// Every export by its format. The same project and file name always give the same bytes.
#pragma once

#include "core/project/project.h"

#include <array>

namespace nerve {

enum class ExportFormat { runtime, header, mermaid, sdk, btcpp };
inline constexpr std::array<std::string_view, 5> exportFormatNames{"runtime", "header", "mermaid", "sdk", "btcpp"};

// Nothing is written; the path's ending chooses among the format's variants. Refused while the logic has errors, and if
// it would replace what someone wrote. The sdk is no single file, and is left to exportSdk(). The warnings name what
// the format cannot express.
Checked<std::string> exportFor(const Project& project, ExportFormat format, const std::string& path);

// Makes the folder, and writes those of its files that would change. If one is refused as above, none is written.
// Gives the paths of all.
Checked<std::vector<std::string>> exportSdk(const Project& project, const std::string& folder);

} // namespace nerve
