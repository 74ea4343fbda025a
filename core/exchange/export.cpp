#include "core/exchange/export.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/exchange/c_export.h"
#include "core/exchange/mermaid_export.h"
#include "core/exchange/runtime_export.h"
#include "core/presets/presets.h"

#include <filesystem>

namespace nerve {
namespace {

Checked<std::string> exportCode(const Project& project, const std::string& path, const std::string& ending) {
    using Result = Checked<std::string>;
    const bool isStubs = ending == ".c" || ending == ".cpp";
    if (!isStubs && ending != ".h" && ending != ".hpp")
        return Result::failure({}, "the file's name must end in .h for the header, or in .c or .cpp for the stubs");
    if (std::error_code unreadable; isStubs && std::filesystem::exists(pathOf(path), unreadable))
        return Result::failure({}, quote(path) + " exists, and stubs never replace a file; choose another name");
    const Project logic = *applyPresets(project);
    const Checked<CodeNames> names = codeNamesOf(logic, *compile::compileProject(logic));
    if (!names)
        return {std::nullopt, names.diagnostics};
    if (!isStubs)
        return {writeCHeader(*names)};
    const std::string file = path.substr(path.find_last_of("/\\") + 1);
    // An #include has no escapes.
    if (file.find_first_of("\"'?\r\n") != std::string::npos)
        return Result::failure({}, "C cannot include a header that is named like " + quote(file));
    return {writeCStubs(*names, file.substr(0, file.size() - ending.size()) + ".h")};
}

} // namespace

Checked<std::string> exportFor(const Project& project, ExportFormat format, const std::string& path) {
    Checked<std::string> runtime = exportRuntime(project);
    if (!runtime || format == ExportFormat::runtime)
        return runtime;
    const std::string ending = lowerCase(path.substr(std::min(path.rfind('.'), path.size())));
    if (format == ExportFormat::header)
        return exportCode(project, path, ending);
    return {ending == ".md" ? writeMermaidDocument(project) : writeMermaidChart(project)};
}

} // namespace nerve
