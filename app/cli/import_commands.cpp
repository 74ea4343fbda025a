// import and dry-run.
#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/file.h"
#include "core/base/json_list.h"
#include "core/base/text.h"
#include "core/exchange/import.h"
#include "core/includes/join.h"
#include "core/project/project_file.h"
#include "core/sim/dry_run.h"

#include <fmt/format.h>

#include <iostream>

namespace nerve::cli {
namespace {

Json jsonOf(const std::vector<Ignored>& groups) {
    Json list = Json::array();
    for (const Ignored& group : groups) {
        Json names = Json::object();
        for (const auto& [name, count] : group.names)
            names.append(name, count);
        list.push(Json().set("what", group.what).set("count", group.count).set("names", std::move(names)));
    }
    return list;
}

std::string counted(std::size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

void printTicks(const std::vector<sim::DryTick>& ticks, bool json) {
    if (json) {
        Json list = Json::array();
        for (const sim::DryTick& tick : ticks)
            list.push(Json()
                          .set("status", tick.status)
                          .set("ticked", jsonListOf(tick.ticked))
                          .set("halted", jsonListOf(tick.halted)));
        return printJson(Json().set("ticks", std::move(list)));
    }
    std::cout << "tick  status   ticked\n";
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        std::string line = fmt::format("{:<5} {:<8} {}", i, ticks[i].status, join(ticks[i].ticked, ", "));
        if (!ticks[i].halted.empty())
            line += "  (halted: " + join(ticks[i].halted, ", ") + ")";
        std::cout << printable(std::string(trim(line))) << '\n';
    }
}

} // namespace

int importProject(const Options& options) {
    if (options.isVocabulary)
        return importVocabulary(options);
    const Checked<Imported> imported = importFile(options.input);
    if (!report(imported.diagnostics))
        return invalidInput;
    for (const std::string& file : imported->files)
        if (!sparesInput(options.output, file))
            return invalidInput;
    const std::string text = writeProject(imported->project);
    std::error_code missing;
    const bool isThereAlready =
        std::filesystem::is_regular_file(pathOf(options.output), missing) && readFile(options.output).value == text;
    if (!options.force && !isThereAlready &&
        !sparesProjects(options.output, "write to another file, or replace it with --force"))
        return invalidInput;
    if (!report(writeFile(options.output, text)))
        return invalidInput;
    const Json warnings = listOf(imported.diagnostics, Severity::warning);
    if (options.json) {
        printJson(Json()
                      .set("file", options.output)
                      .set("nodes", imported->nodes)
                      .set("kinds", imported->kinds)
                      .set("warnings", warnings)
                      .set("ignored", jsonOf(imported->ignored)));
        return fine;
    }
    std::cout << fmt::format("{}: {}, {}\n", printable(options.output),
                             imported->kinds > 0 ? counted(imported->kinds, "kind") : counted(imported->nodes, "node"),
                             counted(warnings.size(), "warning"));
    if (!imported->ignored.empty())
        std::cout << "Ignored (--json lists every name):\n";
    for (const Ignored& group : imported->ignored)
        std::cout << "  " << printable(describe(group)) << '\n';
    return fine;
}

int dryRun(const Options& options) {
    Checked<Project> project = loadWholeProject(options.input);
    if (!report(project.diagnostics))
        return invalidInput;
    Checked<std::vector<sim::LeafScript>> leaves{std::vector<sim::LeafScript>()};
    if (options.leaves)
        leaves = sim::loadLeaves(*options.leaves);
    if (!report(leaves.diagnostics))
        return invalidInput;
    const auto ticks = sim::dryRun(std::move(*project), *leaves, options.dryTicks, options.step);
    if (!report(ticks.diagnostics, options.input))
        return invalidInput;
    printTicks(*ticks, options.json);
    return fine;
}

} // namespace nerve::cli
