// Every export by its format. The same project and file name always give the same bytes.
#pragma once

#include "core/project/project.h"

#include <span>

namespace nerve {

// One way to export. The command line and the editor's menu offer all that there are.
struct Exporter {
    std::string_view format; // for --format; several may share one, as the file's ending tells them apart
    std::string_view id;
    std::string_view title;
    std::string_view suffix; // the usual one
    // Null for the sdk. It may take the logic to be free of errors.
    Checked<std::string> (*write)(const Project& project, const std::string& path) = nullptr;
};

// The one for a game comes first.
std::span<const Exporter> exporters();
std::vector<std::string> exportFormats();

// Nothing is written; the path's ending chooses among the format's variants. Refused while the logic has errors, and if
// it would replace what someone wrote. The sdk is no single file, and is left to exportSdk(). The warnings name what
// the format cannot express.
Checked<std::string> exportFor(const Project& project, std::string_view format, const std::string& path);

// Makes the folder, and writes those of its files that would change. If one is refused as above, none is written.
// Gives the paths of all.
Checked<std::vector<std::string>> exportSdk(const Project& project, const std::string& folder);

} // namespace nerve
