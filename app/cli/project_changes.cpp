#include "app/cli/project_changes.h"

#include "app/cli/output.h"
#include "core/base/file.h"
#include "core/includes/join.h"
#include "core/lab/check.h"
#include "core/project/project_file.h"

#include <fmt/format.h>

#include <iostream>

namespace nerve::cli {
namespace {

Checked<Project> loadIncluded(const std::string& path) {
    std::error_code missing;
    return std::filesystem::is_regular_file(pathOf(path), missing) ? loadProject(path) : Checked<Project>();
}

} // namespace

// The canonical form of a file can be longer than the file, and one that is too long would never open again.
Diagnostics writeProjectText(const std::string& path, const std::string& text) {
    if (text.size() <= maxFileBytes)
        return writeFile(path, text);
    Diagnostics refusal;
    refusal.error({.file = path},
                  fmt::format("the result would be larger than the limit of {} MiB", maxFileBytes >> 20U));
    return refusal;
}

Json jsonOf(const teamwork::Difference& difference) {
    Json changes = Json::array();
    for (const teamwork::Change& change : difference.changes) {
        Json each = Json().set("change", nameOf(change.kind)).set("where", describe(change.place));
        changes.push(each.set("from", change.from).set("to", change.to).set("detail", change.detail));
    }
    Json layout = Json::array();
    for (const teamwork::LayoutChange& change : difference.layout)
        layout.push(Json().set("graph", change.graph).set("detail", change.detail));
    return Json().set("changes", std::move(changes)).set("layout", std::move(layout));
}

void printDifference(const teamwork::Difference& difference) {
    for (const teamwork::Change& change : difference.changes)
        std::cout << printable(fmt::format("{:9}  {}{}{}", nameOf(change.kind), describe(change.place),
                                           change.detail.empty() ? "" : ": ", change.detail))
                  << '\n';
    for (const teamwork::LayoutChange& change : difference.layout)
        std::cout << printable(fmt::format("{:9}  graph {}: {}", "layout", change.graph, change.detail)) << '\n';
}

Diagnostics problemsAt(const Project& project, const std::string& path) {
    if (project.includes.empty())
        return checkProject(project);
    Checked<std::vector<SourceFile>> files = gatherFiles(project, path, path, loadIncluded);
    const Checked<Joined> joined = joinFiles(*files);
    files.diagnostics.add(joined.diagnostics);
    if (!files.diagnostics.hasErrors())
        files.diagnostics.add(checkProject(joined->project));
    return std::move(files.diagnostics);
}

} // namespace nerve::cli
