// nerve batch, compare and merge.
#include "app/cli/lab_source.h"
#include "app/cli/output.h"
#include "app/cli/progress.h"
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/batch/batch.h"
#include "core/batch/report.h"
#include "core/batch/results_file.h"
#include "core/batch/results_format.h"
#include "core/batch/tables.h"
#include "core/includes/join.h"
#include "core/lab/command_words.h"
#include "core/sim/prepared.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <numeric>
#include <utility>

namespace nerve::cli {
namespace {

using batch::Outline;
using batch::Summary;

struct Outputs {
    std::string results;
    std::string csv;
    std::string html;
};

// `-o` goes by its ending. None if a file must not be written, which has then been reported.
std::optional<Outputs> outputsOf(const Options& options) {
    Outputs outputs{{}, options.lab.csv, options.lab.html};
    const std::string name = lowerCase(options.output);
    (name.ends_with(".csv") && outputs.csv.empty()     ? outputs.csv
     : name.ends_with(".html") && outputs.html.empty() ? outputs.html
                                                       : outputs.results) = options.output;
    std::vector<std::string> taken = options.files;
    for (const std::string* path : {&outputs.results, &outputs.csv, &outputs.html}) {
        if (path->empty())
            continue;
        Diagnostics problems;
        if (std::error_code ignored;
            !std::filesystem::is_directory(std::filesystem::absolute(pathOf(*path), ignored).parent_path(), ignored))
            problems.error({.file = *path}, "cannot write the file: its folder does not exist");
        if (path != &outputs.results && batch::holdsResults(*path))
            problems.error({.file = *path},
                           "the file holds a batch's results, which would be lost; choose another name");
        if (std::ranges::count(taken, *path) > 0)
            problems.error({.file = *path}, "the file is named for two things");
        if (!report(problems) || !sparesProjects(*path) ||
            !std::ranges::all_of(options.files, [&](const std::string& input) { return sparesInput(*path, input); }))
            return std::nullopt;
        taken.push_back(*path);
    }
    return outputs;
}

// By default all for one point; else what matters most of the first team, or the first few of a host's.
std::optional<std::vector<std::size_t>> shownOf(const Options& options, const Outline& outline) {
    constexpr std::size_t usualCount = 3;
    std::vector<std::size_t> shown;
    for (const std::string& name : options.lab.shown) {
        const int metric = indexOfNamed(outline.metrics, name);
        if (metric < 0 &&
            !report(Checked<int>::failure({}, noSuch("metric", name, namesOf(outline.metrics))).diagnostics))
            return std::nullopt;
        shown.push_back(metric);
    }
    if (!shown.empty())
        return shown;
    if (outline.axes.size() == (outline.design == batch::Design::comparison ? 1 : 0)) {
        shown.resize(outline.metrics.size());
        std::iota(shown.begin(), shown.end(), 0);
        return shown;
    }
    for (const Measure& own : options.lab.metrics)
        shown.push_back(indexOfNamed(outline.metrics, own.name));
    const std::size_t count = outline.design == batch::Design::ranking ? 1 : usualCount;
    for (std::size_t metric = outline.usualMetric(); metric < outline.metrics.size() && shown.size() < count; ++metric)
        if (std::ranges::count(shown, metric) == 0)
            shown.push_back(metric);
    return shown;
}

void print(const batch::Table& table) {
    std::cout << '\n' << (table.title.empty() ? "" : printable(table.title) + '\n');
    printTable(table.rows, Alignment::left);
}

void print(const Options& options, const Summary& summary, const std::vector<std::size_t>& shown) {
    const Outline& outline = summary.outline();
    const batch::Shard& shard = options.lab.shard;
    std::cout << printable(titleOf(outline))
              << (shard.of > 1 ? fmt::format(", only shard {}/{}\n", shard.number, shard.of) : "\n");
    if (outline.design == batch::Design::comparison)
        for (const std::string& side : outline.axes.back().values)
            std::cout << printable(side) << '\n';
    for (const batch::Table& table : tablesOf(summary, shown))
        print(table);
    if (const batch::Table findings = findingsOf(summary); !findings.rows.empty()) {
        print(findings);
        const batch::Pattern first = summary.patterns().front();
        const bool isOther = !options.lab.other.empty() && first.arm % 2 == 1;
        std::cout << printable(fmt::format("To see the first: nerve why {} {}{} --tick {}",
                                           options.input.empty()
                                               ? "PROJECT"
                                               : lab::shellWord(isOther ? options.lab.other : options.input),
                                           optionsOf(outline, first.arm, first.seed),
                                           lab::shellOption("agent", first.first.agent), first.first.tick))
                  << '\n';
    }
    std::cout << fmt::format("\n{} {}, hash {}\n", summary.runs(), summary.runs() == 1 ? "run" : "runs",
                             batch::hexOf(summary.hash()));
}

int present(const Options& options, const Outputs& outputs, const Summary& summary,
            const std::vector<std::size_t>& shown) {
    if (options.json)
        printJson(toJson(summary));
    else
        print(options, summary, shown);
    const bool hasCsv = outputs.csv.empty() || report(writeFile(outputs.csv, writeCsv(summary)));
    return (outputs.html.empty() || report(writeFile(outputs.html, writeHtml(summary)))) && hasCsv ? fine
                                                                                                   : invalidInput;
}

int carryOut(const Options& options, const Checked<batch::Plan>& plan) {
    const std::optional<Outputs> outputs = report(plan.diagnostics, options.input) ? outputsOf(options) : std::nullopt;
    if (!outputs)
        return invalidInput;
    const Checked<batch::Batch> ready = batch::Batch::prepare(withOptions(*plan, options));
    const auto shown = report(ready.diagnostics, options.lab.other.empty() ? options.input : "")
                           ? shownOf(options, *ready->outline())
                           : std::nullopt;
    if (!shown)
        return invalidInput;
    const batch::Shard& shard = options.lab.shard;
    const std::uint64_t total = shard.size(*ready->outline());
    Summary summary(ready->outline());
    Checked<batch::ResultsWriter> file;
    if (!outputs->results.empty())
        file = batch::ResultsWriter::open(outputs->results, summary.outline(), shard, options.force,
                                          [&](const batch::RunResult& result) { summary.add(result); });
    if (!report(file.diagnostics))
        return invalidInput;
    if (summary.runs() > 0)
        std::cerr << printable(fmt::format("{} has {} of the {} runs already", outputs->results, summary.runs(), total))
                  << '\n';
    Diagnostics problems;
    {
        Progress progress;
        const auto take = [&](const batch::RunResult& result) {
            summary.add(result);
            problems.add(file ? file->add(result) : Diagnostics());
            return !problems.hasErrors() && progress.show(summary.runs(), total);
        };
        problems.add(ready->run(take, options.lab.jobs, shard, summary.runs()));
    }
    if (report(problems) && summary.runs() == total)
        return present(options, *outputs, summary, *shown);
    std::cerr << fmt::format("Stopped after {} of {} runs. {}\n", summary.runs(), total,
                             file ? "The same command resumes." : "With -o FILE, a batch can be resumed.");
    return Progress::isInterrupted() ? interrupted : invalidInput;
}

std::optional<batch::Arm> loadSide(const Options& options, std::size_t side) {
    const sim::RunSetup& own = options.lab.sides[side];
    const bool isOfTwoFiles = !options.lab.other.empty();
    const std::string& path = side == 1 && isOfTwoFiles ? options.lab.other : options.input;
    std::optional<batch::Arm> arm = loadArm(path, options.setup);
    if (!arm)
        return std::nullopt;
    for (const sim::Override& given : own.overrides)
        batch::setOverride(arm->setup, given.name, given.value);
    arm->setup.presets.insert(arm->setup.presets.end(), own.presets.begin(), own.presets.end());
    arm->setup.off.insert(arm->setup.off.end(), own.off.begin(), own.off.end());
    std::vector<std::string> words = lab::changesInWords(own, "{} as {}", "without {}");
    if (isOfTwoFiles)
        words.insert(words.begin(), path);
    arm->label = words.empty() ? "as it is" : join(words, ", ");
    return arm;
}

} // namespace

std::optional<batch::Arm> loadArm(const std::string& path, const sim::RunSetup& setup) {
    Checked<Project> project = loadWholeProject(path);
    if (!report(project.diagnostics))
        return std::nullopt;
    return batch::Arm{std::make_shared<const Project>(std::move(*project)), setup};
}

batch::Plan withOptions(batch::Plan plan, const Options& options) {
    plan.firstSeed = options.setup.seed;
    plan.runs = options.lab.runs;
    plan.metrics = options.lab.metrics;
    if (options.lab.host)
        plan.host = {*options.lab.host, static_cast<double>(options.lab.hostSeconds)};
    return plan;
}

int runBatch(const Options& options) {
    const std::optional<batch::Arm> base = loadArm(options.input, options.setup);
    if (!base)
        return invalidInput;
    return carryOut(options,
                    options.lab.ranked ? planRanking(*base, *options.lab.ranked) : planSweep(*base, options.lab.axes));
}

int compare(const Options& options) {
    if (options.lab.other.empty() && options.lab.sides[0] == options.lab.sides[1]) {
        std::cerr
            << "error: A and B are the same; give a second project, or say how they differ, as in --b threshold=1\n";
        return wrongUsage;
    }
    const std::optional<batch::Arm> a = loadSide(options, 0);
    std::optional<batch::Arm> b = a ? loadSide(options, 1) : std::nullopt;
    if (!a || !b)
        return invalidInput;
    if (options.lab.other.empty())
        b->project = a->project;
    // The other file may have another first.
    if (b->setup.scenario.empty() && !options.lab.host && !a->project->scenarios.empty())
        b->setup.scenario = a->project->scenarios.front().name;
    for (const auto& [arm, path] : {std::pair(&*a, &options.input), std::pair(&std::as_const(*b), &options.lab.other)})
        if (!options.lab.other.empty() && !options.lab.host)
            if (const auto prepared = sim::prepare(*arm->project, arm->setup);
                !prepared && !report(prepared.diagnostics, *path))
                return invalidInput;
    return carryOut(options, planComparison(*a, *b, options.lab.axes));
}

int merge(const Options& options) {
    const std::optional<Outputs> outputs = outputsOf(options);
    if (!outputs)
        return invalidInput;
    const Checked<Summary> summary = batch::mergeResults(options.files, outputs->results, options.force);
    const auto shown = report(summary.diagnostics) ? shownOf(options, summary->outline()) : std::nullopt;
    return shown ? present(options, *outputs, *summary, *shown) : invalidInput;
}

} // namespace nerve::cli
