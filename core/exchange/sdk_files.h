// What the sdk's folder holds: the runtime's source, a project's logic and names, and how to build them.
#pragma once

#include "core/exchange/code_names.h"

namespace nerve {

struct SdkFile {
    std::string name;
    std::string text;
};

std::vector<SdkFile> sdkFilesOf(const CodeNames& names, const std::string& runtimeExport);

} // namespace nerve
