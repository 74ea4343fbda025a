// The options of the commands that run batches.
#include "app/cli/option_parsers.h"
#include "core/base/text.h"

#include <cmath>

namespace nerve::cli {
namespace {

constexpr int mostJobs = 1024;

template <class Parse, class List>
void addParsed(CLI::App& command, const std::string& name, const std::string& form, Parse parse, List& list,
               const std::string& help) {
    const auto take = [name, parse, &list](const std::string& text) {
        const auto parsed = parse(text);
        if (!parsed)
            throw CLI::ValidationError(name, parsed.diagnostics.list().front().message);
        list.push_back(*parsed);
    };
    addRepeated(command, name, form, take, help);
}

void addCount(CLI::App& command, const std::string& name, int most, int& count, const std::string& help) {
    const auto take = [&count](std::uint64_t given) { count = static_cast<int>(given); };
    addWholeNumber(command, name, most, take, help, 1);
}

batch::Shard parseShard(const std::string& text) {
    const std::size_t slash = text.find('/');
    const double number = parseNumber(text.substr(0, slash)).value_or(0);
    const double of = slash == std::string::npos ? 0 : parseNumber(text.substr(slash + 1)).value_or(0);
    if (number < 1 || number > of || of > batch::maxShards || number != std::floor(number) || of != std::floor(of))
        throw CLI::ValidationError("--shard", quote(text) + " is not I/N, with I from 1 to N, and N up to " +
                                                  std::to_string(batch::maxShards));
    return {static_cast<int>(number), static_cast<int>(of)};
}

void addRuns(CLI::App& command, Options& options, const std::string& help) {
    LabOptions& lab = options.lab;
    addCount(command, "--runs", batch::maxRuns, lab.runs, help + "; default: 100");
    addWholeNumber(
        command, "--jobs", mostJobs, [&](std::uint64_t jobs) { lab.jobs = static_cast<int>(jobs); },
        "Runs at once; default: one for each core");
    addSetup(command, options);
    addParsed(command, "--metric", "NAME=[TAKE:]EXPR", batch::parseMetric, lab.metrics,
              "Also measure this, as a scenario test would");
    command
        .add_option("--host", lab.host,
                    "Run this command in place of the sandbox; it gets --seed and --set, and prints JSON")
        ->type_name("CMD");
    addCount(command, "--host-timeout", INT32_MAX, lab.hostSeconds,
             "The seconds that one of its runs may take; default: 60");
}

void addSweeps(CLI::App& command, Options& options) {
    addRuns(command, options, "The seeds for each point");
    addParsed(command, "--sweep", "NAME=FROM:TO:STEP", batch::parseAxis, options.lab.axes,
              "Or NAME=A,B,C; AGENT.count is a name too");
    command
        .add_option_function<std::string>(
            "--shard", [&](const std::string& text) { options.lab.shard = parseShard(text); },
            "Make only every Nth run, for `nerve merge`")
        ->type_name("I/N");
    addReportOptions(command, options);
}

} // namespace

void addReportOptions(CLI::App& command, Options& options) {
    command.add_option("-o,--output", options.output, "Keep every run in this file, which resumes and merges")
        ->type_name("FILE");
    command.add_flag("--force", options.force, "Replace the results that are in that file");
    command.add_option("--csv", options.lab.csv, "Write each point's means and intervals")->type_name("FILE");
    command.add_option("--html", options.lab.html, "Write a report with charts")->type_name("FILE");
    command.add_option("--show", options.lab.shown, "The metrics to print")
        ->type_name("METRIC,...")
        ->delimiter(',')
        ->allow_extra_args(false);
}

void addBatchOptions(CLI::App& command, Options& options) {
    addSweeps(command, options);
    const auto takeRanked = [&](const std::vector<std::string>& names) {
        std::erase_if(options.lab.ranked.emplace(names),
                      [](const std::string& name) { return name.empty() || name == "all"; });
    };
    command
        .add_option_function<std::vector<std::string>>("--rank", takeRanked,
                                                       "Rank these parameters, or all, by how much they matter")
        ->type_name("all|NAME,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->excludes("--sweep");
}

void addCompareOptions(CLI::App& command, Options& options) {
    command.add_option("other", options.lab.other, "The project of B, if that is another")->type_name("");
    for (std::size_t i = 0; i < options.lab.sides.size(); ++i) {
        const std::string option = i == 0 ? "--a" : "--b";
        const std::string only = i == 0 ? ", only for A" : ", only for B";
        sim::RunSetup& side = options.lab.sides[i];
        addPairs(command, option, "NAME=VALUE", side.overrides, "As --set" + only);
        addPairs(command, option + "-preset", "ASSESSMENT=PRESET", side.presets, "As --preset" + only);
        addRepeated(
            command, option + "-off", "NODE", [&side](const std::string& node) { side.off.push_back(node); },
            "As --off" + only);
    }
    addSweeps(command, options);
}

void addTuneOptions(CLI::App& command, Options& options) {
    LabOptions& lab = options.lab;
    command.add_option("--goal", lab.goals, "As in 'party.survives = 70%' or 'party.flees < 20%'")
        ->required()
        ->type_name("GOAL")
        ->allow_extra_args(false);
    command.add_option("--vary", lab.knobs, "A parameter that may move; default range: its own")
        ->required()
        ->type_name("NAME[=FROM:TO]")
        ->allow_extra_args(false);
    addCount(command, "--attempts", 100000, lab.attempts, "The most sets of values to try; default: 40");
    addCount(command, "--confirm", batch::maxRuns, lab.confirmingRuns,
             "The fresh seeds for the best; default: four times --runs");
    command.add_flag("--apply", lab.applies, "Write the values into the project, if they meet the goal");
    addRuns(command, options, "The seeds for each attempt");
}

} // namespace nerve::cli
