// fmt, diff, merge-driver and resolve.
#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/project_changes.h"
#include "core/base/file.h"
#include "core/project/project_file.h"
#include "core/teamwork/diff.h"
#include "core/teamwork/merge.h"

#include <fmt/format.h>

#include <iostream>

namespace nerve::cli {
namespace {

// Reports why a version cannot be read, under the name `shown`. Its warnings are the business of `nerve check`.
// Git gives an empty file for a version that does not exist.
std::optional<Project> loadVersion(const std::string& path, const std::string& shown, bool mayBeEmpty) {
    const Checked<std::string> bytes = readFile(path);
    if (!report(bytes.diagnostics))
        return std::nullopt;
    if (mayBeEmpty && bytes->empty())
        return Project();
    Checked<Project> project = readProject(*bytes);
    if (!project)
        report(project.diagnostics, shown);
    return std::move(project.value);
}

// Git passes: path, old file, hash, mode, new file, hash, mode; for a renamed file also its new path and a header;
// and for an unmerged one the path alone. It gives up on all other files if this fails.
int diffForGit(const std::vector<std::string>& given) {
    if (given.size() != 1 && given.size() != 7 && given.size() != 9) {
        std::cerr << "error: --git takes the arguments that git gives to an external diff\n";
        return wrongUsage;
    }
    std::cout << printable("nerve diff " + given[0] + (given.size() == 9 ? " -> " + given[7] : "")) << '\n';
    if (given.size() == 1) {
        std::cout << "not merged yet; nerve check lists its conflicts\n";
        return fine;
    }
    // Git spells it so on every system.
    const auto load = [&](const std::string& file, const char* which) {
        return file == "/dev/null" ? Project() : loadVersion(file, given[0] + which, true);
    };
    const std::optional<Project> before = load(given[1], " (old)");
    const std::optional<Project> after = load(given[4], " (new)");
    if (!before || !after)
        std::cout << "a version cannot be read; git diff --no-ext-diff shows the lines\n";
    else if (const teamwork::Difference difference = teamwork::diffProjects(*before, *after); difference.empty())
        std::cout << (given.size() == 9 ? "the project is the same\n" : "only the form of the file differs\n");
    else
        printDifference(difference);
    return fine;
}

// Lists them as {message, where}, and unless the result is JSON prints them too.
class Findings {
public:
    Findings(std::string file, bool json) : m_file(std::move(file)), m_json(json) {}

    void add(Json& list, std::string_view label, Place place, const std::string& message) const {
        if (place.file.empty())
            place.file = m_file;
        list.push(Json().set("message", message).set("where", describe(place)));
        if (!m_json)
            std::cerr << printable(fmt::format("{}: {}: {}", describe(place), label, message)) << '\n';
    }

private:
    std::string m_file;
    bool m_json;
};

} // namespace

int format(const Options& options) {
    Json changed = Json::array();
    Json failed = Json::array();
    for (const std::string& path : options.files) {
        const Checked<std::string> bytes = readFile(path);
        const Checked<Project> project =
            bytes ? readProject(*bytes) : Checked<Project>{std::nullopt, bytes.diagnostics};
        if (!report(project.diagnostics, path)) {
            failed.push(path);
            continue;
        }
        const std::string canonical = writeProject(*project);
        if (canonical == *bytes)
            continue;
        if (!options.checkOnly && !report(writeProjectText(path, canonical))) {
            failed.push(path);
            continue;
        }
        changed.push(path);
        if (!options.json)
            std::cout << printable(path) << (options.checkOnly ? ": not in canonical form\n" : ": rewritten\n");
    }
    if (options.json)
        printJson(Json().set("changed", changed).set("failed", failed));
    return failed.size() > 0 || (options.checkOnly && changed.size() > 0) ? invalidInput : fine;
}

int diff(const Options& options) {
    if (options.forGit)
        return diffForGit(options.files);
    if (options.files.size() != 2) {
        std::cerr << "error: diff takes two projects, the old one and the new one\n";
        return wrongUsage;
    }
    const std::optional<Project> before = loadVersion(options.files[0], options.files[0], false);
    const std::optional<Project> after = loadVersion(options.files[1], options.files[1], false);
    if (!before || !after)
        return invalidInput;
    const teamwork::Difference difference = teamwork::diffProjects(*before, *after);
    if (options.json)
        printJson(jsonOf(difference));
    else
        printDifference(difference);
    return options.strict && !difference.empty() ? invalidInput : fine;
}

int mergeDriver(const Options& options) {
    const std::vector<std::string>& files = options.files;
    const std::string& path = files.size() > 3 ? files[3] : files[1];
    const auto shown = [&](std::size_t index, const char* which) {
        return files.size() > 3 ? path + which : files[index];
    };
    const std::optional<Project> base = loadVersion(files[0], shown(0, " (base)"), true);
    const std::optional<Project> ours = loadVersion(files[1], shown(1, " (ours)"), false);
    const std::optional<Project> theirs = loadVersion(files[2], shown(2, " (theirs)"), false);
    const Checked<teamwork::Merged> merged =
        base && ours && theirs ? teamwork::mergeProjects(*base, *ours, *theirs) : Checked<teamwork::Merged>();
    if (!report(merged.diagnostics, path + " (merged)") || !merged ||
        !report(writeProjectText(options.output.empty() ? files[1] : options.output, writeProject(merged->project)))) {
        std::cerr << printable(path) << ": nothing was merged; the file holds none of their changes\n";
        return invalidInput;
    }
    const Findings findings(path, options.json);
    Json notes = Json::array();
    for (const Diagnostic& note : merged->notes)
        findings.add(notes, "note", note.place, note.message);
    Json errors = Json::array();
    if (const Diagnostics problems = problemsAt(merged->project, path); problems.hasErrors())
        for (const Diagnostic& error :
             teamwork::newErrors(problems, problemsAt(*ours, path), problemsAt(*theirs, path), merged->newIds))
            findings.add(errors, "warning: neither side had this error", error.place, error.message);
    Json conflicts = Json::array();
    for (const Conflict& conflict : merged->conflicts)
        findings.add(conflicts, "conflict", conflict.place, conflict.message);
    if (options.json)
        printJson(Json().set("conflicts", conflicts).set("errors", errors).set("notes", notes));
    else if (conflicts.size() > 0)
        std::cerr << printable(fmt::format("{}: {} conflict{}; all else is merged. The editor lists them as problems. "
                                           "When they are settled, run nerve resolve on the file.",
                                           path, conflicts.size(), conflicts.size() == 1 ? "" : "s"))
                  << '\n';
    return conflicts.size() > 0 || (options.strict && errors.size() > 0) ? invalidInput : fine;
}

int resolve(const Options& options) {
    std::optional<Project> project = loadVersion(options.input, options.input, false);
    if (!project)
        return invalidInput;
    const std::size_t count = project->unknown[conflictsKey].size();
    project->unknown.erase(conflictsKey);
    if (count > 0 && !report(writeFile(options.input, writeProject(*project))))
        return invalidInput;
    if (options.json)
        printJson(Json().set("resolved", static_cast<int>(count)));
    else
        std::cout << fmt::format("{}: {} conflict{} marked as settled\n", printable(options.input), count,
                                 count == 1 ? "" : "s");
    return fine;
}

} // namespace nerve::cli
