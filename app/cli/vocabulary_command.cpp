// import --vocabulary.
#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/project_changes.h"
#include "core/base/path.h"
#include "core/exchange/vocabulary_import.h"
#include "core/project/project_file.h"

#include <iostream>
#include <set>

namespace nerve::cli {
namespace {

Diagnostics newErrors(const Diagnostics& before, const Diagnostics& after) {
    std::set<std::string> known;
    for (const Diagnostic& each : before.list())
        if (each.severity == Severity::error)
            known.insert(describe(each.place) + each.message);
    Diagnostics added;
    for (const Diagnostic& each : after.list())
        if (each.severity == Severity::error && !known.contains(describe(each.place) + each.message))
            added.error(each.place, each.message);
    return added;
}

} // namespace

int importVocabulary(const Options& options) {
    const Checked<Vocabulary> declared = loadDeclarations(options.input);
    std::error_code ignored;
    const bool isNew = !std::filesystem::exists(pathOf(options.output), ignored);
    const Checked<Project> before = isNew ? Checked<Project>{Project()} : loadProject(options.output);

    if (!report(declared.diagnostics, options.input) || (!before && !report(before.diagnostics)))
        return invalidInput;
    Project after = *before;
    after.vocabulary = withDeclarations(before->vocabulary, *declared);
    const teamwork::Difference difference = teamwork::diffProjects(*before, after);
    const Diagnostics breaks = newErrors(problemsAt(*before, options.output), problemsAt(after, options.output));
    const bool isRefused = breaks.hasErrors() && !options.force;
    const bool writes = !isRefused && (isNew || after.vocabulary != before->vocabulary);
    if (writes && !report(writeProjectText(options.output, writeProject(after))))
        return invalidInput;
    if (options.json) {
        printJson(Json()
                      .set("file", options.output)
                      .set("written", writes)
                      .set("changes", jsonOf(difference)["changes"])
                      .set("breaks", listOf(breaks, Severity::error)));
    } else {
        printDifference(difference);
        report(breaks, options.output);
        std::cout << printable(options.output)
                  << (isRefused ? " is left as it was, as this would break it; --force writes it all the same\n"
                      : writes  ? " has the new vocabulary\n"
                                : " has this vocabulary already\n");
    }
    return isRefused ? invalidInput : fine;
}

} // namespace nerve::cli
