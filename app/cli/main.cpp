// Parses the command line.
#include "app/cli/commands.h"
#include "app/cli/option_parsers.h"
#include "core/base/text.h"
#include "core/exchange/export.h"
#include "core/exchange/reference.h"
#include "core/sim/dry_run.h"
#include "core/sim/stage.h"
#include "core/sim/table_host.h"

#include <CLI/CLI.hpp>

#include <charconv>
#include <iostream>

namespace nerve::cli {
namespace {

// TICK:[AGENT.]NAME=VALUE
sim::Alteration parseAlteration(std::string_view text) {
    const auto refusal = [text] {
        return CLI::ValidationError("--change", quote(text) + " is not TICK:AGENT.NAME=VALUE or TICK:NAME=VALUE");
    };
    const std::size_t colon = text.find(':');
    const std::size_t equals = text.find('=');
    sim::Alteration alteration;
    if (equals == std::string_view::npos || colon > equals || colon == 0 ||
        std::from_chars(text.data(), text.data() + colon, alteration.tick).ptr != text.data() + colon || colon > 8)
        throw refusal();
    const std::string_view target = text.substr(colon + 1, equals - colon - 1);
    const std::size_t dot = target.rfind('.');
    alteration.agent = trim(target.substr(0, dot == std::string_view::npos ? 0 : dot));
    alteration.name = trim(target.substr(dot + 1));
    alteration.value = trim(text.substr(equals + 1));
    return alteration;
}

void addSetupAndChanges(CLI::App& command, Options& options) {
    addSetup(command, options);
    addRepeated(
        command, "--change", "TICK:[AGENT.]NAME=VALUE",
        [&](const std::string& text) { options.alterations.push_back(parseAlteration(text)); },
        "At that tick, change a parameter, a variable, an attribute or the position");
}

void addBreakpoints(CLI::App& command, Options& options) {
    addRepeated(
        command, "--break", "EXPR", [&](const std::string& text) { options.breakpoints.push_back({text}); },
        "Stop when this becomes true for an agent");
    std::vector<std::string> words;
    for (const debug::TriggerInfo& trigger : debug::triggers())
        words.emplace_back(trigger.word);
    const auto addTrigger = [&](const std::string& text) {
        const Checked<debug::Breakpoint> breakpoint = debug::parseTrigger(text);
        if (!breakpoint)
            throw CLI::ValidationError("--break-on",
                                       quote(text) + ": " + breakpoint.diagnostics.list().front().message);
        options.breakpoints.push_back(*breakpoint);
    };
    addRepeated(command, "--break-on", "WHAT[:SUBJECT]", addTrigger, "Stop on one of: " + join(words, ", "));
    debug::Breakpoint& each = options.forEachBreakpoint;
    command.add_option("--break-for", each.agents, "Only for these agents, kinds or teams")->type_name("LIST");
    command.add_option("--break-if", each.condition, "Only while this is true for the agent")->type_name("EXPR");
    addWholeNumber(
        command, "--break-hit", INT32_MAX, [&](std::uint64_t hit) { each.fromHit = static_cast<int>(hit); },
        "Pass over a breakpoint's hits before the Nth");
    command.add_flag("--break-log", each.logsOnly, "List the hits on standard error, and do not stop");
}

void addDepth(CLI::App& command, Options& options) {
    constexpr int deepest = 25;
    addWholeNumber(
        command, "--depth", deepest, [&](std::uint64_t depth) { options.depth = static_cast<int>(depth); },
        "Open each value into its formula and inputs, so many levels deep");
}

int parseAndRun(int argc, char** argv) {
    CLI::App app("Checks, runs, explains, tests, tunes, merges, imports and exports Nerve projects.", "nerve");
    app.set_version_flag("--version", "nerve " NERVE_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Exit status: 0 fine (a breakpoint too), 1 invalid input or a failed test, 2 wrong usage.");
    Options options;
    std::function<int(const Options&)> chosen;
    const auto add = [&](const char* name, const char* help, const char* input, const char* inputHelp,
                         int (*command)(const Options&)) {
        CLI::App* added = app.add_subcommand(name, help)->callback([&chosen, command] { chosen = command; });
        if (input) {
            added->add_option(input, options.input, inputHelp)->required()->type_name("");
            added->add_flag("--json", options.json, "Print the result as one JSON value");
        }
        return added;
    };
    const char* const project = "A *.nerve.json file";

    CLI::App* command = add("check", "List a project's errors and warnings", "project", project, check);
    CLI::Option* const against =
        command->add_option("--against", options.against, "Also list what saves of this project or export would lose")
            ->type_name("OLD");
    command->add_flag("--strict", options.strict, "Exit with 1 if anything would be dropped or restarted")
        ->needs(against);

    command = add("eval", "Evaluate one expression", "expression", "Such as 'clamp(x / 3, 0, 1)'", eval);
    addSet(*command, options, "Give a name a value");

    command = add("assess", "Score a table of hostiles with a threat model", "table", "A CSV or TSV file", assess);
    command->add_option("--model", options.model, "One of: " + join(sim::threatModels(), ", "))->required();
    addSet(*command, options, "Set a parameter, or an input for every row");

    const char* const projectOrRun = "A *.nerve.json file, a recording, or a game's capture";
    command = add("run", "Simulate a scenario", "project", projectOrRun, run);
    addSetupAndChanges(*command, options);
    addBreakpoints(*command, options);
    command->add_option("--record", options.record, "Write the run to this file, as a recording")->type_name("FILE");
    command->add_option("--csv", options.output, "Write every series to this file")->type_name("FILE");

    command->add_option("--save", options.save, "Write the minds at the last tick to this file, as a saved game")
        ->type_name("FILE");
    command->add_flag("--log", options.log, "Tell what happens, on standard error");

    command = add("why", "Explain one decision", "project", projectOrRun, why);
    command->add_option("--agent", options.agent, "Whose decision");
    addWholeNumber(
        *command, "--tick", sim::maxTicks, [&](std::uint64_t tick) { options.tick = static_cast<int>(tick); },
        "Tick 0 is the first decision");
    command->add_option("--not", options.node, "Also say why this node or choice did not run")->type_name("NODE");
    addDepth(*command, options);
    addSetupAndChanges(*command, options);

    command = add("replay", "Find the first decision of a run that a change or an edit alters", "recording",
                  "A recording, a game's capture, or a *.nerve.json file", replay);
    command
        ->add_option("--project", options.against,
                     "Run the same scenario, or the game's inputs, with this project's logic")
        ->type_name("NEW");
    addDepth(*command, options);
    addSetupAndChanges(*command, options);

    command = add("test", "Run the brain tests and the scenario tests", "project", project, test);
    command->add_option("--scenario", options.setup.scenario, "Only this scenario's tests");
    command->add_option("--test", options.test, "Only the tests of this name");
    command->add_option("--variant", options.variant, "Only this variant; the test as written is 'default'");
    addWholeNumber(
        *command, "--seed", UINT64_MAX, [&](std::uint64_t seed) { options.onlySeed = seed; }, "Only this seed");
    command->add_option("--junit", options.output, "Write the results to this file as JUnit XML")->type_name("FILE");
    command->add_flag("--verbose", options.log,
                      "Also list the actions of brain tests, and tell where a variant that should fail does so");

    addBatchOptions(
        *add("batch", "Run a scenario on many seeds, and sweep or rank its parameters", "project", project, runBatch),
        options);
    addCompareOptions(*add("compare", "Run A against B on the same seeds", "project", project, compare), options);
    addTuneOptions(*add("tune", "Search for values that meet a goal", "project", project, tune), options);

    command = add("dry-run", "Tick the first brain with scripted results for its leaves", "project", project, dryRun);
    command->add_option("--leaves", options.leaves, R"(Results that cycle, as in {"open": "RRS"}; default: stand-ins)")
        ->type_name("FILE");
    addWholeNumber(
        *command, "--ticks", sim::maxDryTicks, [&](std::uint64_t ticks) { options.dryTicks = static_cast<int>(ticks); },
        "Default: 10");
    addWholeNumber(
        *command, "--dt", INT32_MAX, [&](std::uint64_t step) { options.step = static_cast<std::int64_t>(step); },
        "The time between ticks, in the project's unit; default: 1");

    command = add("import", "Make a project of BehaviorTree.CPP trees or Cataclysm: DDA monsters", "file",
                  "An *.xml, *.btproj or *.json file, or a folder of *.json files", importProject);
    command->add_option("-o,--output", options.output, "The project to write")->required()->type_name("FILE");
    command->add_flag("--vocabulary", options.isVocabulary,
                      "The file holds an engine's declarations, for the project that is there");
    command->add_flag("--force", options.force,
                      "Replace a project that is already there, or let a vocabulary break it");

    command = add("export", "Write the file that a game loads, code or an sdk for it, XML, or diagrams", "project",
                  project, exportProject);
    command->add_option("--format", options.exportFormat, "What to export")
        ->required()
        ->type_name("")
        ->check(CLI::IsMember(exportFormats()));
    command->add_option("-o,--output", options.output, "The file to write, or the sdk's folder")
        ->required()
        ->type_name("FILE");

    const auto addWithFiles = [&](const char* name, const char* help, const char* filesHelp,
                                  int (*chosenCommand)(const Options&)) {
        CLI::App* added = add(name, help, nullptr, nullptr, chosenCommand);
        added->add_option("files", options.files, filesHelp)->required()->type_name("");
        added->add_flag("--json", options.json, "Print the result as one JSON value");
        return added;
    };
    command = addWithFiles("fmt", "Rewrite projects in canonical form", "*.nerve.json files", format);
    command->add_flag("--check", options.checkOnly, "Write nothing, and exit with 1 if a file would change");

    command = addWithFiles("diff", "List what differs between two projects, by node and field", "OLD NEW", diff);
    command->add_flag("--exit-code", options.strict, "Exit with 1 if they differ");
    command->add_flag("--git", options.forGit, "Take the arguments that git gives to an external diff")
        ->excludes("--json", "--exit-code");

    command = addWithFiles("merge-driver", "Merge two people's edits of a project; exit with 1 on a conflict",
                           "BASE OURS THEIRS [PATH]; for git, %O %A %B %P. The result replaces OURS", mergeDriver);
    command->get_option("files")->expected(3, 4);
    command->add_option("-o,--output", options.output, "Write the result to this file")->type_name("FILE");
    command->add_flag("--strict", options.strict, "Also exit with 1 if the result has an error that neither side had");

    addReportOptions(
        *addWithFiles("merge", "Join the shards of a batch", "The results that `nerve batch -o` wrote", merge),
        options);

    add("resolve", "Remove the notes of a merge's conflicts, once they are settled", "project", project, resolve);
    add("schema", "Print the JSON Schema of project files", nullptr, nullptr, [](const Options& given) -> int {
        std::cout << (given.isOfExport ? runtimeSchema() : projectSchema());
        return fine;
    })->add_flag("--runtime", options.isOfExport, "That of the export for a game");
    add("nodes", "Print the reference of node types", nullptr, nullptr, [](const Options&) -> int {
        std::cout << nodeReference();
        return fine;
    });
    add("functions", "Print the reference of operators, functions and names", nullptr, nullptr,
        [](const Options&) -> int {
            std::cout << expressionReference();
            return fine;
        });

    std::vector<std::string> commands;
    for (const CLI::App* known : app.get_subcommands({}))
        commands.push_back(known->get_name());
    if (argc > 1 && argv[1][0] != '-' && std::find(commands.begin(), commands.end(), argv[1]) == commands.end()) {
        std::cerr << "error: " << noSuch("command", argv[1], commands) << '\n';
        return wrongUsage;
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? fine : wrongUsage;
    }
    if (!chosen) {
        std::cerr << app.help();
        return wrongUsage;
    }
    const int status = chosen(options);
    if (!std::cout.flush())
        throw std::runtime_error("cannot write to standard output");
    return status;
}

} // namespace
} // namespace nerve::cli

int main(int argc, char** argv) {
    try {
        return nerve::cli::parseAndRun(argc, argv);
    } catch (const std::bad_alloc&) {
        std::cerr << "error: there is not enough memory for this\n";
        return nerve::cli::invalidInput;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return nerve::cli::invalidInput;
    }
}
