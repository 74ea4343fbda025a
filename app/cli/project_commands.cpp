// check, fmt and export.
#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/file.h"
#include "core/exchange/runtime_export.h"
#include "core/includes/join.h"
#include "core/lab/check.h"
#include "core/project/project_file.h"

#include <fmt/format.h>

#include <iostream>

namespace nerve::cli {
namespace {

int write(const Options& options, const std::string& path, const std::string& text) {
    if (!report(writeFile(path, text)))
        return invalidInput;
    if (options.json)
        printJson(Json().set("file", path));
    return fine;
}

} // namespace

int check(const Options& options) {
    Checked<Project> project = loadWholeProject(options.input);
    Diagnostics& diagnostics = project.diagnostics;
    if (project)
        diagnostics.add(checkProject(*project));
    diagnostics.setFile(options.input);
    const Json errors = listOf(diagnostics, Severity::error);
    const Json warnings = listOf(diagnostics, Severity::warning);
    if (options.json) {
        printJson(Json().set("errors", errors).set("warnings", warnings));
    } else {
        report(diagnostics);
        std::cout << fmt::format("{}: {} error{}, {} warning{}\n", printable(options.input), errors.size(),
                                 errors.size() == 1 ? "" : "s", warnings.size(), warnings.size() == 1 ? "" : "s");
    }
    return diagnostics.hasErrors() ? invalidInput : fine;
}

int format(const Options& options) {
    const Checked<Project> project = loadProject(options.input);
    return report(project.diagnostics) ? write(options, options.input, writeProject(*project)) : invalidInput;
}

int exportProject(const Options& options) {
    const Checked<Project> project = loadWholeProject(options.input);
    if (!report(project.diagnostics) || !report(checkProject(*project), options.input) ||
        !sparesProjects(options.output))
        return invalidInput;
    return write(options, options.output, *exportRuntime(*project));
}

} // namespace nerve::cli
