#include "core/exchange/export.h"

#include "core/base/file.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/exchange/btcpp_export/btcpp_export.h"
#include "core/exchange/c_export.h"
#include "core/exchange/csharp_export.h"
#include "core/exchange/mermaid_export.h"
#include "core/exchange/runtime_export.h"
#include "core/exchange/sdk_files.h"
#include "core/presets/presets.h"
#include "core/project/project_file.h"

#include <algorithm>
#include <filesystem>

namespace nerve {
namespace {

using Result = Checked<std::string>;

constexpr std::size_t byteOrderMarkSize = 3;

// Empty if there is no such file; one that cannot be read holds something.
std::string presentContents(const std::string& path) {
    std::error_code missing;
    return std::filesystem::is_regular_file(pathOf(path), missing) ? readFile(path).value.value_or("?") : std::string();
}

// The first line is the same in every export of a sort, and tells it from a file that someone wrote.
bool isSameSort(const std::string& present, const std::string& text) {
    return present.find(text.substr(0, text.find('\n'))) <= byteOrderMarkSize;
}

Result refusalToReplace(const std::string& path) {
    return Result::failure({}, quote(path) + " exists, and is no such export; remove it, or choose another name");
}

Result unlessItDestroys(std::string text, const std::string& path) {
    const std::string present = presentContents(path);
    return present.empty() || isSameSort(present, text) ? Result{std::move(text)} : refusalToReplace(path);
}

bool wouldDestroy(const SdkFile& file, const std::string& path) {
    std::error_code missing;
    if (std::filesystem::is_directory(pathOf(path), missing))
        return true;
    const std::string present = presentContents(path);
    // All JSON has the same first line.
    return !present.empty() &&
           !(path.ends_with(".json") ? readProject(present, FileKind::runtimeExport).value.has_value()
                                     : isSameSort(present, file.text));
}

Checked<CodeNames> namesInCode(const Project& project, const std::string& defaultName) {
    Project logic = *applyPresets(project);
    if (trim(logic.name).empty())
        logic.name = defaultName;
    return codeNamesOf(logic, *compile::compileProject(logic));
}

std::string endingOf(const std::string& path) {
    return lowerCase(path.substr(std::min(path.rfind('.'), path.size())));
}

Result exportForGame(const Project& project, const std::string& path) {
    Result runtime = exportRuntime(project);
    if (runtime && presentContents(path).find(stubsHeading) <= byteOrderMarkSize)
        return Result::failure({}, quote(path) + " holds the actions of a game; choose another name");
    return runtime ? Result{std::move(*runtime)} : runtime;
}

Result exportCode(const Project& project, const std::string& path) {
    const std::string ending = endingOf(path);
    const bool isStubs = ending == ".c" || ending == ".cpp" || ending == ".cc" || ending == ".cxx";
    if (!isStubs && ending != ".h" && ending != ".cs")
        return Result::failure({},
                               "the file's name must end in .h for the header, in .c or .cpp for the stubs, or in .cs");
    const std::string file = path.substr(path.find_last_of("/\\") + 1);
    const std::string stem = file.substr(0, file.size() - ending.size());
    // An #include has no escapes.
    if (ending != ".cs" && (lowerCase(stem) == "nerve" || stem.find_first_of("\"'?\r\n") != std::string::npos))
        return Result::failure({}, "a game could not include a header that is named " + quote(stem + ".h"));
    if (isStubs && !presentContents(path).empty())
        return Result::failure({}, quote(path) + " exists, and stubs never replace a file; choose another name");
    const Checked<CodeNames> names = namesInCode(project, stem);
    if (!names)
        return {std::nullopt, names.diagnostics};
    return isStubs ? Result{writeCStubs(*names, stem + ".h")}
                   : unlessItDestroys(ending == ".cs" ? writeCSharpConstants(*names) : writeCHeader(*names), path);
}

// All XML has the same first line.
Result exportXml(const Project& project, const std::string& path) {
    const std::string present = presentContents(path);
    return present.empty() || present.find(btcppNotice) != std::string::npos ? writeBtcpp(project)
                                                                             : refusalToReplace(path);
}

Result exportCharts(const Project& project, const std::string& path) {
    return unlessItDestroys(endingOf(path) == ".md" ? writeMermaidDocument(project) : writeMermaidChart(project), path);
}

constexpr Exporter all[] = {
    {"runtime", "Runtime", "JSON for a game", "runtime.json", exportForGame},
    {"header", "Header", "C header", "h", exportCode},
    {"header", "Stubs", "C stubs for the actions", "c", exportCode},
    {"header", "CSharp", "C# constants and stubs", "cs", exportCode},
    {"sdk", "Sdk", "SDK folder, with the runtime's source"},
    {"btcpp", "Btcpp", "BehaviorTree.CPP XML", "xml", exportXml},
    {"mermaid", "Mermaid", "Mermaid charts in Markdown", "md", exportCharts},
};

} // namespace

std::span<const Exporter> exporters() {
    return all;
}

std::vector<std::string> exportFormats() {
    std::vector<std::string> formats;
    for (const Exporter& exporter : all)
        if (std::ranges::count(formats, exporter.format) == 0)
            formats.emplace_back(exporter.format);
    return formats;
}

Checked<std::string> exportFor(const Project& project, std::string_view format, const std::string& path) {
    const Exporter* const exporter = std::ranges::find(all, format, &Exporter::format);
    if (exporter == std::end(all))
        return Result::failure({}, noSuch("format", format, exportFormats()));
    if (!exporter->write)
        return Result::failure({}, "the sdk is a folder, not a file");
    // The export for a game finds the errors that stop every other.
    if (exporter->write != exportForGame)
        if (Result runtime = exportRuntime(project); !runtime)
            return runtime;
    return exporter->write(project, path);
}

Checked<std::vector<std::string>> exportSdk(const Project& project, const std::string& folder) {
    using Paths = Checked<std::vector<std::string>>;
    const Result runtime = exportRuntime(project);
    if (!runtime)
        return {std::nullopt, runtime.diagnostics};
    const Checked<CodeNames> names = namesInCode(project, {});
    if (!names)
        return {std::nullopt, names.diagnostics};

    const std::vector<SdkFile> files = sdkFilesOf(*names, *runtime);
    std::vector<std::string> paths;
    Diagnostics refusals;
    for (const SdkFile& file : files)
        if (const std::string& path = paths.emplace_back(utf8Of(pathOf(folder) / file.name)); wouldDestroy(file, path))
            refusals.error({}, quote(path) + " exists, and is no such export; remove it, or choose another folder");
    if (refusals.hasErrors())
        return {std::nullopt, refusals};

    if (std::error_code error; !std::filesystem::create_directories(pathOf(folder), error) && error)
        return Paths::failure({}, "cannot make the folder " + quote(folder) + ": " + error.message());
    // A new date on a file would have the game compile it again.
    for (std::size_t i = 0; i < files.size(); ++i)
        if (presentContents(paths[i]) != files[i].text)
            if (const Diagnostics failure = writeFile(paths[i], files[i].text); failure.hasErrors())
                return {std::nullopt, failure};
    return {std::move(paths)};
}

} // namespace nerve
