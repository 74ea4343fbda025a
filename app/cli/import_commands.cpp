// import and dry-run.
#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/exchange/import.h"
#include "core/project/project_file.h"
#include "core/sim/dry_run.h"

#include <fmt/format.h>

#include <iostream>

namespace nerve::cli {
namespace {

Json jsonOf(const std::vector<std::string>& names) {
    Json list = Json::array();
    for (const std::string& name : names)
        list.push(name);
    return list;
}

void printTicks(const std::vector<sim::DryTick>& ticks, bool json) {
    if (json) {
        Json list = Json::array();
        for (const sim::DryTick& tick : ticks)
            list.push(Json()
                          .set("status", tick.status)
                          .set("ticked", jsonOf(tick.ticked))
                          .set("halted", jsonOf(tick.halted)));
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
    const Checked<Imported> imported = importFile(options.input);
    if (!report(imported.diagnostics))
        return invalidInput;
    for (const std::string& file : imported->files)
        if (!sparesInput(options.output, file))
            return invalidInput;
    if (!report(writeFile(options.output, writeProject(imported->project))))
        return invalidInput;
    const Json warnings = listOf(imported.diagnostics, Severity::warning);
    if (options.json)
        printJson(Json().set("file", options.output).set("nodes", imported->nodes).set("warnings", warnings));
    else
        std::cout << fmt::format("{}: {} node{}, {} warning{}\n", printable(options.output), imported->nodes,
                                 imported->nodes == 1 ? "" : "s", warnings.size(), warnings.size() == 1 ? "" : "s");
    return fine;
}

int dryRun(const Options& options) {
    Checked<Project> project = loadProject(options.input);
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
