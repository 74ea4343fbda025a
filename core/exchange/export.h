// Every export by its format. The same project and file name always give the same bytes.
#pragma once

#include "core/project/project.h"

#include <array>

namespace nerve {

enum class ExportFormat { runtime, header, mermaid };
inline constexpr std::array<std::string_view, 3> exportFormatNames{"runtime", "header", "mermaid"};

// Nothing is written; the path's ending chooses among the format's variants. Refused while the logic has errors, and if
// it would replace what someone wrote.
Checked<std::string> exportFor(const Project& project, ExportFormat format, const std::string& path);

} // namespace nerve
