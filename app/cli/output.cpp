#include "app/cli/output.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/project/project_file.h"

#include <algorithm>
#include <iostream>

namespace nerve::cli {

bool report(Diagnostics diagnostics, const std::string& file) {
    diagnostics.setFile(file);
    for (const Diagnostic& diagnostic : diagnostics.list())
        std::cerr << printable(describe(diagnostic)) << '\n';
    return !diagnostics.hasErrors();
}

Json listOf(const Diagnostics& diagnostics, Severity severity) {
    Json list = Json::array();
    for (const Diagnostic& diagnostic : diagnostics.list())
        if (diagnostic.severity == severity)
            list.push(Json().set("message", diagnostic.message).set("where", describe(diagnostic.place)));
    return list;
}

void printJson(const Json& json) {
    std::cout << writeJson(json);
}

void printTable(const std::vector<std::vector<std::string>>& rows, Alignment alignment) {
    std::vector<int> widths;
    for (const std::vector<std::string>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], countCharacters(row[i]));
    }
    for (const std::vector<std::string>& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(static_cast<std::size_t>(widths[i] - countCharacters(row[i])), ' ');
            line += "  " + (i == 0 || alignment == Alignment::left ? row[i] + padding : padding + row[i]);
        }
        std::cout << printable(std::string(trim(line))) << '\n';
    }
}

std::string printable(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return text;
}

bool sparesInput(const std::string& output, const std::string& input) {
    std::error_code missing;
    Diagnostics diagnostics;
    if (std::filesystem::equivalent(pathOf(output), pathOf(input), missing))
        diagnostics.error({}, "this is the input itself; write to another file");
    return report(diagnostics, output);
}

bool sparesProjects(const std::string& output, std::string_view remedy) {
    const auto isExport = [](const std::string& path) {
        return readProject(readFile(path).value.value_or(""), FileKind::runtimeExport).value.has_value();
    };
    std::error_code missing;
    // Even a project with a slip in its JSON is worth keeping, so its name counts too.
    const bool isProject = std::filesystem::is_regular_file(pathOf(output), missing) &&
                           !std::filesystem::is_empty(pathOf(output), missing) &&
                           (loadProject(output) || (output.ends_with(".nerve.json") && !isExport(output)));
    Diagnostics diagnostics;
    if (isProject)
        diagnostics.error({}, "this is a project, which would be lost; " + std::string(remedy));
    return report(diagnostics, output);
}

} // namespace nerve::cli
